/* What a bot has in mind, which its hands act on. */
#ifndef SQUASH_PLAN_H
#define SQUASH_PLAN_H

#include "sim/forecast.h"

typedef struct Plan {
    bool made;
    Stroke stroke;
    float power, aim; /* As in Swing. */
} Plan;

/* How the opponent's last shot compared with what the bot expected. */
typedef struct Hunch {
    float surprise; /* 0 if it was sure and right, and 1 if it went the wrong way. */
} Hunch;

/* Whether a player would gain by asking for a let now. */
typedef struct Grievance {
    bool worth_asking;
} Grievance;

typedef struct Idea {
    Stroke stroke;
    bool across;
    float liking; /* From its style. */
    float fit;    /* To where it is. */
} Idea;

extern const tern_data_def Plan_def, Hunch_def, Grievance_def;

/* Draws an idea, with odds of its liking times its fit. */
Idea plan_pick(const Idea *ideas, size_t count, tern_random *random);

/* How likely a shot is to end in a stroke or a let, as a cost. */
float plan_danger(const Forecast *shot, tern_vec3 feet, tern_vec3 opponent, tern_vec3 reply);

typedef Plan Chooser(const tern_step *step);

/* Makes a Plan for each serve, and for each shot `seconds` before contact. */
void plan_update(const tern_step *step, float seconds, Chooser *choose_serve, Chooser *choose_shot);

/* A component whose update calls that. Rules 1 has one, so this is as fixed as they are. */
#define PLANNER_DEF(name, function)                                                            \
    {                                                                                          \
        TERN_TAG(name), .priority = PRIORITY_TACTICS,                                          \
                        .needs = {TERN_OWNS(Plan),    TERN_READS(Chance), TERN_READS(Athlete), \
                                  TERN_READS(Rally),  TERN_READS(Skill),  TERN_READS(Taste),   \
                                  TERN_READS(Tuning), TERN_READS(Cast)},                       \
                        .listens = {&Shot_def}, .update = (function),                          \
    }

#endif
