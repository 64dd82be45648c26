#include "gl/renderer.h"
#include "base/text.h"
#include "gl/restore.h"

/* OpenGL has at most a flag for each kind of error, but a lost context may never run out. */
#define MOST_ERROR_FLAGS 8

static const tn_preset presets[] = {
    [TERN_QUALITY_LIGHT] = {.samples = 1, .shadow_size = 1024},
    [TERN_QUALITY_MEDIUM] = {1, 2048, .soft_shadows = true, .smooth_textures = true,
                             .physical = true},
    [TERN_QUALITY_HIGH] = {4, 2048, .soft_shadows = true, .smooth_textures = true,
                           .physical = true},
};

tern_status tn_renderer_fail(tern_renderer *renderer, tern_status status, const char *format, ...)
{
    TN_REPORT(&renderer->error, &renderer->log, status, format);
    return status;
}

tern_status tn_renderer_refused(tern_renderer *renderer, tern_status status, const char *format,
                                ...)
{
    if (!tn_driver_is_lost())
        TN_REPORT(&renderer->error, &renderer->log, status, format);
    return status;
}

/* Losing the context is no failure of a frame's, so that a game goes on until it is back. */
static tern_status unless_lost(tern_status status)
{
    return status && tn_driver_is_lost() ? TERN_OK : status;
}

GLenum tn_take_gl_error(void)
{
    GLenum worst = GL_NO_ERROR;
    for (int i = 0; i < MOST_ERROR_FLAGS; i++) {
        GLenum flag = glGetError();
        if (flag == GL_NO_ERROR)
            break;
        if (worst != GL_OUT_OF_MEMORY)
            worst = flag;
    }
    return worst;
}

static bool driver_is_software(void)
{
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *name = tn_driver_name();
    for (size_t i = 0; name && i < TERN_COUNT(marks); i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
}

static tern_status check_quality(tern_quality quality, tern_error *error)
{
    if ((unsigned)quality > TERN_QUALITY_HIGH)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "%u is not a quality", (unsigned)quality);
    return TERN_OK;
}

/* Starts with a context that holds nothing of this renderer's. */
static void make_names(tern_renderer *renderer)
{
    renderer->target = renderer->offscreen = (tn_render_target){0};
    renderer->encoded = (tn_render_target){.encoded = true};
    renderer->picture = &renderer->target;
    renderer->has_picture = false;
    memset(renderer->samplers, 0, sizeof renderer->samplers);
    glGenBuffers(TN_STREAM_COUNT, renderer->streams);
    glGenTextures(1, &renderer->joint_table);
    glGenVertexArrays(1, &renderer->empty_layout);
    glGenVertexArrays(1, &renderer->line_layout);
    glGenVertexArrays(1, &renderer->quad_layout);
}

tern_renderer *tern_renderer_create(const tern_renderer_desc *desc, tern_error *error)
{
    tern_renderer_desc options = desc ? *desc : (tern_renderer_desc){0};
    if (check_quality(options.quality, error) || tn_driver_check(error))
        return NULL;
    tern_canvas *canvas =
        tern_canvas_create(&(tern_canvas_desc){options.allocator, options.glyphs}, error);
    tern_renderer *renderer = canvas ? tern_allocate(&options.allocator, sizeof *renderer) : NULL;
    if (!renderer) {
        tern_canvas_destroy(canvas);
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a renderer");
        return NULL;
    }
    renderer->allocator = options.allocator;
    renderer->log = options.log;
    renderer->canvas = canvas;
    tern_renderer_set_quality(renderer, options.quality);
    make_names(renderer);
    return renderer;
}

void tn_renderer_restore(tern_renderer *renderer)
{
    tn_residents_abandon(renderer);
    tn_programs_abandon(renderer);
    tn_take_gl_error();
    make_names(renderer);
    renderer->in_frame = false;
}

void tern_renderer_destroy(tern_renderer *renderer)
{
    if (!renderer)
        return;
    tern_allocator allocator = renderer->allocator;
    tn_evict_residents(renderer, true);
    TN_ARRAY_FREE(&allocator, renderer->geometries);
    TN_ARRAY_FREE(&allocator, renderer->images);
    tn_programs_free(renderer);
    tn_target_free(&renderer->target);
    tn_target_free(&renderer->offscreen);
    tn_target_free(&renderer->encoded);
    glDeleteBuffers(TN_STREAM_COUNT, renderer->streams);
    tn_samplers_free(renderer);
    glDeleteTextures(1, &renderer->joint_table);
    glDeleteVertexArrays(1, &renderer->empty_layout);
    glDeleteVertexArrays(1, &renderer->line_layout);
    glDeleteVertexArrays(1, &renderer->quad_layout);
    tern_canvas_destroy(renderer->canvas);
    tern_free(&allocator, renderer, sizeof *renderer);
}

tern_status tern_renderer_begin(tern_renderer *renderer, int width, int height)
{
    if (!renderer)
        return TERN_ERROR_ARGUMENT;
    tn_preset preset = presets[renderer->quality];
    renderer->in_frame = false;
    tern_status status = tn_target_fit(renderer, &renderer->target, width, height, preset.samples);
    if (unless_lost(status))
        return status;
    renderer->preset = preset;
    renderer->picture = &renderer->target;
    renderer->in_frame = renderer->blank = true;
    renderer->quads_drawn = 0;
    renderer->stats = (tern_render_stats){.samples = renderer->target.samples};
    tern_canvas_begin(renderer->canvas, width, height);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); /* Every shader multiplies by its opacity. */
    return TERN_OK;
}

void tn_clear_if_blank(tern_renderer *renderer)
{
    if (!renderer->blank)
        return;
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer->blank = false;
}

