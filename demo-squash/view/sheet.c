#include "view/sheet.h"

#include <assert.h>

void sheet_add_face(Sheet *sheet, tern_vec3 normal, const tern_vec3 corners[4],
                    const tern_vec2 uvs[4])
{
    static const int triangles[2][6] = {{0, 2, 1, 0, 3, 2}, {0, 1, 2, 0, 2, 3}};
    tern_vec3 wound = tern_vec3_cross(tern_vec3_subtract(corners[1], corners[0]),
                                      tern_vec3_subtract(corners[2], corners[0]));
    const int *order = triangles[tern_vec3_dot(wound, normal) > 0];
    assert(sheet->count + 6 <= TERN_COUNT(sheet->vertices));
    for (int i = 0; i < 6; i++)
        sheet->vertices[sheet->count++] = (tern_vertex){corners[order[i]], normal, uvs[order[i]]};
}

void sheet_add_stripe(Sheet *sheet, tern_vec3 normal, tern_vec3 from, tern_vec3 to, float width)
{
    static const tern_vec2 uvs[4] = {{0.5f, 0}, {0.5f, 0}, {0.5f, 1}, {0.5f, 1}};
    tern_vec3 across = tern_vec3_normalize(tern_vec3_cross(normal, tern_vec3_subtract(to, from)));
    float half = width / FINISH_STRIPE_SHARE / 2;
    from = tern_vec3_add_scaled(from, normal, PAINT_LIFT);
    to = tern_vec3_add_scaled(to, normal, PAINT_LIFT);
    tern_vec3 corners[4] = {
        tern_vec3_add_scaled(from, across, half),
        tern_vec3_add_scaled(to, across, half),
        tern_vec3_add_scaled(to, across, -half),
        tern_vec3_add_scaled(from, across, -half),
    };
    sheet_add_face(sheet, normal, corners, uvs);
}

tern_entity sheet_spawn(const Stage *stage, const char *name, const Sheet *sheet, Finish finish,
                        tern_material material)
{
    material.no_shadow = true;
    tern_rigid_desc desc = {.name = name, .material = material};
    if (finish != FINISH_COUNT)
        desc.texture.image = stage->finishes->images[finish];
    tern_entity entity = prop_spawn_rigid(stage, desc);
    tern_mesh_set_vertices(stage->world, entity,
                           &(tern_geometry_desc){sheet->vertices, sheet->count});
    return entity;
}
