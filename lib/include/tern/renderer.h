/** @file
 * The renderer, in libtern-sdl: draws worlds and a canvas with OpenGL 3.3 core, or in a browser
 * with WebGL 2.
 *
 * A window has one and drives it. To use it in a window of your own, keep one context current for
 * every call, and each frame call begin, draw and end, and then swap. That window must not be
 * multisampled, and OpenGL's pixel storage settings must be left at their defaults. */
#ifndef TERN_RENDERER_H
#define TERN_RENDERER_H

#include <tern/canvas.h>
#include <tern/world.h>

TERN_BEGIN_DECLS

/** Draws into a picture of its own, and copies that to the context's window. */
typedef struct tern_renderer tern_renderer;

/** How much time to spend on looks. */
typedef enum tern_quality {
    TERN_QUALITY_AUTO,   /**< Light on software GL, and otherwise high. */
    TERN_QUALITY_LIGHT,  /**< No multisampling, plain texture filtering and simple shadows. */
    TERN_QUALITY_MEDIUM, /**< Smoother textures and softer, finer shadows. */
    TERN_QUALITY_HIGH,   /**< Also 4x multisampling, or as much as the driver has. */
} tern_quality;

/** Options for tern_renderer_create(). */
typedef struct tern_renderer_desc {
    tern_quality quality;     /**< Default: chosen to suit the driver. */
    tern_glyph_source glyphs; /**< The letters of all text. */
    tern_allocator allocator; /**< For all of its memory outside OpenGL. */
    tern_log log;             /**< Told of every error. */
    TERN_RESERVED;            /**< Zero. */
} tern_renderer_desc;

/** What a frame took. */
typedef struct tern_render_stats {
    size_t draw_calls;   /**< All of them: the three below, and debug lines. */
    size_t scene_calls;  /**< For what the camera sees. */
    size_t shadow_calls; /**< For shadow maps. */
    size_t canvas_calls; /**< For the canvas. */
    size_t instances;    /**< Meshes, sprites, particles and letters that the camera saw. */
    size_t triangles;    /**< In those. */
    size_t culled;       /**< Those that it could not see. */
    size_t uploads;      /**< Geometries and images sent to OpenGL in this frame. */
    size_t geometries;   /**< Geometries that OpenGL holds. */
    size_t images;       /**< Images that OpenGL holds. */
    int samples;         /**< Samples in a pixel: 1 without multisampling. */
    TERN_RESERVED;       /**< Zero. */
} tern_render_stats;

/** Makes a renderer for the current context, which the caller destroys before that context. `desc`
 * may be NULL. Returns NULL, with TERN_ERROR_UNAVAILABLE, if there is no OpenGL 3.3, or in a
 * browser no WebGL 2. */
TERN_API tern_renderer *tern_renderer_create(const tern_renderer_desc *desc, tern_error *error);

/** Frees a renderer and all that it gave OpenGL. NULL is allowed. */
TERN_API void tern_renderer_destroy(tern_renderer *renderer);

/** Starts a frame of this many pixels, with an empty canvas. Fails for a size that the driver
 * cannot draw. */
TERN_API tern_status tern_renderer_begin(tern_renderer *renderer, int width, int height);

/** Draws a world over what the frame and its canvas hold so far. Only the first thing in a frame
 * shows its camera's background, though a tern_viewport always may. `blend` goes from 0, the tick
 * before the last, to 1, the last. Fails outside a frame or without memory. */
TERN_API tern_status tern_renderer_draw(tern_renderer *renderer, tern_world *world, float blend);

/** The canvas, which the renderer owns, to draw on between begin and end. */
TERN_API tern_canvas *tern_renderer_canvas(tern_renderer *renderer);

/** Draws the rest of the canvas, and copies the frame to the window's back buffer. Fails outside a
 * frame, with the canvas' error, or with any that OpenGL has flagged since the last frame, which it
 * clears: TERN_ERROR_MEMORY if the driver ran out, after which assets are uploaded afresh. In a
 * browser, only a frame that uploaded something asks for those flags. */
TERN_API tern_status tern_renderer_end(tern_renderer *renderer);

/** Reads back the last frame that was ended, as an opaque RGBA image for the caller to release.
 * NULL if there is none, inside a frame, or without memory. */
TERN_API tern_image *tern_renderer_capture(tern_renderer *renderer);

/** Changes the quality from the next frame on. Fails for a value that is none of them. */
TERN_API tern_status tern_renderer_set_quality(tern_renderer *renderer, tern_quality quality);

/** The quality in use, which is never automatic unless `renderer` is NULL. */
TERN_API tern_quality tern_renderer_quality(const tern_renderer *renderer);

/** What the last frame that was ended took. All zeros for NULL. */
TERN_API tern_render_stats tern_renderer_stats(const tern_renderer *renderer);

/** The renderer's last failure, which it owns. Never NULL. */
TERN_API const tern_error *tern_renderer_error(const tern_renderer *renderer);

TERN_END_DECLS
#endif