static tern_status require_frame(tern_renderer *renderer)
{
    if (!renderer)
        return TERN_ERROR_ARGUMENT;
    if (!renderer->in_frame)
        return tn_renderer_fail(renderer, TERN_ERROR_STATE,
                                "no frame has begun: call tern_renderer_begin first");
    return TERN_OK;
}

tern_status tern_renderer_draw(tern_renderer *renderer, tern_world *world, float blend)
{
    tern_status status = require_frame(renderer);
    if (status)
        return status;
    if (!world || !isfinite(blend))
        return tn_renderer_fail(renderer, TERN_ERROR_ARGUMENT,
                                "drawing needs a world, and a blend that is finite");
    if ((status = tn_draw_canvas(renderer)) || tn_driver_is_lost())
        return unless_lost(status);
    tern_draw_list_desc desc = {
        .screen = {(float)renderer->target.width, (float)renderer->target.height},
        .lag = 1 - tern_clamp(blend, 0, 1),
        .shadow_size = (uint32_t)renderer->preset.shadow_size,
        .canvas = renderer->canvas,
        .posed_each = true,
        .every_camera = true,
    };
    const tern_draw_list *list = tern_world_draw_list(world, &desc);
    if (!list)
        return tn_renderer_fail(renderer, tern_world_error(world)->status, "%s",
                                tern_world_error(world)->message);
    for (; list && !status; list = list->next)
        status = tn_draw_scene(renderer, list);
    tn_samplers_unbind();
    return unless_lost(status);
}

tern_canvas *tern_renderer_canvas(tern_renderer *renderer)
{
    return renderer ? renderer->canvas : NULL;
}

static tern_status check_driver(tern_renderer *renderer)
{
    /* Flags keep, so where asking is slow it can wait for a frame that may have run out of room. */
    if (tn_driver_is_remote && renderer->stats.uploads == 0)
        return TERN_OK;
    GLenum flag = tn_take_gl_error();
    if (flag == GL_NO_ERROR || tn_driver_is_lost())
        return TERN_OK;
    if (flag != GL_OUT_OF_MEMORY)
        return tn_renderer_fail(renderer, TERN_ERROR_STATE,
                                "OpenGL refused a call since the last frame, with error 0x%04x",
                                flag);
    /* There is no telling which upload failed, so the next frame makes them all again. */
    tn_evict_residents(renderer, true);
    return tn_renderer_fail(renderer, TERN_ERROR_MEMORY,
                            "OpenGL ran out of memory, so this frame is incomplete: use fewer or "
                            "smaller images and meshes, or a lower quality");
}

/* False after reporting the error. */
static bool present(tern_renderer *renderer)
{
    if (!tn_driver_move_picture(renderer, TN_ENCODED))
        return false;
    tn_target_bind(renderer->picture);
    tn_clear_if_blank(renderer);
    tn_target_present(renderer->picture);
    return true;
}

tern_status tern_renderer_end(tern_renderer *renderer)
{
    tern_status status = require_frame(renderer);
    if (status)
        return status;
    status = tn_draw_canvas(renderer);
    renderer->has_picture = present(renderer);
    status = unless_lost(renderer->has_picture ? status : renderer->error.status);
    tn_evict_residents(renderer, false);
    renderer->in_frame = false;
    tern_status driver_status = check_driver(renderer);

    tern_render_stats *stats = &renderer->stats;
    stats->draw_calls += stats->scene_calls + stats->shadow_calls + stats->canvas_calls;
    stats->geometries = renderer->geometries.count;
    stats->images = renderer->images.count;
    renderer->last_stats = *stats;
    if (driver_status)
        return driver_status;

    const tern_error *fault = tern_canvas_error(renderer->canvas);
    return fault->status ? tn_renderer_fail(renderer, fault->status, "%s", fault->message) : status;
}

tern_image *tern_renderer_capture(tern_renderer *renderer)
{
    if (!renderer)
        return NULL;
    if (renderer->in_frame || !renderer->has_picture || tn_driver_is_lost()) {
        tn_renderer_fail(renderer, TERN_ERROR_STATE, "there is no finished frame to capture");
        return NULL;
    }
    tern_error error;
    tern_image_desc desc = {.width = (uint32_t)renderer->target.width,
                            .height = (uint32_t)renderer->target.height,
                            .dynamic = true};
    tern_image *image = tern_image_create(&desc, &renderer->allocator, &error);
    if (image)
        tn_target_read(renderer->picture, tern_image_edit(image));
    else
        tn_renderer_fail(renderer, error.status, "%s", error.message);
    return image;
}

tern_status tern_renderer_set_quality(tern_renderer *renderer, tern_quality quality)
{
    tern_error error;
    if (!renderer)
        return TERN_ERROR_ARGUMENT;
    if (check_quality(quality, &error))
        return tn_renderer_fail(renderer, error.status, "%s", error.message);
    if (quality == TERN_QUALITY_AUTO)
        quality = driver_is_software() ? TERN_QUALITY_LIGHT : TERN_QUALITY_HIGH;
    renderer->quality = quality;
    return TERN_OK;
}

tern_quality tern_renderer_quality(const tern_renderer *renderer)
{
    return renderer ? renderer->quality : TERN_QUALITY_AUTO;
}

tern_render_stats tern_renderer_stats(const tern_renderer *renderer)
{
    return renderer ? renderer->last_stats : (tern_render_stats){0};
}

const tern_error *tern_renderer_error(const tern_renderer *renderer)
{
    static const tern_error no_renderer = {TERN_ERROR_ARGUMENT, "the renderer is NULL"};
    return renderer ? &renderer->error : &no_renderer;
}
