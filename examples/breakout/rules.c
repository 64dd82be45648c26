/* The rules of Breakout. They need no window. */
#include "breakout.h"

#define COURT_HALF 8.0f     /* Metres from the middle to a wall. */
#define BRICK_PITCH 1.55f   /* Metres between the middles of neighbours. */
#define WIDE_FACTOR 1.6f    /* How much a wide paddle grows. */
#define WIDE_SECONDS 10.0f  /* How long it lasts. */
#define DEFLECTION 3.0f     /* A rebound's slope, for each paddle's width off its middle. */
#define LEAST_HEADWAY 0.35f /* About the share of a ball's speed that stays along the court. */
#define TWIN_TURN TERN_DEGREES(30)

enum {
    BRICKS_IN_ROW = 10,
    BRICK_POINTS = 10,
    DROP_ODDS = 8, /* Each power drops from one brick in this many. */
};

typedef enum {
    WIDE,
    SPLIT,
    POWER_COUNT
} Power;
static const char *const power_names[] = {"wide", "split", NULL};

typedef struct {
    Power power;
} Boost;

static const tern_message_def Boost_def = {
    TERN_TYPE(Boost, "boost", TERN_FIELD(Boost, power, .names = power_names)),
};

static void capsule_update(const tern_step *step, void *state)
{
    const Boost *boost = state;
    if (tern_step_received(step, &tern_trigger_enter_def)) {
        tern_broadcast(step->world, &Boost_def, boost);
        tern_destroy(step->world, step->entity);
    }
}

static const tern_component_def capsule_def = {
    TERN_TYPE(Boost, "capsule", TERN_FIELD(Boost, power, .names = power_names)),
    .listens = {&tern_trigger_enter_def},
    .update = capsule_update,
};

typedef struct {
    float speed;
    float width;
    float wide_for;
} Paddle;

static void paddle_update(const tern_step *step, void *state)
{
    Paddle *paddle = state;
    paddle->wide_for = tern_max(0, paddle->wide_for - step->dt);
    TERN_EACH_MESSAGE (step, Boost, boost)
        if (boost->power == WIDE)
            paddle->wide_for = WIDE_SECONDS;

    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    matrix->scale.x = paddle->width * (paddle->wide_for > 0 ? WIDE_FACTOR : 1);
    float reach = COURT_HALF - matrix->scale.x / 2;
    float move = tern_axis(tern_step_controls(step), STEER) * paddle->speed * step->dt;
    matrix->position.x = tern_clamp(matrix->position.x + move, -reach, reach);
}

static const tern_component_def Paddle_def = {
    TERN_TYPE(Paddle, "paddle", TERN_FIELD(Paddle, speed, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Paddle, width, .initial = {2}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Paddle, wide_for, .unit = TERN_UNIT_SECONDS)),
    .priority = 100,
    .needs = {TERN_WRITES(tern_matrix)},
    .listens = {&tern_controls_def, &Boost_def},
    .update = paddle_update,
};

typedef struct {
    float speed;
    tern_entity paddle;
} Ball;

/* The nearer a ball lands to an end of the paddle, the further it goes that way. */
static tern_vec3 rebound(tern_world *world, const tern_contact *contact)
{
    const tern_matrix *paddle = TERN_GET(world, contact->other, tern_matrix);
    float off_middle = (contact->position.x - paddle->position.x) / paddle->scale.x;
    return tern_vec3_make(DEFLECTION * off_middle, 0, -1);
}

static void split(tern_world *world, tern_entity ball)
{
    tern_entity twin = tern_spawn_with(
        world, &(tern_spawn_desc){.prototype = ball, .parent = tern_entity_parent(world, ball)});
    tern_body *body = TERN_EDIT(world, twin, tern_body);
    if (body)
        body->velocity = tern_quat_rotate(tern_quat_axis_angle(TERN_UP, TWIN_TURN), body->velocity);
}

/* Level, and never so nearly sideways that the player has to wait. */
static tern_vec3 heading_of(tern_vec3 velocity)
{
    tern_vec3 heading = tern_vec3_normalize(velocity);
    float headway = copysignf(tern_max(fabsf(heading.z), LEAST_HEADWAY), heading.z);
    return tern_vec3_normalize(tern_vec3_make(heading.x, 0, headway));
}

static void ball_update(const tern_step *step, void *state)
{
    const Ball *ball = state;
    tern_body *body = TERN_WRITE(step, tern_body);
    TERN_EACH_MESSAGE (step, tern_contact, contact)
        if (tern_entity_equal(contact->other, ball->paddle))
            body->velocity = rebound(step->world, contact);
    body->velocity = tern_vec3_scale(heading_of(body->velocity), ball->speed);

    TERN_EACH_MESSAGE (step, Boost, boost)
        if (boost->power == SPLIT)
            split(step->world, step->entity);
}

