/* Content in saves and replays: a name if it came from a file, and otherwise its bytes, once. */
#include "sdl/fixture.h"

#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    COPIES = 50
};

/* Neither has an application. The second stands for another process: it shares no cache. */
static tern_world *game, *later;

static void set_up(void)
{
    create_app();
    game = create_stock_world();
    later = create_stock_world();
    write_text(
        "tile.obj",
        "mtllib tile.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\no tile\nusemtl m\nf 1/1 2/1 3/1\n");
    write_text("tile.mtl", "newmtl m\nmap_Kd tile.png\n");
    write_png("tile.png", 0xff0000, 0x00ff00);
}

static void tear_down(void)
{
    tern_world_destroy(game);
    tern_world_destroy(later);
    destroy_app();
}

TEST_FIXTURE(set_up, tear_down)

#define assert_works(in, call) ck_assert_msg(!(call), "%s", tern_world_error(in)->message)

static void place_models(const char *file, int count)
{
    tern_model_file model = {0};
    snprintf(model.file, sizeof model.file, "%s", file);
    for (int i = 0; i < count; i++)
        tern_attach(game, tern_spawn(game, NULL), &tern_model_file_def, &model);
    assert_works(game,
                 tern_world_tick(game) || tern_world_tick(game) || tern_world_error(game)->status);
}

static size_t batches_of(tern_world *in)
{
    assert_works(in, tern_world_redraw(in));
    return tern_world_draw_list(in, NULL)->batch_count;
}

static size_t size_of(const char *path)
{
    struct stat info;
    ck_assert_int_eq(stat(path, &info), 0);
    return (size_t)info.st_size;
}

static void assert_loads_alike(const char *path)
{
    assert_works(later, tern_world_load(later, path) || tern_world_error(later)->status);
    ck_assert_uint_eq(tern_world_digest(later), tern_world_digest(game));
    ck_assert_uint_eq(tern_world_hash(later), tern_world_hash(game));
    ck_assert_uint_eq(batches_of(later), batches_of(game));
}

TEST_LOOP(copies_of_a_model_save_as_its_name_and_are_shared_again, 2)
{
    setenv("TERN_DATA_PATH", TERN_SOURCE_DIR "/examples/gallery", 1);
    place_models(_i ? "knot.glb" : "tile.obj", COPIES);
    assert_works(game, tern_world_save(game, "save"));
    ck_assert_uint_lt(size_of("save"), 2000 * (size_t)COPIES);
    ck_assert_uint_gt(batches_of(game), 0);
    assert_loads_alike("save");
}

TEST(content_made_in_code_is_saved_once_and_shared_again)
{
    static uint8_t pixels[64 * 64 * 4] = {7};
    tern_image *image =
        tern_image_create(&(tern_image_desc){.width = 64, .height = 64, .pixels = pixels},
                          &app_memory.allocator, NULL);
    tern_entity copies[COPIES];
    for (int i = 0; i < COPIES; i++)
        TERN_SET(game, copies[i] = tern_rigid_spawn(game, &(tern_rigid_desc){0}), tern_texture,
                 .image = image);
    tern_image_release(image);
    assert_works(game, tern_world_tick(game) || tern_world_save(game, "save"));
    ck_assert_uint_lt(size_of("save"), 2 * sizeof pixels);
    assert_loads_alike("save");

    uint64_t digest = tern_world_digest(game);
    pixels[sizeof pixels - 1] = 1;
    image = tern_image_create(&(tern_image_desc){.width = 64, .height = 64, .pixels = pixels},
                              &app_memory.allocator, NULL);
    TERN_SET(game, copies[0], tern_texture, .image = image);
    tern_image_release(image);
    ck_assert_uint_ne(tern_world_digest(game), digest);
}

static const char *const tile_files[] = {"tile.obj", "tile.mtl", "tile.png"};

static void move_tile(const char *from, const char *to)
{
    for (size_t i = 0; i < TERN_COUNT(tile_files); i++) {
        char old_path[64], new_path[64];
        snprintf(old_path, sizeof old_path, "%s/%s", from, tile_files[i]);
        snprintf(new_path, sizeof new_path, "%s/%s", to, tile_files[i]);
        ck_assert_int_eq(rename(old_path, new_path), 0);
    }
}

