/* Pulling a trail of places straight. A straight line is followed through the grid from link to
 * link, which keeps it on one storey. Where it nears a wall or a drop, the agent itself is tried
 * along it. */
#include "navigation/route.h"

/* Follows links straight to a cell that is near. NULL if one is missing. */
static const tn_spot *step_to(tn_grid *grid, const tn_spot *spot, tn_grid_cell cell)
{
    while (spot && (spot->cell.x != cell.x || spot->cell.z != cell.z))
        spot = tn_grid_follow(grid, spot, tn_way_to(spot->cell, cell));
    return spot;
}

/* Stands the agent at a waypoint whose floor's point is only roughly at the right height. */
static bool find_stance(const tn_scenery *scenery, tn_waypoint *at)
{
    const float rise = tn_most_rise(&scenery->agent, scenery->agent.cell);
    tn_floor floor;
    return tn_floor_near(scenery, at->stance.floor.point, rise, &floor) &&
           tn_stand(scenery, floor, (tn_leeway){0}, &at->stance);
}

static bool try_stride(tn_grid *grid, tn_waypoint *from, bool from_is_known, tn_waypoint *to)
{
    tn_scenery *scenery = &grid->scenery;
    const tn_box box = tn_scenery_column(scenery, from->stance.floor.point, to->stance.floor.point,
                                         tn_stance_margin(&scenery->agent));
    grid->failed |= !tn_scenery_gather(scenery, box);
    return !grid->failed && (from_is_known || find_stance(scenery, from)) &&
           find_stance(scenery, to) && tn_can_pass(scenery, &from->stance, &to->stance);
}

static bool is_clear(tn_grid *grid, const tn_waypoint *from, const tn_waypoint *to)
{
    const tn_agent *agent = &grid->scenery.agent;
    const tern_vec3 start = from->stance.floor.point, end = to->stance.floor.point;
    const int strides =
        1 + (int)(tern_max(fabsf(end.x - start.x), fabsf(end.z - start.z)) / agent->cell);
    tn_waypoint last = *from;
    bool is_known = true;
    for (int i = 1; i <= strides; i++) {
        tern_vec3 point = tern_vec3_lerp(start, end, (float)i / (float)strides);
        tn_waypoint next = {.spot = step_to(grid, last.spot, tn_grid_cell_at(agent, point))};
        if (!next.spot)
            return false;
        point.y = next.spot->stance.floor.point.y;
        next.stance.floor.point = point;
        const bool is_tight = !last.spot->open || !next.spot->open;
        if (is_tight && !try_stride(grid, &last, is_known, &next))
            return false;
        is_known = is_tight;
        last = next;
    }
    return last.spot == to->spot || fabsf(last.stance.floor.point.y - end.y) < agent->height / 2;
}

/* How many waypoints, up to `most`, it can go straight from one of them, forwards or backwards as
 * `step` says. It is known to get `least` far. The distance doubles, and then the doubt is halved.
 */
static ptrdiff_t furthest_clear(tn_grid *grid, const tn_waypoint *from, ptrdiff_t step,
                                ptrdiff_t least, ptrdiff_t most)
{
    bool doubling = true;
    for (ptrdiff_t more = 1; least < most; more *= doubling ? 2 : 1) {
        const ptrdiff_t far = least + more < most ? least + more : most;
        const ptrdiff_t tried = doubling ? far : (least + most + 1) / 2;
        if (is_clear(grid, from, from + step * tried)) {
            least = tried;
        } else {
            most = tried - 1;
            doubling = false;
        }
    }
    return least;
}

static float length_through(const tn_waypoint *a, const tn_waypoint *b, const tn_waypoint *c)
{
    return tn_run_between(a->stance.floor.point, b->stance.floor.point) +
           tn_run_between(b->stance.floor.point, c->stance.floor.point);
}

/* The furthest waypoint in sight is often beyond the real corner. Returns the best one before it.
 */
static const tn_waypoint *tighten(tn_grid *grid, const tn_waypoint *from, const tn_waypoint *corner,
                                  const tn_waypoint *to)
{
    const tn_waypoint *best = corner;
    const ptrdiff_t seen = furthest_clear(grid, to, -1, to - corner, to - from - 1);
    for (const tn_waypoint *other = to - seen; other < corner; other++)
        if (length_through(from, other, to) < length_through(from, best, to))
            best = other;
    return best != corner && is_clear(grid, from, best) && is_clear(grid, best, to) ? best : corner;
}

bool tn_keep_corners(tn_router *router, size_t most)
{
    tn_grid *grid = &router->grid;
    tn_waypoint *trail = router->trail.items;
    const tn_waypoint *end = &trail[router->trail.count - 1];
    const tn_waypoint *from = trail;
    const tn_waypoint *corner = from + furthest_clear(grid, from, 1, 1, end - from);
    size_t count = 1;
    for (; count <= most && from != end; count++) {
        const tn_waypoint *to = end;
        if (corner != end) {
            to = corner + furthest_clear(grid, corner, 1, 1, end - corner);
            corner = tighten(grid, from, corner, to);
        }
        trail[count] = *corner;
        from = corner;
        corner = to;
    }
    router->trail.count = count;
    router->cut_short = from != end;
    return !grid->failed;
}
