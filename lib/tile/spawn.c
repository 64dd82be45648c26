/* A map's colliders and objects as entities, at first and after each edit.
 *
 * Whatever is new is assembled under a fresh entity, so a failure leaves the world as it was,
 * but for references that were renewed before memory ran out. The first time, that entity is the
 * map's child. After an edit its children move to the old one, where the objects that the edit did
 * not touch keep whatever the game has made of them. */
#include "asset/name.h"
#include "base/floats.h"
#include "base/hash.h"
#include "base/text.h"
#include "core/starve.h"
#include "tile/map.h"

#include <tern/reflect.h>
#include <tern/render.h>
#include <tern/scene_file.h>
#include <tern/skeleton.h>
#include <tern/sprite.h>
#include <tern/tree.h>

typedef struct class_info {
    bool looked_for;
    tern_entity prefab; /* Null if there is none. */
} class_info;

typedef struct spawning {
    const tn_map *map;
    tern_log log; /* The world's, which is off so that an error is told once, with its place. */
    /* These two are by object. */
    TN_ARRAY(tn_spawned_object) objects;
    TN_ARRAY(bool) kept;
    TN_ARRAY(class_info) classes;
    size_t collider_count;
    /* What failed, if anything. */
    const tn_map_object *object;
    const tern_map_property *property;
} spawning;

static uint64_t hash_floats(uint64_t hash, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = tn_hash_number(hash, tn_float_bits(numbers[i]));
    return hash;
}

#define HASH_FLOATS(hash, ...) \
    hash_floats(hash, (const float[]){__VA_ARGS__}, TERN_COUNT(((const float[]){__VA_ARGS__})))

static uint64_t hash_outline(uint64_t hash, const tn_outline *outline)
{
    hash = HASH_FLOATS(hash, (float)outline->kind, outline->center.x, outline->center.y,
                       outline->size.x, outline->size.y, outline->degrees);
    for (size_t i = 0; i < outline->point_count; i++)
        hash = HASH_FLOATS(hash, outline->points[i].x, outline->points[i].y);
    return hash;
}

static int32_t rank_of(const tn_map *map, const tn_map_object *object)
{
    return map->state->layer + map->content->layers.items[object->layer].rank;
}

static uint64_t digest_of(const tn_map *map, const tn_map_object *object)
{
    const tern_tile_map *state = map->state;
    const tn_tile *tile = tn_tile_of(map->content, object->cell);
    uint64_t hash = tn_hash_text(tn_hash_text(0, object->name), object->class_name);
    hash = HASH_FLOATS(hash_outline(hash, &object->outline), state->pixels_per_meter,
                       (float)state->plane, state->depth, (float)rank_of(map, object),
                       object->visible, object->solid, tile != NULL);
    hash = tn_hash_number(hash, object->cell & ~TN_TILE_BITS);
    for (size_t i = 0; tile && i < tile->outline_count; i++)
        hash = HASH_FLOATS(hash_outline(hash, &tile->outlines[i]), tile->size.x, tile->size.y);
    for (size_t i = 0; i < object->properties.count; i++) {
        const tern_map_property *property = &object->properties.items[i];
        hash = tn_hash_text(tn_hash_text(hash + property->kind, property->name), property->text);
    }
    return hash;
}

/* The index of the object with an id, or the count of objects. */
static size_t index_of(const tern_tile_content_ *content, uint32_t id)
{
    const tn_map_object *object = tn_map_object_find(content, id);
    return object ? (size_t)(object - content->objects.items) : content->objects.count;
}

