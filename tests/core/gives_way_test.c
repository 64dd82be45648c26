/* A type that a library adds never takes a name from a program that had it first. */
#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct {
    float depth;
} Mist;

static const tern_data_def Mist_def = {TERN_TYPE(Mist, "mist", TERN_FIELD(Mist, depth)),
                                       .type.gives_way = true};
static const tern_types library = {.data = TERN_DATA_DEFS(&Mist_def)};

static const tern_data_def own_datum = {TERN_TAG("mist")};
static const tern_component_def own_component = {TERN_TAG("mist")};
static const tern_types own[] = {{.data = TERN_DATA_DEFS(&own_datum)},
                                 {.components = TERN_COMPONENT_DEFS(&own_component)}};

TEST_LOOP(a_programs_own_type_wins_in_either_order, 4)
{
    static const char scene[] = "version: 1\nentities: {moor: {mist: {}}}";
    const bool is_component = _i % 2;
    assert_ok(tern_world_register(world, _i < 2 ? &library : &own[is_component]));
    assert_ok(tern_world_register(world, _i < 2 ? &own[is_component] : &library));
    assert_ok(tern_scene_load_text(world, scene, sizeof scene - 1, NULL));
    tern_entity moor = tern_entity_find(world, TERN_NO_ENTITY, "moor");
    ck_assert_ptr_eq(tern_data_def_named(world, "mist"), is_component ? NULL : &own_datum);
    ck_assert(is_component ? !TERN_IS_NULL(tern_component_find(world, moor, &own_component))
                           : !TERN_IS_NULL(tern_data_find(world, moor, &own_datum)));
}

TEST(one_that_is_only_listed_works_in_scenes_and_saves)
{
    static const char scene[] = "version: 1\nentities: {moor: {mist: {depth: 3}}}";
    tern_bytes save = {0};
    assert_ok(tern_world_register(world, &library));
    assert_ok(tern_scene_load_text(world, scene, sizeof scene - 1, NULL));
    assert_ok(tern_world_save_bytes(world, &save));
    reopen_world((tern_world_desc){0});
    assert_ok(tern_world_register(world, &library));
    assert_ok(tern_world_load_bytes(world, save.data, save.size));
    tern_bytes_free(&save);
    ck_assert(TERN_GET(world, tern_entity_find(world, TERN_NO_ENTITY, "moor"), Mist)->depth == 3);
}

TEST(one_that_is_in_use_keeps_its_name)
{
    ck_assert_ptr_nonnull(TERN_SET(world, tern_spawn(world, "moor"), Mist, .depth = 1));
    assert_fails(tern_world_register(world, &own[0]), TERN_ERROR_DUPLICATE, "already named");
}
