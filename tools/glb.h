/* Writes a GLB file, for the tools that make the examples' art.
 *
 * Start a Glb as `{0}`, add its arrays, describe what they are, and write it. */
#ifndef TOOLS_GLB_H
#define TOOLS_GLB_H

#include <tern/bytes.h>

/* What each item of an array is. */
typedef enum {
    GLB_TIME,     /* A float, in an array that needs its bounds. */
    GLB_POSITION, /* A tern_vec3, likewise. */
    GLB_VEC2,
    GLB_VEC3,
    GLB_QUAT,
    GLB_MATRIX,   /* Sixteen floats. */
    GLB_INDEX,    /* A uint16_t. */
    GLB_BYTES,    /* Four uint8_t. */
    GLB_FRACTIONS /* The same, where 255 means 1. */
} GlbItem;

typedef struct {
    tern_bytes json, views, accessors, binary;
    int count; /* Of accessors. */
    bool failed;
} Glb;

/* Copies `count` items that are `stride` bytes apart, and returns the number of their accessor. */
int glb_add(Glb *glb, GlbItem item, const void *first, size_t stride, size_t count);

/* Adds to the members of the JSON, as printf does. A ' becomes a ". A comma before a closing
 * bracket is dropped, so every item of a list can end with one. End the last member with one. */
void glb_describe(Glb *glb, const char *format, ...) TERN_PRINTF(2, 3);

/* Writes the file, and frees the Glb. False if any step has failed. */
bool glb_write(Glb *glb, const char *path);

#endif
