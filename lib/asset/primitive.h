/* The geometry of the primitive shapes. There is one of each, 1 m across, which transforms scale:
 * so primitives batch whatever their size. */
#ifndef TN_ASSET_PRIMITIVE_H
#define TN_ASSET_PRIMITIVE_H

#include "asset/geometry.h"

#define TN_SHAPE_COUNT (TERN_MESH_QUAD + 1)

/* Scaling would squash a capsule's caps, so there are many, each 2% longer than the last. */
#define TN_CAPSULE_COUNT 256

/* Each is made when it is first asked for. */
typedef struct tn_primitives {
    tern_geometry *shapes[TN_SHAPE_COUNT];
    tern_geometry *capsules[TN_CAPSULE_COUNT];
} tn_primitives;

/* The geometry for a shape, changing `size` into the scale that makes it that size. An unknown
 * shape is a box. NULL after reporting the error. */
tern_geometry *tn_primitive(tern_world *world, tn_primitives *primitives, tern_mesh_shape shape,
                            tern_vec3 *size);

void tn_primitives_release(tn_primitives *primitives);

#endif
