/* Drawing a draw list: its shadow map, its batches and then its debug lines. All instances are
 * uploaded once, for both passes, and each batch is one instanced call. A batch's shader is a
 * variant with only the features that it needs, which matters on a software driver. */
#include "gl/renderer.h"

#include <tern/skeleton.h>

/* A spot light fades over the outer part of its cone, from this share of the angle. */
#define SPOT_CORE 0.6F

/* Pushes casters back in the shadow map, by their slope, so that none shadows itself. */
#define SHADOW_SLOPE_BIAS 1.5F
#define SHADOW_DEPTH_BIAS 4

/* These two mirror the shader's, in the std140 layout. */
typedef struct light_block {
    tern_vec3 place;
    float is_local;
    tern_vec3 color;
    float fade;
    tern_vec3 direction;
    float unused;
    float cone[4];
} light_block;

typedef struct scene_block {
    float view_projection[16];
    float shadow_projection[16];
    tern_vec3 eye;
    float eye_is_local;
    tern_vec3 ambient;
    float unused;
    float shadow_texel;
    float shadow_step;
    float time;
    int32_t light_count;
    light_block lights[TERN_MAX_LIGHTS];
} scene_block;

static light_block pack_light(const tern_placed_light *light)
{
    light_block block = {tern_vec3_scale(light->direction, -1), .color = light->color,
                         .direction = light->direction, .cone = {0, 1}};
    if (light->kind != TERN_LIGHT_DIRECTIONAL) {
        block.place = light->position;
        block.is_local = 1;
        block.fade = 1 / (light->range * light->range);
    }
    if (light->kind == TERN_LIGHT_SPOT) {
        float edge = tern_cos(light->angle / 2);
        block.cone[0] = 1 / (tern_cos(SPOT_CORE * light->angle / 2) - edge);
        block.cone[1] = -edge * block.cone[0];
    }
    return block;
}

static void upload_scene(const tern_renderer *renderer, const tern_draw_list *list)
{
    bool perspective = list->view.camera.projection == TERN_PERSPECTIVE;
    scene_block block = {
        .eye = perspective ? list->view.pose.position : list->view.pose.z,
        .eye_is_local = perspective,
        .ambient = list->ambient,
        .shadow_texel = list->shadow_texel,
        .shadow_step = 1 / (float)renderer->preset.shadow_size,
        .time = (float)list->time,
        .light_count = (int32_t)list->light_count,
    };
    memcpy(block.view_projection, list->view_projection, sizeof block.view_projection);
    memcpy(block.shadow_projection, list->shadow_projection, sizeof block.shadow_projection);
    for (size_t i = 0; i < list->light_count; i++)
        block.lights[i] = pack_light(&list->lights[i]);
    tn_stream_fill(renderer, TN_STREAM_SCENE, GL_UNIFORM_BUFFER, &block, sizeof block);
    glBindBufferBase(GL_UNIFORM_BUFFER, TN_SCENE_BLOCK, renderer->streams[TN_STREAM_SCENE]);
    tn_stream_fill(renderer, TN_STREAM_INSTANCES, GL_ARRAY_BUFFER, list->instances,
                   list->instance_count * sizeof(tern_instance));
}

static void upload_joints(const tern_renderer *renderer, const tern_batch *batch)
{
    float rows[TERN_MAX_JOINTS][12] = {0};
    for (uint32_t i = 0; i < batch->joint_count; i++) {
        tern_transform t = batch->joints[i];
        const float by_rows[] = {t.x.x, t.y.x,        t.z.x, t.position.x, t.x.y, t.y.y,
                                 t.z.y, t.position.y, t.x.z, t.y.z,        t.z.z, t.position.z};
        memcpy(rows[i], by_rows, sizeof by_rows);
    }
    tn_stream_fill(renderer, TN_STREAM_JOINTS, GL_UNIFORM_BUFFER, rows, sizeof rows);
    glBindBufferBase(GL_UNIFORM_BUFFER, TN_JOINTS_BLOCK, renderer->streams[TN_STREAM_JOINTS]);
}

/* OpenGL 3.3 cannot start a call at an instance, so the attributes are pointed at it. */
static void point_at_instances(const tern_renderer *renderer, uint32_t first)
{
    const size_t stride = sizeof(tern_instance);
    size_t start = first * stride;
    glBindBuffer(GL_ARRAY_BUFFER, renderer->streams[TN_STREAM_INSTANCES]);
    for (GLuint column = 0; column < 4; column++)
        tn_attribute(TN_AT_TRANSFORM + column, 3, stride, start + column * sizeof(tern_vec3), 1);
    tn_attribute(TN_AT_COLOR, 4, stride, start + offsetof(tern_instance, color), 1);
    tn_attribute(TN_AT_EMISSION_GLOSS, 4, stride, start + offsetof(tern_instance, emission), 1);
    tn_attribute(TN_AT_UV_RECT, 4, stride, start + offsetof(tern_instance, uv), 1);
}

