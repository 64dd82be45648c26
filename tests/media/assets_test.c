#include "sdl/fixture.h"

#include <SDL_image.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST_FIXTURE(create_app, destroy_app)

static bool is_placeholder(const tern_image *image)
{
    tern_image *checks = tern_image_create_placeholder(NULL, NULL);
    bool same = tern_image_contents(image).width == tern_image_contents(checks).width &&
                pixel_at(image, 0, 0) == pixel_at(checks, 0, 0);
    tern_image_release(checks);
    return same;
}

TEST(a_picture_is_read_once_and_counted)
{
    write_png("flag.png", 0xff0000, 0x0000ff);
    tern_image *first = tern_image_load(app, "flag.png");
    write_png("flag.png", 0x00ff00, 0x00ff00);
    tern_image *second = tern_image_load(app, "flag.png");
    ck_assert_ptr_eq(first, second);
    ck_assert(pixel_at(first, 0, 0) == 0xff0000 && pixel_at(first, 0, 1) == 0x0000ff);
    ck_assert_uint_eq(tern_image_references(first), 3);
    tern_image_release(second);

    tern_assets_forget(app);
    ck_assert_uint_eq(tern_image_references(first), 1);
    second = tern_image_load(app, "flag.png");
    ck_assert_uint_eq(pixel_at(second, 0, 0), 0x00ff00);
    tern_image_release(first);
    tern_image_release(second);
}

