#include "inspect/yard.h"
#include "support/allocator.h"
#include "support/test.h"

#include <string.h>

static test_allocator counter;
static tern_world *world;
static yard scene;

static void set_up(void)
{
    test_allocator_init(&counter);
    world = tern_world_create(&(tern_world_desc){.allocator = counter.allocator}, NULL);
    scene = build_yard(world);
}

static void tear_down(void)
{
    tern_world_destroy(world);
    ck_assert_uint_eq(counter.live_blocks, 0);
}

TEST_FIXTURE(set_up, tear_down)

static void run(int ticks)
{
    while (ticks-- > 0)
        ck_assert_int_eq(tern_world_tick(world), TERN_OK);
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(a_dump_shows_the_tree_with_components_data_and_holders)
{
    run(2);
    tern_entity_set_enabled(world, scene.shadow, false);
    ck_assert_str_eq(text_of(tern_world_dump, world, TERN_NO_ENTITY),
                     "entity yard #1\n"
                     "  entity top #2\n"
                     "    component spin (priority 100, owns angle)\n"
                     "      speed: 1\n"
                     "    data angle (2 references, held by top #2, shadow #3)\n"
                     "      turns: 2\n"
                     "  entity shadow #3 (disabled)\n"
                     "    data angle (2 references, held by top #2, shadow #3)\n"
                     "      turns: 2\n"
                     "entity whip #4\n"
                     "  component crack \"lash\" (priority 0)\n"
                     "    target: top\n");
}

TEST(a_dump_of_a_subtree_leaves_out_its_siblings)
{
    const char *text = text_of(tern_world_dump, world, scene.top);
    assert_contains(text,
                    "entity top #2\n  component spin (priority 100, owns angle, not started)");
    ck_assert_ptr_null(strstr(text, "entity shadow"));
    ck_assert_ptr_null(strstr(text, "whip"));
}

TEST(a_dump_names_a_few_holders_and_counts_the_rest)
{
    tern_data angle = tern_data_find(world, scene.top, &Angle_def);
    tern_data_retain(world, angle);
    for (int i = 0; i < 5; i++)
        tern_share(world, tern_spawn(world, NULL), angle);
    assert_contains(text_of(tern_world_dump, world, scene.top),
                    "(8 references, 1 retained, held by top #2, shadow #3, #5, #6 and 3 more)");
}

TEST(a_dump_of_a_very_deep_chain_grows_only_with_its_length)
{
    enum {
        DEPTH = 100000,
        LONGEST_LINE = 100
    };
    tern_entity link = scene.whip;
    for (int i = 0; i < DEPTH; i++)
        link = tern_spawn_with(world, &(tern_spawn_desc){.parent = link});
    const char *text = text_of(tern_world_dump, world, scene.whip);
    ck_assert_ptr_nonnull(strstr(text, "(depth 100000)"));
    ck_assert_uint_lt(strlen(text), DEPTH * LONGEST_LINE);
}

TEST(a_dump_lists_any_number_of_data_and_says_when_it_lacks_the_memory)
{
    enum {
        TYPES = 70
    };
    static tern_data_def defs[TYPES];
    static char names[TYPES][8];
    for (int i = 0; i < TYPES; i++) {
        snprintf(names[i], sizeof names[i], "tag%d", i);
        defs[i].type.name = names[i];
        tern_set(world, scene.shadow, &defs[i], NULL);
    }
    ck_assert_uint_eq(count_lines(text_of(tern_world_dump, world, scene.shadow)), 3 + TYPES);

    FILE *file = tmpfile();
    test_allocator_fail_after(&counter, 0);
    ck_assert_int_eq(tern_world_dump(world, scene.shadow, file), TERN_ERROR_MEMORY);
    fclose(file);
}

TEST(a_long_or_many_lined_text_stays_on_one_line_of_whole_characters)
{
    typedef struct Page {
        char text[1024];
    } Page;
    static const tern_field fields[] = {TERN_FIELD(Page, text), {NULL}};
    static const tern_data_def page_def = {TERN_OPAQUE(Page, "page"), .type.fields = fields};
    Page page = {"a\nb"};
    while (strlen(page.text) + sizeof "é" < sizeof page.text)
        memcpy(page.text + strlen(page.text), "é", sizeof "é");
    tern_entity book = tern_spawn(world, NULL);
    tern_set(world, book, &page_def, &page);

    const char *text = text_of(tern_world_dump, world, book);
    ck_assert_uint_eq(count_lines(text), 3);
    assert_contains(text, "é...\n");
}

TEST(a_dump_refuses_bad_arguments_and_reports_a_full_disk)
{
    ck_assert_int_eq(tern_world_dump(NULL, TERN_NO_ENTITY, stdout), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_world_dump(world, TERN_NO_ENTITY, NULL), TERN_ERROR_ARGUMENT);
    tern_destroy(world, scene.whip);
    ck_assert_int_eq(tern_world_dump(world, scene.whip, stdout), TERN_ERROR_HANDLE);

    FILE *full = fopen("/dev/full", "w");
    ck_assert_int_eq(tern_world_dump(world, TERN_NO_ENTITY, full), TERN_ERROR_IO);
    fclose(full);
}

TEST(a_trace_names_each_message_with_its_tick_sender_and_payload)
{
    ck_assert_int_eq(tern_trace_start(world), TERN_OK);
    run(4);
    TERN_BROADCAST(world, Boost, .factor = 0.5f);
    ck_assert_str_eq(text_of(tern_trace_dump, world, TERN_NO_ENTITY),
                     "tick 2: boost from whip #4 (crack) to top #2 {factor: 2}\n"
                     "tick 4: boost from outside to everyone {factor: 0.5}\n");
}

TEST(a_trace_picks_out_one_entity_even_after_its_death)
{
    tern_trace_start(world);
    run(4);
    tern_destroy(world, scene.whip);
    run(1);
    assert_contains(text_of(tern_trace_dump, world, scene.whip), "from whip #4");
    assert_contains(text_of(tern_trace_dump, world, scene.top), "from whip #4");
    ck_assert_str_eq(text_of(tern_trace_dump, world, scene.shadow), "");
}

TEST(a_trace_keeps_only_the_latest_messages_and_allocates_nothing_for_them)
{
    tern_trace_start(world);
    size_t allocations = 0;
    for (int tick = 0; tick < TERN_TRACE_LENGTH + 10; tick++) {
        if (tick == 10)
            allocations = counter.allocations;
        TERN_SEND(world, scene.top, Boost, .factor = 1);
        tern_world_tick(world);
    }
    ck_assert_uint_eq(counter.allocations, allocations);
    const char *text = text_of(tern_trace_dump, world, TERN_NO_ENTITY);
    ck_assert_uint_eq(count_lines(text), TERN_TRACE_LENGTH);
    ck_assert(strncmp(text, "tick 10: ", strlen("tick 10: ")) == 0);
}

TEST(a_trace_leaves_out_the_fields_that_lie_beyond_what_it_keeps)
{
    typedef struct Parcel {
        int id;
        float cargo[100];
    } Parcel;
    static const tern_field fields[] = {TERN_FIELD(Parcel, id), TERN_ARRAY(Parcel, cargo), {NULL}};
    static const tern_message_def Parcel_def = {TERN_OPAQUE(Parcel, "parcel"),
                                                .type.fields = fields};
    tern_trace_start(world);
    TERN_SEND(world, scene.top, Parcel, .id = 7);
    assert_contains(text_of(tern_trace_dump, world, scene.top), "{id: 7, cargo: ...}");
}

TEST(traces_nest_and_the_last_stop_ends_them)
{
    tern_trace_start(world);
    tern_trace_start(world);
    ck_assert_int_eq(tern_trace_stop(world), TERN_OK);
    run(3);
    assert_contains(text_of(tern_trace_dump, world, TERN_NO_ENTITY), "boost");
    ck_assert_int_eq(tern_trace_stop(world), TERN_OK);
    ck_assert_int_eq(tern_trace_stop(world), TERN_ERROR_STATE);
    ck_assert_int_eq(tern_trace_dump(world, TERN_NO_ENTITY, stdout), TERN_ERROR_STATE);
    ck_assert_int_eq(TERN_SEND(world, scene.top, Boost, .factor = 1), TERN_OK);
}

TEST(a_trace_refuses_null_and_survives_failed_allocations)
{
    ck_assert_int_eq(tern_trace_start(NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_trace_stop(NULL), TERN_ERROR_ARGUMENT);
    ck_assert_int_eq(tern_trace_dump(world, TERN_NO_ENTITY, NULL), TERN_ERROR_ARGUMENT);
    for (size_t successes = 0; successes < 2; successes++) {
        test_allocator_fail_after(&counter, successes);
        ck_assert_int_eq(tern_trace_start(world), TERN_ERROR_MEMORY);
    }
    ck_assert_int_eq(tern_trace_start(world), TERN_OK);
}
