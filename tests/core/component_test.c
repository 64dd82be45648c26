#include "core/fixture.h"
#include <stdio.h>

TEST_FIXTURE(open_world, close_world)

static void trace_other(const tern_step *step, void *state)
{
    (void)state;
    trace("other%u", step->entity.slot);
}

static const tern_component_def other_def = {TERN_TAG("other"), .update = trace_other};

static void try_to_write(const tern_step *step, void *state)
{
    (void)state;
    trace("draw%d", TERN_READ(step, Count)->value);
    ck_assert_ptr_null(TERN_WRITE(step, Count));
    ck_assert_ptr_null(TERN_EDIT(world, step->entity, Count));
    ck_assert_ptr_null(TERN_SET(world, step->entity, Count, 9));
    assert_error(TERN_ERROR_STATE, "render phase");
    tern_random_next(tern_world_random(world));
}

static const tern_component_def draw_def = {TERN_TAG("draw"), .priority = -1000, .render = true,
                                            .needs = {TERN_READS(Count)}, .update = try_to_write};

TEST(order_is_priority_then_registration_then_slot_then_attach)
{
    tern_world_register(world, &(tern_types){.components = TERN_COMPONENT_DEFS(&other_def)});
    tern_entity one = tern_spawn(world, NULL);
    tern_entity two = tern_spawn(world, NULL);
    probe(one, "late", 5);
    probe(two, "c", 0);
    probe(one, "gone", 0);
    probe(one, "a", 0);
    tern_attach(world, two, &other_def, NULL);
    probe(two, "early", -5);
    tern_detach(world, tern_component_named(world, one, "gone"));
    tern_world_sweep(world);
    probe(one, "b", 0);
    ck_assert_str_eq(tick(), "early other2 a b c late");
}

TEST(render_components_run_last_and_cannot_write)
{
    tern_entity entity = tern_spawn(world, NULL);
    tern_attach(world, entity, &draw_def, NULL);
    probe(entity, "a", 1000);
    uint64_t generator = tern_world_random(world)->state;
    assert_ok(tern_world_redraw(world));
    ck_assert_str_eq(take_trace(), "draw0");
    ck_assert_str_eq(tick(), "a draw0");
    ck_assert_uint_eq(tern_world_random(world)->state, generator);

    static const tern_component_def writer = {TERN_TAG("writer"), .render = true,
                                              .needs = {TERN_WRITES(tern_matrix)}};
    assert_null(tern_attach(world, entity, &writer, NULL), TERN_ERROR_ARGUMENT, "can only be read");
}

static void destroy_two_and_spawn(const tern_step *step)
{
    tern_destroy(world, step->entity);
    tern_destroy(world, find("B"));
    probe(tern_spawn(world, NULL), "D", 1)->traces_life = true;
}

TEST(changes_in_an_update_spare_bystanders)
{
    probe(tern_spawn(world, "A"), "A", 0)->on_next_update = destroy_two_and_spawn;
    probe(tern_spawn(world, "B"), "B", 0)->traces_life = true;
    probe(tern_spawn(world, "C"), "C", 0);
    ck_assert_str_eq(tick(), "+B A C -B");
    ck_assert_str_eq(tick(), "+D C D");
}

static void attach_another(const tern_step *step)
{
    probe(step->entity, "new", 9)->traces_life = true;
}

TEST(what_a_startup_attaches_begins_in_the_next_tick)
{
    probe(tern_spawn(world, NULL), "a", 0)->on_startup = attach_another;
    ck_assert_str_eq(tick(), "a");
    ck_assert_str_eq(tick(), "+new a new");
}

TEST(shutdown_is_in_reverse_and_only_after_a_startup)
{
    tern_entity one = tern_spawn(world, NULL);
    tern_entity two = tern_spawn(world, NULL);
    probe(one, "a", 1)->traces_life = true;
    probe(two, "b", 2)->traces_life = true;
    probe(one, "c", 3)->traces_life = true;
    probe(one, "d", 3)->traces_life = true;
    ck_assert_str_eq(tick(), "+a +b +c +d a b c d");
    probe(one, "never", 4)->traces_life = true;
    tern_destroy(world, one);
    tern_destroy(world, two);
    ck_assert_str_eq(tick(), "-d -c -b -a");
}

static void destroy_the_next(const tern_step *step)
{
    (void)step;
    tern_destroy(world, find("next"));
}

