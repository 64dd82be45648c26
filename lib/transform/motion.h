/* How entities moved in the last tick, for whatever shows the time between two ticks. */
#ifndef TN_TRANSFORM_MOTION_H
#define TN_TRANSFORM_MOTION_H

#include <tern/matrix.h>

/* Where something was at the end of the tick before, and where it is now. */
typedef struct tn_motion {
    tern_transform before;
    tern_transform now;
} tn_motion;

/* How a readable entity has moved since it was asked about in the tick before. */
tn_motion tn_motion_of(tern_world *world, tern_entity entity);
/* Makes a subtree's next motion a jump. */
void tn_motion_cut(tern_world *world, tern_entity root);

#endif
