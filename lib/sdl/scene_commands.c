#include "base/floats.h"
#include "sdl/scene_view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/model.h>

/* In the model's space. */
static tern_transform place_of(const tern_model *model, int32_t node)
{
    tern_transform place = tern_transform_identity();
    for (; node >= 0; node = model->nodes[node].parent)
        place = tern_transform_multiply(tern_matrix_to_transform(model->nodes[node].matrix), place);
    return place;
}

/* To the millimetre. Adding zero turns -0 into 0. */
static void print_point(const char *before, tern_vec3 point)
{
    const double parts = 1000;
    printf("%s[%g, %g, %g]", before, round(point.x * parts) / parts + 0,
           round(point.y * parts) / parts + 0, round(point.z * parts) / parts + 0);
}

static void print_node(const tern_model *model, size_t index)
{
    const tern_model_node *node = &model->nodes[index];
    printf("  %zu \"%s\"", index, node->name);
    if (node->parent >= 0)
        printf(", in node %d", node->parent);
    print_point(", at ", tern_transform_point(place_of(model, (int32_t)index), (tern_vec3){0}));
    putchar('\n');
}

static void print_bounds(tern_geometry_desc geometry, tern_transform place)
{
    tern_vec3 low = {INFINITY, INFINITY, INFINITY}, high = tern_vec3_scale(low, -1);
    for (size_t i = 0; i < geometry.vertex_count; i++) {
        const tern_vec3 at = tern_transform_point(place, geometry.vertices[i].position);
        low = tn_vec3_min(low, at);
        high = tn_vec3_max(high, at);
    }
    print_point(", from ", low);
    print_point(" to ", high);
}

static void print_part(const tern_model *model, size_t index)
{
    const tern_model_part *part = &model->parts[index];
    tern_geometry_desc geometry = tern_geometry_contents(part->geometry);
    printf("  %zu \"%s\", in node %u: %zu vertices, %zu triangles%s%s", index + 1, part->name,
           part->node, geometry.vertex_count, geometry.index_count / 3,
           part->image ? ", textured" : "", part->skinned ? ", skinned" : "");
    print_bounds(geometry, place_of(model, part->skinned ? -1 : (int32_t)part->node));
    putchar('\n');
}

static void print_clip(const tern_clip *clip)
{
    float seconds = 0;
    for (size_t i = 0; i < clip->key_count; i++)
        seconds = tern_max(seconds, clip->keys[i].time);
    printf("  \"%s\": %g s, %zu keys\n", clip->name, seconds, clip->key_count);
}

static void print_model(const tern_model *model)
{
    tern_vec3 size = tern_vec3_subtract(model->high, model->low);
    tern_rig_desc rig = tern_rig_contents(model->rig);
    printf("vertices: %zu\ntriangles: %zu\n", model->vertex_count, model->triangle_count);
    printf("size: %g x %g x %g m\n", size.x, size.y, size.z);
    printf("nodes: %zu\n", model->node_count);
    for (size_t i = 0; i < model->node_count; i++)
        print_node(model, i);
    printf("parts: %zu\n", model->part_count);
    for (size_t i = 0; i < model->part_count; i++)
        print_part(model, i);
    printf("joints: %zu\nclips: %zu\n", rig.joint_count, rig.clip_count);
    for (size_t i = 0; i < rig.clip_count; i++)
        print_clip(&rig.clips[i]);
}

static int describe_model(const tern_scene_tool *tool, int argc, char **argv)
{
    if (argc != 2 || *argv[1] == '-')
        return TN_EXIT_MISUSE;
    tern_error error;
    tern_model *model = tern_model_read(argv[1], NULL, &error);
    if (!model) {
        fprintf(stderr, "%s: %s\n", tool->name, error.message);
        return EXIT_FAILURE;
    }
    if (model->warning.status)
        fprintf(stderr, "%s: warning: %s\n", tool->name, model->warning.message);
    print_model(model);
    tern_model_destroy(model);
    return EXIT_SUCCESS;
}

const tern_scene_command tern_scene_window_commands[] = {
    {"view", "FILE [--size WxH] ...", "Show a scene, with live reload, or a model", tn_scene_view},
    {"model", "FILE", "Print what a glTF, GLB or OBJ file holds", describe_model},
    {NULL},
};
