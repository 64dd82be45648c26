/* A file that cannot be read is reported only once, and that must not show in the state. */
#include "sdl/fixture.h"

#include <stdio.h>
#include <string.h>

TEST_FIXTURE(create_app, destroy_app)

static const char *const users[] = {
    "video: {file: none.ogv}",
    "model: {file: none.glb}",
    "model: {file: none.glb}, animator: , animation: {clip: run}",
    "mesh: {file: none.glb}, texture: {file: none.png}, rigid: ",
    "skeleton: {file: none.glb}, skinned: , animator: ",
    "mesh_collider: {file: none.glb}, rigid_body: ",
    "tile_map: {file: none.tmx}",
    "text: {text: Hi}, font: {file: none.ttf}",
    "sound: {name: none.wav}",
};

static uint64_t hash_after_a_tick(tern_world *ticking)
{
    ck_assert_int_eq(tern_world_tick(ticking), TERN_OK);
    return tern_world_hash(ticking);
}

TEST_LOOP(a_tick_with_a_missing_file_is_the_same_after_a_restore_or_a_load, TERN_COUNT(users))
{
    char text[256];
    snprintf(text, sizeof text, "version: 1\nsystems: {physics: }\nentities: {it: {%s}}",
             users[_i]);
    tern_world *game = create_stock_world();
    ck_assert(!tern_world_set_loader(game, &tern_file_loader));
    ck_assert_msg(!tern_scene_load_text(game, text, strlen(text), NULL), "%s",
                  tern_world_error(game)->message);
    for (int tick = 0; tick < 3; tick++) {
        tern_world *twin = create_stock_world();
        tern_snapshot *before = tern_snapshot_create(game);
        ck_assert(!tern_world_save(game, "save") && !tern_world_load(twin, "save"));
        const uint64_t first = hash_after_a_tick(game);
        ck_assert_uint_eq(hash_after_a_tick(twin), first);
        ck_assert(!tern_snapshot_restore(before));
        ck_assert_uint_eq(hash_after_a_tick(game), first);
        tern_world_destroy(twin);
    }
    tern_world_destroy(game);
}
