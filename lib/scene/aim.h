/* What cameras and lights share. */
#ifndef TN_AIM_H
#define TN_AIM_H

#include <tern/component.h>

/* Spawns an entity, named after a component that it has, at `position` and facing `target`. */
tern_entity tn_spawn_aimed(tern_world *world, tern_vec3 position, tern_vec3 target,
                           const tern_component_def *def, const void *state);

#endif
