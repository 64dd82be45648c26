/* A shot has three unknowns: how far across, how steeply and how hard. Each is found by halving,
 * on a sketch of the flight that is close to physics and far cheaper. */
#include "sim/aim.h"

#include "sim/ball.h"
#include "sim/ground.h"

#define WIDEST_ANGLE 3.0f /* Metres across for each metre forwards. */
#define GENTLEST 3.0f     /* Metres a second. */
#define LOB_CLIMB 0.85f   /* Any steeper, and a lob would reach the ceiling. */
#define NEAREST 0.15f     /* A ball against a wall is aimed as if it were this far from it. */

enum {
    HALVINGS = 11,
    PASSES = 2
};

typedef struct Flight {
    tern_vec3 position, velocity;
} Flight;

typedef struct Sketch {
    const Ball *ball;
    const Rubber *rubber;
    tern_vec3 from;
    float side_wall; /* -1 or 1 for the wall that a boast meets first, and otherwise 0. */
    float x, depth;  /* Where it should land; for a boast, where it should meet the front wall. */
    float height;    /* On the front wall. */
    float across;    /* Metres right for each metre forwards. */
    float climb;     /* Metres up for each level metre. */
    float speed;     /* Level. */
} Sketch;

/* Flies on until z has changed by `length`. Exact for a flat shot, and near enough for a lob. */
static Flight glide(Flight flight, float length)
{
    tern_vec3 level = tern_vec3_make(flight.velocity.x, 0, flight.velocity.z);
    float speed = tern_vec3_length(level), climb = flight.velocity.y / speed;
    float distance = tern_min(length * speed / fabsf(level.z), 4 * COURT_LENGTH);
    float drag = BALL_DRAG * tern_sqrt(1 + tern_min(climb * climb, 4) / 2);
    float slowing = tern_exp(drag * distance);
    float bend = GRAVITY / (2 * drag * speed * speed);
    float growth = slowing * slowing - 1;

    flight.position = tern_vec3_add_scaled(flight.position, level, distance / speed);
    flight.position.y += climb * distance - bend * (growth / (2 * drag) - distance);
    flight.velocity = tern_vec3_scale(level, 1 / slowing);
    flight.velocity.y = (climb - bend * growth) * speed / slowing;
    return flight;
}

/* Friction slows the ball along the wall, at most until it rolls. */
static Flight rebound(const Sketch *sketch, Flight flight, tern_vec3 normal)
{
    float impact = -tern_vec3_dot(flight.velocity, normal);
    float restitution = ball_restitution(sketch->ball, sketch->rubber, impact);
    tern_vec3 along = tern_vec3_add_scaled(flight.velocity, normal, impact);
    float grip = BALL_FRICTION * (1 + restitution) * impact / tern_vec3_length(along);
    float kept = 1 - tern_min(grip, BALL_INERTIA / (1 + BALL_INERTIA));
    flight.velocity =
        tern_vec3_add_scaled(tern_vec3_scale(along, kept), normal, impact * restitution);
    return flight;
}

static tern_vec3 launch(const Sketch *sketch)
{
    float forward = sketch->speed / tern_sqrt(1 + sketch->across * sketch->across);
    return tern_vec3_make(sketch->across * forward, sketch->climb * sketch->speed, -forward);
}

static float gap_to_side_wall(const Sketch *sketch)
{
    return tern_max(COURT_HALF_WIDTH - BALL_RADIUS - sketch->side_wall * sketch->from.x, 0.01f);
}

static Flight at_front_wall(const Sketch *sketch)
{
    Flight flight = {sketch->from, launch(sketch)};
    if (sketch->side_wall != 0) {
        flight = glide(flight, gap_to_side_wall(sketch) / fabsf(sketch->across));
        flight = rebound(sketch, flight, tern_vec3_make(-sketch->side_wall, 0, 0));
    }
    return glide(flight, tern_max(flight.position.z - BALL_RADIUS, 0));
}

static tern_vec3 at_depth(const Sketch *sketch)
{
    Flight flight = rebound(sketch, at_front_wall(sketch), tern_vec3_make(0, 0, 1));
    return glide(flight, sketch->depth).position;
}

/* By how much a sketch misses, in one respect. */
typedef float Excess(const Sketch *sketch);

static float too_high(const Sketch *sketch)
{
    return at_front_wall(sketch).position.y - sketch->height;
}

