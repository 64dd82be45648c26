/* What is planned once, for a type, a prototype or a page, gives what the long way does. */
#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

typedef struct Inner {
    float gain;
    uint8_t mode;
    bool on;
    int16_t bias;
} Inner;

typedef struct Mixed {
    double mass;
    Inner inner;
    tern_vec3 scale;
    char label[4];
} Mixed;

static const tern_type inner_type =
    TERN_LAYOUT(Inner, "inner", TERN_FIELD(Inner, gain, .initial = {2}),
                TERN_FIELD(Inner, mode, .names = TERN_NAMES("a", "b", "c")),
                TERN_FIELD(Inner, on, .initial = {1}), TERN_FIELD(Inner, bias, .initial = {-3}));

#define MIXED(name)                                                   \
    TERN_TYPE(Mixed, name, TERN_FIELD(Mixed, mass, .initial = {0.5}), \
              TERN_STRUCT(Mixed, inner, &inner_type),                 \
              TERN_FIELD(Mixed, scale, .initial = {1, 0, 1}), TERN_FIELD(Mixed, label))

static void do_nothing(tern_world *owner, void *value)
{
    (void)owner;
    (void)value;
}

static const tern_data_def planned = {MIXED("planned")};
/* A type with a destructor has no plan. */
static const tern_data_def walked = {MIXED("walked"),
                                     .type.hooks = &(const tern_hooks){.destroy = do_nothing}};

TEST(a_planned_value_gets_the_defaults_and_refusals_of_any_other)
{
    static const double numbers[] = {0, 0, 0, 0, -0.0, 1, -7, 1e308, (double)NAN};
    tern_random dice = {1};
    int refused = 0;
    for (int i = 0; i < 4000; i++) {
        double n[5];
        for (size_t at = 0; at < TERN_COUNT(n); at++)
            n[at] = numbers[tern_random_below(&dice, TERN_COUNT(numbers))];
        const uint32_t bits = tern_random_below(&dice, 1 << 8);
        const Mixed value = {n[0],
                             {(float)n[1], bits & 3, bits >> 2 & 1, (int16_t)(bits >> 3 & 1)},
                             {(float)n[2], (float)n[3], (float)n[4]},
                             {bits & 16 ? 'x' : 0, 'x', 'x', bits >> 6 ? 0 : 'x'}};
        void *(*set)(tern_world *, tern_entity, const tern_data_def *, const void *) =
            i % 3 ? tern_set : tern_set_exact;
        tern_entity entity = tern_spawn(world, NULL);
        const void *quick = set(world, entity, &planned, i % 50 ? &value : NULL);
        const void *slow = set(world, entity, &walked, i % 50 ? &value : NULL);
        ck_assert(quick ? slow && memcmp(quick, slow, sizeof value) == 0 : !slow);
        refused += !quick;
    }
    ck_assert(refused > 1000 && refused < 3500);
}

enum {
    MOST_WORDS = 18
};

/* A table of one-word fields of every sort that has a check or a default. */
static void make_fields(tern_random *dice, tern_field *fields, size_t count)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i",
                                        "j", "k", "l", "m", "n", "o", "p", "q", "r"};
    static const char *const choices[] = {"x", "y", "z", NULL};
    static const tern_field sorts[] = {
        {.kind = TERN_FIELD_FLOAT, .size = 4},
        {.kind = TERN_FIELD_FLOAT, .size = 4, .initial = {2}},
        {.kind = TERN_FIELD_INT, .size = 4},
        {.kind = TERN_FIELD_INT, .size = 4, .initial = {-5}},
        {.kind = TERN_FIELD_INT, .size = 4, .names = choices},
        {.kind = TERN_FIELD_UINT, .size = 1, .names = choices, .initial = {1}},
        {.kind = TERN_FIELD_TEXT, .size = 4},
    };
    for (size_t i = 0; i < count; i++) {
        fields[i] = sorts[tern_random_below(dice, TERN_COUNT(sorts))];
        fields[i].name = names[i];
        fields[i].offset = i * sizeof(uint32_t);
        fields[i].count = 1;
    }
}

