/* The model itself: flat tables, searched from the top each time. */
#ifndef TESTS_CORE_MODEL_STATE_H
#define TESTS_CORE_MODEL_STATE_H

#include "core/model/model.h"

#include <tern/bulk.h>
#include <tern/entity.h>
#include <tern/pool.h>
#include <tern/query.h>
#include <tern/registry.h>
#include <tern/snapshot.h>
#include <tern/tree.h>

enum {
    NONE = -1,
    ENTITIES = 40,
    COMPONENTS = 96,
    DATA = 3 * ENTITIES + 8,
    TIMERS = 8,
    INBOX = 24,
    POOLS = 3, /* One for each tern_pool_policy. They are the first entities. */
    POOL_CAPACITY = 3,
    DATA_TYPES = 3,
    MESSAGE_TYPES = 3,
    NAMES = 6, /* Of a component's own. The names of the types are numbered after them. */
};

enum {
    EARLY,
    OWNER,
    TWIN,
    BARE,
    BLOCK,
    RENDER,
    SLEEPER,
    COMPONENT_TYPES
};

/* A record keeps its handle when it is FREE again, which supplies the stale handles. */
typedef enum life {
    FREE,
    ALIVE,
    DEAD
} life;

typedef enum phase {
    IDLE,
    STARTING,
    UPDATING,
    ON_DEMAND,
    SWEEPING,
    ENDING
} phase;

/* Every datum. The token is outside memory, so a missed or repeated destructor shows. */
typedef struct Value {
    int number;
    void *token;
} Value;

/* Every message. */
typedef struct Note {
    int id;
} Note;

typedef struct model_entity {
    life life;
    tern_entity handle;
    int parent;
    int joined; /* When it got its parent. */
    bool disabled;
    bool toggled; /* It was enabled or disabled during this tick. */
    bool doomed;  /* It was already dead when the sweep began. */
    int datum[DATA_TYPES];
    bool added[DATA_TYPES];
} model_entity;

typedef struct model_letter {
    int id, type;
    tern_entity sender;
    bool held; /* Sent in this tick by the reader's own batch, or a later one. */
} model_letter;

typedef struct model_component {
    life life;
    tern_component handle;
    const void *state;
    int entity, type, priority, name, attached;
    bool due_to_start, started, ran, shut_down;
    bool doomed; /* It was already dead when the sweep began. */
    int letter_count;
    model_letter letters[INBOX];
} model_component;

typedef struct model_datum {
    bool alive;
    tern_data handle;
    const Value *address;
    int type, number, retains;
} model_datum;

/* A message on its way out: now, or when its timer is due. */
typedef struct model_post {
    model_letter letter;
    int receiver;
    tern_entity receiver_handle;
    tern_audience audience;
    tern_component author; /* Who does not get it. */
    bool waiting;
    tern_timer timer;
    uint64_t due;
} model_post;

/* All that a snapshot has to bring back. */
typedef struct model_tables {
    model_entity entities[ENTITIES];
    model_component components[COMPONENTS];
    model_datum data[DATA];
    model_post timers[TIMERS];
    uint64_t ticks;
    int serial;
} model_tables;

struct model {
    model_tables now, saved;
    tern_snapshot *snapshot;
    tern_world *world;
    model_source source;
    model_counts counts;
    phase phase;
    bool plain; /* Components take their types' names and priorities, as tern_attach gives them. */
    bool tick_is_opening; /* In the sweep at its top. */
    int running, last_run;
};

extern const tern_data_def model_data_defs[DATA_TYPES];
extern const tern_message_def model_message_defs[MESSAGE_TYPES];
extern const tern_component_def model_component_defs[COMPONENT_TYPES];
extern const tern_service_def model_def;

#define EXPECT(m, condition) ((condition) ? (void)0 : model_fail(m, #condition, __FILE__, __LINE__))
_Noreturn void model_fail(const model *m, const char *condition, const char *file, int line);

int model_choose(model *m, int bound);
bool model_enabled(const model *m, int entity);
bool model_within(const model *m, int root, int entity);
int model_child_after(const model *m, int parent, int child);
int model_child_count(const model *m, int parent);
bool model_needs(int component_type, int data_type);
bool model_owns(int component_type, int data_type);
int model_owner_on(const model *m, int entity, int data_type);
int model_owner_of(const model *m, int datum);
int model_references(const model *m, int datum);
bool model_runs_before(const model *m, int a, int b);
/* Whether it has a message to read at its next update, or needs none to run. */
bool model_is_awake(const model_component *component);
int model_free_entity(model *m);
int model_free_component(model *m);
int model_free_datum(model *m);

void model_add_entity(model *m, int entity, tern_entity handle, int parent);
void model_add_component(model *m, int entity, int type, int name, int priority);
void model_add_datum(model *m, int datum, tern_data handle, int type, int number);
void model_give_datum(model *m, int entity, int type, int number);
void model_kill(model *m, int root);
void model_settle(model *m);
bool model_inboxes_have_room(const model *m, int letters);
void model_deliver(model *m, const model_post *post);

const char *model_component_name(int name);
/* That of the component in each pool's prototype. */
int model_pooled_name(const model *m);

/** Does one operation of those that are legal where the model now is. */
void model_random_operation(model *m);

/** Moves from the sweep at the top of a tick to its startups, unless that is done already. */
void model_open_tick(model *m);

/** Ends the updates, if any are under way, and notes who is to be swept. */
void model_begin_sweep(model *m);

#endif
