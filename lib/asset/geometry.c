#include "asset/geometry.h"

static void end_geometry(tn_asset *asset)
{
    tn_details_destroy(&asset->allocator, ((tern_geometry *)asset)->details);
}

tern_geometry *tn_geometry_allocate(const tern_allocator *allocator, size_t vertex_count,
                                    size_t index_count, bool skinned, tern_error *error)
{
    size_t size = sizeof(tern_geometry) + vertex_count * sizeof(tern_vertex) +
                  index_count * sizeof(uint32_t) +
                  (skinned ? vertex_count * sizeof(tern_skin_weights) : 0);
    tern_geometry *geometry = tn_asset_create(allocator, size, "a geometry", error);
    if (!geometry)
        return NULL;
    geometry->asset.end = end_geometry;
    geometry->vertex_count = (uint32_t)vertex_count;
    geometry->index_count = (uint32_t)index_count;
    geometry->indices = (void *)(geometry->vertices + vertex_count);
    geometry->skin = skinned ? (void *)(geometry->indices + index_count) : NULL;
    return geometry;
}

static tern_status check_counts(size_t vertex_count, size_t index_count, tern_error *error)
{
    if (vertex_count > TERN_MAX_VERTICES || index_count > TERN_MAX_VERTICES)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "a geometry has at most %d vertices and as many indices",
                              TERN_MAX_VERTICES);
    if (vertex_count == 0 || index_count == 0 || index_count % 3 != 0)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "%zu vertices with %zu indices do not make whole triangles",
                              vertex_count, index_count);
    return TERN_OK;
}

static bool weights_are_good(const tern_skin_weights *skin)
{
    for (size_t i = 0; i < TERN_COUNT(skin->weights); i++)
        if (!isfinite(skin->weights[i]) || skin->weights[i] < 0)
            return false;
    return true;
}

static tern_status check_contents(const tern_geometry *geometry, tern_error *error)
{
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        if (!TN_FINITE(geometry->vertices[i]))
            return tern_error_set(error, TERN_ERROR_ARGUMENT, "vertex %u is not finite", i);
        if (geometry->skin && !weights_are_good(&geometry->skin[i]))
            return tern_error_set(error, TERN_ERROR_ARGUMENT,
                                  "a weight of vertex %u is negative or not finite", i);
    }
    for (uint32_t i = 0; i < geometry->index_count; i++)
        if (geometry->indices[i] >= geometry->vertex_count)
            return tern_error_set(error, TERN_ERROR_ARGUMENT,
                                  "index %u is %u, but there are only %u vertices", i,
                                  geometry->indices[i], geometry->vertex_count);
    return TERN_OK;
}

static bool lacks_normal(const tern_vertex *vertex)
{
    return tern_vec3_dot(vertex->normal, vertex->normal) == 0;
}

/* Each triangle counts by its area. */
static void fill_in_normals(tern_geometry *geometry, const tern_vertex *given)
{
    tern_vertex *vertices = geometry->vertices;
    for (uint32_t i = 0; i < geometry->index_count; i += 3) {
        const uint32_t *corners = &geometry->indices[i];
        tern_vec3 first = vertices[corners[0]].position;
        tern_vec3 face = tern_vec3_cross(tern_vec3_subtract(vertices[corners[1]].position, first),
                                         tern_vec3_subtract(vertices[corners[2]].position, first));
        for (int j = 0; j < 3; j++)
            if (lacks_normal(&given[corners[j]]))
                vertices[corners[j]].normal = tern_vec3_add(vertices[corners[j]].normal, face);
    }
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        if (!lacks_normal(&given[i]))
            continue;
        vertices[i].normal = tern_vec3_normalize(vertices[i].normal);
        if (lacks_normal(&vertices[i]) || !tern_vec3_is_finite(vertices[i].normal))
            vertices[i].normal = TERN_UP;
    }
}

static void scale_weights(tern_skin_weights *skin)
{
    float *weights = skin->weights;
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    for (size_t i = 0; sum > 0 && i < TERN_COUNT(skin->weights); i++)
        weights[i] /= sum;
}

static void find_bounds(tern_geometry *geometry)
{
    tern_vec3 low = geometry->vertices[0].position;
    tern_vec3 high = low;
    for (uint32_t i = 1; i < geometry->vertex_count; i++) {
        low = tn_vec3_min(low, geometry->vertices[i].position);
        high = tn_vec3_max(high, geometry->vertices[i].position);
    }
    geometry->bounds = tn_bounds_between(low, high);
}

