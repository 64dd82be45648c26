#include "save/sandbox.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/pool.h>
#include <tern/tree.h>

enum {
    MAX_ENTITIES = 60,
    DEEDS_A_TICK = 4,
    MAX_TRAIL = 5,
    MAX_NOTE = 40
};

static const tern_type Footprint_type =
    TERN_LAYOUT(Footprint, "footprint", TERN_FIELD(Footprint, depth), TERN_FIELD(Footprint, where));

const tern_data_def Kit_def = {
    TERN_TYPE(Kit, "kit", TERN_FIELD(Kit, flag), TERN_FIELD(Kit, small), TERN_FIELD(Kit, large),
              TERN_FIELD(Kit, precise), TERN_FIELD(Kit, position), TERN_FIELD(Kit, turn),
              TERN_FIELD(Kit, color), TERN_FIELD(Kit, label), TERN_FIELD(Kit, mate),
              TERN_FIELD(Kit, watched), TERN_FIELD(Kit, purse), TERN_FIELD(Kit, alarm),
              TERN_FIELD(Kit, dice), TERN_STRUCT_ARRAY(Kit, feet, &Footprint_type),
              TERN_LIST(Kit, trail, &Footprint_type), TERN_FIELD(Kit, cache, .transient = true))};

const tern_data_def Purse_def = {
    TERN_TYPE(Purse, "purse", TERN_FIELD(Purse, coins, .initial = {10}))};

static tern_status decode_note(tern_world *world, void *value, const uint8_t *bytes, size_t size)
{
    Note *note = value;
    *note = (Note){0};
    if (size > MAX_NOTE)
        return TERN_ERROR_FORMAT;
    if (size == 0)
        return TERN_OK;
    note->bytes = tern_allocate(&tern_world_options(world)->allocator, size);
    if (!note->bytes)
        return TERN_ERROR_MEMORY;
    memcpy(note->bytes, bytes, size);
    note->size = size;
    return TERN_OK;
}

static tern_status copy_note(tern_world *world, void *value)
{
    const Note *note = value;
    return decode_note(world, value, note->bytes, note->size);
}

static void destroy_note(tern_world *world, void *value)
{
    Note *note = value;
    tern_free(&tern_world_options(world)->allocator, note->bytes, note->size);
}

static size_t encode_note(const void *value, uint8_t *bytes, size_t capacity)
{
    const Note *note = value;
    if (note->size && note->size <= capacity)
        memcpy(bytes, note->bytes, note->size);
    return note->size;
}

static const tern_hooks note_hooks = {
    .copy = copy_note, .destroy = destroy_note, .encode = encode_note, .decode = decode_note};

const tern_data_def Note_def = {TERN_OPAQUE(Note, "note"), .type.hooks = &note_hooks};

const tern_message_def Ping_def = {
    TERN_TYPE(Ping, "ping", TERN_FIELD(Ping, strength), TERN_FIELD(Ping, about))};

static const tern_message_def Bell_def = {TERN_TAG("bell"), .priority = -1};

/* Every effect is folded in so that order, and each repeat, shows in the hash. */
static void fold(uint32_t *tally, uint32_t number)
{
    *tally = *tally * 31 + number;
}

static void hear(const tern_step *step, uint32_t *tally)
{
    for (size_t i = 0; i < step->inbox_count; i++)
        fold(tally, step->inbox[i].order + step->inbox[i].sender.slot);
    TERN_EACH_MESSAGE (step, Ping, ping)
        fold(tally, (uint32_t)ping->strength + tern_entity_alive(step->world, ping->about));
}

static void start_walker(const tern_step *step, void *state)
{
    (void)step;
    ((Walker *)state)->startups++;
}

static void walk(const tern_step *step, void *state)
{
    Walker *walker = state;
    Kit *kit = TERN_WRITE(step, Kit);
    hear(step, &walker->heard);
    float push = tern_axis(tern_step_controls(step), 0);
    kit->position.x += (walker->speed + push) * step->dt;
    kit->large = tern_random_next(&kit->dice) + (uint32_t)TERN_READ(step, Purse)->coins;
    kit->small = (int8_t)(walker->heard % 200 - 100);
    kit->flag = tern_entity_alive(step->world, kit->mate) !=
                tern_component_alive(step->world, kit->watched);
    if (kit->large % 4 == 0 && tern_entity_enabled(step->world, kit->mate))
        TERN_SEND(step->world, kit->mate, Ping, .strength = kit->small, .about = step->entity);
    if (kit->large % 16 == 1)
        TERN_SEND(step->world, step->entity, Ping, .strength = 1);
}

static void stop_walker(const tern_step *step, void *state)
{
    TERN_BROADCAST(step->world, Ping, .strength = ((Walker *)state)->startups);
}

const tern_component_def Walker_def = {
    TERN_TYPE(Walker, "walker", TERN_FIELD(Walker, startups), TERN_FIELD(Walker, heard),
              TERN_FIELD(Walker, speed, .initial = {1})),
    .priority = 100,
    .needs = {TERN_WRITES(Kit), TERN_READS(Purse)},
    .listens = {&Ping_def, &Bell_def, &tern_controls_def},
    .startup = start_walker,
    .update = walk,
    .shutdown = stop_walker,
};

