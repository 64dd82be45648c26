/* Following edits to the files of a scene. */
#ifndef TN_SCENEFILE_WATCH_H
#define TN_SCENEFILE_WATCH_H

#include "scenefile/plan.h"

/* Loads a prepared plan, unless `only`, and watches its files. `name` is the path as the game gave
 * it. On success the watch owns the plan. */
bool tn_watch_begin(tn_plan *plan, const char *name, bool only);

/* Has the next poll try each refused edit again, since the world's types have changed. */
void tn_watches_retry(tern_world *world);

#endif
