#include "navigation/route.h"

#include <tern/entity.h>

/* How far from the origin an end may be, in cells. Floats cannot tell much more apart. */
#define MOST_CELLS 4e6f
/* Levels are rounded up to this many in a cell, so that walkers near one height share a grid. */
#define LEVELS_IN_CELL 8
/* How far beside a point, in radii, an edge may be and hold up the agent that is there. */
#define OVERHANG_RADII 0.7f

static void release_router(tern_world *world, void *service)
{
    tn_router *router = service;
    tn_grid_release(world, &router->grid);
    TN_RELEASE(world, router->queue);
    TN_RELEASE(world, router->queued);
    TN_RELEASE(world, router->trail);
    TN_RELEASE(world, router->corners);
}

static const tern_service_def tn_router_def = {
    .name = "path finding", .size = sizeof(tn_router), .destroy = release_router};

static bool gather_around(tn_scenery *scenery, tern_vec3 point)
{
    const float margin = tn_stance_margin(&scenery->agent) + 2 * scenery->agent.radius;
    return tn_scenery_gather(scenery, tn_scenery_column(scenery, point, point, margin));
}

/* The floor that a point stands for: the one under it, or the edge that it hangs over, or else the
 * ground that it is buried in. */
static bool find_floor(const tn_scenery *scenery, tern_vec3 point, tn_floor *floor)
{
    const tn_agent *agent = &scenery->agent;
    if (!tn_agent_climbs(agent))
        return tn_floor_near(scenery, point, 0, floor);
    const float low = point.y - agent->height, high = point.y + agent->radius / 2;
    if (tn_highest_floor(scenery, point, low, high, floor))
        return true;
    for (int way = 0; way < TN_WAYS; way++) {
        const tern_vec3 side =
            tern_vec3_normalize(tern_vec3_make((float)tn_ways[way].x, 0, (float)tn_ways[way].z));
        if (tn_highest_floor(scenery,
                             tern_vec3_add_scaled(point, side, OVERHANG_RADII * agent->radius), low,
                             high, floor))
            return true;
    }
    return tn_highest_floor(scenery, point, -TN_MAX_MAGNITUDE, high, floor) ||
           tn_highest_floor(scenery, point, high, TN_MAX_MAGNITUDE, floor);
}

/* Decides an automatic plane, and the level of one that needs no floor. A floor that the agent has
 * sunk into there lifts it, so that it is no wall. */
static bool place_agent(tn_scenery *scenery, tern_vec3 from)
{
    tn_agent *agent = &scenery->agent;
    const tern_walk_plane wanted = agent->plane;
    if (wanted == TERN_WALK_GROUND)
        return true;
    const tern_vec3 center = tn_to_frame(agent, from);
    const tn_box column = {{center.x, -TN_MAX_MAGNITUDE, center.z},
                           {center.x, TN_MAX_MAGNITUDE, center.z}};
    if (!tn_scenery_gather(scenery, tn_box_widen(column, agent->radius)))
        return false;
    tn_floor floor;
    if (wanted == TERN_WALK_AUTOMATIC && find_floor(scenery, center, &floor)) {
        agent->plane = TERN_WALK_GROUND;
        return true;
    }
    float feet = center.y + tn_to_frame(agent, agent->offset).y - agent->feet;
    if (tn_highest_floor(scenery, center, feet, feet + agent->radius + tn_floor_slack(agent),
                         &floor))
        feet = floor.point.y;
    const float rung = agent->cell / LEVELS_IN_CELL;
    agent->plane = wanted == TERN_WALK_AUTOMATIC ? TERN_WALK_FLAT : wanted;
    agent->level = ceilf(feet / rung) * rung + 0;
    agent->height = tern_max(agent->height - rung, 2 * agent->radius);
    return true;
}

static const char *point_fault(const tn_agent *agent, tern_vec3 point)
{
    return fabsf(point.x) + fabsf(point.y) + fabsf(point.z) <= MOST_CELLS * agent->cell
               ? NULL
               : "a point is not finite, or is millions of radii from the origin";
}

static tn_router *refuse(tern_world *world, tern_status status, const char *fault)
{
    tern_world_fail(world, status, "cannot find a route: %s", fault);
    return NULL;
}

