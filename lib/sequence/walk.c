/* The step that sends a walker somewhere.
 *
 * A tern_arrived does not say which walk it answers, and a walker that is sent elsewhere answers
 * its old walk with a failure. So a failure that comes at once may not be this walk's. The step
 * then stops the walker, ignores all answers until they have died down, and asks again, after which
 * any answer is its own. It does the same when either entity has been disabled, which drops
 * messages. A walker that dies says nothing, so the step looks at it now and then. */
#include "sequence/sequence.h"

#include "core/component.h"

#include <tern/entity.h>
#include <tern/matrix.h>
#include <tern/tree.h>

enum {
    ANSWER_TICKS = 3 /* A message each way takes up to a tick, and an alarm rings before either. */
};
#define CHECK_SECONDS 1.0F
#define ANY_DISTANCE_METERS 1e6F

static bool has_listener(const tern_world *world, tern_entity walker)
{
    for (const tn_column *lane = tn_first_component(world, walker.slot); lane;
         lane = tn_next_column(world, lane, walker.slot))
        if (tn_component_live(lane, walker.slot) &&
            tn_listens_for(tn_def_of(lane)->listens, &tern_go_to_def))
            return true;
    for (const tn_system *system = world->state.systems; system; system = system->next)
        if (tn_listens_for(system->def->listens, &tern_go_to_def))
            return true;
    return false;
}

static tern_status check_walker(tern_world *world, tern_entity walker)
{
    if (!tern_entity_alive(world, walker))
        return tern_error_set(&world->error, TERN_ERROR_HANDLE, "the walker is gone");
    if (!has_listener(world, walker))
        return tern_error_set(&world->error, TERN_ERROR_STATE,
                              "%s cannot walk, since nothing on it listens for \"go_to\": give it "
                              "a navigator",
                              tn_label_of(world, walker.slot).text);
    return TERN_OK;
}

/* Sends `go_to` unless it is NULL, and goes on in a phase. */
static bool enter(tern_sequence *sequence, tn_phase phase, const tern_go_to *go_to)
{
    const tern_step *step = sequence->step_;
    tern_sequence_progress *progress = sequence->progress_;
    const bool brief = phase == TN_WALK_ASKED || phase == TN_WALK_STOPPING;
    tern_sequence_progress armed = *progress;
    tern_status status = tn_progress_set_alarm(&armed, step->world, step->entity,
                                               brief ? ANSWER_TICKS * step->dt : CHECK_SECONDS);
    if (!status && go_to)
        status = tern_send(step->world, progress->walker, &tern_go_to_def, go_to);
    if (!status)
        *progress = armed;
    else if (phase == TN_WALK_STOPPING)
        progress->alarm = (tern_timer){0};
    return tn_sequence_stay(sequence, phase, status);
}

static bool stop(tern_sequence *sequence)
{
    tern_world *world = sequence->step_->world;
    const tern_entity walker = sequence->progress_->walker;
    if (!tern_entity_enabled(world, walker))
        return enter(sequence, TN_WALK_HELD, NULL);
    return enter(sequence, TN_WALK_STOPPING,
                 &(tern_go_to){.point = tern_entity_position(world, walker),
                               .distance = ANY_DISTANCE_METERS});
}

static tern_status check_order(const tern_sequence *sequence, tern_entity walker,
                               const tern_go_to *go_to)
{
    tern_world *world = sequence->step_->world;
    if (!go_to)
        return tern_error_set(&world->error, TERN_ERROR_ARGUMENT, "the walk's go_to is NULL");
    if (tn_sequence_require_listening(sequence, &tern_arrived_def) ||
        tn_sequence_require_listening(sequence, &tern_wake_def))
        return TERN_ERROR_STATE;
    return check_walker(world, walker);
}

/* The walker's first answer that no step has had, or NULL. */
static const tern_arrived *take_answer(tern_sequence *sequence)
{
    const tern_step *step = sequence->step_;
    for (uint32_t at = sequence->unread_; at < step->inbox_count; at++) {
        const tern_arrived *arrived = step->inbox[at].payload;
        if (step->inbox[at].def == &tern_arrived_def &&
            tern_entity_equal(arrived->walker, sequence->progress_->walker)) {
            sequence->unread_ = at + 1;
            return arrived;
        }
    }
    return NULL;
}

static bool finish(tern_sequence *sequence, const tern_arrived *arrived)
{
    tern_world *world = sequence->step_->world;
    if (!arrived->reached)
        tern_log_write(&world->options.log, TERN_LOG_WARNING,
                       "step %u of a sequence on %s: the walker did not arrive", sequence->count_,
                       tn_label_of(world, sequence->step_->entity.slot).text);
    tn_sequence_settle(sequence, TERN_OK);
    sequence->progress_->failed = !arrived->reached;
    return true;
}

static bool was_disabled(const tern_step *step)
{
    TERN_EACH_MESSAGE (step, tern_wake, wake)
        if (wake->enabled)
            return true;
    return false;
}

bool tern_sequence_walk(tern_sequence *sequence, tern_entity walker, const tern_go_to *go_to)
{
    if (!tn_sequence_reaches(sequence))
        return false;
    tern_world *world = sequence->step_->world;
    tern_sequence_progress *progress = sequence->progress_;
    const tn_phase phase = progress->phase;
    const bool begun = phase >= TN_WALK_ASKED && !TERN_IS_NULL(progress->alarm);
    const bool listening = begun && (phase == TN_WALK_ASKED || phase == TN_WALK_UNDER_WAY);
    const tern_arrived *answer = listening ? take_answer(sequence) : NULL;
    if (answer && (answer->reached || phase == TN_WALK_UNDER_WAY))
        return finish(sequence, answer);

    progress->walker = begun ? progress->walker : walker;
    const tern_status status = check_order(sequence, progress->walker, go_to);
    if (status)
        return tn_sequence_settle(sequence, status);
    if (!begun)
        return enter(sequence, TN_WALK_ASKED, go_to);
    if (answer || was_disabled(sequence->step_))
        return stop(sequence);
    if (tern_timer_alive(world, progress->alarm))
        return false;
    if (phase == TN_WALK_HELD || !tern_entity_enabled(world, progress->walker))
        return stop(sequence);
    return enter(sequence, TN_WALK_UNDER_WAY, phase == TN_WALK_STOPPING ? go_to : NULL);
}
