/* Small maps for tests, typed with ' for ". Cells are 16 pixels, and so a metre, each way. */
#ifndef TESTS_TILED_MAPS_H
#define TESTS_TILED_MAPS_H

#include "sdl/fixture.h"

/* The numbers of the tiles in "set.tsx". */
enum {
    CORNERS = 1, /* Red and green above, blue and white below. */
    ROCK,        /* Yellow and solid, with a `harm` of 3. */
    LEDGE,       /* Cyan, with a collider in its top quarter. */
    BLINKING,    /* Rock for 100 ms, then ledge for 100 ms. */
};

#define FLIP_X 0x80000000U
#define FLIP_Y 0x40000000U
#define FLIP_DIAGONAL 0x20000000U

#define CELLS(columns, rows, attributes, data)                                 \
    "<layer name='ground' width='" #columns "' height='" #rows "' " attributes \
    "><data encoding='csv'>" data "</data></layer>"
#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(properties) "<properties>" properties "</properties>"

/* The entity with the map, in `world`. */
extern tern_entity level;

/* As create_app(), and writes the tileset. */
void create_app_with_tiles(void);

/* Each write has a later time than the last, so that a poll notices it. */
void write_typed(const char *name, const char *format, ...) TERN_PRINTF(2, 3);
/* Writes "a.tmx", which uses the tileset. */
void write_map(int columns, int rows, const char *layers);

/* Gives `level` a map in place of the last, and reads it. */
tern_status load_map(const char *file);
void load_prefabs(const char *yaml);
/* What `level` spawned under a name, or null. */
tern_entity object_named(const char *name);
/* How far a ray goes before it meets a collider, or -1. */
float clearance(tern_world *in, tern_vec3 from, tern_vec3 way);

#define assert_works(in, call) ck_assert_msg(!(call), "%s", tern_world_error(in)->message)

#endif
