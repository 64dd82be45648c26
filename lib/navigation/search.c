/* A* over the places of a grid. Costs are whole numbers, and of two equal estimates the later is
 * taken first, so that open ground is crossed without a look to either side. */
#include "navigation/route.h"

enum {
    /* 17 / 12 is near the square root of two. */
    STRAIGHT_COST = 12,
    DIAGONAL_COST = 17,
    /* In cells: how far a place is looked for, around an end at which the agent cannot stand. */
    START_WINDOW = 3,
    GOAL_WINDOW = 8,
};

typedef struct search {
    tn_router *router;
    tern_vec3 goal;
    tn_grid_cell goal_cell;
    float near_enough; /* The search ends this near to the goal. */
} search;

/* The places that lead straight to an end. */
typedef struct entrances {
    tn_spot *items[TN_WAYS + 1];
    size_t count;
} entrances;

static uint32_t cost_between(tn_grid_cell a, tn_grid_cell b)
{
    const uint32_t x = (uint32_t)(a.x < b.x ? b.x - a.x : a.x - b.x);
    const uint32_t z = (uint32_t)(a.z < b.z ? b.z - a.z : a.z - b.z);
    return STRAIGHT_COST * (x > z ? x : z) + (DIAGONAL_COST - STRAIGHT_COST) * (x > z ? z : x);
}

static float distance_to(const tn_spot *spot, tern_vec3 point)
{
    return tern_vec3_distance(spot->stance.floor.point, point);
}

static tn_spot *nearest_spot(tn_grid *grid, tern_vec3 point, int window)
{
    const tn_grid_cell middle = tn_grid_cell_at(&grid->scenery.agent, point);
    tn_spot *nearest = NULL;
    float least = (float)window * grid->scenery.agent.cell;
    for (int32_t z = middle.z - window; z <= middle.z + window; z++)
        for (int32_t x = middle.x - window; x <= middle.x + window; x++) {
            const tn_spots spots = tn_grid_spots(grid, (tn_grid_cell){x, z});
            for (size_t i = 0; i < spots.count; i++)
                if (distance_to(&spots.items[i], point) < least)
                    least = distance_to(nearest = &spots.items[i], point);
        }
    return nearest;
}

static entrances entrances_of(tn_grid *grid, const tn_route_end *end)
{
    entrances found = {0};
    if (!end->stands)
        return found;
    tn_scenery *scenery = &grid->scenery;
    const tern_vec3 point = end->stance.floor.point;
    const tn_grid_cell middle = tn_grid_cell_at(&scenery->agent, point);
    tn_spots around[TERN_COUNT(found.items)];
    for (int i = 0; i < (int)TERN_COUNT(around); i++)
        around[i] = tn_grid_spots(grid, (tn_grid_cell){middle.x + i % 3 - 1, middle.z + i / 3 - 1});
    const float margin = tn_stance_margin(&scenery->agent) + 2 * scenery->agent.cell;
    grid->failed |= !tn_scenery_gather(scenery, tn_scenery_column(scenery, point, point, margin));
    for (size_t i = 0; i < TERN_COUNT(around); i++)
        for (size_t j = 0; j < around[i].count; j++)
            if (tn_can_pass(scenery, &end->stance, &around[i].items[j].stance)) {
                found.items[found.count++] = &around[i].items[j];
                break;
            }
    return found;
}

/* Notes a way to a place, if it is the best so far. No cost is zero. */
static void offer(const search *task, tn_spot *spot, tn_spot *before, uint32_t cost)
{
    tn_router *router = task->router;
    tern_world *world = router->grid.scenery.space->world;
    if (spot->done || (spot->cost && spot->cost <= cost))
        return;
    spot->cost = cost;
    spot->before = before;
    const size_t number = router->queued.count;
    const float estimate = (float)(cost + cost_between(spot->cell, task->goal_cell));
    if (TN_RESERVE(world, router->queued, number + 1) &&
        tn_event_push(world, &router->queue, estimate, UINT32_MAX - number))
        router->queued.items[router->queued.count++] = spot;
    else
        router->grid.failed = true;
}

