/** @file
 * Cameras, and the way between the screen and the world. */
#ifndef TERN_CAMERA_H
#define TERN_CAMERA_H

#include <tern/component.h>
#include <tern/matrix.h>

TERN_BEGIN_DECLS

/** How a camera flattens the world. */
typedef enum tern_projection {
    TERN_PERSPECTIVE,  /**< Far things look smaller. */
    TERN_ORTHOGRAPHIC, /**< They do not. */
} tern_projection;

/** The render component that shows the world from its entity, looking forward (-z). Of several that
 * are enabled, the last to run is used, unless tern_world_set_camera() has chosen. A world with
 * none is seen from (0, 4, 10). To show several at once, see viewport.h. */
typedef struct tern_camera {
    tern_projection projection; /**< Default: perspective. */
    float field_of_view;        /**< Perspective: from bottom to top. Default: 50 degrees. */
    float height;               /**< Orthographic: metres from bottom to top. Default: 10. */
    float near_clip;            /**< Nothing nearer is drawn. Default: 0.1 m. */
    float far_clip;             /**< Nothing farther is drawn. Default: 500 m. */
    tern_color background;      /**< Where there is nothing. Default: a dark blue-grey. */
    TERN_RESERVED;              /**< Zero. */
} tern_camera;

/** Describes tern_camera, as "camera". It reads a Matrix. */
TERN_API extern const tern_component_def tern_camera_def;

/** The datum that makes its entity's orthographic camera pixel-perfect. A pixel of art then covers
 * a whole number of the screen's each way: the most at which tern_camera::height still fits. The
 * camera and the sprites are drawn on whole pixels of the screen. */
typedef struct tern_pixel_grid {
    float pixels_per_meter; /**< Of the art. Default: 16. */
    TERN_RESERVED;          /**< Zero. */
} tern_pixel_grid;

/** Describes tern_pixel_grid, as "pixel_grid". */
TERN_API extern const tern_data_def tern_pixel_grid_def;

/** Spawns an entity named "camera" with a camera at `position`, looking at `target`. `camera` may
 * be NULL for the defaults. Returns null on failure. */
TERN_API tern_entity tern_camera_spawn(tern_world *world, tern_vec3 position, tern_vec3 target,
                                       const tern_camera *camera);

/** A camera in its place, in front of a screen. */
typedef struct tern_view {
    tern_camera camera;  /**< Its lens. */
    tern_transform pose; /**< Where it is, with no scale. */
    tern_vec2 screen;    /**< Width and height, in any unit. Points count from the top left. */
} tern_view;

/** The view from an entity's camera now, or for null from the one that was last drawn with. The
 * default view, with an error, if the entity has no camera or `screen` is not above zero. It takes
 * `screen` to be all the camera's: for one with a viewport, see tern_screen_view_of(). */
TERN_API tern_view tern_camera_view(tern_world *world, tern_entity entity, tern_vec2 screen);

/** The line of sight through a point on the screen. */
typedef struct tern_ray {
    tern_vec3 origin;    /**< The eye, or a point level with an orthographic camera. */
    tern_vec3 direction; /**< Of length 1. */
} tern_ray;

/** The ray through a point on the screen, such as the mouse's. */
TERN_API tern_ray tern_view_ray(tern_view view, tern_vec2 point);

/** Finds where on the screen, or beyond its edges, a position is seen. Returns false, leaving
 * `point` as it is, if it is behind the camera or not finite. */
TERN_API bool tern_view_project(tern_view view, tern_vec3 position, tern_vec2 *point);

/** Has this player look through an entity's camera, or for null through whichever runs last. The
 * choice is no part of the state, so peers may differ. While that camera does not run, the last is
 * used. A camera in tern_world_local() comes before either. The chosen camera has the whole screen,
 * even if it has a tern_viewport. Fails for a stale handle. */
TERN_API tern_status tern_world_set_camera(tern_world *world, tern_entity entity);

TERN_END_DECLS
#endif
