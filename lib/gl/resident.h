/* Geometries and images that OpenGL holds. Each is uploaded when it is first drawn. The renderer
 * keeps a reference to it, and lets go when that is the only one left. */
#ifndef TN_GL_RESIDENT_H
#define TN_GL_RESIDENT_H

#include "base/array.h"
#include <epoxy/gl.h>
#include <tern/mesh.h>
#include <tern/renderer.h>

/* Attribute locations in the surface shader. */
enum {
    TN_AT_POSITION,
    TN_AT_NORMAL,
    TN_AT_UV,
    TN_AT_JOINT_INDICES,
    TN_AT_JOINT_WEIGHTS,
    TN_AT_TRANSFORM,
    TN_AT_COLOR = TN_AT_TRANSFORM + 4,
    TN_AT_EMISSION_GLOSS,
    TN_AT_UV_RECT
};

typedef struct tn_resident {
    void *asset;       /* A tern_geometry or a tern_image. */
    GLuint name;       /* Its vertex array or its texture. */
    GLuint buffers[3]; /* A geometry's vertices, indices and weights. */
    uint64_t version;  /* An image's. */
    uint32_t sampling; /* How an image's texture is set to be read. */
    bool too_large;    /* For the driver, so its texture has no storage to upload to. */
} tn_resident;

/* In order of address. */
typedef TN_ARRAY(tn_resident) tn_residents;

/* Each binds an asset for drawing, or returns false after reporting the error. */
bool tn_bind_geometry(tern_renderer *renderer, tern_geometry *geometry);
bool tn_bind_image(tern_renderer *renderer, tern_image *image, bool repeat);

/* Frees those that nothing else refers to, or all of them. */
void tn_evict_residents(tern_renderer *renderer, bool all);

#endif
