/* Reading glTF: one primitive, as a part.
 *
 * Primitives may share long accessors, so a part takes only the vertices that its triangles use.
 * One with no normals is flat, so each corner gets a vertex of its own. A skinned part is moved
 * into the model's space at rest. */
#include "asset/geometry.h"
#include "media/gltf.h"

#include <stdio.h>

enum mode {
    TRIANGLES = 4,
    STRIP,
    FAN
};

enum {
    MATRIX_WIDTH = 16,
    MOST_INFLUENCE_SETS = 4
};

typedef struct part_reader {
    tn_gltf *gltf;
    const json_t *attributes, *targets;
    const tn_gltf_node *node;
    size_t source_count; /* Vertices in its accessors. */
    uint32_t *sources;   /* For each of the part's vertices, its place in those. */
    tn_mesh_arrays arrays;
    tn_details *details;
} part_reader;

static size_t count_triangles(tn_gltf *gltf, const json_t *primitive)
{
    const json_t *positions =
        json_object_get(tn_gltf_object(gltf, primitive, "attributes"), "POSITION");
    const json_t *indices = json_object_get(primitive, "indices");
    const json_t *corners = tn_gltf_item(gltf, indices ? indices : positions, "accessors");
    size_t count = positions ? tn_gltf_whole(gltf, corners, "count", 0) : 0;
    size_t mode = tn_gltf_whole(gltf, primitive, "mode", TRIANGLES);
    if (mode == TRIANGLES)
        return count / 3;
    return (mode == STRIP || mode == FAN) && count > 2 ? count - 2 : 0;
}

bool tn_gltf_has_triangles(tn_gltf *gltf, const json_t *primitive)
{
    return count_triangles(gltf, primitive) > 0;
}

/* An attribute, which must have an element for each vertex. Its count is 0 if there is none. */
static tn_gltf_accessor attribute(const part_reader *reader, const json_t *holder, const char *name,
                                  size_t least, size_t most)
{
    tn_gltf_accessor found =
        tn_gltf_accessor_at(reader->gltf, json_object_get(holder, name), least, most);
    if (found.count == 0 || found.count >= reader->source_count)
        return found;
    tn_gltf_fail(reader->gltf, "%s has %zu elements, for %zu vertices", name, found.count,
                 reader->source_count);
    return (tn_gltf_accessor){0};
}

