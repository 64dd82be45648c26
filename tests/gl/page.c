/* The page that browser.sh opens. It draws the scenes with WebGL 2 and compares them with the
 * desktop's, compiles shaders, and loses its context. It tells the console of each result, with
 * FAILED for a failure, and says FINISHED at the end. */
#include "gl/renderer.h"
#include "gl/restore.h"
#include "scenes.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/tern.h>

/* Two drivers round differently, and may disagree about the pixels along an edge. A conversion to
 * or from sRGB that is missing moves most of a picture by tens. */
#define CLOSE 3              /* Of 255, in each channel. */
#define MOST_FAR_PERCENT 1.0 /* Of the pixels may be farther than that. */
#define MOST_MEAN_ERROR 0.5  /* Of 255, over all channels. */

#define SHADER_VARIANTS 100
#define NAME_SIZE 64

static tern_renderer *renderer;
static tern_world *world;
static uint8_t desktop[PICTURE_COUNT][SCENE_BYTES];

/* The calls at which the context is lost, each in a frame that has everything to make. */
static const char *const fatal_calls[] = {
    "getParameter",          "checkFramebufferStatus", "compileShader",       "linkProgram",
    "getUniformBlockIndex",  "createVertexArray",      "texSubImage2D",       "createSampler",
    "drawElementsInstanced", "blitFramebuffer",        "drawArraysInstanced", "getError"};
static size_t losses;
static int bytes_before_losses;
static uint8_t before_loss[SCENE_BYTES];

// clang-format off
/* What the page shows, as the browser has it. */
EM_JS(void, read_canvas, (uint8_t *pixels), {
    const {width, height} = Module.canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(Module.canvas, 0, 0);
    HEAPU8.set(copy.getImageData(0, 0, width, height).data, pixels);
})

/* Logs a PNG of the desktop's picture, the page's, and their difference. */
EM_JS(void, log_pictures, (const char *name, const uint8_t *expected), {
    const {width, height} = Module.canvas;
    const sheet = Object.assign(document.createElement('canvas'), {width: 3 * width, height});
    const pen = sheet.getContext('2d');
    const pixels = new ImageData(width, height);
    pixels.data.set(HEAPU8.subarray(expected, expected + pixels.data.length));
    pen.putImageData(pixels, 0, 0);
    pen.putImageData(pixels, 2 * width, 0);
    pen.drawImage(Module.canvas, width, 0);
    pen.globalCompositeOperation = 'difference';
    pen.drawImage(Module.canvas, 2 * width, 0);
    console.log('PNG ' + UTF8ToString(name) + ' ' + sheet.toDataURL().split(',')[1]);
})

/* Loses the context just before the next such call, and asks for it back once that is known. */
EM_JS(void, lose_context_at, (const char *call), {
    const name = UTF8ToString(call), gl = Module.canvas.getContext('webgl2');
    const extension = gl.getExtension('WEBGL_lose_context');
    const real = gl[name];
    gl[name] = function(...values) {
        gl[name] = real;
        extension.loseContext();
        return gl[name](...values);
    };
    Module.canvas.addEventListener('webglcontextlost', function(event) {
        event.preventDefault();
        setTimeout(() => extension.restoreContext());
    }, {once: true});
})

/* Older browsers make nothing in a lost context, where newer ones make objects that do nothing. */
EM_JS(void, make_nothing_while_lost, (void), {
    const gl = Module.canvas.getContext('webgl2');
    for (const name in gl)
        if (name.startsWith('create')) {
            const create = gl[name].bind(gl);
            gl[name] = (...values) => gl.isContextLost() ? null : create(...values);
        }
})
// clang-format on

static void expect(bool holds, const char *what, const char *where)
{
    if (!holds)
        printf("FAILED: %s: %s\n", where, what);
}

static void expect_no_error(const char *where)
{
    expect(!tern_renderer_error(renderer)->status, tern_renderer_error(renderer)->message, where);
}

static void open_renderer(void)
{
    tern_error error;
    renderer = tern_renderer_create(&(tern_renderer_desc){.glyphs = scene_glyphs}, &error);
    expect(renderer, error.message, "making a renderer");
}

/* Draws a picture, and gives what the page then shows. */
static void show(int picture, const char *name, uint8_t *shown)
{
    expect(!draw_scene(picture, renderer, world), "the frame failed", name);
    expect_no_error(name);
    read_canvas(shown);
    tern_image *captured = tern_renderer_capture(renderer);
    expect(captured && memcmp(tern_image_contents(captured).pixels, shown, SCENE_BYTES) == 0,
           "the capture is not what the page shows", name);
    tern_image_release(captured);
    expect(glGetError() == GL_NO_ERROR, "WebGL flagged an error", name);
}

static void compare(const char *name, const uint8_t *shown, const uint8_t *expected)
{
    const double pixels = SCENE_WIDTH * SCENE_HEIGHT;
    int sum = 0, far = 0, most = 0;
    for (size_t at = 0; at < SCENE_BYTES; at += 4) {
        int worst = 0;
        for (size_t i = at; i < at + 3; i++) {
            const int error = abs(shown[i] - expected[i]);
            sum += error;
            worst = error > worst ? error : worst;
        }
        far += worst > CLOSE;
        most = worst > most ? worst : most;
    }
    const double mean = sum / (3 * pixels), far_percent = 100 * far / pixels;
    printf("RESULT %-18s mean error %.3f, greatest %3d, %.2f%% of pixels beyond %d\n", name, mean,
           most, far_percent, CLOSE);
    expect(mean <= MOST_MEAN_ERROR && far_percent <= MOST_FAR_PERCENT, "unlike the desktop's",
           name);
}

