#include "sim/ball.h"

#include "sim/ground.h"

#define DROP_TEST_SPEED 6.92f  /* Of a ball dropped from 2.54 m. */
#define DEAD_RESTITUTION 0.12f /* In the nick, and off the tin. */

float ball_restitution(const Ball *ball, const Rubber *rubber, float speed)
{
    float gentle = tern_lerp(rubber->cold_restitution, rubber->warm_restitution,
                             ramp(ball->warmth, BALL_COLD, BALL_WARM));
    float squashed = 1 + rubber->softening * tern_max(speed - DROP_TEST_SPEED, 0);
    return gentle * rubber->liveliness[ball->grade] / squashed;
}

static bool in_nick(tern_vec3 ball, float size)
{
    float to_wall = tern_min(COURT_HALF_WIDTH - fabsf(ball.x), COURT_LENGTH - ball.z);
    return ball.y < size && to_wall < size;
}

Bounce ball_bounce(tern_world *world, const tern_contact *contact)
{
    const Surface *surface = TERN_GET(world, contact->other, Surface);
    const Tuning *tuning = TERN_GET(world, contact->entity, Tuning);
    Bounce bounce = {
        .surface = surface ? surface->kind : SURFACE_CEILING, /* Any fitting is out. */
        .position = contact->position,
        .speed = contact->speed,
        .nick = in_nick(contact->position, tuning->ball.nick_size),
    };
    if (bounce.surface == SURFACE_FRONT && bounce.position.y - BALL_RADIUS <= COURT_TIN_TOP)
        bounce.surface = SURFACE_TIN;
    return bounce;
}

void ball_material(tern_world *world, const tern_contact *contact, tern_bounce *material)
{
    const Ball *ball = TERN_GET(world, contact->entity, Ball);
    if (!ball)
        return;
    const Tuning *tuning = TERN_GET(world, contact->entity, Tuning);
    Bounce bounce = ball_bounce(world, contact);
    if (bounce.nick) /* It slides out. With grip, its spin would lift it up the wall. */
        material->friction = 0;
    bool dead = bounce.nick || bounce.surface == SURFACE_TIN;
    material->restitution =
        dead ? DEAD_RESTITUTION : ball_restitution(ball, &tuning->ball, contact->speed);
}

tern_vec3 ball_in_hand(tern_vec3 feet)
{
    return tern_vec3_make(feet.x - side_of(feet.x) * 0.55f, 1.15f,
                          tern_max(feet.z - 0.45f, PLAYER_RADIUS));
}