TEST(a_save_and_a_replay_open_after_the_games_folder_has_moved)
{
    ck_assert(!mkdir("here", 0700));
    move_tile(".", "here");
    setenv("TERN_DATA_PATH", "here", 1);
    place_models("tile.obj", 2);
    tern_recorder *recorder = tern_recorder_create(game, "replay", NULL);
    assert_works(game, tern_recorder_tick(recorder, NULL) || tern_recorder_finish(recorder) ||
                           tern_world_save(game, "save"));
    ck_assert(!rename("here", "there"));
    setenv("TERN_DATA_PATH", "there", 1);
    assert_loads_alike("save");
    tern_replay *replay = tern_replay_open(later, "replay", NULL);
    assert_works(later,
                 !replay || tern_replay_tick(replay) || !tern_replay_describe(replay).finished);
    move_tile("there", ".");
    remove("there");
}

TEST(a_file_that_was_missing_when_the_game_had_moved_is_found_once_it_is_back)
{
    ck_assert(!mkdir("here", 0700) && !mkdir("here/art", 0700));
    move_tile(".", "here/art");
    setenv("TERN_DATA_PATH", "here", 1);
    place_models("art/tile.obj", 2);
    assert_works(game, tern_world_save(game, "save"));
    ck_assert(!rename("here", "there") && !rename("there/art/tile.obj", "hidden"));
    setenv("TERN_DATA_PATH", "there", 1);
    assert_works(later, tern_world_load(later, "save") || tern_world_save(later, "next"));
    assert_contains(tern_world_error(later)->message, "there/art/tile.obj: it is missing");
    ck_assert(!rename("hidden", "there/art/tile.obj"));
    tern_world_destroy(later);
    later = create_stock_world();
    assert_loads_alike("next");
    move_tile("there/art", ".");
    remove("there/art");
    remove("there");
}

TEST_LOOP(a_changed_file_is_named_and_the_save_still_opens, 2)
{
    place_models("tile.obj", 2);
    assert_works(game, tern_world_save(game, "save"));
    if (_i)
        write_png("tile.png", 0x0000ff, 0);
    else
        write_text("tile.obj", "mtllib tile.mtl\nv 0 0 0\nv 2 0 0\nv 0 2 0\nvt 0 0\no tile\nusemtl "
                               "m\nf 1/1 2/1 3/1\n");
    assert_works(later, tern_world_load(later, "save"));
    assert_contains(tern_world_error(later)->message,
                    _i ? "tile.png has changed" : "tile.obj has changed");
    ck_assert_uint_eq(tern_entity_count(later), tern_entity_count(game));
}

TEST(a_replay_that_begins_from_a_loaded_save_depends_on_its_models)
{
    place_models("tile.obj", 1);
    assert_works(game, tern_world_save(game, "save"));
    assert_works(later, tern_world_load(later, "save") ||
                            tern_recorder_finish(tern_recorder_create(later, "replay", NULL)));
    write_text("tile.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
    ck_assert_ptr_null(tern_replay_open(game, "replay", NULL));
    assert_contains(tern_world_error(game)->message, "tile.obj has changed");
}

TEST(a_missing_file_is_named_and_is_still_in_the_next_save)
{
    place_models("tile.obj", 2);
    assert_works(game, tern_world_save(game, "save"));
    ck_assert(!rename("tile.obj", "hidden"));
    assert_works(later, tern_world_load(later, "save") || tern_world_save(later, "next"));
    assert_contains(tern_world_error(later)->message, "tile.obj: it is missing");
    ck_assert(!rename("hidden", "tile.obj"));
    tern_world_destroy(later);
    later = create_stock_world();
    assert_loads_alike("next");
}

TEST(a_spawn_that_fails_partway_changes_nothing)
{
    tern_model *model = tern_model_read(TERN_SOURCE_DIR "/examples/gallery/knot.glb", NULL, NULL);
    tern_entity parent = tern_spawn(game, "parent"), root = TERN_NO_ENTITY;
    uint64_t hash = tern_world_hash(game);
    size_t failures = 0;
    for (; TERN_IS_NULL(root); failures++) {
        ck_assert_uint_eq(tern_world_hash(game), hash);
        test_allocator_fail_after(&app_memory, failures);
        root = tern_model_spawn(game, model, parent);
        test_allocator_never_fail(&app_memory);
    }
    ck_assert_uint_gt(failures, 3);
    tern_model_destroy(model);
}
