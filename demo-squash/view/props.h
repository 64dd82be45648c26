/* The parts of a stage, and what they are built with. A failure in any of these is left in the
 * world's error, which stage_build() returns. */
#ifndef SQUASH_VIEW_PROPS_H
#define SQUASH_VIEW_PROPS_H

#include "view/stage.h"

#include <tern/render.h>

/* Components run in this order, which follows the flow of their data. */
enum {
    ORDER_FOLLOW = 100, /* From the frame to a place or a motion. */
    ORDER_DRESS = 200,  /* From those to bones, colours and effects. */
};

/* How far what lies on a surface stands off it, in metres, so that it is drawn in front. */
#define PAINT_LIFT 0.002f
#define DECAL_LIFT 0.006f

/* A child of the stage that shares its Frame and its Direction. */
tern_entity prop_spawn(const Stage *stage, const char *name);

/* As prop_spawn(), drawn as `desc` says. */
tern_entity prop_spawn_rigid(const Stage *stage, tern_rigid_desc desc);

/* A see-through square on the floor, one metre across, with the picture of a finish. */
tern_entity prop_spawn_decal(const Stage *stage, const char *name, Finish finish);

/* Lays a decal under `centre`, or hides it if `color` is clear. For its own components. */
void decal_place(const tern_step *step, tern_vec3 centre, float radius, tern_color color);

/* The share of the way to its goal that something goes in a step, if it would be most of the way
 * there in `seconds`. */
static inline float easing(const tern_step *step, float seconds)
{
    return 1 - expf(-2 * step->dt / seconds);
}

void court_spawn(const Stage *stage);
void hall_spawn(const Stage *stage);
void crowd_spawn(const Stage *stage);
void athlete_spawn(const Stage *stage, int side);
void ball_spawn(const Stage *stage);
void markers_spawn(const Stage *stage);
void director_spawn(const Stage *stage);
void foley_spawn(const Stage *stage);

#endif
