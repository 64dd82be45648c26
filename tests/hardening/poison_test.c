/* Every field of every stock type, given each bad value: passed in, and written through a pointer.
 */
#include "stage.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const double numbers[] = {NAN,      INFINITY, -INFINITY,    FLT_MAX,
                                 -FLT_MAX, 1e12,     FLT_TRUE_MIN, -1};
static const uint8_t fillings[] = {0xff, 0x7f, 0x80};

enum {
    NOT_FINITE = 3, /* The first of `numbers`. */
    TICKS = 3,
};

/* Writes a bad value into a field, and returns false if it has no such value. */
static bool poison(const tern_field *field, void *value, size_t which)
{
    char *place = (char *)value + field->offset;
    switch (field->kind) {
    case TERN_FIELD_FLOAT:
    case TERN_FIELD_VEC2:
    case TERN_FIELD_VEC3:
    case TERN_FIELD_QUAT:
    case TERN_FIELD_COLOR:
        if (which >= TERN_COUNT(numbers))
            return false;
        if (field->kind == TERN_FIELD_FLOAT && field->size == sizeof(double))
            memcpy(place, &numbers[which], sizeof(double));
        else
            memcpy(place, &(float){(float)numbers[which]}, sizeof(float));
        return true;
    case TERN_FIELD_BOOL:
    case TERN_FIELD_LIST:
    case TERN_FIELD_STRUCT:
        return false;
    default:
        if (which >= TERN_COUNT(fillings))
            return false;
        memset(place, fillings[which], field->size - (field->kind == TERN_FIELD_TEXT));
        return true;
    }
}

static bool is_number(const tern_field *field)
{
    return field->kind >= TERN_FIELD_FLOAT && field->kind <= TERN_FIELD_COLOR;
}

/* Gives the ball what sets every stock component to work, and things to run into. */
static void dress_stage(tern_motion motion, tern_shape shape)
{
    tern_world *world = stage.world;
    tern_entity ball = stage.own.ball;
    tern_system_add(world, &tern_spawner_def, NULL);
    TERN_SET(world, ball, tern_body, .motion = motion, .velocity = {9, -1, 0}, .walk = {1, 0, 0});
    TERN_SET(world, ball, tern_collider, shape, 0.5F, 1.2F, {1, 1, 1}, .friction = 0.5F);
    TERN_SET(world, ball, tern_intent, .move = {1, 0, 0}, .aim = {0, 0, 1}, .fire = true);
    TERN_SET(world, ball, tern_spawn_point, .pool = stage.own.pool, .rate = 60, .radius = 1);
    TERN_SET(world, ball, tern_mesh, .geometry = stage.geometry);
    TERN_SET(world, ball, tern_texture, .image = stage.image);
    TERN_SET(world, ball, tern_skeleton, .rig = stage.rig);
    TERN_SET(world, ball, tern_sprite_sheet, 2, 2, {{"walk", 0, 4}});
    TERN_SET(world, stage.own.sibling, tern_collider, .radius = 2, .trigger = true);
    TERN_ATTACH(world, ball, tern_shoot, .pool = stage.own.pool, .rate = 60);
    TERN_ATTACH(world, ball, tern_bounds, {-9, -9, -9}, {9, 9, 9}, TERN_BOUNDS_BOUNCE);
    TERN_ATTACH(world, ball, tern_particles, .rate = 120, .burst = 2);
    TERN_ATTACH(world, ball, tern_text, "ball");
    TERN_ATTACH(world, ball, tern_light, .shadows = true);
    TERN_ATTACH(world, stage.own.camera, tern_follow_camera, .target = ball);
    tern_attach(world, ball, &tern_sprite_def, NULL);
    tern_attach(world, ball, &tern_skinned_def, NULL);
    for (tern_shape other = TERN_SHAPE_SPHERE; other <= TERN_SHAPE_BOX; other++) {
        tern_entity obstacle = tern_spawn(world, "obstacle");
        TERN_SET(world, obstacle, tern_matrix, .position = {1.2F, 0.6F + 1.3F * (float)other, 0});
        TERN_SET(world, obstacle, tern_collider, other, 0.5F, 1.2F, {1, 1, 1});
        TERN_SET(world, obstacle, tern_body, .mass = 1);
    }
    if (stage_has_error())
        ck_abort_msg("%s", stage_message());
}

/* Everything that reads a world. A ray that finds the floor shows that the damage did not stop it.
 */
