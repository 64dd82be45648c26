/* On a player: the swing, from the key going down to the racket meeting the ball. */
#include "sim/arm.h"

#include "sim/ball.h"
#include "sim/craft.h"
#include "sim/ground.h"
#include "sim/parts.h"

#include <tern/matrix.h>

#define QUICKEST_SWING 0.03f /* Seconds from letting go to contact. */
#define SERVE_SWING 0.2f
#define LUNGE_SECONDS 0.25f
#define HELD_TOO_LONG 0.25f /* The timing of a swing that the assist had to make. */

/* What a swing depends on in one tick. */
typedef struct Moment {
    const tern_step *step;
    const Chance *chance;
    const Rally *rally;
    const Physique *physique;
    const AimHelp *help;
    bool carried;
    float commitment;
    int side;
    tern_vec3 feet, ball;
    bool serving;
} Moment;

static void enter(Swing *swing, SwingPhase phase)
{
    swing->phase = phase;
    swing->seconds = 0;
}

/* A swing that has begun goes on, so that tapping neither puts off a serve nor finds the timing. */
static bool is_committed(const Swing *swing, const Moment *now)
{
    if (swing->phase != SWING_FORWARD || now->commitment <= 0)
        return false;
    return now->serving || (now->chance->open && swing->seconds < now->commitment);
}

static void take_racket_back(Swing *swing, const tern_controls *controls)
{
    for (Stroke stroke = 0; controls->pressed && stroke < STROKE_COUNT; stroke++) {
        if (!tern_pressed(controls, ACTION_DRIVE + (int)stroke))
            continue;
        if (swing->phase != SWING_BACK)
            swing->power = 0;
        swing->stroke = stroke;
        enter(swing, SWING_BACK);
    }
}

static void wind_up(Swing *swing, const Moment *now, const tern_controls *controls)
{
    const Chance *chance = now->chance;
    swing->power = tern_min(swing->power + now->step->dt / now->physique->charge_seconds, 1);
    if (!tern_held(controls, ACTION_DRIVE + (int)swing->stroke)) {
        swing->timing = now->serving ? 0 : chance->open ? SWING_SECONDS - chance->seconds : -1;
        enter(swing, SWING_FORWARD);
    } else if (now->help->automatic && chance->open && chance->seconds <= QUICKEST_SWING) {
        swing->timing = HELD_TOO_LONG;
        swing->power /= 4;
        enter(swing, SWING_FORWARD);
    }
}

static bool in_reach(const Moment *now, float reach)
{
    return ground_distance(now->feet, now->ball) <= reach &&
           now->ball.y <= now->physique->overhead_reach;
}

static float buffer_seconds(const Moment *now)
{
    return SWING_SECONDS + now->physique->buffer_seconds + now->help->patience;
}

/* An assisted server is on the way to the box, and waits to get there. */
static bool ready_to_serve(const Swing *swing, const Moment *now)
{
    bool in_place = ground_distance(now->feet, now->chance->stance) < PLAYER_RADIUS;
    return swing->seconds >= SERVE_SWING && (in_place || !now->carried);
}

static bool meets_ball(const Swing *swing, const Moment *now)
{
    if (now->rally->phase != PHASE_RALLY || swing->seconds < QUICKEST_SWING)
        return false;
    if (now->rally->next != now->side) /* A double hit, for those with no assist. */
        return !now->help->automatic && swing->seconds <= SWING_SECONDS &&
               in_reach(now, now->physique->reach);
    if (!now->chance->open || !now->rally->reached_front)
        return false;
    if (now->chance->seconds <= 0)
        return in_reach(now, now->physique->lunge_reach);
    /* The swing cannot wait for the best moment, so it takes the ball as it goes by. */
    return swing->seconds + now->chance->seconds > buffer_seconds(now) &&
           in_reach(now, now->physique->reach);
}

