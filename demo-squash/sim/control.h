/* What a player can make the ball do: a line, a length and an error for each attempt. */
#ifndef SQUASH_CONTROL_H
#define SQUASH_CONTROL_H

#include "sim/aim.h"
#include "sim/craft.h"

typedef struct Launch {
    tern_vec3 velocity; /* Before any error. */
    float spread;       /* Radians by which it is likely to stray. */
} Launch;

/* `attempt` has the caution of the aim assist, to which a poor quality adds. */
Launch control_launch(Attempt attempt, const Control *control, const Tuning *tuning,
                      const Ball *ball);

#endif
