/** @file
 * Maps from the Tiled editor: drawn, solid, peopled with prefabs, and open to questions.
 *
 *     TERN_ATTACH(world, level, tern_tile_map, .file = "cave.tmx");
 *     tern_cell cell = tern_tile_map_cell(world, level, feet);
 *     tern_tile under = tern_tile_map_tile(world, level, NULL, cell);
 *
 * The files are read by libtern-sdl, which needs no window for that. The world owns every text and
 * property that these functions give, and keeps it until tern_scene_poll() is next called. They
 * fail for an entity with no map, for a map that cannot be read, and in a parallel component.
 * docs/tile-maps.md has the rules. */
#ifndef TERN_TILE_MAP_H
#define TERN_TILE_MAP_H

#include <tern/loader.h>
#include <tern/registry.h>
#include <tern/tile.h>

TERN_BEGIN_DECLS

/** Which way a map lies. Its entity is at the top left corner of cell (0, 0). */
typedef enum tern_map_plane {
    TERN_MAP_UPRIGHT, /**< Columns go along +x and rows along -y. It faces +z. */
    TERN_MAP_FLAT,    /**< Columns go along +x and rows along +z. It faces up. */
} tern_map_plane;

/** The render component that draws a map. When it starts, it spawns the map's colliders and objects
 * under its entity. A tern_material on the entity tints the map, and a tern_sampling can make it
 * smooth. */
typedef struct tern_tile_map {
    char file[TERN_FILE_NAME_SIZE]; /**< A .tmx or a .tmj, found as by tern_file_find(). */
    float pixels_per_meter;         /**< Of the map's pixels. Default: 16. */
    tern_map_plane plane;           /**< Default: upright. */
    float depth;         /**< Metres through its colliders, half on each side of it. Default: 2. */
    int16_t layer;       /**< Added to the tern_sprite_style::layer of everything in it. */
    tern_entity spawned; /**< Set by the component. It goes when the component does. */
    TERN_RESERVED;       /**< Zero. */
} tern_tile_map;

/** Describes tern_tile_map, as "tile_map". It reads a Matrix. */
TERN_API extern const tern_component_def tern_tile_map_def;

/** The render component that a map gives each of its objects. It draws a tile object's tile. */
typedef struct tern_map_object {
    tern_entity map; /**< The entity with the tern_tile_map. */
    uint32_t id;     /**< The object's, as in Tiled. */
    tern_vec2 size;  /**< Of its tile, before the entity's scale. */
    bool hidden;     /**< Its tile is not drawn. */
    TERN_RESERVED;   /**< Zero. */
} tern_map_object;

/** Describes tern_map_object, as "map_object". It reads a Matrix. */
TERN_API extern const tern_component_def tern_map_object_def;

/** All that a save of a world with a map needs registered. tern_stock_types has these too. */
TERN_API extern const tern_types tern_tile_map_types;

/** Reads an entity's map and spawns what is in it now, so that a game learns at once of a bad file
 * and can find the objects before the first tick. It does nothing if that has been done. A failure
 * spawns nothing. */
TERN_API tern_status tern_tile_map_load(tern_world *world, tern_entity entity);

/** A map as a whole. */
typedef struct tern_tile_map_info {
    tern_cell first;                /**< Its top left cell: (0, 0), unless it is infinite. */
    int32_t columns;                /**< Cells across. */
    int32_t rows;                   /**< Cells down. */
    tern_vec2 cell_size;            /**< Metres across and down, before the entity's scale. */
    tern_color background;          /**< For a camera, since it is not drawn. Zeros if not set. */
    tern_map_properties properties; /**< Its own. */
    TERN_RESERVED;                  /**< Zero. */
} tern_tile_map_info;

/** Describes an entity's map. All zeros on failure. */
TERN_API tern_tile_map_info tern_tile_map_describe(tern_world *world, tern_entity entity);

/** The cell at a point in the world, or the one straight behind it. That may be outside the map.
 * (0, 0) on failure, as for a point that is not finite. */
TERN_API tern_cell tern_tile_map_cell(tern_world *world, tern_entity entity, tern_vec3 point);

/** The centre of a cell, in the world. All zeros on failure. */
TERN_API tern_vec3 tern_tile_map_point(tern_world *world, tern_entity entity, tern_cell cell);

/** The tile in a cell of the tile layers named `layer`, or of any for NULL, hidden or not. Of
 * several it gives the topmost. None is found on failure, as for a name that no tile layer has. */
TERN_API tern_tile tern_tile_map_tile(tern_world *world, tern_entity entity, const char *layer,
                                      tern_cell cell);

/** Whether any layer has a solid tile in a cell. False outside the map, and on failure. */
TERN_API bool tern_tile_map_solid(tern_world *world, tern_entity entity, tern_cell cell);

/** What a map says of one of its objects. Its texts are never NULL. */
typedef struct tern_map_object_info {
    const char *class_name;         /**< Its own, its template's or its tile's. */
    const char *layer;              /**< The name of the layer that it is in. */
    tern_vec2 size;                 /**< Metres. Zeros for a point, a polygon or a polyline. */
    tern_map_properties properties; /**< Its own, over its template's, over its tile's. */
    TERN_RESERVED;                  /**< Zero. */
} tern_map_object_info;

/** Describes an entity that has a tern_map_object. Empty on failure. */
TERN_API tern_map_object_info tern_map_object_describe(tern_world *world, tern_entity entity);

TERN_END_DECLS
#endif
