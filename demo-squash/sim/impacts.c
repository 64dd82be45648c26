/* On the ball: turns what physics reports into the bounces and touches that squash cares about. */
#include "sim/assist.h"
#include "sim/ball.h"
#include "sim/forecast.h"

#include <tern/matrix.h>

typedef struct Impacts {
    bool rolling;
} Impacts;

/* A striker turns their body out of their own shot, and the assist sidesteps a returning ball. */
static bool evades(const tern_step *step, tern_entity player, int side)
{
    const Rally *rally = TERN_READ(step, Rally);
    const Forecast *forecast = TERN_READ(step, Forecast);
    if (rally->phase != PHASE_RALLY || TERN_GET(step->world, player, Swing)->phase == SWING_FOLLOW)
        return true;
    if (forecast_now(forecast, step) <= forecast->front_at)
        return side == rally->striker && forecast_now(forecast, step) > 1;
    return assist_is_watchful(TERN_READ(step, Setup), side);
}

static void report_touch(const tern_step *step, const tern_trigger_enter *enter)
{
    tern_entity player = tern_entity_parent(step->world, enter->trigger);
    const Athlete *athlete = TERN_GET(step->world, player, Athlete);
    if (athlete && !evades(step, player, athlete->side))
        TERN_BROADCAST(step->world, Touch, .side = athlete->side);
}

static void impacts_update(const tern_step *step, void *state)
{
    /* One pass over the inbox, since it matters whether the wall or the player came first. */
    for (size_t i = 0; i < step->inbox_count; i++) {
        const tern_message *message = &step->inbox[i];
        if (message->def == &tern_contact_def) {
            Bounce bounce = ball_bounce(step->world, message->payload);
            tern_broadcast(step->world, &Bounce_def, &bounce);
        } else {
            report_touch(step, message->payload);
        }
    }

    /* A ball that rolls makes no more contacts, but it has had its second bounce. */
    Impacts *impacts = state;
    bool rolling = TERN_READ(step, tern_body)->grounded;
    if (rolling && !impacts->rolling)
        TERN_BROADCAST(step->world, Bounce, .surface = SURFACE_FLOOR,
                       .position = TERN_READ(step, tern_matrix)->position);
    impacts->rolling = rolling;
}

const tern_component_def Impacts_def = {
    TERN_TYPE(Impacts, "impacts", TERN_FIELD(Impacts, rolling)),
    .priority = PRIORITY_IMPACTS,
    .needs = {TERN_READS(tern_body), TERN_READS(tern_matrix), TERN_READS(Rally), TERN_READS(Setup),
              TERN_READS(Forecast)},
    .listens = {&tern_contact_def, &tern_trigger_enter_def},
    .update = impacts_update,
};
