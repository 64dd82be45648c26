/* How a squash ball flies and bounces. */
#ifndef SQUASH_BALL_H
#define SQUASH_BALL_H

#include "sim/tuning.h"

#include <tern/physics.h>

#define GRAVITY 9.81f
#define BALL_MASS 0.024f
#define BALL_DRAG 0.015708f     /* Per metre. */
#define BALL_INERTIA (2.0f / 3) /* It is hollow. */
#define BALL_FRICTION 0.4f
#define BALL_SPIN_DRAG 0.8f /* Per second. */
#define BALL_COLD 23.0f     /* Degrees Celsius. */
#define BALL_WARM 45.0f

/* The restitution when the ball meets a surface at `speed`. */
float ball_restitution(const Ball *ball, const Rubber *rubber, float speed);

/* What one of the ball's contacts means on a squash court. */
Bounce ball_bounce(tern_world *world, const tern_contact *contact);

/* The world's material hook. */
tern_material_hook ball_material;

/* Where a server holds the ball. */
tern_vec3 ball_in_hand(tern_vec3 feet);

#endif
