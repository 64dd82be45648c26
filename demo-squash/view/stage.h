/* The stage: a world of its own that shows frames of a match. Its entities share one Frame, and
 * each of their components turns a little of it into something to see or hear. */
#ifndef SQUASH_VIEW_STAGE_H
#define SQUASH_VIEW_STAGE_H

#include "view/finish.h"
#include "view/frame.h"

typedef enum Angle {
    ANGLE_BROADCAST, /* Raised, behind the glass. */
    ANGLE_CLOSE,     /* At eye level, following the play. */
    ANGLE_HIGH,      /* From the gallery. */
    ANGLE_SHOWCASE,  /* Drifting, with room on the left for a menu. */
} Angle;

/* How frames are shown. */
typedef struct Direction {
    Angle angle;
    bool aids; /* The marker, and see-through players. */
    bool silent;
    float distance; /* How much farther off than usual the camera is, as a share. */
} Direction;

/* The images of every Finish, which take a moment to make and so serve many stages. */
typedef struct Finishes {
    tern_image *images[FINISH_COUNT];
} Finishes;

typedef struct Stage {
    tern_world *world;
    const Finishes *finishes;
    tern_entity root;
} Stage;

extern const tern_data_def Direction_def;

/* Destroy them even if this fails. */
tern_status finishes_create(Finishes *finishes, tern_error *error);
void finishes_destroy(Finishes *finishes);

/* Builds the court, the athletes and the rest in a new world. Fails with that world's error. */
tern_status stage_build(Stage *stage, tern_world *world, const Finishes *finishes);

/* Ticks the stage's world to show a frame. */
tern_status stage_show(const Stage *stage, const Frame *frame, Direction direction);

/* Where a point of the court is on a screen of this size. */
tern_vec2 stage_project(const Stage *stage, tern_vec2 screen, tern_vec3 point);

#endif
