/* The inside of a world, and the checks that its public functions begin with. */
#ifndef TN_WORLD_H
#define TN_WORLD_H

#include "base/bits.h"
#include "core/batch.h"
#include "core/command.h"
#include "core/heap.h"
#include "core/names.h"
#include "core/timer.h"
#include <tern/reflect.h>

/* How deep updates on demand may nest, counting the outermost. */
#define TN_MAX_DEPTH 9

/* Everything that a snapshot puts back, with the heap blocks that it points to. */
typedef struct tn_state {
    tn_slots slots;
    tn_registry registry;
    tn_column **columns; /* By id. Id 0 is NULL, and ends a slot's list. */
    uint32_t column_count;
    uint32_t serial;     /* The last generation given to a datum, component, system or timer. */
    uint32_t next_order; /* Of the next message. */
    uint32_t sent;       /* Messages since the top of the tick. */
    tn_names names;
    tn_batch *batches; /* In run order. */
    tn_system *systems;
    tn_channel *channels;
    void *old_rings; /* Outgrown while they may be being read. Each begins with the next. */
    tn_timers timers;
    tn_commands commands;
    bool unswept;
    uint32_t first_dying; /* The queue of dying nodes, children before their parents. */
    uint32_t last_dying;
    uint32_t shutdown_count; /* Components whose type has a shutdown. */
    uint64_t ticks;
    tern_random random;
} tn_state;

/* What may not be done just now. */
typedef enum tn_lock {
    TN_UNLOCKED,
    TN_RENDERING, /* Data may not be overwritten. */
    TN_IN_HOOK,   /* A value is half way in or out, and its hook is running: nothing may change. */
    TN_PARALLEL,  /* This is a worker's shallow copy of the world: nothing may change. */
} tn_lock;

/* The memory in which one running component or system reads its messages. */
typedef struct tn_desk {
    tn_scratch letters;
    tn_scratch messages;
} tn_desk;

/* Something outside the world's state that ends with the world: a service or a snapshot. */
typedef struct tn_dependent {
    struct tn_dependent *next;
    void (*end)(tern_world *world, struct tn_dependent *dependent); /* Unlinks and frees it. */
} tn_dependent;

/* Takes a dependent out of the list that it is in. */
static inline void tn_dependent_unlink(tn_dependent **link, const tn_dependent *dependent)
{
    while (*link != dependent)
        link = &(*link)->next;
    *link = dependent->next;
}

struct tern_world {
    tn_state state;
    tn_lock lock;
    uint32_t changes;         /* Rises with each tn_note_change, so that caches can tell. */
    struct tn_runner *runner; /* The innermost component or system that is running. */
    uint32_t depth;           /* How many are. */
    bool busy;                /* In a tick, a sweep or any other call that runs callbacks. */
    bool sweeping;
    bool redrawing;
    bool ending_services;
    bool starved;          /* A message could not be delivered in this tick. */
    uint32_t salt;         /* Even. Every generation is this plus a deterministic number. */
    uint64_t render_epoch; /* Rises as each render phase begins; data is frozen within one. */
    uint64_t passes;       /* Rises as each tick or redraw begins. */
    float dt;
    tern_observer observer;
    tern_world_desc options;
    tern_random effects;
    tn_block *blocks;
    tn_dependent *snapshots;
    tn_dependent *services;
    struct tn_workers *workers; /* For parallel components. */
    struct tn_worker *worker;   /* In a worker's copy, that worker. */
    tn_scratch value;           /* Big enough for a value of any known type. */
    tn_scratch shutdowns;       /* Big enough to sort every shutdown, so a sweep cannot fail. */
    tn_scratch copies;
    tn_desk desks[TN_MAX_DEPTH];
    tern_error error;
};

/* Makes the state that of a new world. What it held is for the caller to free. */
tern_status tn_state_init(tern_world *world);

/* An entity as error messages name it. */
typedef struct tn_label {
    char text[TERN_NAME_SIZE + 32];
} tn_label;

tn_label tn_label_of(const tern_world *world, uint32_t slot);

/* Reports a bad handle to `what`, such as "entity". */
tern_status tn_fail_handle(tern_world *world, const char *what, uint32_t slot);

/* Each returns TERN_OK or reports why `action`, such as "spawn", is not possible. They take a NULL
 * world. The first refuses in parallel components; the second in any callback. */
tern_status tn_require_changeable(tern_world *world, const char *action);
tern_status tn_require_idle(tern_world *world, const char *action);
/* tn_require_changeable, and that the entity is alive. */
tern_status tn_require_entity(tern_world *world, tern_entity entity, const char *action);

/* Whether the entity is alive, or is being swept. Reports it if neither. Takes a NULL world. */
bool tn_require_readable(tern_world *world, tern_entity entity);

/* Makes every running batch look at its masks and pointers again, since they have changed. */
void tn_runners_interrupt(tern_world *world);

