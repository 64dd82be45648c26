#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

static char text[1 << 18], again[1 << 18];

static void assert_round_trip(void)
{
    size_t length = tern_scene_text(world, text, sizeof text);
    ck_assert_msg(length > 0 && length == strlen(text), "%s", message());
    tern_world *copy = new_world();
    ck_assert_msg(!tern_scene_load_text(copy, text, length, NULL), "%s",
                  tern_world_error(copy)->message);
    assert_same_world(world, copy);
    tern_scene_text(copy, again, sizeof again);
    ck_assert(!strcmp(text, again));
    tern_world_destroy(copy);
}

TEST(written_text_loads_to_the_same_world)
{
    assert_works(tern_scene_load(world, FIXTURES "scene-v1.yaml", NULL));
    assert_round_trip();
    assert_contains(text, "\nprefabs:\n  car:\n");
    assert_contains(text, "pose: {position: [0.5, 0, -1.5], rotation: [0, 90, 0]}");
    assert_contains(text, "angle: 90 deg");
    assert_contains(text, "color: \"#b5a642\"");
}

static tern_world *stock_world(void)
{
    tern_world *made = tern_world_create(NULL, NULL);
    ck_assert(!tern_world_register(made, &tern_stock_types));
    return made;
}

TEST(a_scene_of_stock_types_plays_the_same_once_written_back)
{
    tern_world *first = stock_world(), *second = stock_world();
    ck_assert(!tern_scene_load(first, TERN_SOURCE_DIR "/examples/scenes/playground.yaml", NULL));
    ck_assert(!tern_scene_save(first, path_of("saved.yaml")));
    ck_assert(!tern_scene_load(second, path_of("saved.yaml"), NULL));
    for (int tick = 0; tick < 120; tick++)
        ck_assert(!tern_world_tick(first) && !tern_world_tick(second));
    assert_same_world(first, second);
    tern_world_destroy(first);
    tern_world_destroy(second);
}

static size_t encode_blob(const void *value, uint8_t *bytes, size_t capacity)
{
    size_t size = *(const size_t *)value;
    if (size && size <= capacity)
        memset(bytes, 0, size);
    return size;
}

static tern_status decode_blob(tern_world *owner, void *value, const uint8_t *bytes, size_t size)
{
    (void)owner, (void)bytes;
    *(size_t *)value = size;
    return TERN_OK;
}

TEST(outside_memory_is_not_dropped_in_silence)
{
    static const tern_hooks hooks = {.encode = encode_blob, .decode = decode_blob};
    static const tern_data_def blob = {TERN_OPAQUE(size_t, "blob"), .type.hooks = &hooks};
    size_t *size = tern_set(world, tern_spawn(world, "a"), &blob, NULL);
    ck_assert_uint_gt(tern_scene_text(world, text, sizeof text), 0);
    *size = 8;
    ck_assert_uint_eq(tern_scene_text(world, text, sizeof text), 0);
    assert_contains(message(), "only a save file");
}

static const char *const awkward[] = {
    "null",
    "~",
    "yes",
    "No",
    "1.5",
    "a: b",
    "a #b",
    "#a",
    "- a",
    "[a",
    "a, b",
    "{a}",
    "*a",
    "&a",
    "!a",
    "|",
    "'a",
    "\"a\\",
    " a ",
    "a\nb",
    "a\tb",
    "\x01\x7f",
    "\xc2\x85\xc2\xa0",
    "\xe2\x80\xa8",
    "\xef\xbb\xbf",
    "<<",
    ".",
    "..",
    "id1",
    "shared",
    "prefabs",
    "children",
    "x as y",
    "---",
    "%s%n",
    "日本語😀",
};

TEST_LOOP(names_and_text_stay_text, TERN_COUNT(awkward))
{
    tern_entity entity = tern_spawn(world, awkward[_i]);
    tern_entity child =
        tern_spawn_with(world, &(tern_spawn_desc){.name = awkward[_i], .parent = entity});
    Kit *kit = TERN_SET(world, entity, Kit, .who = child);
    snprintf(kit->label, sizeof kit->label, "%s // x", awkward[_i]);
    kit->motor =
        tern_attach_with(world, child, &Drift_def, NULL, &(tern_attach_desc){.name = awkward[_i]});
    assert_round_trip();
}

static float any_float(tern_random *dice)
{
    uint32_t bits = (uint32_t)tern_random_next(dice);
    float number;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) && bits % 3 ? number : tern_random_range(dice, -2, 2);
}

