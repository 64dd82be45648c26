#include "scene/stage.h"

#include "core/tree.h"
#include "scene/srgb.h"
#include "scene/transform.h"
#include <tern/draw.h>

#define FIRST_TABLE_SIZE 64

static void empty(tn_stage *stage)
{
    for (size_t i = 0; i < stage->groups.count; i++) {
        tn_group *group = &stage->groups.items[i];
        tern_geometry_release(group->look.geometry);
        tern_image_release(group->look.image);
        tern_rig_release(group->stance.rig);
    }
    if (stage->groups.count)
        memset(stage->group_table.items, 0, stage->group_table.capacity * sizeof(uint32_t));
    stage->items.count = stage->groups.count = stage->shaders.count = 0;
    stage->lamps.count = stage->captions.count = stage->line_ends.count = 0;
    stage->has_camera = stage->ended = false;
}

static void destroy_stage(tern_world *world, void *service)
{
    const tern_allocator *allocator = &world->options.allocator;
    tn_stage *stage = service;
    empty(stage);
    TN_ARRAY_FREE(allocator, stage->items);
    TN_ARRAY_FREE(allocator, stage->groups);
    TN_ARRAY_FREE(allocator, stage->group_table);
    TN_ARRAY_FREE(allocator, stage->shaders);
    TN_ARRAY_FREE(allocator, stage->lamps);
    TN_ARRAY_FREE(allocator, stage->captions);
    TN_ARRAY_FREE(allocator, stage->line_ends);
    TN_ARRAY_FREE(allocator, stage->tracks);
    TN_ARRAY_FREE(allocator, stage->particles);
    tn_primitives_release(&stage->primitives);
    tern_image_release(stage->loader.placeholder);
}

static const tern_service_def tn_stage_def = {
    .name = "draw list", .size = sizeof(tn_stage), .destroy = destroy_stage};

/* Drops particles that have ended, and those from a future that a restore has undone. */
static void retire_particles(const tern_world *world, tn_stage *stage)
{
    double now = (double)world->state.ticks;
    size_t kept = 0;
    for (size_t i = 0; i < stage->particles.count; i++) {
        const tn_particle *particle = &stage->particles.items[i];
        if (particle->birth <= now && (now - 1 - particle->birth) * world->dt < particle->life)
            stage->particles.items[kept++] = *particle;
    }
    stage->particles.count = kept;
}

tn_stage *tn_stage_of(tern_world *world)
{
    if (TN_UNLIKELY(!world || world->lock == TN_PARALLEL)) {
        tn_require_changeable(world, "draw");
        return NULL;
    }
    tn_stage *stage = TERN_SERVICE(world, tn_stage);
    if (!stage)
        return NULL;
    stage->allocator = &world->options.allocator;
    if (world->passes != stage->pass) {
        stage->pass = world->passes;
        empty(stage);
        retire_particles(world, stage);
    }
    if (!world->busy && !stage->ended) {
        stage->ended = true;
        stage->lasting_items = stage->items.count;
        stage->lasting_line_ends = stage->line_ends.count;
    }
    return stage;
}

void tn_stage_end_frame(tn_stage *stage)
{
    while (stage->items.count > stage->lasting_items)
        stage->groups.items[stage->items.items[--stage->items.count].group].item_count--;
    stage->line_ends.count = stage->lasting_line_ends;
}

tern_status tn_stage_fail_memory(tern_world *world)
{
    return tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory for the draw list");
}

tn_motion tn_stage_motion(tern_world *world, tn_stage *stage, tern_entity entity)
{
    tern_transform now = tern_entity_transform(world, entity);
    if (!TN_ARRAY_RESERVE(stage->allocator, stage->tracks, world->state.slots.count))
        return (tn_motion){now, now};
    tn_track *track = &stage->tracks.items[entity.slot];
    bool same_entity = track->generation == entity.generation;
    bool seen = same_entity && track->pass == (uint32_t)stage->pass;
    if (!seen) {
        bool continues = same_entity && !world->redrawing && world->busy &&
                         track->tick == (uint32_t)world->state.ticks;
        track->motion.before = continues ? track->motion.now : now;
        track->generation = entity.generation;
        track->pass = (uint32_t)stage->pass;
        track->tick = (uint32_t)world->state.ticks + (world->busy && !world->redrawing);
    }
    track->motion.now = now;
    return track->motion;
}

void tn_stage_cut(tern_world *world, tern_entity root)
{
    tn_stage *stage = TERN_SERVICE(world, tn_stage);
    if (!stage || stage->tracks.capacity == 0)
        return;
    for (uint32_t slot = root.slot; slot; slot = tn_tree_next(world, root.slot, slot))
        if (slot < stage->tracks.capacity)
            stage->tracks.items[slot].generation = 0;
}

static bool groups_with(const tn_group *group, const tn_look *look)
{
    const tn_look *own = &group->look;
    return own->geometry == look->geometry && own->image == look->image &&
           own->shader == look->shader && own->flags == look->flags && own->casts == look->casts &&
           !group->stance.rig;
}

