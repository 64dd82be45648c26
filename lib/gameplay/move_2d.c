#include <tern/body.h>
#include <tern/intent.h>
#include <tern/matrix.h>

/* Brings the component's velocity towards a tilt, and returns the body's vector that takes it. */
static inline tern_vec3 *drive(const tern_step *step, tern_move_2d *move, tern_vec3 tilt)
{
    /* Two keys at once are no faster than one. */
    tern_vec3 wanted = tern_vec3_scale(tilt, move->speed / tern_max(tern_vec3_length(tilt), 1));
    float change = tern_vec3_distance(move->velocity, wanted);
    float most = move->acceleration * step->dt;
    move->velocity =
        most > 0 && change > most ? tern_vec3_lerp(move->velocity, wanted, most / change) : wanted;

    tern_body *body = TERN_WRITE(step, tern_body);
    return body->motion == TERN_MOTION_CHARACTER ? &body->walk : &body->velocity;
}

static void update(const tern_step *step, void *state)
{
    tern_move_2d *move = state;
    const tern_vec3 tilt = TERN_READ(step, tern_intent)->move;
    tern_vec3 *driven = drive(step, move, tern_vec3_make(tilt.x, 0, tilt.z));
    driven->x = move->velocity.x;
    driven->z = move->velocity.z;
}

static void update_upright(const tern_step *step, void *state)
{
    tern_move_upright *move = state;
    const tern_vec3 tilt = TERN_READ(step, tern_intent)->move;
    tern_vec3 *driven = drive(step, move, tern_vec3_make(tilt.x, tilt.y, 0));
    driven->x = move->velocity.x;
    driven->y = move->velocity.y;
}

#define MOVER(name)                                                                        \
    TERN_TYPE(tern_move_2d, name, TERN_FIELD(tern_move_2d, speed, .initial = {5}),         \
              TERN_FIELD(tern_move_2d, acceleration), TERN_FIELD(tern_move_2d, velocity)), \
        .priority = 200,                                                                   \
        .needs = {TERN_READS(tern_intent), TERN_WRITES(tern_body), TERN_READS(tern_matrix)}

const tern_component_def tern_move_2d_def = {MOVER("move_2d"), .update = update};

const tern_component_def tern_move_upright_def = {MOVER("move_upright"), .type.gives_way = true,
                                                  .update = update_upright};