/* For whatever stops, moves or relinks entities, or moves the tables that describe them. */
static inline void tn_note_change(tern_world *world)
{
    world->changes++;
    if (world->runner)
        tn_runners_interrupt(world);
}

static inline tn_slot_page *tn_slot_page_of(const tern_world *world, uint32_t slot)
{
    return &world->state.slots.pages[slot / TN_PAGE_SLOTS];
}

static inline bool tn_alive(const tern_world *world, tern_entity entity)
{
    const tn_slots *slots = &world->state.slots;
    return TN_LIKELY(entity.slot < slots->count) &&
           TN_LIKELY(slots->generations[entity.slot] == entity.generation) &&
           TN_LIKELY(entity.generation & 1);
}

static inline bool tn_slot_alive(const tern_world *world, uint32_t slot)
{
    return slot < world->state.slots.count && (world->state.slots.generations[slot] & 1);
}

static inline bool tn_slot_active(const tern_world *world, uint32_t slot)
{
    return tn_has_bit(world->state.slots.active[slot / TN_PAGE_SLOTS], slot);
}

/* The handle of the living or dying entity in a slot. Null for slot 0. */
static inline tern_entity tn_entity_at(const tern_world *world, uint32_t slot)
{
    return slot ? (tern_entity){slot, (world->state.slots.generations[slot] - 1) | 1}
                : TERN_NO_ENTITY;
}

/* A slot's place in the tree, to read. */
static inline const tn_node *tn_node_of(const tern_world *world, uint32_t slot)
{
    static const tn_node alone;
    const tn_node *nodes = tn_slot_page_of(world, slot)->nodes;
    return nodes ? &nodes[slot % TN_PAGE_SLOTS] : &alone;
}

static inline uint32_t tn_name_of(const tern_world *world, uint32_t slot)
{
    const uint32_t *names = tn_slot_page_of(world, slot)->names;
    return names ? names[slot % TN_PAGE_SLOTS] : 0;
}

/* What tn_slot_find_free would give, if that needs no search; or 0. */
static inline uint32_t tn_slot_at_hand(const tern_world *world, uint32_t kind)
{
    const tn_slots *slots = &world->state.slots;
    const tn_kind *owner = &slots->kinds[kind];
    if (owner->first_open == owner->page_count || slots->used_count >= world->options.max_entities)
        return 0;
    uint32_t page = owner->pages[owner->first_open];
    uint64_t open = ~slots->pages[page].used;
    return open ? page * TN_PAGE_SLOTS + tn_lowest_bit(open) : 0;
}

static inline void tn_slot_use(tern_world *world, uint32_t slot)
{
    tn_slot_page_of(world, slot)->used |= tn_bit(slot);
    world->state.slots.used_count++;
}

static inline void tn_slots_free(tern_world *world, tn_slot_page *page, uint64_t rows)
{
    tn_kind *kind = &world->state.slots.kinds[page->kind];
    page->used &= ~rows;
    world->state.slots.used_count -= (uint32_t)__builtin_popcountll(rows);
    if (page->rank < kind->first_open)
        kind->first_open = page->rank;
}

static inline void tn_mark_unswept(tern_world *world, uint32_t slot)
{
    uint32_t page = slot / TN_PAGE_SLOTS;
    world->state.slots.unswept[page / 64] |= tn_bit(page);
    world->state.unswept = true;
    tn_note_change(world);
}

/* A generation for a new datum, component, system or timer. Never 0, which means "none". */
static inline uint32_t tn_next_serial(tern_world *world)
{
    if (TN_UNLIKELY(++world->state.serial == 0))
        world->state.serial++;
    return world->state.serial;
}

/* The column for a type of data, or NULL if it was never used. */
static inline tn_column *tn_column_for(const tern_world *world, const tern_data_def *def)
{
    return tn_registry_find(&world->state.registry, def)->known.data;
}

static inline tn_column *tn_first_data(const tern_world *world, uint32_t slot)
{
    return world->state.columns[world->state.slots.heads[slot].data];
}

static inline tn_column *tn_first_component(const tern_world *world, uint32_t slot)
{
    return world->state.columns[world->state.slots.heads[slot].components];
}

/* The column after this one in a slot's list, or NULL. */
static inline tn_column *tn_next_column(const tern_world *world, const tn_column *column,
                                        uint32_t slot)
{
    return world->state.columns[tn_cell_of(column, slot)->next];
}

/* The column in the list from `column` on whose stored value has a generation, or NULL. */
static inline tn_column *tn_find_generation(const tern_world *world, tn_column *column,
                                            uint32_t slot, uint32_t generation)
{
    for (; column; column = tn_next_column(world, column, slot)) {
        const tn_cell *cell = tn_cell_of(column, slot);
        if (cell->generation == generation && (cell->flags & TN_STORED))
            break;
    }
    return column;
}

#endif