static bool draw_batch(tern_renderer *renderer, const tern_batch *batch, uint32_t features)
{
    const tn_program *program =
        tn_program_use(renderer, features | (batch->joint_count ? TN_SKINNED : 0), batch->shader);
    if (!program || !tn_bind_geometry(renderer, batch->geometry))
        return false;
    if (features & TN_CUSTOM)
        glUniform4fv(program->custom_values, 1, batch->shader->values);
    if (batch->joint_count) {
        upload_joints(renderer, batch);
        glUniform1i(program->joint_count, (GLint)batch->joint_count);
    }
    point_at_instances(renderer, batch->first);
    tn_switch(GL_CULL_FACE, !(batch->flags & TERN_BATCH_TWO_SIDED));
    glFrontFace(batch->flags & TERN_BATCH_MIRRORED ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES,
                            (GLsizei)tern_geometry_contents(batch->geometry).index_count,
                            GL_UNSIGNED_INT, NULL, (GLsizei)batch->count);
    return true;
}

static bool draw_casters(tern_renderer *renderer, const tern_draw_list *list)
{
    bool drawn = true;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(SHADOW_SLOPE_BIAS, SHADOW_DEPTH_BIAS);
    for (size_t i = 0; i < list->caster_count && drawn; i++, renderer->stats.shadow_calls++)
        drawn = draw_batch(renderer, &list->casters[i], TN_DEPTH_ONLY);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

/* The features that any lit surface in this frame needs. */
static uint32_t lighting_of(const tern_renderer *renderer, const tern_draw_list *list,
                            bool shadowed)
{
    uint32_t shadows = TN_SHADOWED | (renderer->preset.soft_shadows ? TN_SOFT_SHADOWS : 0);
    return TN_LIT | (shadowed ? shadows : 0) |
           (list->lights[0].kind == TERN_LIGHT_DIRECTIONAL ? TN_SUN_FIRST : 0) |
           (list->light_count > 1 ? TN_MORE_LIGHTS : 0);
}

static bool is_glossy(const tern_draw_list *list, const tern_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++)
        if (list->instances[batch->first + i].gloss > 0)
            return true;
    return batch->shader;
}

static uint32_t features_of(const tern_draw_list *list, const tern_batch *batch, uint32_t lighting)
{
    uint32_t features = (batch->image ? TN_TEXTURED : 0) | (batch->shader ? TN_CUSTOM : 0) |
                        (batch->flags & TERN_BATCH_BLENDED ? TN_BLENDED : 0) |
                        (batch->flags & TERN_BATCH_PARTICLES ? TN_PARTICLES : 0);
    if (batch->flags & TERN_BATCH_UNLIT)
        return features;
    return features | lighting | (is_glossy(list, batch) ? TN_GLOSSY : 0) |
           (batch->flags & TERN_BATCH_TWO_SIDED ? TN_TWO_SIDED : 0);
}

static bool draw_batches(tern_renderer *renderer, const tern_draw_list *list, uint32_t lighting)
{
    tern_render_stats *stats = &renderer->stats;
    for (size_t i = 0; i < list->batch_count; i++) {
        const tern_batch *batch = &list->batches[i];
        bool blended = batch->flags & TERN_BATCH_BLENDED;
        tn_switch(GL_BLEND, blended);
        glDepthMask(!blended);
        if ((batch->image &&
             !tn_bind_image(renderer, batch->image, !(batch->flags & TERN_BATCH_CLAMPED))) ||
            !draw_batch(renderer, batch, features_of(list, batch, lighting)))
            return false;
        stats->scene_calls++;
        stats->instances += batch->count;
        stats->triangles +=
            batch->count * (tern_geometry_contents(batch->geometry).index_count / 3);
    }
    return true;
}

static bool draw_lines(tern_renderer *renderer, const tern_draw_list *list)
{
    const size_t stride = sizeof(tern_line_end);
    if (list->line_count == 0)
        return true;
    if (!tn_program_use(renderer, TN_FOR_LINES, NULL))
        return false;
    glBindVertexArray(renderer->line_layout);
    tn_stream_fill(renderer, TN_STREAM_LINES, GL_ARRAY_BUFFER, list->lines,
                   2 * list->line_count * stride);
    tn_attribute(0, 3, stride, offsetof(tern_line_end, position), 0);
    tn_attribute(1, 4, stride, offsetof(tern_line_end, color), 0);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glDrawArrays(GL_LINES, 0, (GLsizei)(2 * list->line_count));
    renderer->stats.draw_calls++;
    return true;
}

static void bind_shadow_map(GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + TN_SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, texture);
}

tern_status tn_draw_scene(tern_renderer *renderer, const tern_draw_list *list)
{
    tn_render_target *target = &renderer->target;
    upload_scene(renderer, list);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    bind_shadow_map(0);
    bool shadowed =
        list->caster_count && tn_target_bind_shadow(target, renderer->preset.shadow_size);
    if (shadowed && !draw_casters(renderer, list))
        return renderer->error.status;

    tn_target_bind(target);
    bind_shadow_map(target->shadow_map);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(list->background[0], list->background[1], list->background[2], 1);
    glClear(GL_DEPTH_BUFFER_BIT | (renderer->blank ? GL_COLOR_BUFFER_BIT : 0));
    renderer->blank = false;
    renderer->stats.culled += list->culled;
    if (!draw_batches(renderer, list, lighting_of(renderer, list, shadowed)) ||
        !draw_lines(renderer, list))
        return renderer->error.status;
    return TERN_OK;
}
