/* Fails each allocation in turn. The call must report it and change nothing, so that trying it
 * again ends in the very same world as if nothing had failed. */
#include "core/fixture.h"
#include <stdio.h>
#include <string.h>

TEST_FIXTURE(open_world, close_world)

typedef struct Bag {
    tern_list counts;
    tern_list spare;
} Bag;

#define BAG                                                        \
    TERN_TYPE(Bag, "bag", TERN_LIST(Bag, counts, &Count_def.type), \
              TERN_LIST(Bag, spare, &Count_def.type))

static void apply_nothing(tern_world *owner, const void *command)
{
    (void)owner;
    trace("applied%d", ((const Count *)command)->value);
}

static const tern_data_def Bag_def = {BAG};
static const tern_component_def carrier_def = {BAG, .needs = {TERN_OWNS(Place), TERN_READS(Bag)}};
static const tern_system_def sorter_def = {BAG};
static const tern_message_def order_def = {TERN_TYPE(Count, "order", TERN_FIELD(Count, value)),
                                           .apply = apply_nothing};

/* All that a program can see of the entities. */
static size_t visible_state(void)
{
    size_t sum = tern_world_systems(world, NULL, 0);
    TERN_EACH_ENTITY (world, entity) {
        tern_data_info data[8];
        size_t count = tern_entity_data(world, entity, data, TERN_COUNT(data));
        sum = sum * 31 + entity.slot + strlen(tern_entity_name(world, entity)) +
              tern_entity_parent(world, entity).slot;
        sum = sum * 31 + tern_entity_components(world, entity, NULL, 0) +
              tern_entity_enabled(world, entity);
        for (size_t i = 0; i < count; i++)
            sum = sum * 31 + data[i].references;
    }
    return sum;
}

#define RETRY(succeeds)                                   \
    do {                                                  \
        size_t before = visible_state();                  \
        size_t failures = memory.failures;                \
        if (succeeds) {                                   \
            ck_assert_uint_eq(memory.failures, failures); \
            break;                                        \
        }                                                 \
        assert_error(TERN_ERROR_MEMORY, "out of memory"); \
        ck_assert_uint_eq(visible_state(), before);       \
        ck_assert(succeeds);                              \
    } while (0)

static void build_entities(void)
{
    Count item = {1};
    const Bag bag = {{&item, 1, 0}, {&item, 1, 0}};
    tern_entity cart;
    tern_entity horse;
    tern_data count;
    RETRY(!TERN_IS_NULL(cart = tern_spawn(world, "cart")));
    RETRY(!TERN_IS_NULL(horse = tern_spawn_with(world, &(tern_spawn_desc){.kind = "animal"})));
    RETRY(!tern_entity_set_name(world, horse, "horse"));
    RETRY(!tern_entity_set_parent(world, horse, cart));
    RETRY(!TERN_IS_NULL(tern_attach(world, cart, &carrier_def, &bag)));
    RETRY(tern_set(world, horse, &Bag_def, &bag));
    RETRY(tern_list_push(world, &TERN_EDIT(world, horse, Bag)->counts, sizeof(Count)));
    RETRY(!TERN_IS_NULL(TERN_ATTACH(world, horse, Probe, .label = "a")));
    RETRY(!TERN_IS_NULL(tern_attach_with(world, horse, &Probe_def, &(Probe){.label = "b"},
                                         &(tern_attach_desc){.name = "b"})));
    RETRY(!TERN_IS_NULL(count = TERN_DATA_CREATE(world, Count, 5)));
    RETRY(!tern_share(world, horse, count));
    RETRY(!tern_data_retain(world, tern_data_find(world, cart, &Place_def)));
    RETRY(!tern_system_add(world, &sorter_def, &bag));
}

static void use_entities(void)
{
    tern_entity cart = find("cart");
    tern_entity pool;
    tern_snapshot *snapshot;
    RETRY(!TERN_IS_NULL(tern_spawn_with(
        world, &(tern_spawn_desc){.prototype = cart, .kind = "copies", .parent = cart})));
    RETRY(!TERN_IS_NULL(
        pool = tern_pool_spawn(world, "pool",
                               &(tern_pool){.prototype = find("cart/cart"), .capacity = 1})));
    for (int i = 0; i < 2; i++)
        RETRY(!TERN_IS_NULL(tern_pool_take(world, pool)));
    RETRY(!tern_send_with(world, &Ping_def, &(Ping){1},
                          &(tern_send_desc){.receiver = cart, .audience = TERN_TO_SUBTREE}));
    RETRY(
        !tern_send_with(world, &Alarm_def, NULL, &(tern_send_desc){.receiver = cart, .delay = 5}));
    RETRY(!tern_queue(world, &order_def, &(Count){2}));
    RETRY((snapshot = tern_snapshot_create(world)));
    RETRY(!tern_destroy(world, cart));
    assert_ok(tern_snapshot_restore(snapshot));
}

static uint64_t play(size_t successes)
{
    reopen_world((tern_world_desc){0});
    memory.failures = 0;
    test_allocator_fail_after(&memory, successes);
    build_entities();
    use_entities();
    test_allocator_never_fail(&memory);
    ck_assert_str_eq(tick(), "a:1 b:1 a b a b applied2");
    return tern_world_hash(world);
}

TEST(every_failed_allocation_is_an_error_that_changes_nothing)
{
    uint64_t expected = play(SIZE_MAX / 2);
    size_t successes = 0;
    do
        ck_assert_uint_eq(play(successes++), expected);
    while (memory.failures);
    printf("core: %zu allocations failed in turn\n", successes - 1);
    ck_assert_uint_gt(successes, 100);
}

TEST(a_world_that_cannot_be_made_leaks_nothing)
{
    close_world();
    for (size_t successes = 0; !world; successes++) {
        tern_error error = {0};
        test_allocator_fail_after(&memory, successes);
        world = tern_world_create(&(tern_world_desc){.allocator = memory.allocator}, &error);
        ck_assert(world || (error.status == TERN_ERROR_MEMORY && memory.live_blocks == 0));
    }
}

TEST(a_tick_with_no_memory_for_an_inbox_says_so_and_delivers_next_time)
{
    tern_entity entity = tern_spawn(world, NULL);
    probe(entity, "a", 1);
    tern_send_with(world, &Ping_def, &(Ping){1},
                   &(tern_send_desc){.receiver = entity, .delay = 0.001F});
    tick();
    test_allocator_fail_after(&memory, 1);
    assert_fails(tern_world_tick(world), TERN_ERROR_MEMORY, "deliver");
    ck_assert_str_eq(tick(), "a a:1");
}