/* The table's entry for a look, or the empty one where it belongs. */
static uint32_t *table_entry(tn_stage *stage, const tn_look *look)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t sum = (uintptr_t)look->geometry + (uintptr_t)look->image * 3 +
                   (uintptr_t)look->shader * 5 + look->flags;
    size_t mask = stage->group_table.capacity - 1;
    uint32_t *table = stage->group_table.items;
    size_t at = (sum * golden_ratio >> 32) & mask;
    while (table[at] && !groups_with(&stage->groups.items[table[at] - 1], look))
        at = (at + 1) & mask;
    return &table[at];
}

/* Keeps the table at most half full after one more group. */
static bool reserve_table(tn_stage *stage)
{
    size_t size = stage->group_table.capacity;
    if (2 * stage->groups.count < size)
        return true;
    if (!TN_ARRAY_RESERVE(stage->allocator, stage->group_table, size ? 2 * size : FIRST_TABLE_SIZE))
        return false;
    memset(stage->group_table.items, 0, size * sizeof(uint32_t));
    for (uint32_t i = 0; i < stage->groups.count; i++)
        if (!stage->groups.items[i].stance.rig)
            *table_entry(stage, &stage->groups.items[i].look) = i + 1;
    return true;
}

static bool add_group(tn_stage *stage, const tn_look *look, const tn_stance *stance)
{
    if (!TN_ARRAY_RESERVE(stage->allocator, stage->groups, stage->groups.count + 1) ||
        (look->shader &&
         !TN_ARRAY_RESERVE(stage->allocator, stage->shaders, stage->shaders.count + 1)))
        return false;
    stage->last_group = (uint32_t)stage->groups.count++;
    tn_group *group = &stage->groups.items[stage->last_group];
    *group = (tn_group){.look = *look, .shader_copy = (uint32_t)stage->shaders.count};
    if (look->shader) {
        tern_shader *copy = &stage->shaders.items[stage->shaders.count++];
        *copy = *look->shader;
        copy->source[TERN_SHADER_SIZE - 1] = '\0';
    }
    if (stance)
        group->stance = *stance;
    tern_geometry_retain(look->geometry);
    tern_image_retain(look->image);
    tern_rig_retain(group->stance.rig);
    return true;
}

/* Makes `last_group` the group for a look. False without memory. */
static bool choose_group(tn_stage *stage, const tn_look *look, const tn_stance *stance)
{
    if (!stance && stage->last_group < stage->groups.count &&
        groups_with(&stage->groups.items[stage->last_group], look))
        return true;
    if (!reserve_table(stage))
        return false;
    if (stance)
        return add_group(stage, look, stance);
    uint32_t *entry = table_entry(stage, look);
    if (!*entry && !add_group(stage, look, NULL))
        return false;
    if (*entry)
        stage->last_group = *entry - 1;
    *entry = stage->last_group + 1;
    return true;
}

static uint32_t flags_for(const tern_material *material, const tern_transform *transform)
{
    return (material->unlit ? TERN_BATCH_UNLIT : 0) |
           (material->transparent || material->color.a < 1 ? TERN_BATCH_BLENDED : 0) |
           (material->two_sided ? TERN_BATCH_TWO_SIDED : 0) |
           (tn_transform_volume(transform) < 0 ? TERN_BATCH_MIRRORED : 0);
}

static void paint(tern_instance *instance, const tn_figure *figure)
{
    const tern_material *material = figure->material;
    tern_vec3 emission = tn_linear_rgb(material->emission);
    tn_linear_rgba(material->color, instance->color);
    memcpy(instance->emission, &emission, sizeof emission);
    instance->gloss = tern_clamp(material->gloss, 0, 1);
    instance->uv = tern_rect_make(figure->uv_offset.x, figure->uv_offset.y, material->tiling.x,
                                  material->tiling.y);
}

void tn_stage_add(tern_world *world, tn_stage *stage, const tn_figure *figure,
                  const tn_motion *motion)
{
    const tern_material *material = figure->material;
    tern_vec3 scale = figure->size;
    if (material->hidden || material->color.a <= 0)
        return;
    if (stage->items.count == TERN_MAX_DRAWN) {
        tern_world_fail(world, TERN_ERROR_LIMIT, "a picture has at most %d meshes", TERN_MAX_DRAWN);
        return;
    }
    tn_look look = {figure->geometry, figure->image, figure->shader};
    if (!look.geometry &&
        !(look.geometry = tn_primitive(world, &stage->primitives, figure->shape, &scale)))
        return;
    tern_transform now = tn_transform_scaled(motion->now, scale);
    look.flags = flags_for(material, &now) | (figure->clamped ? TERN_BATCH_CLAMPED : 0);
    look.casts = !material->no_shadow && !(look.flags & TERN_BATCH_BLENDED);
    if (!TN_ARRAY_RESERVE(stage->allocator, stage->items, stage->items.count + 1) ||
        !choose_group(stage, &look, figure->stance)) {
        tn_stage_fail_memory(world);
        return;
    }

    tn_item *item = &stage->items.items[stage->items.count++];
    item->instance.transform = now;
    item->before = tn_transform_scaled(motion->before, scale);
    item->group = stage->last_group;
    item->faces_camera = figure->faces_camera;
    paint(&item->instance, figure);
    stage->groups.items[item->group].item_count++;
}
