/* The material and shader data. */
#include <tern/material.h>

static const char *check_material(const void *value)
{
    const tern_material *material = value;
    return material->gloss < 0 || material->gloss > 1 ? "gloss must be from 0 to 1" : NULL;
}

const tern_data_def tern_material_def = {
    TERN_TYPE(tern_material, "material", TERN_FIELD(tern_material, color, .initial = {1, 1, 1, 1}),
              TERN_FIELD(tern_material, gloss), TERN_FIELD(tern_material, emission),
              TERN_FIELD(tern_material, tiling, .initial = {1, 1}),
              TERN_FIELD(tern_material, unlit), TERN_FIELD(tern_material, transparent),
              TERN_FIELD(tern_material, two_sided), TERN_FIELD(tern_material, no_shadow),
              TERN_FIELD(tern_material, hidden)),
    .type.hooks = &(const tern_hooks){.check = check_material},
};

const tern_data_def tern_shader_def = {
    TERN_TYPE(tern_shader, "shader", TERN_FIELD(tern_shader, source),
              TERN_ARRAY(tern_shader, values)),
    .shared = true,
};
