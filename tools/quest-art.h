/* What the parts of quest-assets share. All of the models are made of tapered prisms. */
#ifndef TOOLS_QUEST_ART_H
#define TOOLS_QUEST_ART_H

#include "glb.h"

#include <tern/math.h>
#include <tern/random.h>

typedef enum {
    PAINT,
    STONE, /* Has the picture of masonry. */
    GLOW,
    FINISHES
} Finish;

typedef struct {
    tern_vec3 at;   /* The middle of its base. */
    tern_vec3 size; /* From face to face. */
    uint32_t color;
    Finish finish;
    int sides;      /* Default: 4. */
    float taper;    /* The share by which the top is narrower, or below zero the base. */
    tern_vec2 lean; /* How far the top is from above the base, in x and z. */
    uint8_t joint;
} Prism;

typedef struct {
    tern_vec3 position;
    tern_vec2 uv;
    uint8_t color[4], joints[4], weights[4];
} Vertex;

enum {
    MOST_VERTICES = 8192
};

typedef struct {
    Vertex vertices[MOST_VERTICES];
    uint16_t indices[6 * MOST_VERTICES];
    size_t vertex_count, index_count;
} Surface;

typedef struct {
    Surface surfaces[FINISHES];
    bool full;
} Shape;

void add_prism(Shape *shape, const Prism *prism);
#define PRISM(...) add_prism(shape, &(Prism){__VA_ARGS__})

/* Describes the shape as the file's one mesh, and empties it. */
void describe_shape(Glb *glb, Shape *shape, bool skinned);

/* Writes a model that is only the shape, and empties it. */
bool write_shape(Shape *shape, const char *path);

bool write_levels(Shape *shape);
bool write_props(Shape *shape);
bool write_figures(Shape *shape);
bool write_sounds(void);

#endif
