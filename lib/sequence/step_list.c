/* The component "sequence", which makes the calls of tern/sequence.h for a list of steps. */
#include "sequence/step_list.h"

#include "core/own_hooks.h"
#include "core/world.h"

#include <tern/combat.h>
#include <tern/entity.h>

const char *const tn_verb_names[] = {"wait",    "await", "send",  "broadcast", "walk",
                                     "say",     "set",   "tween", "enable",    "disable",
                                     "destroy", "spawn", "mark",  "repeat",    NULL};

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

/* The text ends with two zeros, so this stays within it. */
bool tn_step_next_setting(const tn_step *step, tn_setting *setting)
{
    if (!step->text.count)
        return false;
    const char *end = tn_step_text(step) + step->text.count * sizeof(tn_text_chunk);
    setting->name = after(setting->name ? setting->text : tn_step_text(step));
    if (setting->name >= end || !*setting->name)
        return false;
    setting->text = after(setting->name);
    const tn_named_entity *entities = step->entities.items;
    const bool is_entity = !*setting->text && setting->entities_used < step->entities.count;
    setting->entity = is_entity ? entities[setting->entities_used++].entity : TERN_NO_ENTITY;
    return true;
}

/* `last_heard` is the last message that has ended a step in this update. */
static void await(tern_sequence *sequence, const tn_step *step, uint32_t *last_heard)
{
    if (!tn_sequence_reaches(sequence))
        return;
    const tern_step *update = sequence->step_;
    TERN_EACH_MESSAGE (update, tn_heard, heard)
        if (heard->step == sequence->progress_->step && heard->message > *last_heard &&
            tern_component_equal(heard->sequence, tern_step_component(update))) {
            *last_heard = heard->message;
            sequence->waited_ = tn_sequence_settle(sequence, TERN_OK);
            return;
        }
    tern_world *world = update->world;
    const tern_message_def *def = tn_message_named(world, tn_step_text(step), &world->error);
    if (!def)
        tn_sequence_settle(sequence, TERN_ERROR_NOT_FOUND);
    else if (def == &tern_died_def && step->has_other && !tern_entity_alive(world, step->other))
        tn_sequence_settle(sequence, TERN_OK);
}

static void walk(tern_sequence *sequence, const tn_step *step, tern_entity walker)
{
    tern_world *world = sequence->step_->world;
    if (!step->has_other || !TERN_IS_NULL(step->other))
        tern_sequence_walk(sequence, walker,
                           &(tern_go_to){step->other, step->value.vec3, step->amount});
    else if (tn_sequence_reaches(sequence))
        tn_sequence_settle(sequence, tern_error_set(&world->error, TERN_ERROR_HANDLE,
                                                    "the walk's target is gone"));
}

static void run_current(tern_sequence *sequence, const tn_step *step, uint32_t *last_heard)
{
    const tern_step *update = sequence->step_;
    const tern_entity entity = tn_step_entity(step, update->entity);
    if (step->verb == TN_VERB_WAIT) {
        tern_sequence_wait(sequence, step->amount);
    } else if (step->verb == TN_VERB_AWAIT) {
        await(sequence, step, last_heard);
    } else if (step->verb == TN_VERB_WALK) {
        walk(sequence, step, entity);
    } else if (step->verb == TN_VERB_SAY && !step->beside) {
        tern_sequence_say(sequence, entity, tn_step_text(step), step->amount);
    } else if (step->verb == TN_VERB_TWEEN && !step->beside) {
        const tern_tween tween = tn_step_tween(step);
        tern_sequence_tween(sequence, entity, &tween);
    } else if (tn_sequence_reaches(sequence)) {
        tn_sequence_settle(sequence, tn_step_act(step, update->world, update->entity));
    }
}

