/* The gap between two convex shapes is a convex function of time as one goes by the other, so
 * Newton's method comes at the first touch from before it, and can never step over a thin wall. */
#include "collision/gap.h"

enum {
    MAX_NEWTON_STEPS = 32
};

/* How deep one shape may brush into another, unless that is much of its size. It is what lets a
 * body cross the seam between two flush tiles without meeting the edge of the second. */
#define BRUSH_METERS 0.0005f
#define BRUSH_SHARE 0.05f

/* Overlaps are undone from a little deeper than a brush, and no faster than a walk. */
#define PUSH_FROM_BRUSHES 1.2f
#define MAX_PUSH_SPEED 4.0f

/* A closing speed below this, plus this share of the whole speed, is only rounding. */
#define NOISE_SPEED 1e-4f
#define NOISE_SHARE 4e-6f

static float closing_speed(const tn_sweep *sweep, const tn_gap *gap)
{
    return -tern_vec3_dot(sweep->velocity, gap->normal);
}

/* Moves `touch` on until the gap is within `tolerance` of `level`. False if it never is. */
static bool advance(const tn_sweep *sweep, float level, float tolerance, tn_touch *touch)
{
    for (int i = 0; i < MAX_NEWTON_STEPS && touch->gap.distance > level + tolerance; i++) {
        float closing = closing_speed(sweep, &touch->gap);
        float left = touch->gap.distance - level;
        if (!(closing * (sweep->duration - touch->time) >= left))
            return false;
        touch->time = tern_min(touch->time + left / closing, sweep->duration);
        tern_vec3 offset = tern_vec3_add_scaled(sweep->offset, sweep->velocity, touch->time);
        touch->gap = tn_gap_between(sweep->a, sweep->b, offset);
    }
    return true;
}

bool tn_convex_touch(const tn_sweep *sweep, float distance, tn_touch *touch)
{
    *touch = (tn_touch){.gap = tn_gap_between(sweep->a, sweep->b, sweep->offset)};
    return advance(sweep, distance, TN_TOUCH_METERS, touch);
}

/* Whether the sweep, if it went on for ever, would take one shape deeper than `brush` in. */
static bool goes_in(const tn_sweep *sweep, tn_touch touch, float brush)
{
    tn_sweep endless = *sweep;
    endless.duration = TN_MAX_MAGNITUDE;
    return advance(&endless, -brush, brush / 8, &touch);
}

/* A round shape that presses on a triangle's face is held up, however soon it would be past it. */
static bool is_on_face(const tn_sweep *sweep, const tn_touch *touch)
{
    return sweep->b->kind == TN_PLANE ||
           (sweep->b->kind == TN_TRIANGLE && sweep->a->kind <= TN_CAPSULE &&
            fabsf(tern_vec3_dot(touch->gap.normal, sweep->b->normal)) > TN_FACE_COSINE);
}

bool tn_convex_blocks(const tn_sweep *sweep, float dt, tn_touch *touch)
{
    float thickness = tn_shape_thickness(sweep->a) + tn_shape_thickness(sweep->b);
    float brush = tern_min(BRUSH_METERS, BRUSH_SHARE * thickness);
    if (dt > 0 && touch->time == 0 && touch->gap.distance < -PUSH_FROM_BRUSHES * brush)
        touch->push = tern_min(-touch->gap.distance / dt, MAX_PUSH_SPEED);
    float noise = NOISE_SPEED + NOISE_SHARE * tern_vec3_length(sweep->velocity);
    if (closing_speed(sweep, &touch->gap) + touch->push <= noise)
        return false;
    return is_on_face(sweep, touch) || goes_in(sweep, *touch, brush);
}
