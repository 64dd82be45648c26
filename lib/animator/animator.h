/* What an animator moves. */
#ifndef TN_ANIMATOR_ANIMATOR_H
#define TN_ANIMATOR_ANIMATOR_H

#include <tern/animator.h>
#include <tern/skeleton.h>

/* The entity itself if it has a skeleton, or else its first child that does, or null. */
tern_entity tn_rigged_entity(tern_world *world, tern_entity entity);

/* The rig of such an entity, which play then depends on. NULL for null, or if it has none. */
const tern_rig *tn_rig_of(tern_world *world, tern_entity rigged);

#endif