static void step_list_update(const tern_step *update, void *state)
{
    tn_step_list *list = state;
    const tn_step *steps = list->steps.items;
    uint32_t last_heard = 0;
    list->starting = false;
    TERN_SEQUENCE (sequence, update, &list->progress)
        for (uint32_t i = 0; i < list->steps.count; i++) {
            if (steps[i].verb == TN_VERB_MARK)
                tern_sequence_mark(sequence);
            else if (steps[i].verb == TN_VERB_REPEAT)
                tern_sequence_repeat(sequence, steps[i].times);
            else if (tn_sequence_is_next(sequence))
                run_current(sequence, &steps[i], &last_heard);
            else
                sequence->count_++;
        }
}

static void step_list_startup(const tern_step *step, void *state)
{
    ((tn_step_list *)state)->starting = true;
    tn_relay_add(step->world, tern_step_component(step));
    tern_sequence_startup(step, state);
}

/* It keeps its step's number. A wait begins again, so that a long one can be cut short. */
static void step_list_edited(tern_world *world, tern_entity entity, void *state,
                             const tern_field *field)
{
    tern_sequence_progress *progress = &((tn_step_list *)state)->progress;
    if (field->kind == TERN_FIELD_LIST)
        tn_relay_forget(world);
    if (field->kind != TERN_FIELD_LIST)
        *progress = (tern_sequence_progress){progress->step};
    else if (progress->phase == TN_WAITING || progress->phase == TN_SPEAKING)
        progress->phase = TN_NOT_WAITING;
    tn_wake_soon(world, entity);
}

static const char *step_check(const void *value)
{
    const tn_step *step = value;
    const char *end = tn_step_text(step) + step->text.count * sizeof(tn_text_chunk);
    return step->text.count && (end[-1] || end[-2]) ? "its text has no end" : NULL;
}

static const tern_type chunk_type =
    TERN_LAYOUT(tn_text_chunk, "text", TERN_ARRAY(tn_text_chunk, bytes));
static const tern_type named_entity_type =
    TERN_LAYOUT(tn_named_entity, "entity", TERN_FIELD(tn_named_entity, entity));

static const tern_type step_type = {
    .name = "step",
    .size = sizeof(tn_step),
    .alignment = _Alignof(tn_step),
    .fields =
        (const tern_field[]){
            TERN_FIELD(tn_step, verb, .names = tn_verb_names),
            TERN_FIELD(tn_step, ease, .names = tn_easing_names),
            TERN_FIELD(tn_step, has_entity),
            TERN_FIELD(tn_step, has_other),
            TERN_FIELD(tn_step, has_point),
            TERN_FIELD(tn_step, beside),
            TERN_FIELD(tn_step, relative),
            TERN_FIELD(tn_step, times),
            TERN_FIELD(tn_step, amount),
            TERN_FIELD(tn_step, entity),
            TERN_FIELD(tn_step, other),
            TERN_STRUCT(tn_step, value, &tn_tween_value_type),
            TERN_LIST(tn_step, text, &chunk_type),
            TERN_LIST(tn_step, entities, &named_entity_type),
            {0},
        },
    .hooks = &(const tern_hooks){step_check, .own_ = &(const tn_own_hooks){.read = tn_step_read,
                                                                           .write = tn_step_write}},
};

const tern_component_def tn_step_list_def = {
    TERN_TYPE(tn_step_list, "sequence", TERN_LIST(tn_step_list, steps, &step_type),
              TERN_STRUCT(tn_step_list, progress, &tern_sequence_progress_type),
              TERN_FIELD(tn_step_list, starting)),
    .type.hooks = &(const tern_hooks){.own_ = &(const tn_own_hooks){.begin_tick = tn_relay_run}},
    .type.gives_way = true,
    .listens = {&tern_wake_def, &tn_heard_def, &tern_arrived_def},
    .wakes_on_message = true,
    .startup = step_list_startup,
    .update = step_list_update,
    .edited = step_list_edited,
};

const tern_types tern_sequence_types = {
    .data = TERN_DATA_DEFS(&tern_speech_def),
    .components = TERN_COMPONENT_DEFS(&tern_tween_def, &tn_step_list_def, &tn_speaking_def),
    .messages = TERN_MESSAGE_DEFS(&tern_wake_def, &tern_go_to_def, &tern_arrived_def,
                                  &tern_tween_ended_def, &tern_sequence_ended_def, &tn_heard_def),
};
