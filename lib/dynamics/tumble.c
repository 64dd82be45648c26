/* The midpoint rule for a spinning body. It goes through the tick with the spin that its momentum
 * gives it half way, and ends with the spin that its momentum gives it then. */
#include "dynamics/dynamics.h"

enum {
    MAX_GUESSES = 12
};

/* A guess is good once it changes by less than this share. */
#define SETTLED_SHARE 1e-5f
/* Inertias that differ by less than this share are the same. */
#define EVEN_SHARE 1e-4f

static tern_vec3 spin_after(const tn_rigid *body, tern_quat turn, tern_vec3 momentum)
{
    const tern_vec3 unturned = tern_quat_rotate(tern_quat_inverse(turn), momentum);
    return tern_quat_rotate(turn, tn_matrix3_times(&body->inverse_inertia, unturned));
}

static bool is_even(const tn_matrix3 *m)
{
    return fabsf(m->x.x - m->y.y) + fabsf(m->x.x - m->z.z) + fabsf(m->x.y) + fabsf(m->x.z) +
               fabsf(m->y.z) <=
           EVEN_SHARE * m->x.x;
}

/* A needle that spins very fast has no such spin. It keeps the one that it has, and so its energy.
 */
void tn_tumble_begin(tn_tumble *tumble, tn_rigid *body, tn_matrix3 inertia, float dt)
{
    tumble->tumbles = false;
    if (is_even(&body->inverse_inertia))
        return;
    tumble->inertia = inertia;
    tumble->spin = tn_vec3_of(body->spin);
    tumble->momentum = tn_matrix3_times(&inertia, tumble->spin);
    const float tolerance = SETTLED_SHARE * SETTLED_SHARE * tn_length_squared(tumble->spin);
    for (int i = 0; i < MAX_GUESSES && !tumble->tumbles; i++) {
        const tern_vec3 guess = tumble->spin;
        tumble->spin =
            spin_after(body, tn_small_turn(tern_vec3_scale(guess, dt / 2)), tumble->momentum);
        tumble->tumbles = tn_length_squared(tern_vec3_subtract(tumble->spin, guess)) <= tolerance;
    }
    if (tumble->tumbles)
        body->spin = tn_lanes_of(tumble->spin);
}

void tn_tumble_end(const tn_tumble *tumble, tn_rigid *body)
{
    if (!tumble->tumbles)
        return;
    const tern_vec3 spin = tn_vec3_of(body->spin);
    const tern_vec3 gained =
        tn_matrix3_times(&tumble->inertia, tern_vec3_subtract(spin, tumble->spin));
    body->spin = tn_lanes_of(spin_after(body, body->turn, tern_vec3_add(tumble->momentum, gained)));
}
