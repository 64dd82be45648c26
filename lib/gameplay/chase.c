#include <tern/intent.h>
#include <tern/matrix.h>
#include <tern/tree.h>

static void update(const tern_step *step, void *state)
{
    const tern_chase *chase = state;
    tern_intent *intent = TERN_WRITE(step, tern_intent);
    *intent = (tern_intent){0};
    if (!tern_entity_enabled(step->world, chase->target))
        return;
    tern_vec3 towards = tern_vec3_subtract(tern_entity_position(step->world, chase->target),
                                           tern_entity_position(step->world, step->entity));
    towards.y = 0;
    intent->aim = tern_vec3_normalize(towards);
    if (tern_vec3_length(towards) > chase->distance)
        intent->move = intent->aim;
}

const tern_component_def tern_chase_def = {
    TERN_TYPE(tern_chase, "chase", TERN_FIELD(tern_chase, target),
              TERN_FIELD(tern_chase, distance, .unit = TERN_UNIT_METERS)),
    .priority = 100,
    .needs = {TERN_READS(tern_matrix), TERN_OWNS(tern_intent)},
    .update = update,
};
