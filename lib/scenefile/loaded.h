/* The watched scenes that a world's state holds. */
#ifndef TN_SCENEFILE_LOADED_H
#define TN_SCENEFILE_LOADED_H

#include "scenefile/plan.h"

/* One copy of a scene. It points into the state, and lasts until that next changes. */
typedef struct tn_loaded_scene {
    tn_reader name; /* As the game asked for it, which stays the same when its folder moves. */
    tern_entity parent;
    tn_reader sources;  /* Of the plan that was last applied. */
    tn_reader entities; /* For that plan's entries. */
    tn_reader whole;
    size_t next;
} tn_loaded_scene;

/* Moves `scene`, which is zero at first, to the next copy that has a name, or any name for NULL.
 * One whose parent has been destroyed is passed over. False after the last. */
bool tn_loaded_next(const tern_world *world, const char *name, tn_loaded_scene *scene);
/* Whether a copy is as `plan` says. */
bool tn_loaded_is_current(const tn_loaded_scene *scene, const tn_plan *plan);
/* Gives a plan that was made from a copy's sources its entities. */
void tn_loaded_bind(tn_loaded_scene scene, tn_plan *plan);
/* Notes that the world holds a plan, in place of any copy with that name and parent. */
bool tn_loaded_note(tn_plan *plan, const char *name);

#endif
