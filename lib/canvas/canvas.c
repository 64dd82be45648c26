/* The 2D layer. Every shape is a box with round corners, so one shader draws them all. */
#include "canvas/font.h"

#include "base/array.h"
#include "base/floats.h"
#include <stdarg.h>
#include <stdio.h>

#define DEFAULT_WIDTH 1280
#define DEFAULT_TEXT_SIZE 24
#define LONGEST_TEXT 4096
#define SHADOW_OFFSET 0.06F /* Ems. */
#define SHADOW_OPACITY 0.65F

/* A tern_quad cannot say how to filter its image, so a pixelated one is drawn from a copy. */
typedef struct pixelated_copy {
    tern_image *original;
    tern_image *copy;
    bool used; /* In this frame. */
} pixelated_copy;

struct tern_canvas {
    tn_font font; /* It also holds the allocator. */
    TN_ARRAY(tern_quad) quads;
    TN_ARRAY(pixelated_copy) copies;
    tern_vec2 pixels;
    float scale; /* Pixels in a unit. */
    tern_rect clip;
    tern_error error;
};

tern_canvas *tern_canvas_create(const tern_canvas_desc *desc, tern_error *error)
{
    tern_canvas *canvas = tern_allocate(desc ? &desc->allocator : NULL, sizeof *canvas);
    if (!canvas) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a canvas");
        return NULL;
    }
    if (desc)
        canvas->font = (tn_font){.allocator = desc->allocator, .source = desc->glyphs};
    tern_canvas_begin(canvas, DEFAULT_WIDTH, (int)TERN_CANVAS_HEIGHT);
    return canvas;
}

static void empty(tern_canvas *canvas)
{
    for (size_t i = 0; i < canvas->quads.count; i++)
        if (canvas->quads.items[i].image != canvas->font.atlas)
            tern_image_release(canvas->quads.items[i].image);
    canvas->quads.count = 0;
}

/* Keeps those that were used, and marks them as not. */
static void drop_unused_copies(tern_canvas *canvas)
{
    size_t kept = 0;
    for (size_t i = 0; i < canvas->copies.count; i++) {
        const pixelated_copy entry = canvas->copies.items[i];
        if (entry.used) {
            canvas->copies.items[kept++] = (pixelated_copy){entry.original, entry.copy};
        } else {
            tern_image_release(entry.original);
            tern_image_release(entry.copy);
        }
    }
    canvas->copies.count = kept;
}

void tern_canvas_destroy(tern_canvas *canvas)
{
    if (!canvas)
        return;
    tern_allocator allocator = canvas->font.allocator;
    empty(canvas);
    while (canvas->copies.count)
        drop_unused_copies(canvas);
    TN_ARRAY_FREE(&allocator, canvas->copies);
    TN_ARRAY_FREE(&allocator, canvas->quads);
    tn_font_free(&canvas->font);
    tern_free(&allocator, canvas, sizeof *canvas);
}

void tern_canvas_begin(tern_canvas *canvas, int width, int height)
{
    if (!canvas)
        return;
    empty(canvas);
    drop_unused_copies(canvas);
    tn_font_make_room(&canvas->font);
    canvas->error = (tern_error){0};
    if (width > 0 && height > 0)
        canvas->pixels = tern_vec2_make((float)width, (float)height);
    else
        tern_error_set(&canvas->error, TERN_ERROR_ARGUMENT, "a canvas cannot be %d by %d pixels",
                       width, height);
    canvas->scale = canvas->pixels.y / TERN_CANVAS_HEIGHT;
    tern_canvas_clip(canvas, NULL);
}

tern_vec2 tern_canvas_size(const tern_canvas *canvas)
{
    return canvas ? tern_vec2_make(canvas->pixels.x / canvas->scale, TERN_CANVAS_HEIGHT)
                  : tern_vec2_make(0, 0);
}

const tern_error *tern_canvas_error(const tern_canvas *canvas)
{
    static const tern_error no_canvas = {TERN_ERROR_ARGUMENT, "the canvas is NULL"};
    return canvas ? &canvas->error : &no_canvas;
}

const tern_quad *tern_canvas_quads(const tern_canvas *canvas, size_t *count)
{
    if (count)
        *count = canvas ? canvas->quads.count : 0;
    return canvas ? canvas->quads.items : NULL;
}

tn_font *tn_canvas_font(tern_canvas *canvas)
{
    return &canvas->font;
}

static bool require_finite(tern_canvas *canvas, bool finite)
{
    if (!finite)
        tern_error_set(&canvas->error, TERN_ERROR_ARGUMENT,
                       "something drawn on the canvas is not finite");
    return finite;
}

