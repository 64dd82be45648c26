/* What a datum's `file` stands for. These are called while rendering, and keep what they read in
 * the datum's members that are not state. */
#ifndef TN_ASSET_LOADER_H
#define TN_ASSET_LOADER_H

#include <tern/files.h>
#include <tern/mesh.h>
#include <tern/skeleton.h>
#include <tern/texture.h>

/* NULL for a primitive, or for a file that could not be read. */
tern_geometry *tn_load_mesh(tern_world *world, const tern_mesh *mesh);

/* The placeholder for a file that could not be read. NULL for an empty texture. */
tern_image *tn_load_texture(tern_world *world, const tern_texture *texture);

/* NULL for an empty skeleton, or for a file that could not be read. */
tern_rig *tn_load_skeleton(tern_world *world, const tern_skeleton *skeleton);

/* NULL without memory. */
tern_image *tn_load_placeholder(tern_world *world);

#endif