TEST_LOOP(any_number_is_written_exactly, 4)
{
    tern_random dice = {(uint64_t)_i};
    tern_entity previous = TERN_NO_ENTITY;
    for (int i = 0; i < 200; i++) {
        tern_entity entity = tern_spawn(world, NULL);
        Kit *kit = TERN_SET(world, entity, Kit, .who = previous);
        float *floats[] = {&kit->number, &kit->angle,  &kit->place.x, &kit->place.z,   &kit->turn.x,
                           &kit->turn.w, &kit->tint.r, &kit->tint.a,  &kit->first.wait};
        for (size_t f = 0; f < TERN_COUNT(floats); f++)
            *floats[f] = any_float(&dice);
        if (i % 2)
            kit->turn = tern_quat_euler(tern_vec3_make(0.1f, (float)i, 0));
        kit->precise = any_float(&dice) / 3.0;
        kit->big = tern_random_next(&dice);
        kit->small = (int8_t)(i - 100);
        previous = entity;
    }
    assert_round_trip();
}

TEST(a_saved_override_outlives_a_change_to_its_prefab)
{
    load(
        "prefabs: {crate: {paint: {gloss: 1}}}\nentities: {a: {prefab: crate, paint: {gloss: 1}}}");
    assert_works(tern_scene_save(world, path_of("saved.yaml")));
    tern_bytes saved = {0};
    ck_assert(!tern_file_read(path_of("saved.yaml"), sizeof text, &saved, NULL));
    snprintf(text, sizeof text, "%.*s", (int)saved.size, saved.data);
    tern_bytes_free(&saved);
    strstr(strstr(text, "crate:"), "gloss: 1")[strlen("gloss: ")] = '2';
    tern_world_destroy(world);
    world = new_world();
    assert_works(try_text(text));
    ck_assert(GET("prefabs/crate", Paint)->gloss == 2 && GET("a", Paint)->gloss == 1);
}

TEST(a_world_in_play_is_written_as_it_stands)
{
    load("entities: {a: {drift: }, b: {chase: {target: c}}, c: }");
    assert_works(tern_world_tick(world));
    tern_destroy(world, named("c"));
    tern_data paint = TERN_DATA_CREATE(world, Paint, .gloss = 1);
    assert_works(tern_share(world, named("a"), paint) || tern_share(world, named("b"), paint));
    tern_scene_text(world, text, sizeof text);
    ck_assert_str_eq(text, V1
                     "\nentities:\n  a:\n    pose: {position: [1, 0, 0]}\n    paint: {gloss: 1}\n"
                     "    drift: {ticks: 1}\n  b:\n    paint: /a\n    chase: {target: null}\n");
    ck_assert_uint_eq(tern_scene_text(world, again, 8), strlen(text));
    ck_assert_str_eq(again, "version");
}

TEST(what_would_not_load_is_not_written)
{
    load("entities: {a: {kit: }}");
    GET("a", Kit)->number = NAN;
    ck_assert(tern_scene_save(world, path_of("saved.yaml")));
    assert_contains(message(), "not finite");
    GET("a", Kit)->number = 0;
    GET("a", Kit)->anything = tern_data_create(world, &Paint_def, NULL);
    ck_assert(!tern_scene_text(world, text, sizeof text));
    assert_contains(message(), "no entity has");
    GET("a", Kit)->anything = (tern_data){0};
    tern_entity deepest = named("a");
    for (int depth = 1; depth < TERN_MAX_SCENE_DEPTH; depth++)
        deepest = tern_spawn_with(world, &(tern_spawn_desc){.parent = deepest});
    ck_assert_uint_gt(tern_scene_text(world, text, sizeof text), 0);
    assert_works(try_text(text));
    tern_spawn_with(world, &(tern_spawn_desc){.parent = deepest});
    ck_assert_int_eq(tern_scene_save(world, path_of("saved.yaml")), TERN_ERROR_LIMIT);
}

TEST(every_allocation_of_a_save_may_fail)
{
    assert_works(tern_scene_load(world, FIXTURES "scene-v1.yaml", NULL));
    size_t successes = 0;
    for (;; successes++) {
        test_allocator_fail_after(&memory, successes);
        tern_status status = tern_scene_save(world, path_of("saved.yaml"));
        ck_assert_int_eq(status, memory.failures > successes ? TERN_ERROR_MEMORY : TERN_OK);
        if (!status)
            break;
    }
    ck_assert_uint_gt(successes, 0);
}