tn_router *tn_router_begin(const tern_space *space, const tern_route_desc *desc, tern_vec3 from)
{
    tn_router *router = space ? TERN_SERVICE(space->world, tn_router) : NULL;
    if (!router)
        return NULL;
    const char *fault = tn_route_desc_fault(desc);
    if (fault)
        return refuse(space->world, TERN_ERROR_ARGUMENT, fault);
    if (!TERN_IS_NULL(desc->walker) && !tern_entity_alive(space->world, desc->walker))
        return refuse(space->world, TERN_ERROR_HANDLE, "its walker is no living entity");
    tn_scenery *scenery = &router->grid.scenery;
    scenery->space = space;
    scenery->agent = tn_agent_of(space, desc);
    if ((fault = point_fault(&scenery->agent, from)))
        return refuse(space->world, TERN_ERROR_ARGUMENT, fault);
    if (!place_agent(scenery, from))
        return NULL;
    tn_grid_begin(&router->grid);
    router->corners.count = router->visited = 0;
    router->reached = router->cut_short = false;
    return router;
}

/* An end that is too near a wall or a drop is moved away, by up to the agent's radius. */
static bool find_end(tn_scenery *scenery, tern_vec3 point, tn_route_end *end)
{
    if (!gather_around(scenery, point))
        return false;
    *end = (tn_route_end){.stance.floor.point = point};
    end->stands = find_floor(scenery, point, &end->stance.floor) &&
                  tn_stand(scenery, end->stance.floor, (tn_leeway){.reach = scenery->agent.radius},
                           &end->stance);
    return true;
}

/* Without a floor, corners are at the height of the start. */
static bool add_corner(tn_router *router, tern_vec3 point, tern_vec3 start)
{
    const tn_scenery *scenery = &router->grid.scenery;
    tern_vec3 *corner = TN_APPEND(scenery->space->world, router->corners);
    point.y = scenery->agent.plane == TERN_WALK_GROUND ? point.y : start.y;
    if (corner)
        *corner = tn_from_frame(&scenery->agent, point);
    return corner != NULL;
}

static bool find_corners(tn_router *router, const tern_route_desc *desc, tern_vec3 from,
                         tern_vec3 to, size_t most)
{
    tn_scenery *scenery = &router->grid.scenery;
    if (scenery->agent.plane != TERN_WALK_GROUND &&
        !tn_scenery_digest(scenery, tn_scenery_column(scenery, from, to, scenery->agent.radius))) {
        router->reached = true;
        return add_corner(router, to, from);
    }
    tn_route_end start, goal;
    if (!find_end(scenery, from, &start) || !find_end(scenery, to, &goal) ||
        !tn_search(router, desc, &start, &goal) ||
        (router->trail.count > 0 && !tn_keep_corners(router, most)))
        return false;
    for (size_t i = 1; i < router->trail.count; i++)
        if (!add_corner(router, router->trail.items[i].stance.floor.point, from))
            return false;
    return true;
}

const tn_router *tn_route_between(const tern_space *space, const tern_route_desc *desc,
                                  tern_vec3 from, tern_vec3 to, size_t most)
{
    tn_router *router = tn_router_begin(space, desc, from);
    if (!router)
        return NULL;
    const tn_agent *agent = &router->grid.scenery.agent;
    const char *fault = point_fault(agent, to);
    if (fault)
        return refuse(space->world, TERN_ERROR_ARGUMENT, fault);
    return find_corners(router, desc, tn_to_frame(agent, from), tn_to_frame(agent, to), most)
               ? router
               : NULL;
}

tern_route tern_route_find(tern_world *world, tern_vec3 from, tern_vec3 to,
                           const tern_route_desc *desc, tern_vec3 *corners, size_t capacity)
{
    static const tern_route_desc defaults;
    const tn_router *router =
        world && capacity && !corners
            ? refuse(world, TERN_ERROR_ARGUMENT, "it has a capacity, but no array for its corners")
            : tn_route_between(tern_world_space(world), desc ? desc : &defaults, from, to,
                               SIZE_MAX);
    if (!router)
        return (tern_route){0};
    tern_route route = {router->corners.count, .reached = router->reached};
    if (route.count > 0 && router->grid.scenery.agent.plane == TERN_WALK_GROUND)
        from.y = router->trail.items->stance.floor.point.y;
    for (size_t i = 0; i < route.count; i++) {
        route.length += tern_vec3_distance(from, router->corners.items[i]);
        from = router->corners.items[i];
        if (i < capacity)
            corners[i] = from;
    }
    return route;
}
