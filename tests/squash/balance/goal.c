#include "goal.h"

#include <math.h>

#define STANDARD_ERRORS 2.0f

/* Of its share, in percent squared. A point more for each side keeps it above zero. */
static float variance(const Pairing *pairing)
{
    if (!pairing)
        return 0;
    float points = (float)result_points(&pairing->result);
    float won = ((float)pairing->result.points[0] + 1) / (points + 2);
    return 100 * 100 * won * (1 - won) / points;
}

float goal_figure(const Goal *goal)
{
    return result_share(&goal->pairing->result) -
           (goal->less ? result_share(&goal->less->result) : 0);
}

bool goal_met(const Goal *goal)
{
    return goal_figure(goal) >= goal->least && goal_figure(goal) <= goal->most;
}

static bool in_doubt(const Goal *goal)
{
    float figure = goal_figure(goal);
    return fminf(fabsf(figure - goal->least), fabsf(figure - goal->most)) <
           STANDARD_ERRORS * sqrtf(variance(goal->pairing) + variance(goal->less));
}

static bool may_play_on(const Pairing *pairing)
{
    return pairing && result_points(&pairing->result) < LONGEST_PAIRING * pairing->trial.points;
}

/* Of a goal's pairings, the less certain one that has points left to play, or NULL. */
static Pairing *next_to_play(const Goal *goal)
{
    if (!may_play_on(goal->less))
        return may_play_on(goal->pairing) ? goal->pairing : NULL;
    return may_play_on(goal->pairing) && variance(goal->pairing) > variance(goal->less)
               ? goal->pairing
               : goal->less;
}

static void begin(Pairing *pairing)
{
    if (pairing && result_points(&pairing->result) == 0)
        trial_play_on(&pairing->trial, &pairing->result);
}

void goals_settle(const Goal *goals, size_t count)
{
    for (const Goal *goal = goals; goal < goals + count; goal++) {
        begin(goal->pairing);
        begin(goal->less);
    }
    /* Goals share pairings, so more play for one can put an earlier one in doubt again. */
    for (const Goal *goal = goals; goal < goals + count;) {
        Pairing *pairing = in_doubt(goal) ? next_to_play(goal) : NULL;
        if (pairing)
            trial_play_on(&pairing->trial, &pairing->result);
        goal = pairing ? goals : goal + 1;
    }
}
