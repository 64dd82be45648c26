#include "sdl/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <theora/theoraenc.h>
#include <unistd.h>

/* Three pictures, red, green and blue above and black below, each six ticks long. They are smaller
 * than the frames that hold them, as most real ones are. */
enum {
    SIDE = 32,
    WIDTH = 20,
    HEIGHT = 24,
    PICTURES = 3,
    PICTURE_RATE = 10,
    PICTURE_TICKS = 6
};

static const uint32_t colors[PICTURES] = {0xff0000, 0x00ff00, 0x0000ff};
static const uint8_t ycbcr[PICTURES + 1][3] = {
    {81, 90, 240}, {145, 54, 34}, {41, 240, 110}, {16, 128, 128}};

static void write_packet(FILE *file, ogg_stream_state *stream, ogg_packet *packet)
{
    ogg_stream_packetin(stream, packet);
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        fwrite(page.header, 1, (size_t)page.header_len, file);
        fwrite(page.body, 1, (size_t)page.body_len, file);
    }
}

static void encode_picture(th_enc_ctx *encoder, int picture)
{
    uint8_t bytes[3][SIDE * SIDE];
    th_ycbcr_buffer planes;
    for (int i = 0; i < 3; i++) {
        int side = i == 0 ? SIDE : SIDE / 2;
        memset(bytes[i], ycbcr[PICTURES][i], sizeof bytes[i]);
        memset(bytes[i], ycbcr[picture][i], (size_t)(side * side / 2));
        planes[i] = (th_img_plane){side, side, side, bytes[i]};
    }
    ck_assert_int_eq(th_encode_ycbcr_in(encoder, planes), 0);
}

static void write_film(void)
{
    th_info info;
    th_info_init(&info);
    info.frame_width = info.frame_height = SIDE;
    info.pic_width = WIDTH;
    info.pic_height = HEIGHT;
    info.pic_x = info.pic_y = 4;
    info.fps_numerator = PICTURE_RATE;
    info.fps_denominator = 1;
    info.quality = 63;
    th_enc_ctx *encoder = th_encode_alloc(&info);
    th_comment comment;
    th_comment_init(&comment);
    ogg_stream_state stream, other;
    ogg_stream_init(&stream, 1);
    ogg_stream_init(&other, 2);

    FILE *file = fopen("film.ogv", "wb");
    ogg_packet packet, sound = {.packet = (unsigned char[]){"\1vorbis"}, .bytes = 7};
    write_packet(file, &other, &sound);
    while (th_encode_flushheader(encoder, &comment, &packet) > 0)
        write_packet(file, &stream, &packet);
    for (int picture = 0; picture < PICTURES; picture++) {
        encode_picture(encoder, picture);
        while (th_encode_packetout(encoder, picture == PICTURES - 1, &packet) > 0)
            write_packet(file, &stream, &packet);
        write_packet(file, &other, &sound);
    }
    fclose(file);
    ogg_stream_clear(&stream);
    ogg_stream_clear(&other);
    th_encode_free(encoder);
}

static int endings;
static tern_entity screen;

static void count_endings(const tern_step *step, void *unused)
{
    (void)unused;
    endings += (int)step->inbox_count;
}

static const tern_component_def viewer_def = {
    TERN_TAG("viewer"), .priority = 1, .listens = {&tern_video_ended_def}, .update = count_endings};

static void create(void)
{
    create_app();
    write_film();
    endings = 0;
    screen = tern_spawn(world, "screen");
    tern_attach(world, screen, &viewer_def, NULL);
}

TEST_FIXTURE(create, destroy_app)

static bool is_near(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 12)
            return false;
    return true;
}

/* Which picture the screen has, or -1. */
static int showing(void)
{
    const tern_image *image = TERN_GET(world, screen, tern_texture)->image;
    for (int i = 0; i < PICTURES; i++)
        if (is_near(pixel_at(image, 0, 0), colors[i]) &&
            is_near(pixel_at(image, WIDTH - 1, HEIGHT - 1), 0))
            return i;
    return -1;
}

