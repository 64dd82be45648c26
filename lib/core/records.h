/* A world's state as plain records: all that the hash and saves know of core.
 *
 * Records say what the world will do, and not how it is stored, so storage can change and no format
 * does. Their numbers are in files. A generation is as files hold it, without the world's salt, and
 * an age counts the messages sent since. core/restore.h builds a world from the same records. */
#ifndef TN_CORE_RECORDS_H
#define TN_CORE_RECORDS_H

#include "core/catalog.h"

#define TN_PAGE_SLOTS 64

enum {
    TN_KIND_DEFAULT,
    TN_KIND_LOOSE_DATA,
    TN_FIRST_NAMED_KIND
};

/* What a slot holds. Saves hold no dying entities. */
typedef enum tn_slot_status {
    TN_SLOT_FREE,
    TN_SLOT_ENABLED,
    TN_SLOT_DISABLED,
    TN_SLOT_DATA_ONLY,
    TN_SLOT_DYING,
} tn_slot_status;

/* How an entity holds a datum. */
enum {
    TN_HOLD_STORED = 1 << 0,
    TN_HOLD_ADDED = 1 << 1,
    TN_HOLD_LINKED = 1 << 2,
    TN_HOLD_PARKED = 1 << 3,
    TN_HOLD_ALL = (1 << 4) - 1,
};

/* Where a component is in its life. Saves hold no detached ones. */
enum {
    TN_LIFE_STARTED = 1 << 0,
    TN_LIFE_DETACHED = 1 << 1,
};

/* Who sent a message, and to whom. `skip` is without the salt. */
typedef struct tn_route {
    tern_entity sender;
    tern_entity receiver; /* Null for everyone. */
    uint32_t skip;        /* The generation of the component or system not to get it, or 0. */
} tn_route;

typedef struct tn_page_record {
    uint32_t kind; /* Up to TN_FIRST_NAMED_KIND, which stands for any with a name. */
    const char *name;
} tn_page_record;

typedef struct tn_slot_record {
    tn_slot_status status;
    uint32_t generation;
    const char *name;
    uint32_t first_child, next_sibling;
} tn_slot_record;

/* A datum, a component or a system. */
typedef struct tn_value_record {
    const tern_type *type; /* Also the address of its def. */
    void *value;           /* NULL for a datum that is not stored in this slot. */
    uint32_t generation;
    uint32_t flags;         /* TN_HOLD_ for a datum, and otherwise TN_LIFE_. */
    uint32_t home, retains; /* A datum's. */
    const char *name;       /* A component's, or "" for its type's. */
    int priority;           /* A component's. */
    uint32_t cursor_age;    /* A listener's: that of its first unread message. */
    const void *place;      /* Where a visit has got to. NULL at first. */
} tn_value_record;

/* A message that is pending or delayed, or a command. */
typedef struct tn_message_record {
    const tern_type *type; /* NULL for a free timer. */
    const void *payload;
    tn_route route;
    uint32_t age; /* A pending one's. The rest are a timer's. */
    tern_audience audience;
    uint64_t due, sequence;
    uint32_t generation, next_free;
} tn_message_record;

typedef struct tn_counters {
    uint64_t ticks, random, timers_started;
    uint32_t pages, timer_slots, first_free_timer, serial, messages_ever, messages_in_tick;
} tn_counters;

tn_counters tn_counters_of(const tern_world *world);
tn_page_record tn_page_record_of(const tern_world *world, uint32_t page);
tn_slot_record tn_slot_record_of(const tern_world *world, uint32_t slot);
tn_message_record tn_timer_record_of(const tern_world *world, uint32_t timer);
/* What live reload knows of the state's scenes, as bytes that only it reads. Saves hold them, and
 * the hash does not. */
const uint8_t *tn_scene_notes_of(const tern_world *world, size_t *size);
/* The living entity in a slot, or null. */
tern_entity tn_entity_in(const tern_world *world, uint32_t slot);

/* Each moves a record, which is zero at first, to the next in its list. False after the last. */
bool tn_next_datum(const tern_world *world, uint32_t slot, tn_value_record *record);
bool tn_next_component(const tern_world *world, uint32_t slot, tn_value_record *record);

/* The field in which a component keeps what it spawns, with that in `child`; or NULL. */
const tern_field *tn_spawned_field(const tn_value_record *component, tern_entity *child);
bool tn_next_system(const tern_world *world, tn_value_record *record);

typedef void tn_message_visitor(void *user, const tn_message_record *record);

/* How many messages of a type some listener may have yet to read, and those, in send order. */
uint32_t tn_pending_count(const tern_world *world, const tern_type *type);
void tn_visit_pending(const tern_world *world, const tern_type *type, tn_message_visitor *visit,
                      void *user);
void tn_visit_commands(const tern_world *world, tn_message_visitor *visit, void *user);

/* The generation of any kind of handle as files hold it, and back. One that this world cannot have
 * given out differs from run to run, so it counts as 0, which names nothing. */
uint32_t tn_generation_unsalted(const tern_world *world, tern_field_kind kind, tern_entity handle);
uint32_t tn_generation_salted(const tern_world *world, uint32_t generation);

#endif
