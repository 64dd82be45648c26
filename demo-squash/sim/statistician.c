/* On the referee: keeps the statistics and the shot map. */
#include "sim/statistician.h"

#include <tern/matrix.h>

#define UNFORCED 0.7f /* An error on a shot of this quality was nobody else's doing. */

static tern_vec2 on_floor(tern_vec3 point)
{
    return tern_vec2_make(point.x, point.z);
}

/* NULL if there was no memory for it. */
static Mark *latest_mark(const Statistics *statistics)
{
    uint32_t index = (uint32_t)(statistics->shots - 1) % SHOT_MAP_SIZE;
    return index < statistics->marks.count ? (Mark *)statistics->marks.items + index : NULL;
}

static void note_landing(Statistician *self, Statistics *statistics, tern_vec3 point)
{
    Mark *mark = latest_mark(statistics);
    if (self->in_flight && !self->landed && mark)
        mark->to = on_floor(point);
    self->landed = true;
}

static void note_shot(Statistician *self, const tern_step *step, const Shot *shot)
{
    Statistics *statistics = TERN_WRITE(step, Statistics);
    note_landing(self, statistics, shot->from);
    if (self->in_flight) {
        statistics->shot_gap_total += self->seconds;
        statistics->shot_gaps++;
    }
    *self = (Statistician){.in_flight = true, .quality = shot->quality};

    Tally *tally = &statistics->sides[shot->side];
    tally->shots[shot->kind]++;
    tally->clean_hits += shot->verdict == VERDICT_PERFECT;
    tally->fastest = tern_max(tally->fastest, tern_vec3_length(shot->velocity));

    statistics->shots++;
    if (statistics->marks.count < SHOT_MAP_SIZE)
        tern_list_push(step->world, &statistics->marks, sizeof(Mark));
    Mark *mark = latest_mark(statistics);
    if (mark)
        *mark = (Mark){shot->side, shot->kind, OUTCOME_RETURNED, on_floor(shot->from),
                       on_floor(shot->from)};
}

static Outcome outcome_of(const Ruling *ruling, int striker)
{
    if (ruling->call == CALL_LET || ruling->call == CALL_STROKE)
        return OUTCOME_RETURNED;
    return ruling->winner == striker ? OUTCOME_WINNER : OUTCOME_ERROR;
}

static void note_ruling(Statistician *self, const tern_step *step, const Ruling *ruling)
{
    Statistics *statistics = TERN_WRITE(step, Statistics);
    const Rally *rally = TERN_READ(step, Rally);
    statistics->rallies++;
    if (rally->shots > statistics->longest_rally)
        statistics->longest_rally = rally->shots;
    statistics->decisions += ruling->call >= CALL_LET;
    statistics->lets += ruling->call == CALL_LET;
    if (ruling->winner != NOBODY) {
        statistics->sides[ruling->winner].points++;
        statistics->sides[ruling->winner].strokes += ruling->call == CALL_STROKE;
    }
    if (!self->in_flight)
        return;

    Outcome outcome = outcome_of(ruling, rally->striker);
    Tally *tally = &statistics->sides[rally->striker];
    tally->winners += outcome == OUTCOME_WINNER;
    tally->errors += outcome == OUTCOME_ERROR;
    tally->unforced_errors += outcome == OUTCOME_ERROR && self->quality >= UNFORCED;
    note_landing(self, statistics, tern_entity_position(step->world, TERN_READ(step, Cast)->ball));
    if (latest_mark(statistics))
        latest_mark(statistics)->outcome = outcome;
    self->in_flight = false;
}

static void watch_court(Statistician *self, const tern_step *step)
{
    Statistics *statistics = TERN_WRITE(step, Statistics);
    const Cast *cast = TERN_READ(step, Cast);
    tern_vec3 ball = TERN_GET(step->world, cast->ball, tern_matrix)->position;
    bool inside = fabsf(ball.x) < COURT_HALF_WIDTH && ball.y > 0 && ball.y < COURT_HEIGHT &&
                  ball.z > 0 && ball.z < COURT_LENGTH;
    statistics->escapes += !inside && !self->outside;
    self->outside = !inside;

    for (int side = 0; self->in_flight && side < SIDES && !TERN_IS_NULL(cast->players[side]);
         side++) {
        const Athlete *athlete = TERN_GET(step->world, cast->players[side], Athlete);
        statistics->sides[side].distance += tern_vec3_length(athlete->velocity) * step->dt;
    }
}

void statistician_note(const tern_step *step, void *state)
{
    Statistician *self = state;
    self->seconds += step->dt;
    TERN_EACH_MESSAGE (step, Bounce, bounce)
        if (bounce->surface == SURFACE_FLOOR)
            note_landing(self, TERN_WRITE(step, Statistics), bounce->position);
    TERN_EACH_MESSAGE (step, Ruling, ruling)
        note_ruling(self, step, ruling);
    TERN_EACH_MESSAGE (step, Shot, shot)
        note_shot(self, step, shot);
    watch_court(self, step);
}

/* Alone, a shot that has landed was good, whatever becomes of the ball afterwards. */
static void statistician_update(const tern_step *step, void *state)
{
    Statistician *self = state;
    bool alone = TERN_READ(step, Setup)->mode != MODE_MATCH;
    if (alone && self->landed && TERN_READ(step, Rally)->phase != PHASE_RALLY)
        self->in_flight = false;
    statistician_note(step, self);
}

const tern_component_def Statistician_def = {
    TERN_TYPE(Statistician, "statistician_2", STATISTICIAN_FIELDS),
    .priority = PRIORITY_RECORDS,
    .needs = {TERN_OWNS(Statistics), TERN_READS(Rally), TERN_READS(Cast), TERN_READS(Setup)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def},
    .update = statistician_update,
};
