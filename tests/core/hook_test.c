/* A type's hooks run in the middle of a change, so the world refuses to make another. */
#include "fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct Meddler {
    tern_entity victim;
} Meddler;

static void meddle(tern_world *owner, void *value)
{
    tern_entity victim = ((Meddler *)value)->victim;
    bool changed = !tern_destroy(owner, victim) || tern_spawn(owner, NULL).slot ||
                   TERN_SET(owner, victim, Count, 9) || !TERN_SEND(owner, victim, Ping, 1) ||
                   !tern_world_tick(owner);
    const Count *count = TERN_GET(owner, victim, Count);
    trace("%s:%d", changed ? "changed" : "refused", count ? count->value : 0);
}

static tern_status meddle_in_copy(tern_world *owner, void *value)
{
    meddle(owner, value);
    return TERN_OK;
}

static const tern_data_def Meddler_def = {
    TERN_TYPE(Meddler, "meddler", TERN_FIELD(Meddler, victim)),
    .type.hooks = &(const tern_hooks){.copy = meddle_in_copy, .destroy = meddle}};

TEST(a_hook_can_read_the_world_but_not_change_it)
{
    tern_entity victim = tern_spawn(world, "victim");
    tern_entity holder = tern_spawn(world, "holder");
    TERN_SET(world, victim, Count, 7);
    ck_assert_int_eq(TERN_SET(world, holder, Meddler, victim)->victim.slot, victim.slot);
    ck_assert_str_eq(take_trace(), "refused:7");

    tern_snapshot_destroy(tern_snapshot_create(world));
    ck_assert_str_eq(take_trace(), "refused:7 refused:7");

    assert_ok(tern_destroy(world, holder));
    ck_assert_str_eq(tick(), "refused:7");
    assert_error(TERN_ERROR_STATE, "cannot run a tick");
    ck_assert_uint_eq(tern_entity_count(world), 1);
    assert_ok(tern_destroy(world, victim));
}

static const tern_service_def first_service, second_service;

static void ask_for_both(tern_world *owner, void *service)
{
    (void)service;
    bool first = tern_world_service(owner, &first_service);
    trace("%d%d", first, tern_world_service(owner, &second_service) != NULL);
}

static const tern_service_def first_service = {"first", 1, ask_for_both};
static const tern_service_def second_service = {"second", 1, ask_for_both};

TEST(services_that_ask_for_each_other_as_they_end_do_end)
{
    tern_world *brief = tern_world_create(NULL, NULL);
    tern_world_service(brief, &first_service);
    tern_world_service(brief, &second_service);
    tern_world_destroy(brief);
    ck_assert_str_eq(take_trace(), "11 10");
}