static tn_gltf_accessor numbered_attribute(const part_reader *reader, const char *stem,
                                           size_t number, size_t width)
{
    char name[TERN_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s_%zu", stem, number);
    return attribute(reader, reader->attributes, name, width, width);
}

/* These two give zeros if there is no such attribute. */
static tern_vec3 vec3_at(const part_reader *reader, const tn_gltf_accessor *accessor, size_t vertex)
{
    float v[3] = {0, 0, 0};
    if (accessor->count)
        tn_gltf_element(accessor, reader->sources[vertex], v);
    return tern_vec3_make(v[0], v[1], v[2]);
}

static tern_vec2 vec2_at(const part_reader *reader, const tn_gltf_accessor *accessor, size_t vertex)
{
    tern_vec3 v = vec3_at(reader, accessor, vertex);
    return tern_vec2_make(v.x, v.y);
}

static size_t corner_of(size_t mode, size_t triangle, size_t corner)
{
    if (mode == TRIANGLES)
        return 3 * triangle + corner;
    if (mode == FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

/* Lists the vertices in the order of their first use, and gives the indices, in scratch memory. */
static const uint32_t *read_corners(part_reader *reader, const json_t *primitive, bool flat)
{
    tn_gltf *gltf = reader->gltf;
    const size_t count = reader->arrays.index_count,
                 mode = tn_gltf_whole(gltf, primitive, "mode", TRIANGLES);
    const tn_gltf_accessor given =
        tn_gltf_accessor_at(gltf, json_object_get(primitive, "indices"), 1, 1);
    /* Clearing a word is far quicker than reading a vertex. */
    if (!tn_gltf_spend(gltf, count + reader->source_count / 64))
        return NULL;
    uint32_t *known = tn_gltf_scratch(gltf, reader->source_count, sizeof *known);
    uint32_t *indices = tn_gltf_scratch(gltf, count, sizeof *indices);
    reader->sources = tn_gltf_scratch(gltf, count, sizeof *reader->sources);
    for (size_t i = 0; reader->sources && i < count; i++) {
        size_t corner = corner_of(mode, i / 3, i % 3);
        float index = (float)corner;
        if (given.count)
            tn_gltf_element(&given, corner, &index);
        if (!(index >= 0 && index < (float)reader->source_count)) {
            tn_gltf_fail(gltf, "an index is %.0f, and there are %zu vertices", (double)index,
                         reader->source_count);
            return NULL;
        }
        const uint32_t source = (uint32_t)index;
        if (flat || !known[source]) {
            reader->sources[reader->arrays.vertex_count++] = source;
            known[source] = (uint32_t)reader->arrays.vertex_count;
        }
        indices[i] = known[source] - 1;
    }
    return reader->sources ? indices : NULL;
}

static void read_vertices(const part_reader *reader, const tn_gltf_accessor *positions,
                          const tn_gltf_accessor *normals, const tn_gltf_look *look)
{
    const tn_gltf_accessor uvs = numbered_attribute(reader, "TEXCOORD", look->uv_set, 2);
    for (size_t i = 0; i < reader->arrays.vertex_count; i++) {
        tern_vec3 normal = vec3_at(reader, normals, i);
        reader->arrays.vertices[i] =
            (tern_vertex){vec3_at(reader, positions, i),
                          tern_vec3_is_finite(normal) ? normal : tern_vec3_make(0, 0, 0),
                          tn_uv_apply(&look->uv_transform, vec2_at(reader, &uvs, i))};
    }
}

static void read_extras(const part_reader *reader, const tn_gltf_look *look)
{
    const tn_gltf_accessor colors = attribute(reader, reader->attributes, "COLOR_0", 3, 4);
    const tn_gltf_accessor uvs = numbered_attribute(reader, "TEXCOORD", look->second_uv_set, 2);
    for (size_t i = 0; reader->details->extras && i < reader->arrays.vertex_count; i++) {
        tn_vertex_extra *extra = &reader->details->extras[i];
        *extra = (tn_vertex_extra){{1, 1, 1, 1}, vec2_at(reader, &uvs, i)};
        if (colors.count)
            tn_gltf_element(&colors, reader->sources[i], extra->color);
        if (!TN_FINITE(*extra))
            tn_gltf_fail(reader->gltf, "a vertex's colour or coordinates are not finite");
    }
}

/* `space` is where the vertices are about to be moved to. */
static void read_morphs(const part_reader *reader, tern_transform space)
{
    tn_morph_offset *offset = reader->details->morphs;
    const tern_transform back = tern_transform_inverse(space);
    const tern_transform turn = {{back.x.x, back.y.x, back.z.x},
                                 {back.x.y, back.y.y, back.z.y},
                                 {back.x.z, back.y.z, back.z.z}};
    for (size_t t = 0; t < reader->details->morph_count; t++) {
        const size_t mark = reader->gltf->scratch.count;
        const json_t *target = json_array_get(reader->targets, t);
        const tn_gltf_accessor positions = attribute(reader, target, "POSITION", 3, 3);
        const tn_gltf_accessor normals = attribute(reader, target, "NORMAL", 3, 3);
        for (size_t i = 0; i < reader->arrays.vertex_count; i++, offset++) {
            float length =
                tern_vec3_length(tern_transform_direction(turn, reader->arrays.vertices[i].normal));
            offset->position = tern_transform_direction(space, vec3_at(reader, &positions, i));
            offset->normal =
                tern_vec3_scale(tern_transform_direction(turn, vec3_at(reader, &normals, i)),
                                length > 0 ? 1 / length : 0);
            if (!TN_FINITE(*offset))
                tn_gltf_fail(reader->gltf, "a morph target is not finite");
        }
        tn_gltf_cut_scratch(reader->gltf, mark);
    }
}

/* A skin, whose joints are bound as vertices turn out to use them. */
typedef struct skin_binder {
    const json_t *nodes;
    tn_gltf_accessor inverse_binds;
    tern_transform from_model;
    uint8_t *joints; /* 0 until it is bound. */
} skin_binder;

static tern_transform inverse_bind_of(const skin_binder *skin, size_t index)
{
    float matrix[MATRIX_WIDTH];
    if (index >= skin->inverse_binds.count)
        return tern_transform_identity();
    tn_gltf_element(&skin->inverse_binds, index, matrix);
    return tn_gltf_transform(matrix);
}

static int32_t bone_at(tn_gltf *gltf, const skin_binder *skin, size_t index)
{
    int32_t node = tn_gltf_node_at(gltf, json_array_get(skin->nodes, index));
    if (node < 0)
        tn_gltf_fail(gltf, "joint %zu of its skin is not in the scene", index);
    return node;
}

static uint8_t bind(tn_gltf *gltf, int32_t node, tern_transform inverse_bind)
{
    uint8_t joint = node >= 0 ? tn_joint_bind(&gltf->joints, node, inverse_bind) : 0;
    tern_error error;
    if (!joint && tn_fail_too_many_joints(&error))
        tn_gltf_fail_with(gltf, &error);
    return joint;
}

static uint8_t joint_for(tn_gltf *gltf, const skin_binder *skin, float given)
{
    if (!(given >= 0 && given < (float)json_array_size(skin->nodes)))
        return tn_gltf_fail(gltf, "a vertex follows joint %.0f, which its skin lacks",
                            (double)given);
    const size_t index = (size_t)given;
    if (!skin->joints[index] && tn_gltf_good(gltf))
        skin->joints[index] =
            bind(gltf, bone_at(gltf, skin, index),
                 tern_transform_multiply(inverse_bind_of(skin, index), skin->from_model));
    return skin->joints[index];
}

static void read_influences(const part_reader *reader, const skin_binder *skin, size_t set)
{
    const tn_gltf_accessor joints = numbered_attribute(reader, "JOINTS", set, 4);
    const tn_gltf_accessor weights = numbered_attribute(reader, "WEIGHTS", set, 4);
    for (size_t i = 0; joints.count && weights.count && i < reader->arrays.vertex_count; i++) {
        float joint[4], weight[4];
        tn_gltf_element(&joints, reader->sources[i], joint);
        tn_gltf_element(&weights, reader->sources[i], weight);
        for (size_t k = 0; k < TERN_COUNT(joint) && tn_gltf_good(reader->gltf); k++)
            if (weight[k] > 0)
                tn_skin_add_influence(&reader->arrays.skin[i],
                                      joint_for(reader->gltf, skin, joint[k]), weight[k]);
    }
}

/* Gives the transform that takes the vertices to the model's space at rest. */
static tern_transform read_skin(const part_reader *reader, const json_t *source)
{
    tn_gltf *gltf = reader->gltf;
    skin_binder skin = {tn_gltf_array(gltf, source, "joints"),
                        tn_gltf_accessor_at(gltf, json_object_get(source, "inverseBindMatrices"),
                                            MATRIX_WIDTH, MATRIX_WIDTH)};
    const int32_t first = bone_at(gltf, &skin, 0);
    if (!tn_gltf_spend(gltf, json_array_size(skin.nodes)) ||
        !(skin.joints = tn_gltf_scratch(gltf, json_array_size(skin.nodes), 1)))
        return tern_transform_identity();
    const tern_transform to_model =
        tn_rest_space(tern_transform_multiply(gltf->nodes[first].rest, inverse_bind_of(&skin, 0)));
    skin.from_model = tern_transform_inverse(to_model);
    for (size_t set = 0; set < MOST_INFLUENCE_SETS; set++)
        read_influences(reader, &skin, set);
    return to_model;
}

/* A vertex that follows no bone follows its node, or else stays where it is. */
static tern_transform bind_vertices(const part_reader *reader, const json_t *skin,
                                    const tern_model_part *part)
{
    tern_transform to_model = tern_transform_identity();
    uint8_t own = 0;
    if (skin) {
        to_model = read_skin(reader, skin);
    } else if (part->skinned) {
        to_model = tn_rest_space(reader->node->rest);
        own = bind(reader->gltf, (int32_t)part->node, tern_transform_inverse(to_model));
    }
    for (size_t i = 0; reader->arrays.skin && i < reader->arrays.vertex_count; i++)
        if (reader->arrays.skin[i].weights[0] == 0)
            tn_skin_add_influence(&reader->arrays.skin[i], own, 1);
    return to_model;
}

/* Wide enough for any weights from -1 to 1. */
static void widen_for_morphs(tern_geometry *geometry)
{
    const tn_morph_offset *offset = geometry->details->morphs;
    for (uint32_t t = 0; t < geometry->details->morph_count; t++) {
        tern_vec3 reach = {0, 0, 0};
        for (uint32_t i = 0; i < geometry->vertex_count; i++, offset++)
            reach = tn_vec3_max(
                reach, tn_vec3_max(offset->position, tern_vec3_scale(offset->position, -1)));
        geometry->bounds.half_size = tern_vec3_add(geometry->bounds.half_size, reach);
    }
}

static bool allocate_arrays(part_reader *reader, const tn_gltf_look *look, bool skinned)
{
    tn_gltf *gltf = reader->gltf;
    const tern_allocator *allocator = &gltf->model->allocator;
    const size_t count = reader->arrays.vertex_count;
    const uint32_t morphs =
        (uint32_t)tern_min((float)reader->node->morph_count,
                           tern_min((float)json_array_size(reader->targets), TERN_MAX_MORPHS));
    tern_error error;
    if (!tn_gltf_spend(gltf, (uint64_t)count * (1 + morphs)))
        return false;
    if ((uint64_t)count * morphs > TN_MAX_MORPH_OFFSETS) {
        tern_error_set(&error, TERN_ERROR_LIMIT, "a mesh has more than %d morph offsets",
                       TN_MAX_MORPH_OFFSETS);
        return tn_gltf_fail_with(gltf, &error);
    }
    reader->details = tn_details_create(allocator, count,
                                        json_object_get(reader->attributes, "COLOR_0") ||
                                            look->second_uv_set != TN_GLTF_NONE,
                                        morphs);
    if (!reader->details)
        return tn_gltf_no_memory(gltf);
    reader->details->surface = look->surface;
    reader->details->first_weight_joint = reader->node->first_weight_joint;
    for (size_t i = 0; i < TN_MAP_COUNT; i++)
        tern_image_retain(look->surface.maps[i].image);
    return !tn_mesh_arrays_allocate(&reader->arrays, skinned || morphs, allocator, &error) ||
           tn_gltf_fail_with(gltf, &error);
}

static tern_geometry *read_geometry(part_reader *reader, const json_t *primitive,
                                    const json_t *skin, const tn_gltf_look *look,
                                    const tern_model_part *part)
{
    tn_gltf *gltf = reader->gltf;
    tn_mesh_arrays *arrays = &reader->arrays;
    const tn_gltf_accessor positions = attribute(reader, reader->attributes, "POSITION", 3, 3);
    tern_error error;
    reader->source_count = positions.count;
    arrays->index_count = 3 * count_triangles(gltf, primitive);
    const tn_gltf_accessor normals = attribute(reader, reader->attributes, "NORMAL", 3, 3);
    if (tn_mesh_arrays_check(positions.count, arrays->index_count, &error))
        tn_gltf_fail_with(gltf, &error);
    const uint32_t *indices = read_corners(reader, primitive, normals.count == 0);
    if (!indices || !allocate_arrays(reader, look, part->skinned))
        return NULL;
    memcpy(arrays->indices, indices, arrays->index_count * sizeof *indices);
    read_vertices(reader, &positions, &normals, look);
    read_extras(reader, look);
    const tern_transform to_model = bind_vertices(reader, skin, part);
    read_morphs(reader, to_model);
    if (part->skinned)
        tn_transform_triangles(to_model, arrays->vertices, arrays->vertex_count, arrays->indices,
                               arrays->index_count);
    tern_geometry *geometry = tn_mesh_arrays_finish(arrays, &gltf->model->allocator, &error);
    if (!geometry && error.status == TERN_ERROR_ARGUMENT)
        tn_gltf_fail(gltf, "%s", error.message);
    else if (!geometry)
        tn_gltf_fail_with(gltf, &error);
    return geometry;
}

void tn_gltf_read_primitive(tn_gltf *gltf, const json_t *primitive, tern_model_part *part)
{
    const size_t mark = gltf->scratch.count;
    part_reader reader = {gltf, tn_gltf_object(gltf, primitive, "attributes"),
                          tn_gltf_array(gltf, primitive, "targets"), &gltf->nodes[part->node]};
    const json_t *skin =
        json_object_get(reader.attributes, "JOINTS_0")
            ? tn_gltf_item(gltf, json_object_get(reader.node->source, "skin"), "skins")
            : NULL;
    const tn_gltf_look look = tn_gltf_read_material(gltf, json_object_get(primitive, "material"));
    part->skinned = skin || reader.node->animated;
    part->material = look.material;
    part->image = look.lacks_image ? tern_image_create_placeholder(&gltf->model->allocator, NULL)
                                   : tern_image_retain(look.image);
    if (look.lacks_image && !part->image)
        tn_gltf_no_memory(gltf);
    part->geometry = read_geometry(&reader, primitive, skin, &look, part);
    if (part->geometry) {
        part->geometry->details = reader.details;
        widen_for_morphs(part->geometry);
    } else {
        tn_details_destroy(&gltf->model->allocator, reader.details);
    }
    tn_gltf_cut_scratch(gltf, mark);
}
