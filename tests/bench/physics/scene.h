/* The physics benchmark's scenes, as plain data that each engine builds in its own way. */
#ifndef BENCH_PHYSICS_SCENE_H
#define BENCH_PHYSICS_SCENE_H

#include "bench/bench.h"

#include <tern/mesh.h>

TERN_BEGIN_DECLS

#define SCENE_PERSON_RADIUS 0.3F
#define SCENE_PERSON_HEIGHT 1.8F
#define SCENE_STEP_HEIGHT 0.3F

typedef enum scene_motion {
    SCENE_STATIC,
    SCENE_SWEPT, /* To another engine, this is a rigid body too. */
    SCENE_RIGID,
    SCENE_PERSON,
} scene_motion;

/* A box, or with no size a sphere. A person walks at its velocity. */
typedef struct scene_thing {
    scene_motion motion;
    tern_vec3 position;
    tern_vec3 size;
    float radius;
    tern_vec3 velocity;
} scene_thing;

typedef struct scene_ray {
    tern_vec3 from, to;
} scene_ray;

typedef struct scene {
    scene_thing *things;
    size_t count;
    float gravity, restitution, friction, spin_drag;
    bool sleeps, fixed;
    tern_geometry *ground; /* May be NULL. */
    scene_ray *rays;       /* If there are any, a run casts them, and does not step. */
    size_t ray_count;
    int settling_ticks; /* Before it is timed. */
} scene;

typedef struct engine_world engine_world;

typedef struct engine {
    const char *name;
    /* NULL if the engine was not built. Gives NULL if it cannot run the scene. */
    engine_world *(*create)(const scene *plan);
    /* `heading` is 1 or -1: people turn round now and then. */
    void (*step)(engine_world *world, float heading);
    /* The sum of the distances to what the rays hit. */
    double (*cast)(engine_world *world, const scene_ray *rays, size_t count);
    tern_vec3 (*position)(engine_world *world, size_t thing);
    void (*destroy)(engine_world *world);
} engine;

extern const engine tern_engine, jolt_engine, box3d_engine;

scene flying_spheres(void);
scene static_boxes(void);
scene fixed_boxes(void);
scene rays_among_boxes(void);
scene pyramid(void);
scene pile(void);
scene sleeping_pile(void);
scene people_on_hills(void);
void scene_free(scene *plan);

TERN_END_DECLS
#endif
