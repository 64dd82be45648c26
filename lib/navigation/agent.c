#include "navigation/agent.h"

#include "base/hash.h"
#include "physics/index.h"

#include <tern/intent.h>

#define DEFAULT_RADIUS_METERS 0.3f
#define DEFAULT_HEIGHT_METERS 1.8f
#define DEFAULT_SLOPE TERN_DEGREES(50)
#define LEAST_RADIUS_METERS 0.02f
#define MOST_METERS 1000.0f
#define MOST_SLOPE TERN_DEGREES(80)
/* So that a ramp of just the steepest slope is a floor however it is rounded. */
#define SLOPE_TOLERANCE TERN_DEGREES(0.01f)
/* The widest cell, in radii. Two neighbouring places then always overlap. */
#define MOST_CELL_RADII 1.25f
/* Of the tallest edge that a round foot meets as gently as a floor, the share that is relied on. */
#define ROLL_SHARE 0.5f
#define MILLIMETERS 1000

const char *tn_route_desc_fault(const tern_route_desc *desc)
{
    if (!tn_is_between(desc->radius, 0, MOST_METERS) ||
        !tn_is_between(desc->height, 0, MOST_METERS) ||
        !tn_is_between(desc->step_height, 0, MOST_METERS))
        return "its radius, height and step_height must be from 0 to 1,000 metres";
    if (!tn_is_between(desc->max_slope, 0, TERN_PI / 2))
        return "its max_slope must be from 0 to 90 degrees";
    if (!tn_is_between(desc->distance, 0, TN_MAX_MAGNITUDE))
        return "its distance must be from 0 to 1e9";
    return (unsigned)desc->plane > TERN_WALK_UPRIGHT ? "its plane is no tern_walk_plane" : NULL;
}

static const tn_proxy *proxy_of(const tern_space *space, tern_entity entity)
{
    const uint32_t place = tn_space_find(space, entity);
    return place == TN_NO_PLACE ? NULL : &space->proxies.items[place];
}

/* Half the width and half the height of a shape. They are measured along its own axes, so that they
 * stay the same as it turns. Zeros for a plane or a mesh. */
static tern_vec2 half_size_of(const tn_shape *shape, tern_vec3 up)
{
    if (shape->kind == TN_PLANE || shape->kind == TN_MESH)
        return tern_vec2_make(0, 0);
    float reach[3], upright[3];
    int tallest = 0;
    for (int i = 0; i < 3; i++) {
        const tern_vec3 axis = tern_vec3_normalize(shape->axes[i]);
        reach[i] =
            tern_max(tn_shape_reach(shape, axis), tn_shape_reach(shape, tn_vec3_negate(axis)));
        upright[i] = fabsf(tern_vec3_dot(axis, up));
        tallest = upright[i] > upright[tallest] ? i : tallest;
    }
    return tern_vec2_make(tern_max(reach[(tallest + 1) % 3], reach[(tallest + 2) % 3]),
                          reach[tallest]);
}

static tern_walk_plane plane_of(const tern_space *space, const tern_route_desc *desc,
                                const tern_body *body)
{
    if (desc->plane != TERN_WALK_AUTOMATIC)
        return desc->plane;
    if (!TERN_IS_NULL(desc->walker) &&
        !TERN_IS_NULL(tern_component_find(space->world, desc->walker, &tern_move_upright_def)))
        return TERN_WALK_UPRIGHT;
    const bool floats = body && (body->gravity_scale == 0 || body->motion == TERN_MOTION_KINEMATIC);
    return floats || tn_length_squared(space->gravity) == 0 ? TERN_WALK_FLAT : TERN_WALK_AUTOMATIC;
}

/* The first of three sizes that is set. Rounding makes it the same on each tick as a walker turns,
 * and so lets it keep its grid. */
static float size_from(float given, float measured, float usual)
{
    const float size = given > 0 ? given : measured > 0 ? measured : usual;
    return floorf(tern_min(size, MOST_METERS) * MILLIMETERS + 0.5f) / MILLIMETERS;
}

static float cell_for(float radius)
{
    float cell = 1;
    while (cell <= MOST_CELL_RADII * radius)
        cell *= 2;
    while (cell > MOST_CELL_RADII * radius)
        cell /= 2;
    return cell;
}

tn_agent tn_agent_of(const tern_space *space, const tern_route_desc *desc)
{
    const bool has_walker = !TERN_IS_NULL(desc->walker);
    const tern_body *body = has_walker ? TERN_GET(space->world, desc->walker, tern_body) : NULL;
    const tern_character *character =
        has_walker ? TERN_GET(space->world, desc->walker, tern_character) : NULL;
    const tn_proxy *proxy = proxy_of(space, desc->walker);
    tn_agent agent = {plane_of(space, desc, body), .layers = proxy ? proxy->layers : 1,
                      .mask = proxy ? proxy->mask : TERN_ALL_LAYERS, .self = desc->walker};
    tern_vec2 half = {0, 0};
    if (proxy) {
        half = half_size_of(&proxy->shape, tn_from_frame(&agent, TERN_UP));
        agent.offset = proxy->offset;
    }
    agent.radius =
        tern_max(size_from(desc->radius, half.x, DEFAULT_RADIUS_METERS), LEAST_RADIUS_METERS);
    agent.height =
        tern_max(size_from(desc->height, 2 * half.y, DEFAULT_HEIGHT_METERS), 2 * agent.radius);
    agent.feet = tern_max(half.y, agent.radius);
    agent.cell = cell_for(agent.radius);

    const float wanted = desc->max_slope > 0 ? desc->max_slope
                         : body              ? body->max_slope
                                             : DEFAULT_SLOPE;
    const float slope = tern_clamp(wanted, 0, MOST_SLOPE) + SLOPE_TOLERANCE;
    agent.min_normal = tern_cos(slope);
    agent.max_rise = tern_tan(slope);
    agent.climb = tern_max(size_from(desc->step_height, character ? character->step_height : 0, 0),
                           ROLL_SHARE * agent.radius * (1 - agent.min_normal));
    return agent;
}

float tn_agent_standoff(const tern_space *space, const tn_agent *agent, tern_entity other)
{
    const tn_proxy *proxy = proxy_of(space, other);
    if (!proxy || proxy->trigger || !(proxy->layers & agent->mask) ||
        !(proxy->mask & agent->layers))
        return 0;
    return agent->radius + half_size_of(&proxy->shape, tn_from_frame(agent, TERN_UP)).x;
}

uint64_t tn_agent_digest(const tn_agent *agent)
{
    const float sizes[] = {agent->radius,     agent->height,   agent->climb,
                           agent->min_normal, agent->max_rise, agent->level};
    uint64_t digest = tn_hash_number(agent->plane, (uint64_t)agent->layers << 32 | agent->mask);
    for (size_t i = 0; i < TERN_COUNT(sizes); i++)
        digest = tn_hash_number(digest, tn_float_bits(sizes[i]));
    return digest;
}
