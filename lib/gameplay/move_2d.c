#include <tern/body.h>
#include <tern/intent.h>
#include <tern/matrix.h>

static void update(const tern_step *step, void *state)
{
    tern_move_2d *move = state;
    tern_vec3 tilt = TERN_READ(step, tern_intent)->move;
    tilt.y = 0;
    /* Two keys at once are no faster than one. */
    tern_vec3 wanted = tern_vec3_scale(tilt, move->speed / tern_max(tern_vec3_length(tilt), 1));
    float change = tern_vec3_distance(move->velocity, wanted);
    float most = move->acceleration * step->dt;
    move->velocity =
        most > 0 && change > most ? tern_vec3_lerp(move->velocity, wanted, most / change) : wanted;

    tern_body *body = TERN_WRITE(step, tern_body);
    tern_vec3 *driven = body->motion == TERN_MOTION_CHARACTER ? &body->walk : &body->velocity;
    driven->x = move->velocity.x;
    driven->z = move->velocity.z;
}

const tern_component_def tern_move_2d_def = {
    TERN_TYPE(tern_move_2d, "move_2d", TERN_FIELD(tern_move_2d, speed, .initial = {5}),
              TERN_FIELD(tern_move_2d, acceleration), TERN_FIELD(tern_move_2d, velocity)),
    .priority = 200,
    .needs = {TERN_READS(tern_intent), TERN_WRITES(tern_body), TERN_READS(tern_matrix)},
    .update = update,
};