static float too_deep(const Sketch *sketch)
{
    return at_depth(sketch).y;
}

static float too_far_right(const Sketch *sketch)
{
    return (sketch->side_wall != 0 ? at_front_wall(sketch).position : at_depth(sketch)).x -
           sketch->x;
}

/* Sets `unknown`, a member of `sketch`, between a value with too little and one with too much. */
static void solve(Sketch *sketch, float *unknown, Excess *excess, float little, float much)
{
    for (int i = 0; i < HALVINGS; i++) {
        *unknown = (little + much) / 2;
        if (excess(sketch) > 0)
            much = *unknown;
        else
            little = *unknown;
    }
}

static float climb_to(Sketch *sketch, float height)
{
    sketch->height = height;
    solve(sketch, &sketch->climb, too_high, -1.5f, 2.5f);
    return sketch->climb;
}

static float too_fast(const Sketch *sketch)
{
    Sketch trial = *sketch;
    climb_to(&trial, sketch->height);
    return too_deep(&trial);
}

/* The height on the wall is given, and the pace makes the length. */
static void sketch_touch(Sketch *sketch, float height, float fastest)
{
    sketch->height = height;
    solve(sketch, &sketch->speed, too_fast, GENTLEST, fastest);
    climb_to(sketch, height);
}

/* The pace is given, and the height makes the length, unless even the lowest would be too long. */
static void sketch_pace(Sketch *sketch, float lowest, float highest, float speed)
{
    sketch->speed = speed;
    float steepest = climb_to(sketch, highest), flattest = climb_to(sketch, lowest);
    if (too_deep(sketch) > 0)
        sketch_touch(sketch, lowest, speed);
    else if (steepest > flattest)
        solve(sketch, &sketch->climb, too_deep, flattest, steepest);
}

static void sketch_boast(Sketch *sketch, float height)
{
    float into_corner = gap_to_side_wall(sketch) / sketch->from.z;
    float steepest = into_corner + WIDEST_ANGLE / 2;
    if (sketch->side_wall > 0)
        solve(sketch, &sketch->across, too_far_right, steepest, into_corner);
    else
        solve(sketch, &sketch->across, too_far_right, -into_corner, -steepest);
    climb_to(sketch, height);
}

const Recipe *attempt_recipe(const Attempt *attempt, const Tuning *tuning)
{
    const Recipe *recipes[STROKE_COUNT] = {&tuning->drive, &tuning->drop, &tuning->lob,
                                           &tuning->boast, &tuning->kill};
    bool hard = attempt->stroke == STROKE_DRIVE || attempt->stroke == STROKE_KILL;
    if (attempt->serve)
        return hard ? &tuning->hard_serve : &tuning->lob_serve;
    return recipes[attempt->stroke];
}

bool attempt_crosses(const Attempt *attempt)
{
    return attempt->serve || attempt->stroke == STROKE_BOAST ||
           attempt->aim * side_of(attempt->from.x) < -AIM_DEAD_ZONE;
}

tern_vec3 attempt_velocity(const Attempt *attempt, Placement placement, const Tuning *tuning,
                           const Ball *ball)
{
    const Recipe *recipe = attempt_recipe(attempt, tuning);
    Sketch sketch = {
        .ball = ball,
        .rubber = &tuning->ball,
        .from = attempt->from,
        .side_wall = recipe == &tuning->boast ? side_of(attempt->from.x) : 0,
        .x = placement.x,
        .depth = placement.depth,
        .speed = placement.speed,
    };
    sketch.from.z = tern_max(sketch.from.z, NEAREST);
    float lowest = recipe->lowest + attempt->caution;

    float under_ceiling =
        tern_clamp(sketch.from.y + LOB_CLIMB * sketch.from.z, lowest, recipe->highest);

    for (int i = 0; i < PASSES; i++) {
        if (recipe == &tuning->boast) {
            sketch_boast(&sketch, lowest);
            continue;
        }
        solve(&sketch, &sketch.across, too_far_right, -WIDEST_ANGLE, WIDEST_ANGLE);
        if (recipe == &tuning->lob || recipe == &tuning->lob_serve)
            sketch_touch(&sketch, under_ceiling, placement.speed);
        else
            sketch_pace(&sketch, lowest, recipe->highest, placement.speed);
    }
    return launch(&sketch);
}
