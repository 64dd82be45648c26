#include "car.h"

/* The collision layer, in garage.yaml, of what wheels roll on. */
enum {
    ROAD_LAYER = 2
};

const tern_data_def Dashboard_def = {
    TERN_TYPE(Dashboard, "dashboard", TERN_FIELD(Dashboard, speed),
              TERN_FIELD(Dashboard, steering, .unit = TERN_UNIT_RADIANS)),
};

/* Steers the root over flat ground, and leaves walls to physics. */
typedef struct {
    float top_speed, lock, wheelbase;
    tern_vec2 cruise; /* The stick that it holds until the player first touches it. */
} Drive;

static void drive_update(const tern_step *step, void *state)
{
    const float pickup = 1.5f, steering_rate = 6; /* Shares of the way, per second. */
    Drive *drive = state;
    const tern_controls *controls = tern_step_controls(step);
    tern_vec2 stick = {tern_axis(controls, STEER), tern_axis(controls, THROTTLE)};
    if (tern_vec2_length(stick) > 0)
        drive->cruise = (tern_vec2){0, 0};
    else
        stick = drive->cruise;

    Dashboard *dash = TERN_WRITE(step, Dashboard);
    dash->speed = tern_lerp(dash->speed, stick.y * drive->top_speed, pickup * step->dt);
    dash->steering = tern_lerp(dash->steering, -stick.x * drive->lock, steering_rate * step->dt);

    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    float turn_rate = dash->speed * tern_tan(dash->steering) / drive->wheelbase;
    tern_matrix_turn(matrix, TERN_UP, turn_rate * step->dt);
    tern_vec3 forward = tern_quat_rotate(matrix->rotation, TERN_FORWARD);
    TERN_WRITE(step, tern_body)->walk = tern_vec3_scale(forward, dash->speed);
}

static const tern_component_def Drive_def = {
    TERN_TYPE(Drive, "drive", TERN_FIELD(Drive, top_speed, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Drive, lock, .unit = TERN_UNIT_RADIANS),
              TERN_FIELD(Drive, wheelbase, .initial = {2}), TERN_FIELD(Drive, cruise)),
    .priority = 100,
    .needs = {TERN_READS(tern_controller), TERN_OWNS(Dashboard), TERN_WRITES(tern_matrix),
              TERN_WRITES(tern_body)},
    .listens = {&tern_controls_def},
    .update = drive_update,
};

/* What a wheel tells the chassis: its spring pushes up with this force, at this place. */
typedef struct {
    float force;
    tern_vec3 at;
} Push;

static const tern_message_def Push_def = {
    TERN_TYPE(Push, "push", TERN_FIELD(Push, force), TERN_FIELD(Push, at)),
};

/* Hangs below its parent on a spring, as far down as the road lets it. */
typedef struct {
    float radius, spring_length, stiffness, damping;
    bool steers;
    float roll;
} Wheel;

static float spring_length_now(const tern_step *step, const Wheel *wheel, tern_vec3 mount)
{
    tern_world *world = step->world;
    tern_transform chassis = tern_entity_transform(world, tern_entity_parent(world, step->entity));
    tern_vec3 from = tern_transform_point(chassis, mount);
    tern_vec3 to = tern_vec3_add_scaled(from, chassis.y, -wheel->spring_length);
    tern_hit hit =
        tern_space_sweep(tern_space_capture(world), &(tern_collider){.radius = wheel->radius},
                         TERN_NO_ROTATION, from, to, &(tern_filter){.mask = ROAD_LAYER});
    return TERN_IS_NULL(hit.entity) ? wheel->spring_length : hit.distance;
}

static void wheel_update(const tern_step *step, void *state)
{
    Wheel *wheel = state;
    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    tern_vec3 mount = {matrix->position.x, 0, matrix->position.z};
    float length = spring_length_now(step, wheel, mount);
    float squeezing = (-matrix->position.y - length) / step->dt;
    float force = (wheel->spring_length - length) * wheel->stiffness + squeezing * wheel->damping;
    TERN_SEND(step->world, tern_entity_parent(step->world, step->entity), Push,
              .force = tern_max(force, 0), .at = mount);

    const Dashboard *dash = TERN_READ(step, Dashboard);
    wheel->roll = fmodf(wheel->roll - dash->speed * step->dt / wheel->radius, 2 * TERN_PI);
    matrix->position.y = -length;
    matrix->rotation =
        tern_quat_euler((tern_vec3){wheel->roll, wheel->steers ? dash->steering : 0, 0});
}

static const tern_component_def Wheel_def = {
    TERN_TYPE(Wheel, "wheel", TERN_FIELD(Wheel, radius, .initial = {0.4}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Wheel, spring_length, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Wheel, stiffness), TERN_FIELD(Wheel, damping), TERN_FIELD(Wheel, steers),
              TERN_FIELD(Wheel, roll, .unit = TERN_UNIT_RADIANS)),
    .priority = 200,
    .needs = {TERN_READS(Dashboard), TERN_OWNS(tern_matrix)},
    .update = wheel_update,
};

/* Rises, pitches and rolls as it is pushed. It does not know how many wheels it has. */
typedef struct {
    float mass, inertia;
    float rise;     /* Metres a second. */
    tern_vec3 tilt; /* Radians. */
    tern_vec3 tilting;
} Chassis;

static void chassis_update(const tern_step *step, void *state)
{
    const float gravity = 9.81f;
    Chassis *chassis = state;
    chassis->rise -= gravity * step->dt;
    TERN_EACH_MESSAGE (step, Push, push) {
        float impulse = push->force * step->dt;
        chassis->rise += impulse / chassis->mass;
        chassis->tilting = tern_vec3_add_scaled(
            chassis->tilting, tern_vec3_cross(push->at, TERN_UP), impulse / chassis->inertia);
    }
    chassis->tilt = tern_vec3_add_scaled(chassis->tilt, chassis->tilting, step->dt);

    tern_matrix *matrix = TERN_WRITE(step, tern_matrix);
    matrix->position.y += chassis->rise * step->dt;
    matrix->rotation = tern_quat_euler(chassis->tilt);
}

static const tern_component_def Chassis_def = {
    TERN_TYPE(Chassis, "chassis",
              TERN_FIELD(Chassis, mass, .initial = {1}, .unit = TERN_UNIT_KILOGRAMS),
              TERN_FIELD(Chassis, inertia, .initial = {1}), TERN_FIELD(Chassis, rise),
              TERN_FIELD(Chassis, tilt), TERN_FIELD(Chassis, tilting)),
    .priority = 300, /* After the wheels, so that it gets their pushes in the same tick. */
    .needs = {TERN_OWNS(tern_matrix)},
    .listens = {&Push_def},
    .update = chassis_update,
};

const tern_types car_types = {
    .components = TERN_COMPONENT_DEFS(&Drive_def, &Wheel_def, &Chassis_def),
};