TEST(a_video_plays_in_simulated_time_and_says_once_that_it_ended)
{
    ck_assert_int_eq(tern_video_play(world, screen, "film.ogv", false), TERN_OK);
    ck_assert_uint_eq(tern_image_contents(TERN_GET(world, screen, tern_texture)->image).width,
                      WIDTH);
    for (int tick = 0; tick < PICTURES * PICTURE_TICKS; tick++) {
        ck_assert_int_eq(showing(), tick / PICTURE_TICKS);
        ck_assert_int_eq(endings, 0);
        run_frames(1);
    }
    ck_assert_int_eq(endings, 1);
    run_frames(30);
    ck_assert(endings == 1 && showing() == PICTURES - 1);
}

TEST(a_video_loops_pauses_and_seeks)
{
    TERN_ATTACH(world, screen, tern_video, .file = "film.ogv", .loop = true);
    tern_video *video = TERN_COMPONENT(world, screen, tern_video);
    run_frames((2 * PICTURES + 1) * PICTURE_TICKS);
    ck_assert(endings == 2 && showing() == 1);
    video->paused = true;
    run_frames(20);
    ck_assert(endings == 2 && showing() == 1);
    video->time = 0;
    run_frames(1);
    ck_assert_int_eq(showing(), 0);
}

TEST(a_video_rewinds_with_its_world)
{
    tern_video_play(world, screen, "film.ogv", false);
    run_frames(1);
    tern_snapshot *earlier = tern_snapshot_create(world);
    run_frames(2 * PICTURE_TICKS);
    tern_destroy(world, screen);
    run_frames(1);
    ck_assert_int_eq(tern_snapshot_restore(earlier), TERN_OK);
    run_frames(PICTURE_TICKS);
    ck_assert_int_eq(showing(), 1);
}

TEST(a_video_cut_at_any_length_plays_what_it_has_or_is_refused)
{
    struct stat whole;
    int played = 0, refused = 0;
    ck_assert_int_eq(stat("film.ogv", &whole), 0);
    for (off_t size = whole.st_size; size >= 0; size -= 23) {
        ck_assert_int_eq(truncate("film.ogv", size), 0);
        tern_status status = tern_video_play(world, screen, "film.ogv", false);
        refused += status == TERN_ERROR_FORMAT;
        played += status == TERN_OK;
        if (status == TERN_OK)
            run_frames(PICTURES * PICTURE_TICKS);
    }
    ck_assert(played > 1 && endings == played && played + refused == whole.st_size / 23 + 1);
}

TEST(a_missing_video_is_reported_and_shows_a_placeholder)
{
    ck_assert_int_eq(tern_video_play(world, screen, "absent.ogv", false), TERN_ERROR_NOT_FOUND);
    ck_assert_ptr_null(TERN_GET(world, screen, tern_texture));
    ck_assert_int_eq(tern_video_play(world, TERN_NO_ENTITY, "film.ogv", false), TERN_ERROR_HANDLE);
    TERN_ATTACH(world, screen, tern_video, .file = "absent.ogv");
    run_frames(2);
    assert_contains(tern_world_error(world)->message, "absent.ogv");
    ck_assert_ptr_nonnull(TERN_GET(world, screen, tern_texture)->image);
}

TEST(a_video_plays_after_any_allocation_fails)
{
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh =
            tern_world_create(&(tern_world_desc){.allocator = app_memory.allocator}, NULL);
        const tern_entity entity = tern_spawn(fresh, NULL);
        TERN_ATTACH(fresh, entity, tern_video, .file = "film.ogv");
        test_allocator_fail_after(&app_memory, refused);
        const tern_status reported = tern_world_tick(fresh);
        test_allocator_never_fail(&app_memory);
        ck_assert(!tern_world_tick(fresh) && TERN_COMPONENT(fresh, entity, tern_video)->time > 0);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
        ck_assert_int_eq(reported, TERN_ERROR_MEMORY);
    }
    ck_assert_uint_gt(refused, 4);
}
