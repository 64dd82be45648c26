#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

static void trace_log(void *user, tern_log_level level, const char *line)
{
    trace("%s %d %s", (const char *)user, level, line);
}

TEST(errors_reach_the_log_hook)
{
    static char user[] = "user";
    reopen_world((tern_world_desc){.log = {trace_log, user}});
    tern_destroy(world, TERN_NO_ENTITY);
    ck_assert_str_eq(take_trace(), "user 2 the entity handle is null");
}

TEST(bad_options_are_refused)
{
    tern_error error;
    ck_assert_ptr_null(tern_world_create(&(tern_world_desc){.tick_rate = UINT32_MAX}, &error));
    assert_contains(error.message, "tick_rate");
    ck_assert_ptr_null(tern_world_create(&(tern_world_desc){.max_messages = UINT32_MAX}, &error));
    assert_contains(error.message, "max_messages");
}

static void trace_time(const tern_step *step)
{
    trace("%d %g", (int)step->tick, (double)step->dt);
}

TEST(the_game_chooses_the_step)
{
    ck_assert_float_eq(tern_world_dt(world), 1.0F / 60);
    reopen_world((tern_world_desc){.tick_rate = 8});
    tick();
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = trace_time;
    ck_assert_str_eq(tick(), "a 1 0.125");
    ck_assert_uint_eq(tern_world_ticks(world), 2);
    ck_assert_uint_eq(tern_world_options(world)->tick_rate, 8);
}

static void reenter(const tern_step *step)
{
    assert_fails(tern_world_tick(step->world), TERN_ERROR_STATE, "callbacks");
    ck_assert_int_eq(tern_world_sweep(step->world), TERN_ERROR_STATE);
    ck_assert_int_eq(tern_world_redraw(step->world), TERN_ERROR_STATE);
    ck_assert_ptr_null(tern_snapshot_create(step->world));
    tern_world_destroy(step->world);
    trace("survived");
}

TEST(a_callback_cannot_tick_or_destroy_its_world)
{
    probe(tern_spawn(world, NULL), "a", 0)->on_next_update = reenter;
    ck_assert_str_eq(tick(), "a survived");
}

static void end_service(tern_world *owner, void *service)
{
    trace("ended %d with %zu", ((Count *)service)->value, tern_entity_count(owner));
}

TEST(a_service_is_made_once_and_ends_after_the_entities)
{
    static const tern_service_def def = {
        .name = "tally", .size = sizeof(Count), .destroy = end_service};
    tern_spawn(world, NULL);
    ((Count *)tern_world_service(world, &def))->value += 2;
    ((Count *)tern_world_service(world, &def))->value += 3;
    close_world();
    ck_assert_str_eq(take_trace(), "ended 5 with 0");
}

TEST(a_small_world_takes_under_a_megabyte)
{
    assert_ok(tern_world_register(world, &tern_stock_types));
    for (int i = 0; i < 200; i++) {
        tern_entity entity = tern_rigid_spawn(world, &(tern_rigid_desc){.name = "box"});
        probe(entity, "a", 0);
    }
    tick();
    ck_assert_uint_lt(memory.live_bytes, 1000000);
}

static void churn(const tern_step *step, void *state)
{
    (void)state;
    tern_entity child = spawn_under(step->entity, "spark");
    TERN_SET(world, child, Place, .at = {1, 2, 3});
    TERN_ATTACH(world, child, Probe, .label = "s");
    TERN_BROADCAST(world, Ping, 1);
    tern_send_with(world, &Alarm_def, NULL, &(tern_send_desc){.receiver = child, .delay = 0.1F});
    if (tern_entity_child_count(world, step->entity) > 10)
        tern_destroy(world, tern_entity_first_child(world, step->entity));
}

TEST(a_steady_tick_allocates_nothing)
{
    static const tern_component_def def = {TERN_TAG("churn"), .update = churn};
    tern_attach(world, tern_spawn(world, NULL), &def, NULL);
    for (int i = 0; i < 30; i++)
        tick();
    size_t warm = memory.allocations;
    for (int i = 0; i < 300; i++)
        tick();
    ck_assert_uint_eq(memory.allocations, warm);
}
