/* The render component for lights. */
#include "scene/aim.h"
#include "scene/stage.h"

static const char *check_light(const void *value)
{
    const tern_light *light = value;
    if (light->intensity < 0 || light->range < 0)
        return "intensity and range cannot be negative";
    if (light->angle < 0 || light->angle >= TERN_PI)
        return "angle must be from 0 to below 180 degrees";
    return NULL;
}

static void draw_light(const tern_step *step, void *state)
{
    tn_stage *stage = tn_stage_of(step->world);
    if (!stage)
        return;
    tn_lamp *lamp = TN_ARRAY_PUSH(stage->allocator, stage->lamps);
    if (lamp)
        *lamp = (tn_lamp){*(tern_light *)state, tn_stage_motion(step->world, stage, step->entity)};
    else
        tn_stage_fail_memory(step->world);
}

static const tern_hooks light_hooks = {.check = check_light};

const tern_component_def tern_light_def = {
    TERN_TYPE(
        tern_light, "light",
        TERN_FIELD(tern_light, kind,
                   .names = TERN_NAMES("directional", "point", "spot", "ambient")),
        TERN_FIELD(tern_light, color, .initial = {1, 1, 1, 1}),
        TERN_FIELD(tern_light, intensity, .initial = {1}),
        TERN_FIELD(tern_light, range, .initial = {30}, .unit = TERN_UNIT_METERS),
        TERN_FIELD(tern_light, angle, .initial = {TERN_DEGREES(60)}, .unit = TERN_UNIT_RADIANS),
        TERN_FIELD(tern_light, shadows)),
    .type.hooks = &light_hooks,
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_light,
};

tern_entity tern_light_spawn(tern_world *world, tern_vec3 position, tern_vec3 target,
                             const tern_light *light)
{
    return tn_spawn_aimed(world, position, target, &tern_light_def, light);
}
