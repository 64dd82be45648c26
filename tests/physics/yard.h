/* A yard that uses all of physics, and changes itself at random: bodies, joints and walls come and
 * go, and are written to. It is all in the world's state, so it goes the same way after a rewind or
 * a load. */
#ifndef TESTS_PHYSICS_YARD_H
#define TESTS_PHYSICS_YARD_H

#include <tern/tern.h>

/* Knows the yard's types, and is empty. `allocator` may be NULL. */
tern_world *yard_create(const tern_allocator *allocator);
void yard_furnish(tern_world *world, uint64_t seed);

#endif