tern_geometry *tern_geometry_create(const tern_geometry_desc *desc, const tern_allocator *allocator,
                                    tern_error *error)
{
    if (!desc || !desc->vertices) {
        tern_error_set(error, TERN_ERROR_ARGUMENT, "a geometry needs vertices");
        return NULL;
    }
    size_t index_count = desc->indices ? desc->index_count : desc->vertex_count;
    if (check_counts(desc->vertex_count, index_count, error))
        return NULL;
    tern_geometry *geometry =
        tn_geometry_allocate(allocator, desc->vertex_count, index_count, desc->skin, error);
    if (!geometry)
        return NULL;

    memcpy(geometry->vertices, desc->vertices, desc->vertex_count * sizeof(tern_vertex));
    for (uint32_t i = 0; i < index_count; i++)
        geometry->indices[i] = desc->indices ? desc->indices[i] : i;
    if (desc->skin)
        memcpy(geometry->skin, desc->skin, desc->vertex_count * sizeof(tern_skin_weights));
    if (check_contents(geometry, error)) {
        tern_geometry_release(geometry);
        return NULL;
    }

    fill_in_normals(geometry, desc->vertices);
    for (uint32_t i = 0; desc->skin && i < geometry->vertex_count; i++)
        scale_weights(&geometry->skin[i]);
    find_bounds(geometry);
    return geometry;
}

tern_geometry *tern_geometry_retain(tern_geometry *geometry)
{
    return tn_asset_retain(geometry);
}

void tern_geometry_release(tern_geometry *geometry)
{
    tn_asset_release(geometry);
}

size_t tern_geometry_references(const tern_geometry *geometry)
{
    return tn_asset_references(geometry);
}

tern_geometry_desc tern_geometry_contents(const tern_geometry *geometry)
{
    if (!geometry)
        return (tern_geometry_desc){0};
    return (tern_geometry_desc){.vertices = geometry->vertices,
                                .vertex_count = geometry->vertex_count,
                                .indices = geometry->indices,
                                .index_count = geometry->index_count,
                                .skin = geometry->skin};
}

/* An encoded geometry is this, then its vertices, its indices and any weights. */
typedef struct header {
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t skinned;
} header;

void tn_geometry_encode(const tern_geometry *geometry, tn_writer *out)
{
    header counts = {geometry->vertex_count, geometry->index_count, geometry->skin != NULL};
    tn_write_words(out, &counts, sizeof counts);
    tn_write_words(out, geometry->vertices, counts.vertex_count * sizeof(tern_vertex));
    tn_write_words(out, geometry->indices, counts.index_count * sizeof(uint32_t));
    for (uint32_t i = 0; geometry->skin && i < counts.vertex_count; i++) {
        const tern_skin_weights *skin = &geometry->skin[i];
        tn_write_raw(out, skin->joints, sizeof skin->joints);
        tn_write_words(out, skin->weights, sizeof skin->weights);
    }
}

static size_t encoded_size(header counts)
{
    size_t vertex_size = sizeof(tern_vertex) + (counts.skinned ? sizeof(tern_skin_weights) : 0);
    return counts.vertex_count * vertex_size + counts.index_count * sizeof(uint32_t);
}

tern_geometry *tn_geometry_decode(tern_world *world, tn_reader in)
{
    header counts = {0};
    tern_error error;
    tn_read_words(&in, &counts, sizeof counts);
    if (check_counts(counts.vertex_count, counts.index_count, NULL) ||
        tn_reader_left(&in) != encoded_size(counts)) {
        tn_fail_damaged(world, "geometry");
        return NULL;
    }
    tern_geometry *geometry =
        tn_geometry_allocate(&tern_world_options(world)->allocator, counts.vertex_count,
                             counts.index_count, counts.skinned, &error);
    if (tn_asset_report(world, geometry, &error))
        return NULL;

    tn_read_words(&in, geometry->vertices, counts.vertex_count * sizeof(tern_vertex));
    tn_read_words(&in, geometry->indices, counts.index_count * sizeof(uint32_t));
    for (uint32_t i = 0; geometry->skin && i < counts.vertex_count; i++) {
        tern_skin_weights *skin = &geometry->skin[i];
        tn_read_raw(&in, skin->joints, sizeof skin->joints);
        tn_read_words(&in, skin->weights, sizeof skin->weights);
    }
    if (check_contents(geometry, NULL)) {
        tern_geometry_release(geometry);
        tn_fail_damaged(world, "geometry");
        return NULL;
    }
    find_bounds(geometry);
    return geometry;
}
