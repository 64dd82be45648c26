/* The components for a map and for its objects. */
#include "core/starve.h"
#include "render/tiles.h"
#include "tile/map.h"

#include <tern/sprite.h>

static const tern_type spawned_object_type =
    TERN_LAYOUT(tn_spawned_object, "spawned_object", TERN_FIELD(tn_spawned_object, id),
                TERN_FIELD(tn_spawned_object, digest), TERN_FIELD(tn_spawned_object, entity));

const tern_data_def tn_map_record_def = {
    TERN_TYPE(tn_map_record, "map_record", TERN_FIELD(tn_map_record, digest),
              TERN_FIELD(tn_map_record, colliders),
              TERN_LIST(tn_map_record, objects, &spawned_object_type)),
    .type.gives_way = true,
};

static tern_status spawn_from_file(tern_world *world, tern_entity entity, tern_tile_map *state,
                                   bool afresh)
{
    tern_error error;
    const tn_map map = tn_map_open(world, entity, state, afresh);
    if (map.content && !tn_map_spawn(&map, &error))
        return TERN_OK;
    if (map.content)
        tn_map_note_refusal(&map, &error);
    return tern_world_error(world)->status;
}

tern_status tern_tile_map_load(tern_world *world, tern_entity entity)
{
    const tern_status status = tn_require_entity(world, entity, "load a tile map");
    tern_tile_map *state = status ? NULL : tn_map_component(world, entity, &tern_tile_map_def);
    if (!state)
        return status ? status : tern_world_error(world)->status;
    const tn_map_record *record = tn_map_record_of(world, state);
    return record && record->digest ? TERN_OK : spawn_from_file(world, entity, state, true);
}

static void start_map(const tern_step *step, void *state)
{
    tern_tile_map *map = state;
    if (!tn_map_record_of(step->world, map) &&
        (!map->file[0] ||
         tn_starve_on(step->world, spawn_from_file(step->world, step->entity, map, true))))
        tn_map_spawn_nothing(step->world, step->entity, map);
}

static void remove_spawned(tern_world *world, const tern_tile_map *map)
{
    if (tern_entity_alive(world, map->spawned))
        tern_destroy(world, map->spawned);
}

static void stop_map(const tern_step *step, void *state)
{
    remove_spawned(step->world, state);
}

static void map_edited(tern_world *world, tern_entity entity, void *state, const tern_field *field)
{
    tern_tile_map *map = state;
    const bool renamed = field->offset == offsetof(tern_tile_map, file);
    if (renamed)
        remove_spawned(world, map);
    if ((!map->file[0] || spawn_from_file(world, entity, map, renamed)) &&
        !tn_map_record_of(world, map))
        tn_map_spawn_nothing(world, entity, map);
}

static tn_map_look look_of(const tn_map *map)
{
    return (tn_map_look){map->content, map->entity, tn_map_from_pixels(map->state),
                         map->state->layer};
}

/* It runs in unseen ticks too, so that a world that came from a save depends on the files, and
 * follows them, whether or not anyone looks. */
static void draw_map(const tern_step *step, void *state)
{
    if (!((const tern_tile_map *)state)->file[0])
        return;
    const tn_map map = tn_map_peek(step->world, step->entity, state);
    const tn_map_look look = look_of(&map);
    if (map.content)
        tn_draw_map(step->world, &look);
}

static const char *check_map(const void *value)
{
    const tern_tile_map *map = value;
    return map->pixels_per_meter > 0 && map->depth > 0
               ? NULL
               : "pixels_per_meter and depth must be above zero";
}

const tern_component_def tern_tile_map_def = {
    TERN_TYPE(tern_tile_map, "tile_map", TERN_FIELD(tern_tile_map, file),
              TERN_FIELD(tern_tile_map, pixels_per_meter, .initial = {16}),
              TERN_FIELD(tern_tile_map, plane, .names = TERN_NAMES("upright", "flat")),
              TERN_FIELD(tern_tile_map, depth, .initial = {2}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_tile_map, layer), TERN_FIELD(tern_tile_map, spawned)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_tile_map, reserved)),
    .type.hooks = &(const tern_hooks){.check = check_map},
    .type.gives_way = true,
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .startup = start_map,
    .update = draw_map,
    .shutdown = stop_map,
    .edited = map_edited,
    .spawns = "spawned",
};

static void draw_object(const tern_step *step, void *state)
{
    tern_world *world = step->world;
    const tern_map_object *own = state;
    if (own->hidden || own->size.x == 0 || !tern_entity_alive(world, own->map))
        return;
    const tern_component component = tern_component_find(world, own->map, &tern_tile_map_def);
    if (TERN_IS_NULL(component))
        return;
    const tn_map map =
        tn_map_peek(world, own->map, tern_component_state(world, component, &tern_tile_map_def));
    const tn_map_object *object = map.content ? tn_map_object_find(map.content, own->id) : NULL;
    const tn_map_look look = look_of(&map);
    const float scale = map.state->pixels_per_meter;
    if (object && object->cell)
        tn_draw_map_object(world, &look, object, step->entity,
                           tern_vec2_make(own->size.x * scale, own->size.y * scale));
}

const tern_component_def tern_map_object_def = {
    TERN_TYPE(tern_map_object, "map_object", TERN_FIELD(tern_map_object, map),
              TERN_FIELD(tern_map_object, id),
              TERN_FIELD(tern_map_object, size, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_map_object, hidden)),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_map_object, reserved)),
    .type.gives_way = true,
    .needs = {TERN_READS(tern_matrix)},
    .render = true,
    .update = draw_object,
    .draws_only = true,
};

const tern_types tern_tile_map_types = {
    .data = TERN_DATA_DEFS(&tern_matrix_def, &tern_collider_def, &tern_sprite_style_def,
                           &tn_map_record_def),
    .components = TERN_COMPONENT_DEFS(&tern_tile_map_def, &tern_map_object_def),
};