/* Returns the place at which the route ends, or NULL if there is none. */
static tn_spot *explore(const search *task, uint32_t limit)
{
    tn_router *router = task->router;
    tn_spot *nearest = NULL;
    float least = INFINITY;
    for (tn_event next;
         router->visited < limit && !router->grid.failed && tn_event_pop(&router->queue, &next);) {
        tn_spot *spot = router->queued.items[UINT32_MAX - next.index];
        if (spot->done)
            continue;
        spot->done = true;
        router->visited++;
        const float distance = distance_to(spot, task->goal);
        if (spot->is_goal || distance <= task->near_enough)
            return spot;
        if (distance < least) {
            least = distance;
            nearest = spot;
        }
        for (int way = 0; way < TN_WAYS; way++) {
            tn_spot *beyond = tn_grid_follow(&router->grid, spot, way);
            if (beyond)
                offer(task, beyond, spot,
                      spot->cost + (way < TN_WAYS / 2 ? STRAIGHT_COST : DIAGONAL_COST));
        }
    }
    return nearest;
}

static void mark_goal(search *task, const tn_route_end *goal, float distance)
{
    tn_grid *grid = &task->router->grid;
    const entrances found = entrances_of(grid, goal);
    for (size_t i = 0; i < found.count; i++)
        found.items[i]->is_goal = true;
    if (found.count > 0)
        return;
    /* No place is nearer than this one, so the whole level need not be searched for one. */
    const tn_spot *nearest = nearest_spot(grid, task->goal, GOAL_WINDOW);
    task->near_enough = tern_max(distance, nearest ? distance_to(nearest, task->goal) : 0);
}

static void offer_start(const search *task, const tn_route_end *start)
{
    tn_grid *grid = &task->router->grid;
    const tern_vec3 point = start->stance.floor.point;
    entrances found = entrances_of(grid, start);
    if (found.count == 0 && (found.items[0] = nearest_spot(grid, point, START_WINDOW)))
        found.count = 1;
    for (size_t i = 0; i < found.count; i++) {
        const float cells =
            tn_run_between(found.items[i]->stance.floor.point, point) / grid->scenery.agent.cell;
        offer(task, found.items[i], NULL, 1 + (uint32_t)(cells * STRAIGHT_COST));
    }
}

static void add_waypoint(tn_router *router, const tn_stance *stance, const tn_spot *spot)
{
    tn_waypoint *added = TN_APPEND(router->grid.scenery.space->world, router->trail);
    if (added)
        *added = (tn_waypoint){*stance, spot};
    router->grid.failed |= !added;
}

/* It is laid backwards, and then turned round. */
static void lay_trail(tn_router *router, const tn_route_end *start, const tn_spot *spot,
                      const tn_route_end *goal)
{
    if (spot->is_goal)
        add_waypoint(router, &goal->stance, spot);
    for (tn_stance bend; spot->before; spot = spot->before) {
        add_waypoint(router, &spot->stance, spot);
        if (tn_grid_bend(&router->grid, spot->before, spot, &bend))
            add_waypoint(router, &bend, spot);
    }
    add_waypoint(router, &spot->stance, spot);
    add_waypoint(router, start->stands ? &start->stance : &spot->stance, spot);
    tn_waypoint *trail = router->trail.items;
    for (size_t i = 0, count = router->trail.count; i < count / 2; i++) {
        const tn_waypoint swapped = trail[i];
        trail[i] = trail[count - 1 - i];
        trail[count - 1 - i] = swapped;
    }
}

bool tn_search(tn_router *router, const tern_route_desc *desc, const tn_route_end *start,
               const tn_route_end *goal)
{
    const tern_vec3 point = goal->stance.floor.point;
    search task = {router, point, tn_grid_cell_at(&router->grid.scenery.agent, point), -1};
    router->queue.count = router->queued.count = router->trail.count = 0;
    offer_start(&task, start);
    mark_goal(&task, goal, desc->distance);
    const tn_spot *last =
        explore(&task, desc->search_limit ? desc->search_limit : TN_DEFAULT_SEARCH_LIMIT);
    router->reached = last && (last->is_goal || distance_to(last, point) <= desc->distance);
    if (last && !router->grid.failed)
        lay_trail(router, start, last, goal);
    return !router->grid.failed;
}