static void use_world(FILE *sink)
{
    tern_world *world = stage.world;
    for (int tick = 0; tick < TICKS; tick++)
        stage_play();
    tern_draw_colliders(world);
    tern_world_draw_list(world, NULL);
    const tern_space *space = tern_space_capture(world);
    tern_path path = tern_path_begin(space, stage.own.ball);
    tern_path_step(&path);
    tern_hit hit = tern_space_ray(space, tern_vec3_make(50, 9, 0), tern_vec3_make(50, -9, 0), NULL);
    tern_world_dump(world, stage.own.ball, sink);
    tern_scene_text(world, NULL, 0);
    tern_world_save_bytes(world, &stage.bytes);
    if (!hit.entity.slot || !tern_world_hash(world) || tern_world_ticks(world) != 1 + TICKS)
        ck_abort_msg("the world has stopped working: %s", stage_message());
}

/* One type, with the body that the ball has meanwhile. */
typedef struct victim {
    const tern_type *type;
    const tern_data_def *data;
    const tern_component_def *component;
    tern_motion motion;
    tern_shape shape;
} victim;

/* The ball's value of the type, which is added if need be. NULL if its defaults will not do. */
static void *find_value(const victim *target)
{
    tern_world *world = stage.world;
    tern_entity ball = stage.own.ball;
    if (target->data == &tern_pool_def)
        return tern_edit(world, stage.own.pool, target->data);
    if (target->data) {
        void *value = tern_edit(world, ball, target->data);
        return value ? value : tern_set(world, ball, target->data, NULL);
    }
    if (!target->component)
        return tern_system_state(world, &tern_physics_def);
    tern_component found = tern_component_find(world, ball, target->component);
    if (!found.slot)
        found = tern_component_find(world, stage.own.camera, target->component);
    if (!found.slot)
        found = tern_attach(world, ball, target->component, NULL);
    return tern_component_state(world, found, target->component);
}

static void check_refused(const victim *target, const void *value, const tern_field *field)
{
    tern_entity floor = stage.own.floor;
    uint64_t hash = tern_world_hash(stage.world);
    bool accepted = target->data
                        ? tern_set(stage.world, floor, target->data, value) != NULL
                        : tern_attach(stage.world, floor, target->component, value).slot != 0;
    if (accepted || tern_world_hash(stage.world) != hash)
        ck_abort_msg("%s.%s takes a value that is not finite", target->type->name, field->name);
}

static void poison_fields(const victim *target)
{
    FILE *sink = fopen("/dev/null", "w");
    TERN_EACH_FIELD (target->type, field) {
        bool more = true;
        for (size_t which = 0; more; which++) {
            stage_build();
            dress_stage(target->motion, target->shape);
            void *value = find_value(target);
            ck_assert_msg(value, "%s: %s", target->type->name, stage_message());
            more = poison(field, value, which);
            if (is_number(field) && which < NOT_FINITE && (target->data || target->component))
                check_refused(target, value, field);
            if (more)
                use_world(sink);
            ck_assert_msg(stage_strike(), "%s.%s leaks", target->type->name, field->name);
        }
    }
    ck_assert(fclose(sink) == 0);
}

enum {
    SHARES = 8 /* Each list is split between this many processes. */
};

TEST_LOOP(any_value_in_any_datum_is_survived, SHARES)
{
    for (int i = 0; tern_stock_types.data[i]; i++)
        if (i % SHARES == _i)
            poison_fields(&(victim){&tern_stock_types.data[i]->type, tern_stock_types.data[i]});
}

TEST_LOOP(any_value_in_any_component_is_survived, SHARES)
{
    const tern_component_def *const *defs = tern_stock_types.components;
    for (int i = 0; defs[i]; i++)
        if (i % SHARES == _i)
            poison_fields(&(victim){&defs[i]->type, .component = defs[i]});
}

TEST_LOOP(any_value_in_any_sort_of_body_is_survived, 3)
{
    static const tern_motion motions[] = {TERN_MOTION_DYNAMIC, TERN_MOTION_KINEMATIC,
                                          TERN_MOTION_CHARACTER};
    const tern_data_def *const defs[] = {&tern_matrix_def, &tern_body_def, &tern_collider_def};
    tern_shape shape = motions[_i] == TERN_MOTION_CHARACTER ? TERN_SHAPE_CAPSULE : TERN_SHAPE_BOX;
    for (size_t i = 0; i < TERN_COUNT(defs); i++)
        poison_fields(&(victim){&defs[i]->type, defs[i], NULL, motions[_i], shape});
    poison_fields(&(victim){&tern_physics_def.type, NULL, NULL, motions[_i], shape});
}