static void add(tern_canvas *canvas, tern_quad quad)
{
    if (!require_finite(canvas, tn_floats_finite(&quad, offsetof(tern_quad, clip))) ||
        (quad.color.a <= 0 && quad.bottom_color.a <= 0) || quad.half_size.x <= 0 ||
        quad.half_size.y <= 0)
        return;
    if (canvas->quads.count == TERN_MAX_CANVAS_QUADS) {
        tern_error_set(&canvas->error, TERN_ERROR_LIMIT, "a canvas holds at most %d shapes",
                       TERN_MAX_CANVAS_QUADS);
        return;
    }
    tern_quad *added = TN_ARRAY_PUSH(&canvas->font.allocator, canvas->quads);
    if (!added) {
        tern_error_set(&canvas->error, TERN_ERROR_MEMORY, "out of memory for the canvas");
        return;
    }
    quad.radius = tern_clamp(quad.radius, 0, tern_min(quad.half_size.x, quad.half_size.y));
    quad.clip = canvas->clip;
    if (quad.image != canvas->font.atlas)
        tern_image_retain(quad.image);
    *added = quad;
}

static float whole_pixels(const tern_canvas *canvas, float units)
{
    return floorf(units * canvas->scale + 0.5F);
}

/* Edges go to whole pixels, so that they are sharp and neighbours meet. What is thin still shows.
 */
static tern_rect in_pixels(const tern_canvas *canvas, tern_rect rect)
{
    float x = whole_pixels(canvas, rect.x);
    float y = whole_pixels(canvas, rect.y);
    tern_rect box = {x, y, whole_pixels(canvas, rect.x + rect.width) - x,
                     whole_pixels(canvas, rect.y + rect.height) - y};
    box.width += box.width == 0 && rect.width > 0 ? 1 : 0;
    box.height += box.height == 0 && rect.height > 0 ? 1 : 0;
    return box;
}

static tern_quad quad_over(tern_rect box, tern_color color)
{
    return (tern_quad){.center = {box.x + box.width / 2, box.y + box.height / 2},
                       .half_size = {box.width / 2, box.height / 2},
                       .axis = {1, 0},
                       .uv = {0, 0, 1, 1},
                       .color = color,
                       .bottom_color = color};
}

void tern_canvas_clip(tern_canvas *canvas, const tern_rect *rect)
{
    if (!canvas || (rect && !require_finite(canvas, TN_FINITE(*rect))))
        return;
    tern_vec2 size = canvas->pixels;
    tern_rect box = rect ? in_pixels(canvas, *rect) : tern_rect_make(0, 0, size.x, size.y);
    float left = tern_clamp(box.x, 0, size.x);
    float top = tern_clamp(box.y, 0, size.y);
    canvas->clip = tern_rect_make(left, top, tern_clamp(box.x + box.width, left, size.x) - left,
                                  tern_clamp(box.y + box.height, top, size.y) - top);
}

void tern_canvas_rect(tern_canvas *canvas, tern_rect rect, tern_color color)
{
    if (canvas)
        add(canvas, quad_over(in_pixels(canvas, rect), color));
}

void tern_canvas_panel(tern_canvas *canvas, tern_rect rect, const tern_panel_style *style)
{
    if (!canvas || !style ||
        !require_finite(canvas, tn_floats_finite(style, offsetof(tern_panel_style, border_color)) &&
                                    TN_FINITE(style->border_color)))
        return;
    tern_quad quad = quad_over(in_pixels(canvas, rect), style->color);
    quad.radius = style->radius * canvas->scale;
    if (style->has_bottom_color || !TN_UNSET(style->bottom_color))
        quad.bottom_color = style->bottom_color;
    add(canvas, quad);
    if (style->border > 0) {
        quad.color = quad.bottom_color =
            style->has_border_color ? style->border_color : tn_color_or_white(style->border_color);
        quad.border = tern_max(whole_pixels(canvas, style->border), 1);
        add(canvas, quad);
    }
}

void tern_canvas_line(tern_canvas *canvas, tern_vec2 from, tern_vec2 to, float width,
                      tern_color color)
{
    if (!canvas)
        return;
    float half = canvas->scale / 2;
    tern_vec2 along = {to.x - from.x, to.y - from.y};
    float length = tern_vec2_length(along);
    add(canvas, (tern_quad){
                    .center = {(from.x + to.x) * half, (from.y + to.y) * half},
                    .half_size = {(length + width) * half, width * half},
                    .axis = length > 0 ? tern_vec2_make(along.x / length, along.y / length)
                                       : tern_vec2_make(1, 0),
                    .radius = width * half,
                    .color = color,
                    .bottom_color = color,
                });
}

void tern_canvas_circle(tern_canvas *canvas, tern_vec2 center, float radius, tern_color color)
{
    tern_canvas_line(canvas, center, center, 2 * radius, color);
}