static void bank(const tern_step *step, void *state)
{
    (void)state;
    Purse *purse = TERN_WRITE(step, Purse);
    purse->coins = (purse->coins * 3 + (int)step->inbox_count) % 1000;
}

/* It has the walker's priority, so the order of registration decides between them. */
static const tern_component_def Banker_def = {
    TERN_TAG("banker"),     .priority = 100, .needs = {TERN_OWNS(Purse)},
    .listens = {&Bell_def}, .update = bank,
};

typedef struct Director {
    uint32_t tally;
    tern_entity pool;
    tern_data kept[3];
} Director;

typedef struct Gift {
    tern_entity to;
    int coins;
} Gift;

static void give(tern_world *world, const void *command)
{
    const Gift *gift = command;
    if (tern_entity_alive(world, gift->to))
        TERN_SET(world, gift->to, Purse, .coins = gift->coins);
    if (gift->coins > 1 && gift->coins < 5)
        tern_queue(world, tern_message_def_named(world, "gift"),
                   &(Gift){gift->to, gift->coins - 1});
}

static const tern_message_def Gift_def = {
    TERN_TYPE(Gift, "gift", TERN_FIELD(Gift, to), TERN_FIELD(Gift, coins)), .apply = give};

/* The chances of one deed. All are drawn first, so that none depends on evaluation order. */
typedef struct Draw {
    tern_world *world;
    Director *director;
    tern_entity one, other;
    uint32_t number;
} Draw;

static const char *name_for(const Draw *draw)
{
    static const char *const names[] = {NULL, "ant", "bee", "crab \"\xc3\xa9\"\n", NULL};
    return names[draw->number % TERN_COUNT(names)];
}

static void spawn(const Draw *draw)
{
    if (tern_entity_count(draw->world) >= MAX_ENTITIES)
        return;
    tern_spawn_desc desc = {.name = name_for(draw), .kind = draw->number % 3 ? NULL : "rare"};
    if (draw->number % 2)
        desc.parent = draw->one;
    if (draw->number % 7 == 0 && !tern_entity_child_count(draw->world, draw->other))
        desc.prototype = draw->other;
    tern_entity entity = tern_spawn_with(draw->world, &desc);
    if (draw->number % 4 == 0)
        TERN_SET(draw->world, entity, tern_controller, .player = draw->number / 4 % 2);
    if (TERN_IS_NULL(desc.prototype))
        tern_attach(draw->world, entity, &Walker_def, NULL);
}

static void destroy(const Draw *draw)
{
    tern_destroy(draw->world, draw->one);
}

static void take_from_pool(const Draw *draw)
{
    if (tern_entity_alive(draw->world, draw->director->pool))
        tern_pool_take(draw->world, draw->director->pool);
    else if (!tern_entity_child_count(draw->world, draw->one))
        draw->director->pool = tern_pool_spawn(
            draw->world, "pool",
            &(tern_pool){.prototype = draw->one, .capacity = 3, .when_full = TERN_POOL_REFUSE});
}

static void rearrange(const Draw *draw)
{
    if (draw->number % 2)
        tern_entity_set_enabled(draw->world, draw->one, draw->number % 6 != 1);
    else
        tern_entity_set_parent(draw->world, draw->one,
                               draw->number % 4 ? TERN_NO_ENTITY : draw->other);
}

static void attach(const Draw *draw)
{
    tern_attach_desc desc = {.name = name_for(draw), .priority = (int)(draw->number % 3) * -50};
    tern_attach_with(draw->world, draw->one, draw->number % 2 ? &Walker_def : &Banker_def, NULL,
                     &desc);
}

static void detach(const Draw *draw)
{
    const tern_component_def *def = draw->number % 2 ? &Walker_def : &Banker_def;
    tern_detach(draw->world, tern_component_find(draw->world, draw->one, def));
}

static void share(const Draw *draw)
{
    tern_data kept = draw->director->kept[draw->number % 3];
    const tern_data_def *def = draw->number % 5 ? &Purse_def : &Note_def;
    tern_share(draw->world, draw->one,
               draw->number % 2 ? kept : tern_data_find(draw->world, draw->other, def));
}

static void keep(const Draw *draw)
{
    tern_data *kept = &draw->director->kept[draw->number % 3];
    tern_data_release(draw->world, *kept);
    *kept = draw->number % 2 ? TERN_DATA_CREATE(draw->world, Purse, .coins = 77)
                             : tern_data_find(draw->world, draw->one, &Purse_def);
    if (draw->number % 2 == 0)
        tern_data_retain(draw->world, *kept);
}

static void set_or_remove(const Draw *draw)
{
    uint8_t text[] = "what the sandbox keeps outside";
    if (draw->number % 3 == 0)
        TERN_SET(draw->world, draw->one, Note, text, draw->number % sizeof text);
    else
        tern_remove(draw->world, draw->one, draw->number % 3 == 1 ? &Purse_def : &Note_def);
}

