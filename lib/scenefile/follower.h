/* How other kinds of file join in tern_scene_poll() and tern_scene_edit_error(). */
#ifndef TN_SCENEFILE_FOLLOWER_H
#define TN_SCENEFILE_FOLLOWER_H

#include <tern/world.h>

/* Runs after the scenes have been polled, and returns whether it changed the world. */
typedef bool tn_follower_poll(tern_world *world, bool scenes_changed);

typedef struct tn_follower {
    struct tn_follower *next;
    tn_follower_poll *poll;  /* NULL until it has been added. */
    const tern_error *error; /* Why a file, as it now stands, was not applied, or NULL. */
} tn_follower;

/* `follower` must last as long as the world. False without memory. */
bool tn_follower_add(tern_world *world, tn_follower *follower, tn_follower_poll *poll);

#endif
