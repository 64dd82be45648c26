#include <tern/intent.h>
#include <tern/matrix.h>
#include <tern/tree.h>

static tern_vec3 way_to_safety(const tern_flee *flee, tern_vec3 here, tern_vec3 threat)
{
    tern_vec3 away = {here.x - threat.x, 0, here.z - threat.z};
    float distance = tern_vec3_length(away);
    if (flee->distance > 0 && distance >= flee->distance)
        return tern_vec3_make(0, 0, 0);
    return distance > 0 ? tern_vec3_normalize(away) : TERN_FORWARD;
}

static void update(const tern_step *step, void *state)
{
    const tern_flee *flee = state;
    tern_intent intent = {0};
    if (tern_entity_enabled(step->world, flee->target))
        intent.move = way_to_safety(flee, tern_entity_position(step->world, step->entity),
                                    tern_entity_position(step->world, flee->target));
    *TERN_WRITE(step, tern_intent) = intent;
}

const tern_component_def tern_flee_def = {
    TERN_TYPE(tern_flee, "flee", TERN_FIELD(tern_flee, target),
              TERN_FIELD(tern_flee, distance, .unit = TERN_UNIT_METERS)),
    .priority = 100,
    .needs = {TERN_READS(tern_matrix), TERN_OWNS(tern_intent)},
    .update = update,
};
