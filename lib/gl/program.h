/* Shader programs, each compiled when it is first needed. */
#ifndef TN_GL_PROGRAM_H
#define TN_GL_PROGRAM_H

#include "base/array.h"
#include <epoxy/gl.h>
#include <tern/material.h>
#include <tern/renderer.h>

/* Which shader, and what it includes. The last two choose a shader other than the surface's. */
typedef enum tn_feature {
    TN_DEPTH_ONLY = 1 << 0,
    TN_SKINNED = 1 << 1,
    TN_TEXTURED = 1 << 2,
    TN_LIT = 1 << 3,
    TN_GLOSSY = 1 << 4,
    TN_TWO_SIDED = 1 << 5,
    TN_BLENDED = 1 << 6,
    TN_PARTICLES = 1 << 7,
    TN_SHADOWED = 1 << 8,
    TN_SOFT_SHADOWS = 1 << 9,
    TN_SUN_FIRST = 1 << 10,
    TN_MORE_LIGHTS = 1 << 11,
    TN_CUSTOM = 1 << 12,
    TN_ROUNDED = 1 << 13,
    TN_FOR_LINES = 1 << 14,
    TN_FOR_QUADS = 1 << 15,
} tn_feature;

/* Texture units, and uniform blocks' binding points. */
enum {
    TN_IMAGE_UNIT,
    TN_SHADOW_UNIT
};
enum {
    TN_SCENE_BLOCK,
    TN_JOINTS_BLOCK
};

typedef struct tn_program {
    uint32_t features;
    char *source; /* With TN_CUSTOM, a copy of the user's. */
    GLuint name;  /* 0 if it could not be built. */
    GLint joint_count;
    GLint custom_values;
    GLint screen;
} tn_program;

typedef TN_ARRAY(tn_program) tn_programs;

/* Makes a program current, and returns it until the next call. `shader` is for TN_CUSTOM. NULL
 * after reporting the error. */
const tn_program *tn_program_use(tern_renderer *renderer, uint32_t features,
                                 const tern_shader *shader);

void tn_programs_free(tern_renderer *renderer);

#endif