static const tern_component_def Ball_def = {
    TERN_TYPE(Ball, "ball", TERN_FIELD(Ball, speed, .initial = {10}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Ball, paddle)),
    .priority = 200,
    .needs = {TERN_WRITES(tern_body)},
    .listens = {&tern_contact_def, &Boost_def},
    .update = ball_update,
};

static void brick_update(const tern_step *step, void *state)
{
    (void)state;
    if (!tern_step_received(step, &tern_damage_def))
        return;
    tern_material *look = TERN_WRITE(step, tern_material);
    tern_particles chips = {
        .burst = 30, .color = look->color, .spread = 5, .life = 0.6f, .size = 0.25f};
    tern_particles_burst(step->world, tern_entity_position(step->world, step->entity), &chips);
    look->color = tern_color_fade(look->color, 0.5f); /* If it lasts, it shows the damage. */
}

static const tern_component_def brick_def = {
    TERN_TAG("brick"),
    .needs = {TERN_WRITES(tern_material)},
    .listens = {&tern_damage_def},
    .update = brick_update,
};

typedef struct {
    float z;
    tern_color color;
    int hits;
} Row;

static void row_startup(const tern_step *step, void *state)
{
    const Row *row = state;
    for (int i = 0; i < BRICKS_IN_ROW; i++) {
        tern_entity brick = tern_prefab_spawn(step->world, "brick", step->entity);
        tern_health *health = TERN_COMPONENT(step->world, brick, tern_health);
        if (!health)
            return; /* The log says why. */
        health->points = (float)row->hits;
        TERN_EDIT(step->world, brick, tern_material)->color = row->color;
        float x = ((float)i - (BRICKS_IN_ROW - 1) / 2.0f) * BRICK_PITCH;
        tern_teleport(step->world, brick, tern_vec3_make(x, 0, row->z));
    }
}

static const tern_component_def Row_def = {
    TERN_TYPE(Row, "row", TERN_FIELD(Row, z, .unit = TERN_UNIT_METERS), TERN_FIELD(Row, color),
              TERN_FIELD(Row, hits, .initial = {1})),
    .startup = row_startup,
};

static void maybe_drop_capsule(tern_world *world, tern_vec3 position)
{
    uint32_t roll = tern_random_below(tern_world_random(world), DROP_ODDS);
    if (roll < POWER_COUNT)
        tern_teleport(world, tern_prefab_spawn(world, power_names[roll], TERN_NO_ENTITY), position);
}

static void serve(tern_world *world, Umpire *umpire)
{
    tern_vec3 start = tern_vec3_add(tern_entity_position(world, umpire->paddle), TERN_FORWARD);
    tern_teleport(world, tern_prefab_spawn(world, "ball", umpire->balls), start);
    umpire->stage = PLAYING;
}

static void umpire_update(const tern_step *step, void *state)
{
    Umpire *umpire = state;
    tern_world *world = step->world;
    if (umpire->stage == WON || umpire->stage == LOST)
        return;
    TERN_EACH_MESSAGE (step, tern_died, died) {
        umpire->points += BRICK_POINTS;
        maybe_drop_capsule(world, died->position);
    }
    if (umpire->stage == SERVING) {
        if (tern_pressed(&tern_input_get(world)->players[0], SERVE))
            serve(world, umpire);
    } else if (tern_entity_child_count(world, umpire->bricks) == 0) {
        umpire->stage = WON;
    } else if (tern_entity_child_count(world, umpire->balls) == 0) {
        umpire->stage = --umpire->lives > 0 ? SERVING : LOST;
    }
}

const tern_system_def Umpire_def = {
    TERN_TYPE(Umpire, "umpire", TERN_FIELD(Umpire, paddle), TERN_FIELD(Umpire, balls),
              TERN_FIELD(Umpire, bricks), TERN_FIELD(Umpire, lives), TERN_FIELD(Umpire, points),
              TERN_FIELD(Umpire, stage, .names = TERN_NAMES("serving", "playing", "won", "lost"))),
    .phase = TERN_PHASE_LATE,
    .listens = {&tern_died_def},
    .update = umpire_update,
};

const tern_types breakout_types = {
    .components = TERN_COMPONENT_DEFS(&capsule_def, &Paddle_def, &Ball_def, &brick_def, &Row_def),
    .systems = TERN_SYSTEM_DEFS(&Umpire_def),
};
