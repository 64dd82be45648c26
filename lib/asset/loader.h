/* What a datum's `file` stands for. These are called while rendering, and keep what they read in
 * the datum's members that are not state. */
#ifndef TN_ASSET_LOADER_H
#define TN_ASSET_LOADER_H

#include <tern/files.h>
#include <tern/mesh.h>
#include <tern/skeleton.h>
#include <tern/texture.h>

/* The readers of libtern-sdl, which a program need not link. */
const tern_loader *tn_file_loader(void);

/* A world's loader, and a number that changes whenever it is set. NULL without memory. */
const tern_loader *tn_loader_of(tern_world *world, uint32_t *serial);

/* NULL for a primitive, or for a file that could not be read. */
tern_geometry *tn_load_mesh(tern_world *world, const tern_mesh *mesh);

/* The placeholder for a file that could not be read. NULL for an empty texture. */
tern_image *tn_load_texture(tern_world *world, const tern_texture *texture);

/* NULL for an empty skeleton, or for a file that could not be read. */
tern_rig *tn_load_skeleton(tern_world *world, const tern_skeleton *skeleton);

/* The same, for code whose result is state: a world with no loader is given tern_file_loader, if
 * the program has that. */
tern_rig *tn_load_skeleton_anywhere(tern_world *world, const tern_skeleton *skeleton);

/* After that gave NULL: whether it was for want of memory, so that the next call may work. */
static inline bool tn_skeleton_lacked_memory(const tern_skeleton *skeleton)
{
    return skeleton->file[0] && !skeleton->loaded_;
}

/* A reference to a file's geometry, likewise. NULL with the cause in `error`. */
tern_geometry *tn_read_geometry_anywhere(tern_world *world, const char *file, uint32_t part,
                                         tern_error *error);

/* NULL without memory. */
tern_image *tn_load_placeholder(tern_world *world);

#endif