TEST(a_jpeg_with_an_odd_width_is_read)
{
    SDL_Surface *grey = SDL_CreateRGBSurfaceWithFormat(0, 5, 3, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(grey, NULL, SDL_MapRGB(grey->format, 128, 128, 128));
    ck_assert_int_eq(IMG_SaveJPG(grey, "grey.jpg", 100), 0);
    SDL_FreeSurface(grey);
    tern_image *image = tern_image_load(app, "grey.jpg");
    ck_assert_uint_eq(pixel_at(image, 4, 2), 0x808080);
    tern_image_release(image);
}

TEST(a_jpeg_that_is_cut_short_anywhere_is_refused)
{
    SDL_Surface *black = SDL_CreateRGBSurfaceWithFormat(0, 64, 64, 24, SDL_PIXELFORMAT_RGB24);
    ck_assert_int_eq(IMG_SaveJPG(black, "short.jpg", 100), 0);
    SDL_FreeSurface(black);
    struct stat whole;
    ck_assert_int_eq(stat("short.jpg", &whole), 0);
    for (off_t size = whole.st_size - 1; size > 1; size--) {
        tern_error error = {0};
        if (truncate("short.jpg", size) || tern_image_read("short.jpg", NULL, &error) ||
            !strstr(error.message, "short.jpg is damaged or cut short"))
            ck_abort_msg("at %ld bytes: %s", (long)size, error.message);
    }
}

TEST_LOOP(a_picture_that_claims_a_huge_size_is_refused_before_it_is_decoded, 2)
{
    static const char files[][24] = {
        {'\x89', 'P', 'N', 'G', [18] = '\xff', [22] = '\xff'},
        "\xff\xd8\xff\xc0\x00\x08\x08\xff\x00\xff\x00\x00\xff\xd9",
    };
    tern_error error;
    write_file("huge", files[_i], sizeof files[_i]);
    ck_assert(!tern_image_read("huge", NULL, &error));
    assert_contains(error.message, "huge is too large");
}

static const char *const bad_pictures[][2] = {
    {"absent.png", "/share/tern/absent.png"},
    {"words.png", "words.png is not a PNG or JPEG"},
    {"short.png", "short.png is damaged or cut short"},
};

TEST_LOOP(a_missing_or_broken_picture_is_reported_and_gives_a_placeholder, TERN_COUNT(bad_pictures))
{
    write_text("words.png", "not a picture");
    write_png("short.png", 0, 0);
    ck_assert_int_eq(truncate("short.png", 40), 0);
    tern_image *image = tern_image_load(app, bad_pictures[_i][0]);
    assert_contains(tern_app_error(app)->message, bad_pictures[_i][1]);
    ck_assert(is_placeholder(image));
    tern_image_release(image);
}

TEST(a_textures_file_shows_the_right_way_up_in_the_first_frame)
{
    write_png("flag.png", 0xff0000, 0x0000ff);
    open_window();
    tern_camera_spawn(world, tern_vec3_make(0, 0, 5), tern_vec3_make(0, 0, 0),
                      &(tern_camera){TERN_ORTHOGRAPHIC, .height = 1});
    tern_rigid_spawn(world, &(tern_rigid_desc){.mesh.shape = TERN_MESH_QUAD,
                                               .material.unlit = true,
                                               .texture.file = "flag.png"});
    run_frames(1);
    ck_assert_uint_gt(shown_at(WINDOW_WIDTH / 2, WINDOW_HEIGHT / 4) >> 16, 240);
    ck_assert_uint_gt(shown_at(WINDOW_WIDTH / 2, 3 * WINDOW_HEIGHT / 4) & 255, 240);
}

TEST(background_loading_reports_progress_and_fills_the_cache)
{
    write_png("a.png", 1, 1);
    write_png("b.png", 2, 2);
    write_text("c.png", "not a picture");
    ck_assert_float_eq(tern_assets_progress(app).fraction, 1);
    const char *const files[] = {"a.png", "b.png", "c.png", "a.png"};
    for (size_t i = 0; i < TERN_COUNT(files); i++)
        ck_assert_int_eq(tern_assets_preload(app, files[i]), TERN_OK);
    ck_assert_int_eq(tern_assets_preload(app, "absent.png"), TERN_ERROR_NOT_FOUND);
    ck_assert(tern_assets_progress(app).total == 3 && tern_assets_progress(app).fraction == 0);
    while (tern_assets_progress(app).fraction < 1)
        tern_app_frame(app, 0);
    ck_assert_uint_eq(tern_assets_progress(app).failed, 1);
    assert_contains(tern_app_error(app)->message, "c.png");

    write_png("b.png", 9, 9);
    tern_image *image = tern_image_load(app, "b.png");
    ck_assert_uint_eq(pixel_at(image, 0, 0), 2);
    tern_image_release(image);
}

TEST(a_load_or_the_end_of_the_application_waits_for_a_background_load)
{
    write_png("a.png", 1, 1);
    write_png("b.png", 2, 2);
    tern_assets_preload(app, "a.png");
    tern_image *image = tern_image_load(app, "a.png");
    ck_assert_uint_eq(pixel_at(image, 0, 0), 1);
    tern_image_release(image);
    tern_assets_preload(app, "b.png");
    ck_assert_uint_eq(tern_assets_progress(app).total, 1);
}

TEST(null_assets_are_errors)
{
    ck_assert(!tern_image_load(app, NULL) && !tern_image_load(NULL, "a.png"));
    ck_assert(!tern_model_load(app, NULL) && !tern_model_load(NULL, "a.obj"));
    ck_assert(!tern_image_read(NULL, NULL, NULL) && !tern_model_read(NULL, NULL, NULL));
    ck_assert_int_eq(tern_assets_preload(app, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_assets_serve(app, NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_image_write(NULL, "a.png", NULL), TERN_ERROR_ARGUMENT);
    ck_assert(TERN_IS_NULL(tern_model_spawn(world, NULL, TERN_NO_ENTITY)));
    ck_assert_int_eq(tern_video_play(world, TERN_NO_ENTITY, NULL, false), TERN_ERROR_ARGUMENT);
    tern_assets_forget(NULL);
}

static void fail_on_warning(void *user, tern_log_level level, const char *line)
{
    (void)user;
    ck_assert_msg(level != TERN_LOG_WARNING, "%s", line);
}

TEST(no_media_type_leaves_a_member_out_of_its_table)
{
    tern_world *logging = tern_world_create(&(tern_world_desc){.log = {fail_on_warning}}, NULL);
    ck_assert_int_eq(tern_world_register(logging, &tern_sdl_types), TERN_OK);
    tern_world_destroy(logging);
}