/* Works out which objects already have their entities. */
static bool plan(spawning *job, const tn_map_record *old)
{
    tern_world *world = job->map->world;
    const tern_tile_content_ *content = job->map->content;
    const size_t count = content->objects.count;
    if (!TN_RESERVE(world, job->objects, count + 1) || !TN_RESERVE(world, job->kept, count + 1) ||
        !TN_RESERVE(world, job->classes, content->class_count + 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        const tn_map_object *object = &content->objects.items[i];
        job->objects.items[i] = (tn_spawned_object){object->id, digest_of(job->map, object)};
    }
    for (uint32_t i = 0; old && i < old->objects.count; i++) {
        const tn_spawned_object *before = (const tn_spawned_object *)old->objects.items + i;
        const size_t at = index_of(content, before->id);
        if (at < count && job->objects.items[at].digest == before->digest) {
            job->objects.items[at] = *before;
            job->kept.items[at] = true;
        }
    }
    return true;
}

static tern_entity prefab_of(spawning *job, const tn_map_object *object)
{
    tern_world *world = job->map->world;
    class_info *known = &job->classes.items[object->class_index];
    if (!object->class_index || known->looked_for)
        return known->prefab;
    *known = (class_info){true, tern_prefab_find(world, object->class_name)};
    if (TERN_IS_NULL(known->prefab))
        tern_log_write(&job->log, TERN_LOG_WARNING, "%s: object %u is only a marker, since %s",
                       job->map->content->files.items[0].path, object->id, world->error.message);
    return known->prefab;
}

static bool draws_itself(tern_world *world, tern_entity root)
{
    tern_component_info found[TERN_MAX_COMPONENTS];
    for (tern_entity at = root; !TERN_IS_NULL(at); at = tern_entity_next_within(world, root, at))
        for (size_t i = tern_entity_components(world, at, found, TERN_COUNT(found)); i-- > 0;)
            if (found[i].def == &tern_sprite_def || found[i].def == &tern_rigid_def ||
                found[i].def == &tern_skinned_def || (found[i].def->spawns && at.slot == root.slot))
                return true;
    return false;
}

/* Puts a prefab's sprites in its object's layer, and mirrors the root's as the tile is. */
static bool style_sprites(tern_world *world, tern_entity root, int32_t rank, uint32_t flips)
{
    for (tern_entity at = root; !TERN_IS_NULL(at); at = tern_entity_next_within(world, root, at)) {
        const tern_sprite_style *given = TERN_GET(world, at, tern_sprite_style);
        tern_sprite_style style = given ? *given : (tern_sprite_style){0};
        style.layer = (int16_t)tern_clamp((float)(style.layer + rank), INT16_MIN, INT16_MAX);
        style.flip_x ^= (flips & TN_FLIP_X) != 0;
        style.flip_y ^= (flips & TN_FLIP_Y) != 0;
        if ((rank || flips) && !TERN_IS_NULL(tern_component_find(world, at, &tern_sprite_def)) &&
            !tn_set_own(world, at, &tern_sprite_style_def, &style))
            return false;
        flips = 0;
    }
    return true;
}

/* A prefab's own pose is kept within the object's, whose size stretches it. */
static bool place(const tn_map *map, const tn_map_object *object, tern_entity entity,
                  bool stretches)
{
    const tn_outline *outline = &object->outline;
    const tern_matrix *own = TERN_GET(map->world, entity, tern_matrix);
    tern_matrix pose = tn_map_pose(map->state, outline->center, TERN_DEGREES(outline->degrees));
    if (stretches)
        pose.scale = tn_map_extent(map->state, tn_map_meters(map->state, outline->size), 1);
    if (own)
        pose = (tern_matrix){
            tern_vec3_add(pose.position, tern_quat_rotate(pose.rotation, own->position)),
            tern_quat_multiply(pose.rotation, own->rotation),
            tern_vec3_multiply(pose.scale, own->scale)};
    return tn_set_own(map->world, entity, &tern_matrix_def, &pose);
}

static bool spawn_object(spawning *job, size_t index, tern_entity parent)
{
    const tn_map *map = job->map;
    tern_world *world = map->world;
    const tn_map_object *object = job->object = &map->content->objects.items[index];
    const tern_entity prefab = prefab_of(job, object);
    const bool is_prefab = !TERN_IS_NULL(prefab);
    char name[TERN_NAME_SIZE];
    tn_copy_name(name, sizeof name, object->name[0] ? object->name : object->class_name);
    const tern_entity entity = job->objects.items[index].entity = tern_spawn_with(
        world, &(tern_spawn_desc){name, parent, is_prefab ? object->class_name : NULL, prefab});
    const tern_vec2 size = object->outline.size;
    const bool stretches = is_prefab && size.x > 0 && size.y > 0;
    if (TERN_IS_NULL(entity) || !place(map, object, entity, stretches))
        return false;

    tern_map_object own = {map->entity, object->id, .hidden = !object->visible};
    if (object->cell && !(is_prefab && draws_itself(world, entity)))
        own.size = stretches ? tern_vec2_make(1, 1) : tn_map_meters(map->state, size);
    if (TERN_IS_NULL(tern_attach(world, entity, &tern_map_object_def, &own)))
        return false;
    if (is_prefab)
        return style_sprites(world, entity, rank_of(map, object), object->cell & ~TN_TILE_BITS);
    return !object->solid || tn_map_add_object_colliders(map, object, entity, &job->collider_count);
}

/* With no prefab, a property is for the game to read, unless it is for a collider or a tile. */
static bool apply_to_plain(const tn_map *map, tern_entity entity, const tern_map_property *property)
{
    tern_world *world = map->world;
    if (!strncmp(property->name, "map_object.", strlen("map_object.")))
        return tn_map_apply_property(map, entity, property, TERN_NO_ENTITY, false);
    if (strncmp(property->name, "collider.", strlen("collider.")) != 0)
        return true;
    for (tern_entity at = entity; !TERN_IS_NULL(at);
         at = tern_entity_next_within(world, entity, at))
        if (TERN_GET(world, at, tern_collider) &&
            !tn_map_apply_property(map, at, property, TERN_NO_ENTITY, false))
            return false;
    return true;
}

static size_t target_of(const tn_map *map, const tern_map_property *property)
{
    return index_of(map->content,
                    property->kind == TERN_PROPERTY_OBJECT ? (uint32_t)property->number : 0);
}

/* For an object that is kept, it only renews the references to those that are not. */
static bool apply_properties(spawning *job, size_t index)
{
    const tn_map *map = job->map;
    const tn_map_object *object = job->object = &map->content->objects.items[index];
    const tn_tile *tile = tn_tile_of(map->content, object->cell);
    const tern_entity entity = job->objects.items[index].entity;
    const bool kept = job->kept.items[index];
    for (size_t i = 0; i < object->properties.count; i++) {
        const tern_map_property *property = job->property = &object->properties.items[i];
        const size_t target = target_of(map, property);
        const bool has_target = target < map->content->objects.count;
        if (kept && (!has_target || job->kept.items[target]))
            continue;
        if (property->kind == TERN_PROPERTY_OBJECT && property->number != 0 && !has_target)
            tern_log_write(&job->log, TERN_LOG_WARNING,
                           "%s: object %u: \"%s\" names object %s, which the map lacks",
                           map->content->files.items[0].path, object->id, property->name,
                           property->text);
        const bool optional = !strcmp(property->name, "solid") ||
                              (tile && tn_map_property_find(tile->properties, property->name));
        if (TERN_IS_NULL(prefab_of(job, object))
                ? !apply_to_plain(map, entity, property)
                : !tn_map_apply_property(map, entity, property, job->objects.items[target].entity,
                                         optional))
            return false;
    }
    job->property = NULL;
    return true;
}

/* The game may have removed the field that a property names, so only want of memory is a failure.
 * The next try renews every reference again. */
static bool renew_references(spawning *job)
{
    tern_world *world = job->map->world;
    for (size_t i = 0; i < job->map->content->objects.count; i++)
        if (job->kept.items[i] && tern_entity_alive(world, job->objects.items[i].entity) &&
            !apply_properties(job, i) && world->error.status == TERN_ERROR_MEMORY)
            return false;
    return true;
}

static bool fill(tern_world *world, tern_entity root, const void *plan)
{
    spawning *job = *(spawning *const *)plan;
    const tern_tile_content_ *content = job->map->content;
    const uint32_t count = (uint32_t)content->objects.count;
    const tern_entity colliders = tern_spawn_with(world, &(tern_spawn_desc){"colliders", root});
    bool good = !TERN_IS_NULL(colliders) &&
                tn_map_add_tile_colliders(job->map, colliders, &job->collider_count);
    for (size_t i = 0; good && i < count; i++)
        good = job->kept.items[i] || spawn_object(job, i, root);
    for (size_t i = 0; good && i < count; i++)
        good = job->kept.items[i] || apply_properties(job, i);
    job->object = good ? NULL : job->object;
    return good &&
           TERN_SET(world, root, tn_map_record, content->digest, colliders,
                    {job->objects.items, count}) &&
           renew_references(job);
}

static void destroy_if_alive(tern_world *world, tern_entity entity)
{
    if (tern_entity_alive(world, entity))
        tern_destroy(world, entity);
}

/* The records change places, so the old one goes with `fresh`, and nothing is allocated for it. */
static void merge(spawning *job, tern_entity fresh)
{
    const tn_map *map = job->map;
    tern_world *world = map->world;
    tn_map_record *record = TERN_EDIT(world, map->state->spawned, tn_map_record);
    const tn_map_record old = *record;
    *record = *TERN_GET(world, fresh, tn_map_record);
    *TERN_EDIT(world, fresh, tn_map_record) = old;
    for (tern_entity child; !TERN_IS_NULL(child = tern_entity_first_child(world, fresh));)
        if (tern_entity_set_parent(world, child, map->state->spawned))
            break;
    destroy_if_alive(world, old.colliders);
    for (uint32_t i = 0; i < old.objects.count; i++) {
        const tn_spawned_object *before = (const tn_spawned_object *)old.objects.items + i;
        if (!job->kept.items[index_of(map->content, before->id)])
            destroy_if_alive(world, before->entity);
    }
    tern_destroy(world, fresh);
}

static void explain(const spawning *job, const tern_error *cause, tern_error *error)
{
    char place[TERN_ERROR_SIZE / 2];
    tn_text text = tn_text_into(place, sizeof place);
    const tn_map_object *object = job->object;
    if (object)
        tn_text_add(&text, "object %u \"%.60s\": ", object->id,
                    object->name[0] ? object->name : object->class_name);
    if (job->property)
        tn_text_add(&text, "property \"%.80s\": ", job->property->name);
    tern_error_set(error, cause->status, "%s: %s%s", job->map->content->files.items[0].path, place,
                   cause->message);
}

tern_status tn_map_spawn(const tn_map *map, tern_error *error)
{
    tern_world *world = map->world;
    const tn_map_record *old = tn_map_record_of(world, map->state);
    const tern_error earlier = world->error;
    spawning job = {map, world->options.log};
    world->options.log = (tern_log){0};
    const tern_entity fresh = plan(&job, old)
                                  ? tern_assemble(world, &(tern_spawn_desc){"map", map->entity},
                                                  fill, &(spawning *){&job})
                                  : TERN_NO_ENTITY;
    if (TERN_IS_NULL(fresh))
        explain(&job, &world->error, error);
    else if (old)
        merge(&job, fresh);
    else
        map->state->spawned = fresh;
    world->options.log = job.log;
    world->error = earlier;
    TN_RELEASE(world, job.objects);
    TN_RELEASE(world, job.kept);
    TN_RELEASE(world, job.classes);
    return TERN_IS_NULL(fresh) ? error->status : TERN_OK;
}

void tn_map_spawn_nothing(tern_world *world, tern_entity entity, tern_tile_map *state)
{
    state->spawned = tern_spawn_with(world, &(tern_spawn_desc){"map", entity});
    if (TERN_IS_NULL(state->spawned) || !tern_set(world, state->spawned, &tn_map_record_def, NULL))
        tn_starve_on(world, world->error.status);
}
