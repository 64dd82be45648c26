#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

#define watch(text) \
    assert_works(   \
        tern_scene_load(world, put("scene.yaml", V1 text), &(tern_scene_desc){.watch = true}))
#define edit(text) apply_edit(V1 text)

static void apply_edit(const char *text)
{
    put("scene.yaml", text);
    ck_assert_msg(tern_scene_poll(world), "%s", message());
}

TEST(an_edit_changes_its_field_and_keeps_all_else)
{
    watch(
        "entities: {a: {pose: {position: [5, 0, 0]}, drift: {speed: 1}, kit: {first: {wait: 2}}}}");
    assert_works(tern_world_tick(world));
    const Drift *drift = STATE("a", Drift);
    GET("a", Kit)->first.at = named("a");
    edit("entities: {a: {pose: {position: [5, 0, 0], scale: 2}, drift: {speed: 0}, kit: {stops: "
         "[{}]}}}");
    ck_assert(drift->speed == 0 && drift->ticks == 1);
    ck_assert(GET("a", Pose)->position.x == 6 && GET("a", Pose)->scale.x == 2);
    ck_assert(GET("a", Kit)->first.wait == 1 && GET("a", Kit)->stops.count == 1);
    assert_is(GET("a", Kit)->first.at, "a");
}

TEST(a_poll_with_no_edit_allocates_nothing)
{
    watch("entities: {a: }");
    size_t before = memory.allocations;
    ck_assert(!tern_scene_poll(world));
    ck_assert_uint_eq(memory.allocations, before);
}

TEST(a_broken_edit_is_reported_once_and_changes_nothing)
{
    watch("entities: {a: {drift: , shape: }, b: }");
    uint64_t before = tern_world_hash(world);
    static const char *const broken[] = {"", V1 "entities: {a: {drift: {sped: 2}}}",
                                         V1 "entities: {a: {paint: , shape: {sides: 2}}, c: }"};
    for (int i = 0; i < 3; i++) {
        put("scene.yaml", broken[i]);
        ck_assert(!tern_scene_poll(world) && !tern_scene_poll(world));
        assert_contains(tern_scene_edit_error(world)->message, "scene.yaml:");
        ck_assert_int_eq(errors_logged, i + 1);
        ck_assert_uint_eq(tern_world_hash(world), before);
    }
    ck_assert(!remove(path_of("scene.yaml")) && !tern_scene_poll(world));
    edit("entities: {a: {drift: {speed: 2}, shape: }, b: }");
    ck_assert(STATE("a", Drift)->speed == 2 && tern_entity_count(world) == 2);
    ck_assert_ptr_null(tern_scene_edit_error(world));
}

TEST(entities_parts_and_systems_come_and_go)
{
    watch("systems: {weather: }\nentities: {a: {drift: , paint: }, b: {children: {c: }}}");
    tern_entity a = named("a"), c = named("c");
    assert_works(tern_world_tick(world));
    edit("entities: {d: , a: {chase: {target: d}, pose: {scale: 3}, enabled: false}}");
    assert_is(a, "a");
    assert_is(STATE("a", Chase)->target, "d");
    ck_assert(!tern_entity_alive(world, c) && !tern_entity_enabled(world, a) && !GET("a", Paint));
    ck_assert(TERN_IS_NULL(tern_component_find(world, a, &Drift_def)) &&
              !TERN_SYSTEM(world, Weather));
    ck_assert(GET("a", Pose)->position.x == 1 && GET("a", Pose)->scale.x == 3);
    edit("entities: {a: {chase: }}");
    ck_assert(tern_entity_enabled(world, a) && GET("a", Pose)->scale.x == 1);
}

TEST(an_edit_cannot_remove_what_is_still_referred_to)
{
    watch("entities: {a: {paint: b, chase: {target: c}}, b: {paint: }, c: }");
    put("scene.yaml", V1 "entities: {a: {paint: b, chase: {target: c}}, c: }");
    ck_assert(!tern_scene_poll(world));
    assert_contains(message(), "nothing is called \"b\"");
    put("scene.yaml", V1 "entities: {a: {paint: b, chase: {target: c}}, b: {paint: }}");
    ck_assert(!tern_scene_poll(world));
    assert_contains(message(), "nothing is called \"c\"");
    ck_assert_uint_eq(tern_entity_count(world), 3);
}

TEST(a_reference_follows_a_component_that_is_attached_afresh)
{
    watch("entities: {a: {kit: {motor: drift}, drift: }}");
    edit("entities: {a: {kit: {motor: drift}, drift: {priority: 1}}}");
    tern_component_info info;
    ck_assert_uint_eq(tern_entity_components(world, named("a"), &info, 1), 1);
    ck_assert(info.priority == 1 && tern_component_equal(GET("a", Kit)->motor, info.handle));
}

#define CRATES(gloss)                                                            \
    "prefabs: {crate: {paint: {gloss: " gloss "}, shape: {sides: " gloss "}}}\n" \
    "entities: {a: {prefab: crate}, b: {prefab: crate, paint: {gloss: 5}, shape: {sides: 5}}}"

