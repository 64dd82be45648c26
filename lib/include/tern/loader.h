/** @file
 * How the `file` of a mesh, a texture or a skeleton becomes what is drawn.
 *
 * A file is read when its datum is first drawn, and again if the name changes. What was read is no
 * part of the state, so the hash is the same with a loader and without one. */
#ifndef TERN_LOADER_H
#define TERN_LOADER_H

#include <tern/data.h>
#include <tern/world.h>

TERN_BEGIN_DECLS

/** Bytes in the name of an asset's file, with its terminator. */
#define TERN_FILE_NAME_SIZE 256

/** Triangles that never change, counted by reference. See mesh.h. */
typedef struct tern_geometry tern_geometry;

/** Pixels, counted by reference. See texture.h. */
typedef struct tern_image tern_image;

/** Joints and clips that never change, counted by reference. See skeleton.h. */
typedef struct tern_rig tern_rig;

/** The type of tern_loader::part_image. */
typedef tern_image *tern_part_image_reader(void *user, tern_world *world, const char *file,
                                           uint32_t part, tern_error *error);

/** What the files of a tile map hold. Only Tern can fill one. See tile_map.h. */
typedef struct tern_tile_content tern_tile_content;

/** The type of tern_loader::tile_map. */
typedef tern_status tern_tile_map_reader(const char *path, tern_tile_content *content,
                                         tern_error *error);

/** A game's own font, with its fallbacks. Only Tern can make one. See font.h. */
typedef struct tern_font tern_font;

/** The type of tern_loader::font. */
typedef const tern_font *tern_font_reader(void *user, tern_world *world, const char *file,
                                          const tern_font *fallback, tern_error *error);

/** Reads assets for a world. Each callback is optional. It finds the file, and returns a reference
 * for the world to release, or NULL with the cause in `error`: the world then reports that and
 * draws a placeholder. It is called for each datum, so it should keep what it has read. */
typedef struct tern_loader {
    /** Reads tern_texture::file. */
    tern_image *(*image)(void *user, tern_world *world, const char *file, tern_error *error);
    /** Reads tern_mesh::file and tern_mesh::part. */
    tern_geometry *(*geometry)(void *user, tern_world *world, const char *file, uint32_t part,
                               tern_error *error);
    /** Reads tern_skeleton::file. */
    tern_rig *(*rig)(void *user, tern_world *world, const char *file, tern_error *error);
    void *user; /**< Passed to each. */
    /** Reads the picture of a model's part, which counts from 1. Only tern_file_loader needs it. */
    TERN_ADDED(tern_part_image_reader *, part_image);
    /** Reads a tile map. Only that of tern_file_loader is used. */
    TERN_ADDED(tern_tile_map_reader *, tile_map);
    /** Reads a file of a tern_font_file. The font is no reference, and must outlast the world. */
    TERN_ADDED(tern_font_reader *, font);
    TERN_RESERVED_AFTER(3); /**< Zero. */
} tern_loader;

/** Sets the world's one loader to a copy of `loader`, or to none for NULL. With none, files are
 * drawn as placeholders until there is one. Fails without memory. */
TERN_API tern_status tern_world_set_loader(tern_world *world, const tern_loader *loader);

TERN_END_DECLS
#endif
