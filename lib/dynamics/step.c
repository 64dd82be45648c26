#include "dynamics/substep.h"

/* The frequencies of the springs, as shares of the substeps' own, and their damping ratios. A body
 * is held out of what cannot move more stiffly, since nothing else will give. Much more of
 * either, and one iteration no longer settles a tall pile: it rings. */
#define CONTACT_FREQUENCY 0.15f
#define GROUND_FREQUENCY 0.3f
#define CONTACT_DAMPING 2.0f
#define JOINT_FREQUENCY 0.25f
#define JOINT_DAMPING 2.0f

/* The most that a body turns in a substep. */
#define MAX_TURN_RADIANS 0.8f

static tn_softness softness(float frequency, float damping, float substep_rate)
{
    const float angle = 2 * TERN_PI * frequency;
    const float sum = 2 * damping + angle, stiffness = angle * sum;
    return (tn_softness){angle * substep_rate / sum, stiffness / (1 + stiffness),
                         1 / (1 + stiffness)};
}

static tn_substep substep_of(uint32_t count, float dt)
{
    const float rate = (float)count / dt;
    return (tn_substep){count,
                        dt / (float)count,
                        rate,
                        softness(CONTACT_FREQUENCY, CONTACT_DAMPING, rate),
                        softness(GROUND_FREQUENCY, CONTACT_DAMPING, rate),
                        softness(JOINT_FREQUENCY, JOINT_DAMPING, rate)};
}

static void move_body(tn_rigid *body, const tn_substep *step)
{
    body->moved += body->velocity * step->seconds;
    tn_float4 angle = body->spin * step->seconds;
    const float squared = tn_length_squared(tn_vec3_of(angle));
    if (squared > MAX_TURN_RADIANS * MAX_TURN_RADIANS) {
        angle *= MAX_TURN_RADIANS / tern_sqrt(squared);
        if (body->inverse_mass > 0)
            body->spin = angle * step->rate;
    }
    body->turned += angle;
    body->turn = tern_quat_multiply(tn_small_turn(tn_vec3_of(angle)), body->turn);
}

static bool takes_part(const tn_dynamics *dynamics, const tn_rigid_joint *joint,
                       const tn_substep *step)
{
    const tn_rigid *bodies = dynamics->bodies.items;
    return (bodies[joint->bodies[0]].substeps | bodies[joint->bodies[1]].substeps) == step->count;
}

#define EACH_JOINT(dynamics, step, joint)                            \
    for (size_t at_ = 0; at_ < (dynamics)->joints.count; at_++)      \
        for (tn_rigid_joint *joint = &(dynamics)->joints.items[at_]; \
             joint && takes_part(dynamics, joint, step); joint = NULL)

static void take_substep(tn_dynamics *dynamics, const tn_substep *step)
{
    tn_rigid *bodies = dynamics->bodies.items;
    const uint32_t *moving = dynamics->moving.items;
    for (size_t i = 0; i < dynamics->moving.count; i++)
        bodies[moving[i]].velocity += bodies[moving[i]].acceleration * step->seconds;
    EACH_JOINT (dynamics, step, joint)
        tn_joint_warm_start(joint, bodies, step);
    tn_batches_warm_start(dynamics);

    EACH_JOINT (dynamics, step, joint)
        tn_joint_solve(joint, bodies, step, false);
    tn_batches_solve(dynamics, step);
    for (size_t i = 0; i < dynamics->moving.count; i++)
        move_body(&bodies[moving[i]], step);

    EACH_JOINT (dynamics, step, joint) {
        tn_joint_place(joint, bodies);
        tn_joint_solve(joint, bodies, step, true);
        tn_joint_tally(joint, step);
    }
    tn_batches_relax(dynamics, step);
}

/* Bodies with no mass move with every group, from the start each time. */
static bool step_group(tern_world *world, tn_dynamics *dynamics, const tn_substep *step)
{
    tn_rigid *bodies = dynamics->bodies.items;
    dynamics->moving.count = 0;
    for (uint32_t i = 0; i < dynamics->bodies.count; i++) {
        if (bodies[i].substeps != 0 && bodies[i].substeps != step->count)
            continue;
        bodies[i].moved = bodies[i].turned = tn_splat(0);
        bodies[i].turn = TERN_NO_ROTATION;
        dynamics->moving.items[dynamics->moving.count++] = i;
    }
    if (!tn_batches_make(world, dynamics, step))
        return false;
    EACH_JOINT (dynamics, step, joint) {
        tn_joint_begin(joint);
        tn_joint_place(joint, bodies);
    }
    for (uint32_t i = 0; i < step->count; i++)
        take_substep(dynamics, step);
    tn_batches_store(dynamics, step);
    tn_batches_bounce(dynamics);
    return true;
}

bool tn_dynamics_step(tern_world *world, tn_dynamics *dynamics, float dt)
{
    _Static_assert(TERN_MAX_SUBSTEPS <= 64, "each count has a bit");
    if (!TN_RESERVE(world, dynamics->moving, dynamics->bodies.count))
        return false;
    uint64_t counts = 0;
    for (size_t i = 0; i < dynamics->bodies.count; i++)
        if (dynamics->bodies.items[i].substeps)
            counts |= tn_bit(dynamics->bodies.items[i].substeps - 1);
    TN_EACH_BIT (counts, less_one) {
        const tn_substep step = substep_of((uint32_t)less_one + 1, dt);
        if (!step_group(world, dynamics, &step))
            return false;
    }
    return true;
}

void tn_dynamics_release(tern_world *world, tn_dynamics *dynamics)
{
    TN_RELEASE(world, dynamics->bodies);
    TN_RELEASE(world, dynamics->contacts);
    TN_RELEASE(world, dynamics->joints);
    TN_RELEASE(world, dynamics->moving);
    TN_RELEASE(world, dynamics->colors);
    TN_RELEASE(world, dynamics->keys);
    TN_RELEASE(world, dynamics->order);
    TN_RELEASE(world, dynamics->batches);
}