TEST(instances_follow_a_prefab_unless_they_override_it_even_with_its_own_value)
{
    watch(CRATES("5"));
    tern_entity spawned = tern_prefab_spawn(world, "crate", TERN_NO_ENTITY);
    edit(CRATES("7"));
    ck_assert(GET("a", Paint)->gloss == 7 && GET("a", Shape)->sides == 7);
    ck_assert(GET("b", Paint)->gloss == 5 && GET("b", Shape)->sides == 5);
    ck_assert(TERN_GET(world, spawned, Paint)->gloss == 5 &&
              TERN_GET(world, spawned, Shape)->sides == 7);
    ck_assert(TERN_GET(world, tern_prefab_spawn(world, "crate", TERN_NO_ENTITY), Paint)->gloss ==
              7);
}

TEST(sharing_can_begin_and_end)
{
    watch("entities: {a: {pose: {scale: 2}}, b: {pose: a, drift: }, c: {pose: b}}");
    edit("entities: {a: {pose: {scale: 2}}, b: {pose: {scale: 3}, drift: }, c: {pose: b}}");
    ck_assert(GET("a", Pose)->scale.x == 2 && GET("c", Pose)->scale.x == 3);
    edit("entities: {a: {pose: {scale: 4}}, b: {pose: a, drift: }, c: {pose: b}}");
    ck_assert(GET("a", Pose) == GET("c", Pose) && GET("b", Pose)->scale.x == 4);
    edit("entities: {a: {pose: {scale: 4}}, b: {drift: }}");
    ck_assert(GET("a", Pose)->scale.x == 4 && GET("b", Pose)->scale.x == 1);
}

TEST(what_the_game_destroyed_stays_so_and_what_it_moved_is_found)
{
    watch("entities: [{name: coin, paint: }, {name: coin, paint: }, {name: bag}]");
    tern_destroy(world, named("coin"));
    tern_entity_set_parent(world, named("coin"), named("bag"));
    edit("entities: [{name: coin, paint: {gloss: 1}, children: [{}]}, {name: coin, paint: {gloss: "
         "2}}, {name: bag}]");
    ck_assert(tern_entity_count(world) == 2 && GET("bag/coin", Paint)->gloss == 2);
}

TEST(an_included_file_is_watched_even_while_it_is_missing)
{
    put("a.yaml", V1 "entities: {a: {paint: }}");
    watch("include: a.yaml");
    put("a.yaml", V1 "include: b.yaml\nentities: {a: {paint: {gloss: 1}}}");
    ck_assert(!tern_scene_poll(world));
    put("b.yaml", V1);
    ck_assert(tern_scene_poll(world) && GET("a", Paint)->gloss == 1);
}

TEST(reloading_goes_on_after_a_restore)
{
    watch("entities: [{paint: }]");
    tern_entity entity = tern_entity_next(world, TERN_NO_ENTITY);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    tern_destroy(world, entity);
    edit("entities: [{paint: {color: red}}]");
    assert_works(tern_snapshot_restore(snapshot));
    edit("entities: [{paint: {color: red, gloss: 1}}]");
    ck_assert(TERN_GET(world, entity, Paint)->gloss == 1);
}

TEST_LOOP(reloading_goes_on_after_a_save_is_loaded, 2)
{
    watch("entities: {a: {children: {b: {drift: }}}}");
    assert_works(tern_world_tick(world) || tern_world_save(world, path_of("save")));
    if (_i) {
        tern_world_destroy(world);
        world = new_world();
        assert_works(
            tern_scene_load(world, path_of("scene.yaml"), &(tern_scene_desc){.watch_only = true}));
        ck_assert_uint_eq(tern_entity_count(world), 0);
    }
    assert_works(tern_world_load(world, path_of("save")));
    edit("entities: {a: {children: {b: {drift: {speed: 9}}}}}");
    ck_assert(STATE("b", Drift)->speed == 9 && STATE("b", Drift)->ticks == 1);
}

TEST(a_level_that_is_loaded_again_is_edited_once)
{
    put("scene.yaml", V1 "entities: {a: }");
    for (int i = 0; i < 3; i++) {
        if (i)
            tern_destroy(world, named("level"));
        tern_scene_desc desc = {.parent = tern_spawn(world, "level"), .watch = true};
        assert_works(tern_scene_load(world, path_of("scene.yaml"), &desc));
    }
    edit("entities: {a: , b: }");
    ck_assert_uint_eq(tern_entity_child_count(world, named("level")), 2);
}

TEST(every_allocation_of_a_reload_may_fail)
{
    for (size_t successes = 0;; successes++) {
        tern_world_destroy(world);
        world = new_world();
        watch("entities: {a: {drift: , paint: , kit: {stops: [{at: b}]}}, b: {paint: a}, c: }");
        put("scene.yaml",
            V1 "systems: {weather: }\n"
               "entities: {a: {paint: , kit: {stops: [{}, {at: d}]}}, b: {paint: }, d: {chase: }}");
        uint64_t before = tern_world_hash(world);
        test_allocator_fail_after(&memory, successes);
        bool reloaded = tern_scene_poll(world);
        test_allocator_never_fail(&memory);
        if (memory.failures == successes) {
            ck_assert(reloaded && successes > 10);
            break;
        }
        ck_assert_msg(!reloaded && tern_world_error(world)->status == TERN_ERROR_MEMORY, "%zu: %s",
                      successes, message());
        ck_assert_uint_eq(tern_world_hash(world), before);
        ck_assert(tern_scene_poll(world) && GET("a", Kit)->stops.count == 2);
    }
}