TEST_LOOP(a_word_anywhere_in_a_value_is_checked_and_gets_its_default, 4 * MOST_WORDS)
{
    static const uint32_t odd[] = {0, 3, 0x100, 0x7f7fffff, 0x7f800000, 0x80000000, 0xffc00001};
    static tern_field fields[MOST_WORDS + 1];
    static tern_data_def quick, slow;
    const size_t count = (size_t)_i % MOST_WORDS + 1, size = count * sizeof(uint32_t);
    memset(fields, 0, sizeof fields);
    make_fields(&(tern_random){(uint64_t)_i}, fields, count);
    quick.type =
        (tern_type){.name = "quick", .size = size, .alignment = sizeof(uint32_t), .fields = fields};
    slow = quick;
    slow.type.name = "slow";
    slow.type.hooks = walked.type.hooks;
    for (size_t trial = 0; trial < count * TERN_COUNT(odd); trial++) {
        uint32_t value[MOST_WORDS];
        for (size_t i = 0; i < count; i++)
            value[i] = i == trial % count ? odd[trial / count] : 1 + i % 2;
        const tern_entity entity = tern_spawn(world, NULL);
        const void *got = tern_set(world, entity, &quick, value);
        const void *expected = tern_set(world, entity, &slow, value);
        ck_assert(got ? expected && memcmp(got, expected, size) == 0 : !expected);
        ck_assert(got || trial >= count);
    }
}

typedef struct Triple {
    uint8_t bytes[3];
} Triple;
static const tern_data_def Triple_def = {TERN_TYPE(Triple, "triple", TERN_ARRAY(Triple, bytes))};

TEST(a_value_of_a_few_bytes_leaves_its_neighbours_alone)
{
    tern_entity row[3];
    assert_ok(tern_spawn_many(world, NULL, row, TERN_COUNT(row)));
    TERN_SET(world, row[2], Triple, {7, 8, 9});
    TERN_SET(world, row[0], Triple, {1, 2, 3});
    TERN_SET(world, row[1], Triple, {4, 5, 6});
    for (int i = 0; i < 9; i++)
        ck_assert_int_eq(TERN_GET(world, row[i / 3], Triple)->bytes[i % 3], i + 1);
}

TEST(components_keep_their_run_order_whatever_order_each_entity_got_them_in)
{
    static const tern_component_def defs[] = {{TERN_TAG("a"), .priority = 1},
                                              {TERN_TAG("b"), .priority = 2},
                                              {TERN_TAG("c"), .priority = 3},
                                              {TERN_TAG("d"), .priority = 4}};
    tern_random dice = {3};
    for (int i = 0; i < 300; i++) {
        const tern_entity entity = tern_spawn(world, NULL);
        bool has[TERN_COUNT(defs)] = {false};
        for (size_t tries = 0; tries < TERN_COUNT(defs); tries++) {
            const uint32_t which = tern_random_below(&dice, TERN_COUNT(defs));
            ck_assert(TERN_IS_NULL(tern_attach(world, entity, &defs[which], NULL)) == has[which]);
            has[which] = true;
        }
        tern_component_info listed[TERN_COUNT(defs)];
        const tern_component_info *end = listed + tern_entity_components(world, entity, listed,
                                                                         TERN_COUNT(listed)),
                                  *next = listed;
        for (size_t which = 0; which < TERN_COUNT(defs); which++)
            ck_assert(!has[which] || (next < end && (next++)->def == &defs[which]));
        ck_assert_ptr_eq(next, end);
    }
}

TEST(a_copy_follows_each_change_to_its_prototype)
{
    tern_entity prototype = tern_spawn(world, NULL);
    const tern_spawn_desc desc = {.prototype = prototype};
    Count *count = TERN_SET(world, prototype, Count, 1);
    tern_spawn_with(world, &desc);
    count->value = 2;
    ck_assert_int_eq(TERN_GET(world, tern_spawn_with(world, &desc), Count)->value, 2);
    for (int value = 3; value <= 4; value++) {
        tern_share(world, prototype, TERN_DATA_CREATE(world, Count, value));
        ck_assert_ptr_eq(TERN_GET(world, tern_spawn_with(world, &desc), Count),
                         TERN_GET(world, prototype, Count));
    }
    tern_remove(world, prototype, &Count_def);
    TERN_SET(world, prototype, Place, {1, 2, 3});
    tern_entity copy = tern_spawn_with(world, &desc);
    ck_assert(!TERN_GET(world, copy, Count) && TERN_GET(world, copy, Place));
}

TEST_LOOP(a_change_in_a_query_shows_in_the_rest_of_the_page, 4)
{
    tern_entity row[8];
    assert_ok(tern_spawn_many(world, NULL, row, TERN_COUNT(row)));
    for (int i = 0; i < 8; i += 2)
        TERN_SET(world, row[i], Count, i);
    TERN_EACH_BLOCK (world, block, .with = {&Count_def}, .without = {&Place_def}) {
        const int first = TERN_COLUMN(&block, Count)->value;
        trace("%d", first);
        if (first == 2 && _i == 0)
            tern_remove(world, row[4], &Count_def);
        if (first == 2 && _i == 1)
            tern_destroy(world, row[4]);
        if (first == 2 && _i == 2)
            tern_set(world, row[4], &Place_def, NULL);
        if (first == 2 && _i == 3)
            tern_remove_many(world, &row[4], 1, &Count_def);
    }
    ck_assert_str_eq(take_trace(), "0 2 6");
}

