/* What a load costs in a large world, and that one which fails leaves no trace there. */
#include "scenefile/fixture.h"

TEST_FIXTURE(set_up, tear_down)

enum {
    CROWD = 20000
};

static char text[CROWD * 48];
static size_t length;

#define APPEND(...) (length += (size_t)snprintf(text + length, sizeof text - length, __VA_ARGS__))

/* Cars with different names, each of which has a "wheel". */
static void spawn_cars(tern_entity *wheels)
{
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "car%d", i);
        tern_spawn_desc wheel = {.name = "wheel", .parent = tern_spawn(world, name)};
        wheels[i] = tern_spawn_with(world, &wheel);
    }
}

static size_t allocations_of_a_small_load(void)
{
    load("entities: {door: {pose: }}");
    size_t before = memory.allocations;
    load("entities: {door: {pose: }}");
    return memory.allocations - before;
}

/* Copying the world, to be able to undo a load, would call this. */
static int copies;

static tern_status count_copy(tern_world *in, void *value)
{
    (void)in, (void)value;
    copies++;
    return TERN_OK;
}

static const tern_data_def Counted_def = {TERN_OPAQUE(int, "counted"),
                                          .type.hooks = &(const tern_hooks){.copy = count_copy}};

TEST(a_small_scene_costs_the_same_in_a_large_world)
{
    size_t in_small_world = allocations_of_a_small_load();
    for (int i = 0; i < CROWD; i++)
        tern_set(world, tern_spawn(world, NULL), &Counted_def, NULL);
    ck_assert_uint_eq(allocations_of_a_small_load(), in_small_world);
    ck_assert_int_eq(copies, 0);
}

TEST(many_references_into_the_world_are_each_found_and_written)
{
    static tern_entity wheels[CROWD];
    spawn_cars(wheels);
    length = 0;
    APPEND(V1 "entities:\n");
    for (int i = 0; i < CROWD; i++)
        APPEND("- {chase: {target: %scar%d/wheel}}\n", i % 2 ? "/" : "", i);
    tern_entity chasers = tern_spawn(world, "chasers");
    assert_works(tern_scene_load_text(world, text, length, &(tern_scene_desc){.parent = chasers}));
    const tern_entity *wheel = wheels;
    TERN_EACH_CHILD (world, chasers, chaser)
        if (!tern_entity_equal(TERN_COMPONENT(world, chaser, Chase)->target, *wheel++))
            ck_abort_msg("reference %td is wrong", wheel - wheels);
    ck_assert_int_eq(wheel - wheels, CROWD);

    FILE *file = tmpfile();
    assert_works(tern_world_dump(world, chasers, file));
    rewind(file);
    int found = 0;
    for (char line[256], expected[32]; fgets(line, sizeof line, file);) {
        snprintf(expected, sizeof expected, found ? "target: car%d/wheel" : "target: wheel", found);
        found += strstr(line, expected) != NULL;
    }
    fclose(file);
    ck_assert_int_eq(found, CROWD);
}

static void load_broken_scene(tern_world *in, const void *command)
{
    (void)command;
    ck_assert_int_eq(tern_scene_load_text(in, text, length, NULL), TERN_ERROR_FORMAT);
}

TEST_LOOP(a_load_that_fails_at_its_very_end_leaves_no_trace, 4)
{
    static const tern_message_def command = {TERN_TAG("load"), .apply = load_broken_scene};
    tern_world *untouched = new_world();
    const char *start = _i % 2 ? V1 "systems: {weather: }\nentities: {old: {paint: }}"
                               : V1 "entities: {old: {paint: }}";
    ck_assert(!try_text(start) && !tern_scene_load_text(untouched, start, strlen(start), NULL));
    length = 0;
    APPEND(V1 "systems: {weather: {rain: 2}}\nentities:\n");
    for (int i = 0; i < 200; i++)
        APPEND("  e%d: {paint: old, pose: e200, children: {c: {drift: , enabled: false}}}\n", i);
    APPEND("  e200: {pose: , kit: {stops: [{}], motor: missing}}\n");
    if (_i < 2)
        load_broken_scene(world, NULL);
    else
        assert_works(tern_queue(world, &command, NULL) || tern_world_tick(world) ||
                     tern_world_tick(untouched));
    assert_contains(message(), "has no component \"missing\"");
    assert_same_world(world, untouched);

    length = (size_t)(strstr(text, ", motor") - text);
    APPEND("}}");
    ck_assert(!try_text(text) && !tern_scene_load_text(untouched, text, length, NULL));
    assert_same_world(world, untouched);
    tern_world_destroy(untouched);
}
