#include "collision/shape.h"

#include <tern/mesh_collider.h>

const char *tn_mesh_collider_fault(const tern_mesh_collider *collider)
{
    if ((unsigned)collider->fit > TERN_FIT_HULLS)
        return "the fit is not triangles, height_field, hull or hulls";
    if (collider->part && !collider->file[0])
        return "a part needs a file";
    return tn_surface_fault(collider->restitution, collider->friction);
}

static const char *check(const void *value)
{
    return tn_mesh_collider_fault(value);
}

const tern_data_def tern_mesh_collider_def = {
    TERN_TYPE(tern_mesh_collider, "mesh_collider",
              TERN_FIELD(tern_mesh_collider, fit,
                         .names = TERN_NAMES("triangles", "height_field", "hull", "hulls")),
              TERN_FIELD(tern_mesh_collider, file), TERN_FIELD(tern_mesh_collider, part),
              TERN_FIELD(tern_mesh_collider, layers, .initial = {1}),
              TERN_FIELD(tern_mesh_collider, mask, .initial = {TERN_ALL_LAYERS}),
              TERN_FIELD(tern_mesh_collider, trigger), TERN_FIELD(tern_mesh_collider, restitution),
              TERN_FIELD(tern_mesh_collider, friction), TERN_FIELD(tern_mesh_collider, surface)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_mesh_collider, reserved)),
    .type.hooks = &(const tern_hooks){.check = check},
    .type.gives_way = true,
};
