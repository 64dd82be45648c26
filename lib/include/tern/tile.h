/** @file
 * What a tile map holds: cells, tiles and their custom properties. See tile_map.h. */
#ifndef TERN_TILE_H
#define TERN_TILE_H

#include <tern/api.h>

TERN_BEGIN_DECLS

#define TERN_MAX_MAP_BYTES (64 << 20)    /**< The most text in a map, its tilesets and templates. */
#define TERN_MAX_MAP_SIDE 32768          /**< The most cells along a side of a map. */
#define TERN_MAX_MAP_CELLS (1 << 26)     /**< The most cells in all of a map's layers. */
#define TERN_MAX_MAP_LAYERS 1024         /**< The most layers in a map. */
#define TERN_MAX_MAP_TILES (1 << 18)     /**< The most tiles in all of a map's tilesets. */
#define TERN_MAX_MAP_OBJECTS (1 << 16)   /**< The most objects in a map. */
#define TERN_MAX_MAP_COLLIDERS (1 << 18) /**< The most colliders that a map makes. */

/** A place in a map's grid, counted as Tiled does. In an infinite map it can be negative. */
typedef struct tern_cell {
    int32_t x; /**< Its column, from the left. */
    int32_t y; /**< Its row, from the top. */
} tern_cell;

/** What a custom property holds. */
typedef enum tern_map_property_kind {
    TERN_PROPERTY_TEXT,   /**< A string. */
    TERN_PROPERTY_NUMBER, /**< An int or a float. */
    TERN_PROPERTY_BOOL,   /**< "true" or "false", whose number is 1 or 0. */
    TERN_PROPERTY_COLOR,  /**< "#rrggbbaa", as in a scene file, or "" if it is not set. */
    TERN_PROPERTY_FILE,   /**< A path from the map's folder. */
    TERN_PROPERTY_OBJECT, /**< The id of an object, or 0. */
} tern_map_property_kind;

/** A custom property. Each member of a class is one, named `property.member`. */
typedef struct tern_map_property {
    const char *name;            /**< As in Tiled. */
    const char *text;            /**< Its value, whatever its kind. */
    double number;               /**< Its value, or 0 for text, a colour or a file. */
    tern_map_property_kind kind; /**< What it holds. */
} tern_map_property;

/** The custom properties of a map, a tile or an object. */
typedef struct tern_map_properties {
    const tern_map_property *items; /**< In the order of their names. */
    size_t count;                   /**< How many. */
} tern_map_properties;

/** The property with a name, or NULL. */
TERN_API const tern_map_property *tern_map_property_find(tern_map_properties properties,
                                                         const char *name);

/** The tile in a cell. Its texts are never NULL. */
typedef struct tern_tile {
    bool found;                     /**< False for an empty cell. */
    bool solid;                     /**< It makes a collider. */
    bool flip_x;                    /**< It is mirrored left to right. */
    bool flip_y;                    /**< It is mirrored top to bottom. */
    bool flip_diagonal;             /**< Before those, its x and y are swapped. */
    uint32_t id;                    /**< Within its tileset, from 0. */
    const char *tileset;            /**< The name of that. */
    const char *layer;              /**< The name of the layer that it is in. */
    const char *class_name;         /**< Its class, which older versions of Tiled call its type. */
    tern_map_properties properties; /**< Its own. */
    TERN_RESERVED;                  /**< Zero. */
} tern_tile;

TERN_END_DECLS
#endif
