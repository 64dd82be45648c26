/* What a world's state says of its watched scenes: for each, the text that was last applied, and
 * the entity that each entry became.
 *
 * An edit is the difference between that text and the file's. Since the note is in the state, a
 * restore or a load brings back the text that goes with the entities, and no entity is ever taken
 * for another. It is plain bytes with no salt, so a save holds it as it is, and it is not trusted.
 */
#include "scenefile/loaded.h"

static bool holds(tn_reader bytes, const void *data, size_t size)
{
    return tn_reader_left(&bytes) == size && (!size || !memcmp(bytes.at, data, size));
}

static tern_entity read_entity(const tern_world *world, tn_reader *in)
{
    uint32_t slot = tn_read_u32(in);
    uint32_t generation = tn_generation_salted(world, tn_read_u32(in));
    return slot ? (tern_entity){slot, generation} : TERN_NO_ENTITY;
}

static void write_entity(const tern_world *world, tn_writer *out, tern_entity entity)
{
    tn_write_number(out, entity.slot);
    tn_write_number(out,
                    entity.slot ? tn_generation_unsalted(world, TERN_FIELD_ENTITY, entity) : 0);
}

bool tn_loaded_next(const tern_world *world, const char *name, tn_loaded_scene *scene)
{
    const tn_loaded_scenes *all = &world->state.scenes;
    while (scene->next < all->size) {
        tn_reader rest = tn_reader_of(all->bytes + scene->next, all->size - scene->next);
        tn_reader in = scene->whole = tn_read_blob(&rest);
        scene->next = all->size - tn_reader_left(&rest);
        scene->name = tn_read_blob(&in);
        scene->sources = tn_read_blob(&in);
        scene->parent = read_entity(world, &in);
        scene->entities = in;
        if (rest.failed || in.failed)
            return false;
        if ((!name || holds(scene->name, name, strlen(name))) &&
            (TERN_IS_NULL(scene->parent) || tn_alive(world, scene->parent)))
            return true;
    }
    return false;
}

bool tn_loaded_is_current(const tn_loaded_scene *scene, const tn_plan *plan)
{
    return holds(scene->sources, plan->sources.data, plan->sources.size);
}

void tn_loaded_bind(tn_loaded_scene scene, tn_plan *plan)
{
    TN_EACH_ENTRY (plan, entry) {
        entry->entity = entry->parent ? read_entity(plan->world, &scene.entities) : scene.parent;
        entry->gone = entry->parent && !tn_alive(plan->world, entry->entity);
    }
}

static void write_scene(tn_plan *plan, const char *name, tn_writer *out)
{
    tn_write_blob(out, name, strlen(name));
    tn_write_blob(out, plan->sources.data, plan->sources.size);
    TN_EACH_ENTRY (plan, entry)
        write_entity(plan->world, out, entry->gone ? TERN_NO_ENTITY : entry->entity);
}

static void write_others(const tn_plan *plan, const char *name, tn_writer *out)
{
    for (tn_loaded_scene scene = {0}; tn_loaded_next(plan->world, NULL, &scene);)
        if (!holds(scene.name, name, strlen(name)) ||
            !tern_entity_equal(scene.parent, plan->root.entity))
            tn_write_blob(out, scene.whole.at, tn_reader_left(&scene.whole));
}

bool tn_loaded_note(tn_plan *plan, const char *name)
{
    tern_world *world = plan->world;
    tern_bytes own = {.allocator = world->options.allocator}, all = own;
    tn_writer out = {&own};
    write_scene(plan, name, &out);
    out.bytes = &all;
    write_others(plan, name, &out);
    tn_write_blob(&out, own.data, own.size);
    uint8_t *bytes = out.failed ? NULL : tn_heap_allocate(world, all.size);
    if (bytes) {
        tn_heap_free(world, world->state.scenes.bytes);
        world->state.scenes.bytes = memcpy(bytes, all.data, all.size);
        world->state.scenes.size = all.size;
    }
    tern_bytes_free(&own);
    tern_bytes_free(&all);
    return bytes || tn_plan_out_of_memory(plan);
}