static void dress(const Draw *draw)
{
    Kit *kit = TERN_EDIT(draw->world, draw->one, Kit);
    if (!kit)
        return;
    kit->mate = draw->other;
    kit->watched = tern_component_find(draw->world, draw->other, &Walker_def);
    kit->purse = tern_data_find(draw->world, draw->other, &Purse_def);
    kit->precise = draw->number / 7.0;
    kit->color.g = (float)(draw->number % 256) / 255;
    kit->feet[draw->number % 2].depth = (int16_t) - (int)(draw->number % 1000);
    strcpy(kit->label, draw->number % 2 ? "long label" : "tag");
    kit->trail.count %= MAX_TRAIL;
    Footprint *print = tern_list_push(draw->world, &kit->trail, sizeof *print);
    if (print)
        print->where = (tern_vec2){kit->position.x, 1};
}

static void set_alarm(const Draw *draw)
{
    Kit *kit = TERN_EDIT(draw->world, draw->one, Kit);
    if (kit && draw->number % 2)
        tern_timer_cancel(draw->world, kit->alarm);
    tern_send_desc desc = {.receiver = draw->other,
                           .audience = (tern_audience)(draw->number % 3),
                           .delay = (float)(draw->number % 41) / 60,
                           .timer = kit ? &kit->alarm : NULL};
    if (draw->number % 5)
        tern_send_with(draw->world, &Ping_def, &(Ping){(int)(draw->number % 99), draw->one}, &desc);
    else
        tern_send_with(draw->world, &Bell_def, NULL, &desc);
}

static void queue_gift(const Draw *draw)
{
    TERN_QUEUE(draw->world, Gift, draw->one, (int)(draw->number % 8));
}

static tern_entity any_entity(tern_world *world)
{
    uint32_t skip = tern_random_below(tern_world_random(world), (uint32_t)tern_entity_count(world));
    TERN_EACH_ENTITY (world, entity)
        if (skip-- == 0)
            return entity;
    return TERN_NO_ENTITY;
}

/* Many deeds are refused, which is as deterministic as the rest. */
static void direct(const tern_step *step, void *state)
{
    static void (*const deeds[])(const Draw *) = {
        spawn,         spawn,  spawn,  destroy,   take_from_pool, rearrange,
        attach,        attach, detach, share,     share,          keep,
        set_or_remove, dress,  dress,  set_alarm, set_alarm,      queue_gift};
    Director *director = state;
    tern_random *random = tern_world_random(step->world);
    hear(step, &director->tally);
    fold(&director->tally, tern_input_get(step->world)->players[3].held);
    for (int i = 0; i < DEEDS_A_TICK; i++) {
        Draw draw = {step->world, director};
        draw.one = any_entity(step->world);
        draw.other = any_entity(step->world);
        draw.number = tern_random_below(random, 1000000);
        deeds[tern_random_below(random, TERN_COUNT(deeds))](&draw);
    }
}

static const tern_system_def Director_def = {
    TERN_TYPE(Director, "director", TERN_FIELD(Director, tally), TERN_FIELD(Director, pool),
              TERN_ARRAY(Director, kept)),
    .phase = TERN_PHASE_LATE,
    .listens = {&Ping_def},
    .update = direct,
};

const tern_types sandbox_types = {
    .data = TERN_DATA_DEFS(&Kit_def, &Purse_def, &Note_def),
    .components = TERN_COMPONENT_DEFS(&Walker_def, &Banker_def),
    .messages = TERN_MESSAGE_DEFS(&Gift_def),
    .systems = TERN_SYSTEM_DEFS(&Director_def),
};

static tern_world *create_world(uint64_t seed, const tern_allocator *allocator)
{
    tern_world_desc desc = {.seed = seed, .max_entities = 1000};
    if (allocator)
        desc.allocator = *allocator;
    tern_world *world = tern_world_create(&desc, NULL);
    tern_world_register(world, &sandbox_types);
    return world;
}

tern_world *sandbox_empty(const tern_allocator *allocator)
{
    return create_world(0, allocator);
}

tern_world *sandbox_create(uint64_t seed, int ticks, const tern_allocator *allocator)
{
    tern_world *world = create_world(seed, allocator);
    tern_system_add(world, &Director_def, NULL);
    for (int i = 0; i < ticks; i++)
        sandbox_tick(world);
    return world;
}

tern_input sandbox_input(uint64_t tick)
{
    tern_input input = {0};
    tern_random random = {tick / 3};
    input.players[0].axes[0] = (int16_t)((int)tern_random_below(&random, 65535) - TERN_AXIS_FULL);
    input.players[1].axes[0] = (int16_t)(tick / 20 % 2 ? -TERN_AXIS_FULL : 0);
    input.players[2].pointer[1] = (int16_t)(tick / 7 % 1000);
    input.players[3].held = tick % 10 < 5 ? UINT32_MAX : 0;
    input.players[3].pressed = tick % 10 == 0;
    input.players[3].released = tick % 10 == 5;
    return input;
}

tern_status sandbox_tick(tern_world *world)
{
    tern_input input = sandbox_input(tern_world_ticks(world));
    tern_status status = tern_input_feed(world, &input);
    return status ? status : tern_world_tick(world);
}
