/* Draws the scenes with desktop OpenGL, and writes their pixels to the file that $PICTURES names,
 * for page.c to compare its own with. browser.sh runs it. */
#include "fixture.h"
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>

TEST_FIXTURE(open_renderer, close_renderer)

TEST(every_scene_is_drawn_with_no_error)
{
    const char *path = getenv("PICTURES");
    ck_assert_msg(path, "run this with make check-webgl");
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    tern_renderer *lettered =
        tern_renderer_create(&(tern_renderer_desc){.glyphs = scene_glyphs}, NULL);
    for (int picture = 0; picture < PICTURE_COUNT; picture++) {
        tern_world *scene = make_scene(picture);
        draw_scene(picture, lettered, scene);
        ck_assert_str_eq(tern_world_error(scene)->message, "");
        ck_assert_str_eq(tern_renderer_error(lettered)->message, "");
        tern_image *image = tern_renderer_capture(lettered);
        ck_assert_uint_eq(fwrite(tern_image_contents(image).pixels, SCENE_BYTES, 1, file), 1);
        tern_image_release(image);
        tern_world_destroy(scene);
    }
    tern_renderer_destroy(lettered);
    ck_assert_int_eq(fclose(file), 0);
}
