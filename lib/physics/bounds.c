#include <tern/body.h>
#include <tern/bounds.h>
#include <tern/entity.h>
#include <tern/matrix.h>

static bool contains(const tern_bounds *bounds, tern_vec3 point)
{
    return point.x >= bounds->min.x && point.x <= bounds->max.x && point.y >= bounds->min.y &&
           point.y <= bounds->max.y && point.z >= bounds->min.z && point.z <= bounds->max.z;
}

/* `rebound` is 1 to mirror in the edge, and 0 to stop on it. */
static void confine(float *position, float *velocity, float low, float high, float rebound)
{
    float edge = tern_clamp(*position, low, high);
    float beyond = *position - edge;
    *position = tern_clamp(edge - beyond * rebound, low, high);
    if (beyond * *velocity > 0)
        *velocity *= -rebound;
}

static void update(const tern_step *step, void *state)
{
    const tern_bounds *bounds = state;
    tern_vec3 *position = &TERN_WRITE(step, tern_matrix)->position;
    if (contains(bounds, *position))
        return;
    if (bounds->action == TERN_BOUNDS_RECYCLE) {
        tern_destroy(step->world, step->entity);
        return;
    }
    tern_body *body = TERN_EDIT(step->world, step->entity, tern_body);
    tern_vec3 velocity = body ? body->velocity : tern_vec3_make(0, 0, 0);
    float rebound = bounds->action == TERN_BOUNDS_BOUNCE ? 1 : 0;
    confine(&position->x, &velocity.x, bounds->min.x, bounds->max.x, rebound);
    confine(&position->y, &velocity.y, bounds->min.y, bounds->max.y, rebound);
    confine(&position->z, &velocity.z, bounds->min.z, bounds->max.z, rebound);
    if (body)
        body->velocity = velocity;
}

static const char *check(const void *value)
{
    const tern_bounds *bounds = value;
    if (!contains(bounds, bounds->min))
        return "the bounds are inverted: min is above max on some axis";
    if (tern_vec3_distance(bounds->min, bounds->max) == 0)
        return "the bounds have no size: min equals max";
    return NULL;
}

const tern_component_def tern_bounds_def = {
    TERN_TYPE(tern_bounds, "bounds", TERN_FIELD(tern_bounds, min, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_bounds, max, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_bounds, action, .names = TERN_NAMES("clamp", "bounce", "recycle"))),
    .type.hooks = &(const tern_hooks){.check = check},
    .priority = -100,
    .needs = {TERN_WRITES(tern_matrix)},
    .update = update,
};
