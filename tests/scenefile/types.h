/* Types with every kind of field, for the tests and fuzzers of scene and settings files. */
#ifndef TESTS_STORE_SCENE_TYPES_H
#define TESTS_STORE_SCENE_TYPES_H

#include <tern/tern.h>

typedef struct {
    tern_vec3 position;
    tern_quat rotation;
    tern_vec3 scale;
} Pose;
static const tern_data_def Pose_def = {
    TERN_TYPE(Pose, "pose", TERN_FIELD(Pose, position, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Pose, rotation, .initial = {0, 0, 0, 1}),
              TERN_FIELD(Pose, scale, .initial = {1, 1, 1})),
};

typedef struct {
    int sides;
} Shape;
static const char *check_shape(const void *value)
{
    return ((const Shape *)value)->sides == 2 ? "two sides make no shape" : NULL;
}
static const tern_hooks shape_hooks = {.check = check_shape};
static const tern_data_def Shape_def = {
    TERN_TYPE(Shape, "shape", TERN_FIELD(Shape, sides, .initial = {4})),
    .type.hooks = &shape_hooks,
    .shared = true,
};

typedef struct {
    tern_color color;
    float gloss;
} Paint;
static const tern_data_def Paint_def = {
    TERN_TYPE(Paint, "paint", TERN_FIELD(Paint, color, .initial = {1, 1, 1, 1}),
              TERN_FIELD(Paint, gloss, .initial = {0.5}, .formerly = "shine")),
};

typedef struct {
    float wait;
    tern_entity at;
} Stop;
static const tern_type stop_type =
    TERN_LAYOUT(Stop, "stop", TERN_FIELD(Stop, wait, .initial = {1}, .unit = TERN_UNIT_SECONDS),
                TERN_FIELD(Stop, at));

typedef struct {
    bool on;
    int8_t small;
    uint64_t big;
    int mood;
    float length, angle, mass, number, cache;
    double precise;
    tern_vec2 size;
    tern_vec3 place;
    tern_quat turn;
    tern_color tint;
    char label[48];
    int16_t scores[3];
    Stop first;
    tern_list stops;
    tern_random dice;
    tern_entity who;
    tern_component motor;
    tern_data paint, anything;
    tern_timer timer;
} Kit;
static const tern_data_def Kit_def = {
    TERN_TYPE(Kit, "kit", TERN_FIELD(Kit, on, .initial = {1}),
              TERN_FIELD(Kit, small, .initial = {7}), TERN_FIELD(Kit, big),
              TERN_FIELD(Kit, mood, .names = TERN_NAMES("calm", "angry", "off")),
              TERN_FIELD(Kit, length, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Kit, angle, .unit = TERN_UNIT_RADIANS),
              TERN_FIELD(Kit, mass, .unit = TERN_UNIT_KILOGRAMS), TERN_FIELD(Kit, number),
              TERN_FIELD(Kit, cache, .transient = true), TERN_FIELD(Kit, precise),
              TERN_FIELD(Kit, size), TERN_FIELD(Kit, place),
              TERN_FIELD(Kit, turn, .initial = {0, 0, 0, 1}), TERN_FIELD(Kit, tint),
              TERN_FIELD(Kit, label), TERN_ARRAY(Kit, scores), TERN_STRUCT(Kit, first, &stop_type),
              TERN_LIST(Kit, stops, &stop_type), TERN_FIELD(Kit, dice), TERN_FIELD(Kit, who),
              TERN_FIELD(Kit, motor), TERN_FIELD(Kit, paint, .type = &Paint_def.type),
              TERN_FIELD(Kit, anything), TERN_FIELD(Kit, timer)),
};

typedef struct {
    float speed;
    int ticks;
} Drift;
static void drift_update(const tern_step *step, void *state)
{
    Drift *drift = state;
    drift->ticks = (drift->ticks & 0xffff) + 1;
    Pose *pose = TERN_EDIT(step->world, step->entity, Pose);
    pose->position.x = tern_clamp(pose->position.x + drift->speed, -1e6f, 1e6f);
}
static const tern_component_def Drift_def = {
    TERN_TYPE(Drift, "drift", TERN_FIELD(Drift, speed, .initial = {1}), TERN_FIELD(Drift, ticks)),
    .priority = 100,
    .needs = {TERN_WRITES(Pose)},
    .update = drift_update,
};

typedef struct {
    tern_entity target;
    int priority;
} Chase;
static const tern_component_def Chase_def = {
    TERN_TYPE(Chase, "chase", TERN_FIELD(Chase, target), TERN_FIELD(Chase, priority)),
    .needs = {TERN_OWNS(Pose)},
};

/* A datum and a component that have one name. */
static const tern_data_def Life_def = {TERN_TAG("life")};
static const tern_component_def Living_def = {TERN_TAG("life")};

typedef struct {
    float wind, rain;
} Weather;
static const tern_system_def Weather_def = {
    TERN_TYPE(Weather, "weather", TERN_FIELD(Weather, wind, .initial = {3}),
              TERN_FIELD(Weather, rain)),
};

static const tern_types scene_test_types = {
    .data = TERN_DATA_DEFS(&Pose_def, &Shape_def, &Paint_def, &Kit_def, &Life_def, &tern_pool_def),
    .components = TERN_COMPONENT_DEFS(&Drift_def, &Chase_def, &Living_def),
    .systems = TERN_SYSTEM_DEFS(&Weather_def),
};

typedef struct {
    float volume, field_of_view;
    bool fullscreen;
    int quality;
    char keys[2][24];
    tern_color shirt;
    Stop rest;
} Options;
static const char *check_options(const void *value)
{
    return ((const Options *)value)->volume > 1 ? "the volume is above 100%" : NULL;
}
static const tern_hooks options_hooks = {.check = check_options};
static const tern_settings_def Options_def = {
    TERN_TYPE(Options, "options",
              TERN_FIELD(Options, volume, .initial = {0.5}, .formerly = "loudness"),
              TERN_FIELD(Options, field_of_view, .unit = TERN_UNIT_RADIANS),
              TERN_FIELD(Options, fullscreen),
              TERN_FIELD(Options, quality, .names = TERN_NAMES("light", "high")),
              TERN_ARRAY(Options, keys), TERN_FIELD(Options, shirt),
              TERN_STRUCT(Options, rest, &stop_type)),
    .type.hooks = &options_hooks,
};

#endif
