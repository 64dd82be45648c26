/* Inverse kinematics for an arm or a leg. */
#ifndef SQUASH_VIEW_LIMB_H
#define SQUASH_VIEW_LIMB_H

#include <tern/math.h>

typedef struct Limb {
    tern_vec3 root, joint, end;
} Limb;

/* Reaches from `root` as near to `goal` as bones of these lengths can, bending towards `bend`. */
Limb limb_reach(tern_vec3 root, tern_vec3 goal, float upper, float lower, tern_vec3 bend);

/* The rotation that lays +y along `along`, with -z as near `front` as it can be. */
tern_quat limb_orient(tern_vec3 along, tern_vec3 front);

#endif