TEST(what_a_shutdown_destroys_goes_in_the_same_sweep)
{
    tern_entity first = tern_spawn(world, NULL);
    probe(first, "a", 0)->on_shutdown = destroy_the_next;
    probe(tern_spawn(world, "next"), "b", 0)->traces_life = true;
    tick();
    tern_destroy(world, first);
    tern_world_sweep(world);
    ck_assert_str_eq(take_trace(), "-b");
}

TEST(names_are_unique_on_an_entity)
{
    tern_entity entity = tern_spawn(world, "ship");
    tern_component first = tern_attach(world, entity, &Probe_def, NULL);
    assert_null(tern_attach(world, entity, &Probe_def, NULL), TERN_ERROR_DUPLICATE,
                "already has a component named \"probe\"");
    probe(entity, "left", -1);
    ck_assert(tern_component_equal(tern_component_named(world, entity, "probe"), first));
    ck_assert_str_eq(TERN_COMPONENT(world, entity, Probe)->label, "left");

    assert_ok(tern_detach(world, first));
    ck_assert(!tern_component_alive(world, first));
    assert_fails(tern_detach(world, first), TERN_ERROR_HANDLE, "stale");
    tern_component second = tern_attach(world, entity, &Probe_def, NULL);
    ck_assert_ptr_null(tern_component_state(world, second, &other_def));
    tern_component_info found[3];
    ck_assert_uint_eq(tern_entity_components(world, entity, found, 3), 2);
    ck_assert(found[0].priority == -1 && tern_component_equal(found[1].handle, second));
}

TEST(attaching_without_end_meets_the_limit)
{
    tern_entity entity = tern_spawn(world, NULL);
    for (int i = 0; i < TERN_MAX_COMPONENTS; i++) {
        char name[8];
        snprintf(name, sizeof name, "%d", i);
        probe(entity, name, 0);
    }
    assert_null(tern_attach(world, entity, &Probe_def, NULL), TERN_ERROR_LIMIT, "255 components");
    ck_assert_uint_eq(tern_data_references(world, tern_data_find(world, entity, &Count_def)),
                      TERN_MAX_COMPONENTS);
}

static void update_others(const tern_step *step)
{
    assert_ok(tern_component_update(world, TERN_NO_ENTITY, &other_def));
    assert_fails(tern_component_update(world, step->entity, &Probe_def), TERN_ERROR_STATE,
                 "its own");
    ck_assert(tern_component_equal(tern_step_component(step),
                                   tern_component_named(world, step->entity, "a")));
}

TEST(a_type_can_be_updated_on_demand)
{
    tern_entity one = tern_spawn(world, NULL);
    tern_entity two = tern_spawn(world, NULL);
    Probe *a = probe(one, "a", -1);
    probe(two, "b", -1);
    tern_attach(world, two, &other_def, NULL);
    tick();
    TERN_BROADCAST(world, Ping, 7);
    assert_ok(tern_component_update(world, two, &Probe_def));
    ck_assert_str_eq(take_trace(), "b:7");
    a->on_next_update = update_others;
    ck_assert_str_eq(tick(), "a:7 other2 b other2");
}

static void add_messages(const tern_step *step, void *states, size_t count)
{
    (void)states;
    trace("%u+%zu", tern_step_entity(step, 0).slot, count);
    Count *counts = TERN_WRITE(step, Count);
    TERN_EACH_MESSAGE (step, Ping, ping)
        counts[TERN_ENVELOPE(ping)->row].value += ping->value;
}

TEST(a_block_update_gets_runs_of_neighbours_with_their_messages)
{
    static const tern_component_def def = {TERN_TAG("block"), .needs = {TERN_WRITES(Count)},
                                           .listens = {&Ping_def}, .update_block = add_messages};
    tern_entity entities[10];
    for (int i = 0; i < 10; i++) {
        entities[i] = tern_spawn(world, NULL);
        tern_attach(world, entities[i], &def, NULL);
        TERN_SEND(world, entities[i], Ping, i);
    }
    tern_destroy(world, entities[3]);
    tern_share(world, entities[6], tern_data_find(world, entities[1], &Count_def));
    TERN_BROADCAST(world, Ping, 100);
    ck_assert_str_eq(tick(), "1+3 5+2 7+1 8+3");
    ck_assert_int_eq(TERN_GET(world, entities[1], Count)->value, 207);
    ck_assert_int_eq(TERN_GET(world, entities[9], Count)->value, 109);
}