/* NULL, with an error, without memory. */
static tern_image *pixelated_image(tern_canvas *canvas, tern_image *image)
{
    tern_image_desc contents = tern_image_contents(image);
    if (contents.pixelated || contents.dynamic || contents.drawn)
        return image;
    for (size_t i = 0; i < canvas->copies.count; i++) {
        if (canvas->copies.items[i].original == image) {
            canvas->copies.items[i].used = true;
            return canvas->copies.items[i].copy;
        }
    }
    contents.pixelated = true;
    tern_image *copy = tern_image_create(&contents, &canvas->font.allocator, NULL);
    pixelated_copy *added = copy ? TN_ARRAY_PUSH(&canvas->font.allocator, canvas->copies) : NULL;
    if (!added) {
        tern_image_release(copy);
        tern_error_set(&canvas->error, TERN_ERROR_MEMORY, "out of memory for a pixelated image");
        return NULL;
    }
    *added = (pixelated_copy){tern_image_retain(image), copy, true};
    return copy;
}

void tern_canvas_image(tern_canvas *canvas, tern_rect rect, tern_image *image,
                       const tern_image_style *style)
{
    static const tern_image_style defaults;
    style = style ? style : &defaults;
    if (!canvas)
        return;
    if (!image) {
        tern_error_set(&canvas->error, TERN_ERROR_ARGUMENT, "the image to draw is NULL");
        return;
    }
    if (style->pixelated && !(image = pixelated_image(canvas, image)))
        return;
    tern_quad quad = quad_over(in_pixels(canvas, rect),
                               style->has_tint ? style->tint : tn_color_or_white(style->tint));
    quad.radius = style->radius * canvas->scale;
    quad.image = image;
    if (!TN_UNSET(style->part)) {
        float width = (float)tern_image_contents(image).width;
        float height = (float)tern_image_contents(image).height;
        quad.uv = tern_rect_make(style->part.x / width, style->part.y / height,
                                 style->part.width / width, style->part.height / height);
    }
    add(canvas, quad);
}

/* Where a text's letters go, and in what colour. */
typedef struct text_run {
    tern_canvas *canvas;
    tern_vec2 origin;
    tern_color color;
} text_run;

static void add_letter(void *user, tern_rect box, tern_rect uv, tern_image *atlas)
{
    const text_run *run = user;
    box.x += run->origin.x;
    box.y += run->origin.y;
    tern_quad quad = quad_over(box, run->color);
    quad.uv = uv;
    quad.image = atlas;
    add(run->canvas, quad);
}

/* Measures a text, and draws it if given a position. */
static tern_vec2 set_text(tern_canvas *canvas, const tern_vec2 *position,
                          const tern_text_style *given, const char *text)
{
    tern_text_style style = given ? *given : (tern_text_style){0};
    style.size = (style.size == 0 ? DEFAULT_TEXT_SIZE : style.size) * canvas->scale;
    style.wrap *= canvas->scale;
    if (!require_finite(canvas, isfinite(style.size) && isfinite(style.wrap)) || style.size < 0)
        return tern_vec2_make(0, 0);

    text_run run = {canvas, {0, 0}, style.has_color ? style.color : tn_color_or_white(style.color)};
    if (position)
        run.origin =
            tern_vec2_make(whole_pixels(canvas, position->x), whole_pixels(canvas, position->y));
    if (position && style.shadow) {
        float offset = floorf(SHADOW_OFFSET * style.size) + (style.size < 1 / SHADOW_OFFSET);
        text_run dark = {canvas,
                         {run.origin.x + offset, run.origin.y + offset},
                         {0, 0, 0, SHADOW_OPACITY * run.color.a}};
        tn_typeset(&canvas->font, &style, text, add_letter, &dark);
    }
    tern_vec2 size = tn_typeset(&canvas->font, &style, text, position ? add_letter : NULL, &run);
    if (canvas->font.out_of_memory)
        tern_error_set(&canvas->error, TERN_ERROR_MEMORY, "out of memory for letters");
    return tern_vec2_make(size.x / canvas->scale, size.y / canvas->scale);
}

static bool require_text(tern_canvas *canvas, const char *text)
{
    if (canvas && !text)
        tern_error_set(&canvas->error, TERN_ERROR_ARGUMENT, "the text is NULL");
    return canvas && text;
}

tern_vec2 tern_canvas_measure(tern_canvas *canvas, const tern_text_style *style, const char *text)
{
    return require_text(canvas, text) ? set_text(canvas, NULL, style, text) : tern_vec2_make(0, 0);
}

tern_vec2 tern_canvas_text(tern_canvas *canvas, tern_vec2 position, const tern_text_style *style,
                           const char *format, ...)
{
    char text[LONGEST_TEXT];
    if (!require_text(canvas, format))
        return tern_vec2_make(0, 0);
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(text, sizeof text, format, arguments) < 0)
        text[0] = '\0';
    va_end(arguments);
    return set_text(canvas, &position, style, text);
}