static void pictures_match_the_desktops(void)
{
    static uint8_t shown[SCENE_BYTES];
    FILE *file = fopen("desktop.rgba", "rb");
    expect(fread(desktop, sizeof desktop, 1, file) == 1, "too short", "desktop.rgba");
    fclose(file);
    for (int picture = 0; picture < PICTURE_COUNT; picture++) {
        char name[NAME_SIZE];
        name_picture(picture, name, sizeof name);
        world = make_scene(picture);
        show(picture, name, shown);
        compare(name, shown, desktop[picture]);
        log_pictures(name, desktop[picture]);
        if (picture == BUSIEST_PICTURE)
            memcpy(before_loss, shown, SCENE_BYTES);
        tern_world_destroy(world);
    }
}

/* There are millions of variants, but no line of a shader depends on more than a few features. */
static void variants_compile(void)
{
    static const tern_shader shader = {"void surface(inout Surface s) { s.gloss = 0.5; }"};
    tern_random random = {1};
    for (int i = 0; i < SHADER_VARIANTS; i++) {
        uint32_t features = tern_random_below(&random, TN_FOR_LINES);
        features |= features & TN_MORPHED ? TN_SKINNED : 0;
        features &= i % 4 ? ~TN_DEPTH_ONLY : ~0U;
        features &= features & TN_PHYSICAL ? ~0U : ~(TN_FIRST_MAP << TN_METAL_MAP);
        tn_program_use(renderer, features, &shader);
    }
    expect_no_error("shader variants");
    printf("RESULT %d shader variants\n", SHADER_VARIANTS);
}

/* The file has a form feed after each. */
static void the_examples_shaders_compile(void)
{
    tern_shader shader = {0};
    int count = 0;
    FILE *file = fopen("shaders.txt", "r");
    for (; fscanf(file, "%2047[^\f]\f", shader.source) == 1; count++) {
        tn_program_use(renderer, TN_CUSTOM | TN_LIT, &shader);
        expect_no_error(shader.source);
    }
    fclose(file);
    expect(count > 0, "there are none", "the examples' shaders");
    printf("RESULT %d shaders of the examples and the manual\n", count);
}

static void a_shader_for_the_desktop_alone_is_reported(void)
{
    static const tern_shader shader = {"void surface(inout Surface s) { s.gloss *= 2; }"};
    expect(tn_program_use(renderer, TN_CUSTOM, &shader) &&
               tern_renderer_error(renderer)->status == TERN_ERROR_FORMAT,
           "it is not reported and stood in for", "a shader that multiplies a float by an int");
}

static void lose_context_in_a_frame(void)
{
    const char *call = fatal_calls[losses];
    open_renderer();
    lose_context_at(call);
    for (int frame = 0; frame < 2; frame++)
        expect(!draw_scene(BUSIEST_PICTURE, renderer, world), "a lost frame failed", call);
    expect_no_error(call);
    expect(tn_driver_is_lost(), "the context was not lost", call);
}

static EM_BOOL on_restored(int event, const void *reserved, void *user)
{
    static uint8_t shown[SCENE_BYTES];
    (void)event, (void)reserved, (void)user;
    const char *call = fatal_calls[losses++];
    tn_renderer_restore(renderer);
    show(BUSIEST_PICTURE, call, shown);
    expect(memcmp(shown, before_loss, SCENE_BYTES) == 0, "the picture is not as it was", call);
    tern_renderer_destroy(renderer);
    if (losses < TERN_COUNT(fatal_calls)) {
        lose_context_in_a_frame();
        return EM_TRUE;
    }
    tern_world_destroy(world);
    expect(mallinfo().uordblks == bytes_before_losses, "memory leaked", "the end");
    printf("RESULT %zu lost contexts\nFINISHED\n", losses);
    return EM_TRUE;
}

int main(void)
{
    expect(!tern_renderer_create(NULL, NULL), "a renderer was made", "with no context");
    emscripten_set_canvas_element_size("canvas", SCENE_WIDTH, SCENE_HEIGHT);
    emscripten_webgl_make_context_current(emscripten_webgl_create_context(
        "canvas", &(EmscriptenWebGLContextAttributes){.majorVersion = 2}));
    open_renderer();
    expect(tern_renderer_quality(renderer) == TERN_QUALITY_LIGHT, "not light", "on SwiftShader");
    pictures_match_the_desktops();
    variants_compile();
    the_examples_shaders_compile();
    a_shader_for_the_desktop_alone_is_reported();
    tern_renderer_destroy(renderer);
    emscripten_set_webglcontextrestored_callback("canvas", NULL, false, on_restored);
    make_nothing_while_lost();
    bytes_before_losses = mallinfo().uordblks;
    world = make_scene(BUSIEST_PICTURE);
    lose_context_in_a_frame();
    return 0;
}