static void swing_through(Swing *swing, const Moment *now)
{
    tern_world *world = now->step->world;
    if (now->serving ? ready_to_serve(swing, now) : meets_ball(swing, now)) {
        const tern_body *body = TERN_GET(world, TERN_READ(now->step, Cast)->ball, tern_body);
        TERN_SEND(world, now->step->entity, Strike, .ball = now->ball,
                  .ball_speed = tern_vec3_length(body->velocity));
        swing->contact = now->ball;
        swing->contact_in = 0;
        enter(swing, SWING_FOLLOW);
    } else if (!now->serving && swing->seconds > buffer_seconds(now)) {
        if (now->chance->open)
            TERN_BROADCAST(world, Miss, .side = now->side);
        enter(swing, now->chance->open ? SWING_FOLLOW : SWING_READY);
    }
}

/* Keeps the pose pointed at where the ball will be met, so that the view can draw it. */
static void track_ball(Swing *swing, const Moment *now)
{
    const Chance *chance = now->chance;
    if (now->serving) {
        swing->contact = now->ball;
        swing->contact_in = SERVE_SWING - (swing->phase == SWING_FORWARD ? swing->seconds : 0);
    } else if (chance->open) {
        swing->contact = chance->seconds > 0 ? chance->ball : now->ball;
        swing->contact_in = chance->seconds;
    } else {
        swing->contact = tern_vec3_add(now->feet, tern_vec3_make(0.8f, 0.7f, -0.3f));
        swing->contact_in = buffer_seconds(now);
    }
    swing->contact_in = tern_max(swing->contact_in, 0);
    swing->backhand = swing->contact.x < now->feet.x;
}

static void lunge(Swing *swing, const Moment *now)
{
    bool reaching = (swing->phase == SWING_BACK || swing->phase == SWING_FORWARD) &&
                    swing->contact_in < LUNGE_SECONDS;
    float distance = ground_distance(now->feet, swing->contact);
    float wanted = reaching ? ramp(distance, 1, now->physique->lunge_reach) : 0;
    float change = now->step->dt / LUNGE_SECONDS;
    swing->lunge += tern_clamp(wanted - swing->lunge, -change / 2, change);
}

static Moment moment_of(const tern_step *step)
{
    Moment now = {.step = step,
                  .chance = TERN_READ(step, Chance),
                  .rally = TERN_READ(step, Rally),
                  .physique = &TERN_READ(step, Tuning)->player,
                  .side = TERN_READ(step, Athlete)->side,
                  .feet = TERN_READ(step, tern_matrix)->position};
    now.serving = now.rally->phase == PHASE_SERVE && now.rally->next == now.side;
    now.ball = now.serving
                   ? ball_in_hand(now.feet)
                   : TERN_GET(step->world, TERN_READ(step, Cast)->ball, tern_matrix)->position;
    return now;
}

void arm_swing(const tern_step *step, const AimHelp *aim, const MoveHelp *move, float commitment)
{
    const tern_controls *controls = tern_step_controls(step);
    Swing *swing = TERN_WRITE(step, Swing);
    Moment now = moment_of(step);
    now.help = aim;
    now.carried = move->carry > 0;
    now.commitment = commitment;

    swing->seconds += step->dt;
    bool in_play = now.serving || now.rally->phase == PHASE_RALLY;
    if (swing->phase == SWING_FOLLOW ? swing->seconds >= FOLLOW_SECONDS : !in_play)
        enter(swing, SWING_READY);
    if (swing->phase != SWING_FOLLOW) {
        swing->aim = tern_axis(controls, AXIS_AIM);
        if (in_play && !is_committed(swing, &now))
            take_racket_back(swing, controls);
        track_ball(swing, &now);
    }
    if (swing->phase == SWING_BACK)
        wind_up(swing, &now, controls);
    if (swing->phase == SWING_FORWARD)
        swing_through(swing, &now);
    lunge(swing, &now);
}

static void arm_update(const tern_step *step, void *state)
{
    (void)state;
    arm_swing(step, aim_help(step->world, step->entity), move_help(step->world, step->entity),
              TERN_GET(step->world, step->entity, Craft)->commitment);
}

const tern_component_def Arm_def = {
    TERN_TAG("arm_2"),
    .priority = PRIORITY_SWING,
    .needs = {TERN_OWNS(Swing), TERN_READS(Chance), TERN_READS(Athlete), TERN_READS(tern_matrix),
              TERN_READS(Rally), TERN_READS(Tuning), TERN_READS(Cast)},
    .listens = {&tern_controls_def},
    .update = arm_update,
};
