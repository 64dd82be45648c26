/* Views: from the world to the screen, and what they can see. */
#ifndef TN_RENDER_VIEW_H
#define TN_RENDER_VIEW_H

#include "asset/geometry.h"
#include "transform/transform.h"
#include <tern/camera.h>

/* Four planes, part by part. A point is inside one where x, y, z and `offset` sum above zero. */
typedef struct tn_planes {
    tn_float4 x, y, z, offset;
    tn_float4 x_size, y_size, z_size; /* The first three without their signs. */
} tn_planes;

typedef struct tn_frustum {
    tn_planes sides;
    tn_planes ends; /* Near and far, twice. */
} tn_frustum;

/* Whether a screen's size is finite and above zero. Reports it if not. */
bool tn_require_screen(tern_world *world, tern_vec2 screen);

/* A camera at a transform, whose scale is dropped. NULL is the camera of a world with none. */
tern_view tn_view_make(const tern_camera *camera, const tern_transform *pose, tern_vec2 screen);

/* Makes an orthographic view pixel-perfect for art with this many pixels to a metre, unless that is
 * 0. Gives the metres in a pixel of the screen, or 0 if it did nothing. */
float tn_view_fit_to_grid(tern_view *view, float pixels_per_meter);

/* The nearest point that such a view shows at the corner of a pixel. */
tern_vec3 tn_view_snap(const tern_view *view, float pixel_size, tern_vec3 point);

/* Half of the height that a view takes in, at a distance along its forward. */
float tn_view_half_height(const tern_view *view, float depth);

/* How far a point is along a view's forward. */
static inline float tn_view_depth(const tern_view *view, tern_vec3 point)
{
    return tern_vec3_dot(tern_vec3_subtract(view->pose.position, point), view->pose.z);
}

/* The matrix, by columns, from the world to clip space. */
void tn_view_matrix(const tern_view *view, float matrix[16]);

tn_frustum tn_frustum_of(const float matrix[16]);

static inline tn_mask4 tn_planes_admit(const tn_planes *planes, const tn_bounds *box)
{
    tern_vec3 at = box->center;
    tern_vec3 half = box->half_size;
    return planes->x * at.x + planes->y * at.y + planes->z * at.z + planes->offset +
               planes->x_size * half.x + planes->y_size * half.y + planes->z_size * half.z >=
           0;
}

/* Whether some of a box may be inside. One that is not a number is not. */
static inline bool tn_frustum_admits(const tn_frustum *frustum, const tn_bounds *box)
{
    return tn_all_lanes(tn_planes_admit(&frustum->sides, box) &
                        tn_planes_admit(&frustum->ends, box));
}

static inline tn_mask4 tn_planes_hold(const tn_planes *planes, tn_float4 point)
{
    return planes->x * point[0] + planes->y * point[1] + planes->z * point[2] + planes->offset >= 0;
}

/* Whether a point is inside. Then so is some of any box that has it as its centre. */
static inline bool tn_frustum_holds(const tn_frustum *frustum, tn_float4 point)
{
    return tn_all_lanes(tn_planes_hold(&frustum->sides, point) &
                        tn_planes_hold(&frustum->ends, point));
}

static inline tern_vec3 tn_vec3_size(tern_vec3 v)
{
    return tern_vec3_make(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

/* The box along the outer axes that holds a transformed one. */
static inline tn_bounds tn_bounds_transformed(const tn_bounds *box, const tern_transform *t)
{
    tern_transform reach = {tn_vec3_size(t->x), tn_vec3_size(t->y), tn_vec3_size(t->z)};
    return (tn_bounds){tern_transform_point(*t, box->center),
                       tern_transform_direction(reach, box->half_size)};
}

#endif
