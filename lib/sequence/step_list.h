/* The component "sequence": steps as data, for scene files.
 *
 * Types and fields are held by name, and values as the text that a scene file gives them, so that a
 * save outlives changes to the game's structs. Saves hold all of these numbers and members. */
#ifndef TN_SEQUENCE_STEP_LIST_H
#define TN_SEQUENCE_STEP_LIST_H

#include "sequence/sequence.h"
#include "sequence/tween.h"

typedef enum tn_verb {
    TN_VERB_WAIT,
    TN_VERB_AWAIT,
    TN_VERB_SEND,
    TN_VERB_BROADCAST,
    TN_VERB_WALK,
    TN_VERB_SAY,
    TN_VERB_SET,
    TN_VERB_TWEEN,
    TN_VERB_ENABLE,
    TN_VERB_DISABLE,
    TN_VERB_DESTROY,
    TN_VERB_SPAWN,
    TN_VERB_MARK,
    TN_VERB_REPEAT,
    TN_VERBS
} tn_verb;

/* A step's text is a list of these, so that it takes only the room that it needs. */
typedef struct tn_text_chunk {
    uint8_t bytes[8];
} tn_text_chunk;

typedef struct tn_named_entity {
    tern_entity entity;
} tn_named_entity;

typedef struct tn_step {
    uint8_t verb, ease;
    /* Whether the file gave each. A handle that is null all the same is of one that has gone. */
    bool has_entity, has_other, has_point;
    bool beside, relative;
    uint32_t times;
    float amount;           /* Seconds, or a walk's distance. */
    tern_entity entity;     /* What it acts on. For a spawn, the prototype. */
    tern_entity other;      /* A walk's target, a spawn's place, or the sender to await. */
    tern_tween_value value; /* A tween's goal, or a point. */
    /* Strings, each with its terminator: a line, a field's path or a message's name, and then the
     * name and the value of each field that is given. */
    tern_list text;
    tern_list entities; /* For those values that are "", in order. */
} tn_step;

typedef struct tn_step_list {
    tern_list steps;
    tern_sequence_progress progress;
    bool starting; /* Only from its startup to its first update. */
} tn_step_list;

/* Tells a sequence that a message matches one of its `await` steps. */
typedef struct tn_heard {
    tern_component sequence;
    uint32_t step;
    uint32_t message; /* From 1, and the same in all that tell of one message. */
} tn_heard;

/* step_list.c */

extern const char *const tn_verb_names[];

/* The first of a step's strings. */
static inline const char *tn_step_text(const tn_step *step)
{
    return step->text.count ? step->text.items : "";
}

/* The entity that a step of a sequence on `own` acts on. */
static inline tern_entity tn_step_entity(const tn_step *step, tern_entity own)
{
    return step->has_entity ? step->entity : own;
}

/* One field that a step gives. Start from all zeros. */
typedef struct tn_setting {
    const char *name, *text;
    tern_entity entity; /* If the text is "". */
    uint32_t entities_used;
} tn_setting;

bool tn_step_next_setting(const tn_step *step, tn_setting *setting);

/* step_action.c */

/* Does a step that takes no time. A failure sets the world's error, and need not log it. */
tern_status tn_step_act(const tn_step *step, tern_world *world, tern_entity own);
tern_tween tn_step_tween(const tn_step *step);
/* Whether a payload has the values that the step gives. */
tern_status tn_step_matches(const tn_step *step, tern_world *world, const tern_message_def *def,
                            const void *payload, bool *matches);
/* The message with a name, or NULL after setting `error`. */
const tern_message_def *tn_message_named(tern_world *world, const char *name, tern_error *error);

/* step_notation.c: the tn_own_hooks of a step. */

struct tn_yaml_writer;
bool tn_step_read(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *except,
                  void *value);
void tn_step_write(struct tn_yaml_writer *writer, const void *value);

/* relay.c */

/* Has a sequence that is starting hear what its steps await. */
void tn_relay_add(tern_world *world, tern_component sequence);
/* Says that a sequence's steps have changed. */
void tn_relay_forget(tern_world *world);
/* Tells each sequence of the last tick's messages that it awaits. */
void tn_relay_run(tern_world *world);

#endif
