/* Terrain: a geometry with two triangles for each square of a grid of heights. */
#include "asset/geometry.h"

static tern_status check_grid(const tern_height_field_desc *desc, tern_error *error)
{
    if (!desc || !desc->heights || desc->columns < 2 || desc->rows < 2)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "a height field needs at least two rows of two heights");
    if ((uint64_t)(desc->columns - 1) * (desc->rows - 1) > TERN_MAX_VERTICES / 6)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "a height field of %u by %u has more than %d squares", desc->columns,
                              desc->rows, TERN_MAX_VERTICES / 6);
    return TERN_OK;
}

static void fill_grid(const tern_height_field_desc *desc, tern_vertex *vertices, uint32_t *indices)
{
    for (uint32_t row = 0, at = 0; row < desc->rows; row++) {
        for (uint32_t column = 0; column < desc->columns; column++, at++) {
            tern_vec2 uv = {(float)column / (float)(desc->columns - 1),
                            (float)row / (float)(desc->rows - 1)};
            vertices[at] = (tern_vertex){{uv.x - 0.5F, desc->heights[at], uv.y - 0.5F}, .uv = uv};
            if (row == 0 || column == 0)
                continue;
            const uint32_t above = at - desc->columns;
            const uint32_t square[] = {above - 1, at - 1, at, above - 1, at, above};
            memcpy(indices, square, sizeof square);
            indices += TERN_COUNT(square);
        }
    }
}

tern_geometry *tern_geometry_create_height_field(const tern_height_field_desc *desc,
                                                 const tern_allocator *allocator, tern_error *error)
{
    if (check_grid(desc, error))
        return NULL;
    tern_geometry *draft =
        tn_geometry_allocate(allocator, (size_t)desc->columns * desc->rows,
                             (size_t)6 * (desc->columns - 1) * (desc->rows - 1), false, error);
    if (!draft)
        return NULL;
    fill_grid(desc, draft->vertices, draft->indices);
    const tern_geometry_desc contents = tern_geometry_contents(draft);
    tern_geometry *geometry = tern_geometry_create(&contents, allocator, error);
    tern_geometry_release(draft);
    return geometry;
}
