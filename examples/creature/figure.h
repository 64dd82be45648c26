/* The creature's look, made in code. A game would load a model instead. */
#ifndef CREATURE_FIGURE_H
#define CREATURE_FIGURE_H

#include <tern/tern.h>

/* Gives an entity a skinned mesh, its texture, and a skeleton with the clips "stand", "walk" and
 * "fly". Its feet are at the origin. */
tern_status figure_build(tern_world *world, tern_entity entity);

#endif
