/* The birds and the hawk. They need no window, so the benchmark flies them too. */
#ifndef SWARM_FLOCK_H
#define SWARM_FLOCK_H

#include <tern/tern.h>

enum {
    BIRDS = 100000
};

extern const tern_message_def startle_def;
extern const tern_types flock_types;

/* Loads a scene, and fills it with copies of its prefab "bird". */
tern_status flock_load(tern_world *world, const char *path);

#endif