/* A busy world of several pages, written with nothing newer than release 1.0. */

typedef struct Actor {
    tern_entity friend;
    tern_timer timer;
    uint32_t heard;
} Actor;

typedef struct Parcel {
    double weight[4];
} Parcel;

static const tern_data_def Look_def = {TERN_TYPE(Count, "look", TERN_FIELD(Count, value)),
                                       .shared = true};
static const tern_message_def Parcel_def = {
    TERN_TYPE(Parcel, "parcel", TERN_ARRAY(Parcel, weight))};

static void listen(const tern_step *step, Actor *actors)
{
    for (size_t i = 0; i < step->inbox_count; i++) {
        const tern_message *message = &step->inbox[i];
        Actor *actor = &actors[message->row];
        actor->heard = actor->heard * 31 + message->order + message->sender.slot + (uint32_t)i;
    }
}

static void act(const tern_step *step, void *state)
{
    Actor *actor = state;
    tern_world *own = step->world;
    const uint32_t roll = tern_random_below(tern_world_random(own), 200);
    const bool has_friend = tern_entity_enabled(own, actor->friend);
    listen(step, actor);
    actor->heard += (uint32_t)TERN_WRITE(step, Count)->value++;
    if (roll < 40 && has_friend)
        tern_send(own, actor->friend, roll % 4 ? &Ping_def : &Alarm_def, NULL);
    else if (roll < 50)
        TERN_SEND(own, step->entity, Ping, 1);
    else if (roll < 60)
        tern_send_with(own, roll % 2 ? &Ping_def : &Parcel_def, NULL,
                       &(tern_send_desc){step->entity, .delay = (float)(roll - 49) / 7,
                                         .timer = &actor->timer, .echo = true});
    else if (roll < 62 && tern_timer_alive(own, actor->timer))
        tern_timer_cancel(own, actor->timer);
    else if (roll < 66 && tern_entity_alive(own, actor->friend))
        tern_entity_set_enabled(own, actor->friend, !has_friend);
    else if (roll == 66)
        tern_destroy(own, step->entity);
}

static void act_together(const tern_step *step, void *states, size_t count)
{
    listen(step, states);
    for (size_t i = 0; i < count; i++)
        ((Actor *)states)[i].heard += (uint32_t)TERN_READ(step, Count)[i].value;
}

#define ACTOR(name)                                                             \
    TERN_TYPE(Actor, name, TERN_FIELD(Actor, friend), TERN_FIELD(Actor, timer), \
              TERN_FIELD(Actor, heard))
static const tern_component_def Actor_def = {
    ACTOR("actor"), .priority = 1, .needs = {TERN_WRITES(Count)},
    .listens = {&Ping_def, &Alarm_def, &Parcel_def}, .update = act};
static const tern_component_def chorus = {ACTOR("chorus"), .priority = 2,
                                          .needs = {TERN_READS(Count)}, .listens = {&Ping_def},
                                          .update_block = act_together};

static void add_actor(tern_random *dice, tern_entity *cast, uint32_t count)
{
    const tern_entity other = cast[tern_random_below(dice, count)];
    const uint32_t roll = tern_random_below(dice, 64);
    const bool copies = roll % 4 && tern_entity_alive(world, other);
    tern_entity entity =
        tern_spawn_with(world, &(tern_spawn_desc){.prototype = copies ? other : TERN_NO_ENTITY});
    if (!copies) {
        tern_set(world, entity, roll & 4 ? &Look_def : &Place_def, NULL);
        tern_attach(world, entity, &Actor_def, NULL);
        tern_attach(world, entity, &chorus, NULL);
    }
    if (roll == 0)
        tern_attach_with(world, entity, &Actor_def, NULL, &(tern_attach_desc){.name = "twin"});
    if (roll == 1 && copies)
        tern_share(world, entity, tern_data_find(world, other, &Count_def));
    TERN_COMPONENT(world, entity, Actor)->friend = roll == 2 ? entity : other;
    cast[tern_random_below(dice, count)] = entity;
}

TEST(a_busy_world_has_the_hashes_that_the_first_release_gave)
{
    tern_entity cast[300] = {{0}};
    tern_random dice = {5};
    uint64_t sum = 0;
    for (int ticks = 0; ticks < 200; ticks++) {
        for (int i = ticks ? 3 : 500; i > 0; i--)
            add_actor(&dice, cast, TERN_COUNT(cast));
        if (ticks % 17 == 0)
            TERN_BROADCAST(world, Ping, ticks);
        for (size_t i = 0; ticks % 70 == 69 && i < TERN_COUNT(cast); i++)
            tern_destroy(world, cast[i]);
        tick();
        sum = sum * 31 + tern_world_hash(world);
    }
    ck_assert_uint_eq(sum, 15625537705384843279U);
}
