/* A bot's hands. They hold keys and a stick, a little late and a little off, as a person's would.
 */
#ifndef SQUASH_HANDS_H
#define SQUASH_HANDS_H

#include "sim/plan.h"
#include "sim/runner.h"

typedef struct Hands {
    tern_controls controls;
    tern_vec3 goal;
    float unaware; /* Seconds until it has read the last shot. */
    float timing;  /* How late it will let go this time. */
    bool swung;
} Hands;

#define HANDS_FIELDS                                                                \
    TERN_STRUCT(Hands, controls, &tern_controls_def.type), TERN_FIELD(Hands, goal), \
        TERN_FIELD(Hands, unaware), TERN_FIELD(Hands, timing), TERN_FIELD(Hands, swung)

/* A shot has been hit. `slowness` multiplies the bot's usual time to react. */
void hands_notice(Hands *hands, const tern_step *step, float slowness);

/* Pushes the stick towards `stance` or, until the bot has read a shot, where it was going. */
void hands_move(Hands *hands, const tern_step *step, const Runner *runner, tern_vec3 stance);

/* Presses and lets go of the key for the Plan. */
void hands_swing(Hands *hands, const tern_step *step);

#endif
