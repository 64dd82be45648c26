#include "navigation/grid.h"

#include "base/hash.h"
#include "physics/index.h"

enum {
    PATCH_CELLS = TN_PATCH_SIDE * TN_PATCH_SIDE,
    /* A patch is drafted with a border of cells, for the links that leave it. */
    DRAFT_SIDE = TN_PATCH_SIDE + 2,
    MOST_STOREYS = TN_NO_LINK,
    MOST_PATCHES_ENTERED = 1024,
    MOST_PATCHES_KEPT = 2048,
};

/* What a place would like to have between it and a wall, in cells. Links that go round a corner
 * need it. */
#define COMFORT_CELLS 0.25f

typedef struct tn_grid_patch {
    struct tn_grid_patch *next;
    uint64_t agent_digest, scenery_digest;
    tn_grid_cell first;
    uint64_t search;                  /* The last that entered it. */
    uint32_t starts[PATCH_CELLS + 1]; /* Where each cell's places start, and where they end. */
    tn_spot spots[];
} patch;

typedef struct draft {
    tn_grid *grid;
    tn_grid_cell first;
    uint32_t starts[DRAFT_SIDE * DRAFT_SIDE + 1];
} draft;

const tn_grid_cell tn_ways[TN_WAYS] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                       {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};

static tern_vec3 middle_of(const tn_agent *agent, tn_grid_cell cell)
{
    return tern_vec3_make((float)cell.x * agent->cell, 0, (float)cell.z * agent->cell);
}

static tn_leeway leeway_of(const tn_agent *agent)
{
    return (tn_leeway){agent->cell / 2, COMFORT_CELLS * agent->cell, .insists = true};
}

/* All that decides the places and the links from one cell to another. */
static tn_box surroundings_of(const tn_scenery *scenery, tn_grid_cell first, tn_grid_cell last)
{
    const tn_agent *agent = &scenery->agent;
    return tn_scenery_column(scenery, middle_of(agent, first), middle_of(agent, last),
                             tn_stance_margin(agent) +
                                 (1 + TN_SIGHT_IN_COMFORTS * COMFORT_CELLS) * agent->cell);
}

static tn_box surroundings_of_patch(const tn_scenery *scenery, tn_grid_cell first)
{
    return surroundings_of(scenery, (tn_grid_cell){first.x - 1, first.z - 1},
                           (tn_grid_cell){first.x + TN_PATCH_SIDE, first.z + TN_PATCH_SIDE});
}

static bool is_in_middle(const tn_agent *agent, const tn_spot *spot)
{
    const tern_vec3 middle = middle_of(agent, spot->cell), point = spot->stance.floor.point;
    return point.x == middle.x && point.z == middle.z;
}

/* Returns whether there is a place on a floor. */
static bool add_spot(tn_grid *grid, tn_grid_cell cell, tn_floor floor)
{
    const tn_scenery *scenery = &grid->scenery;
    const tn_agent *agent = &scenery->agent;
    tn_stance stance = {floor, floor.point.y + agent->radius * (1 / floor.normal.y - 1)};
    const bool in_clearing = tn_is_clearing(scenery, &floor, agent->radius + agent->cell / 2);
    if (!in_clearing && !tn_stand(scenery, floor, leeway_of(agent), &stance))
        return false;
    tn_spot *spot = TN_APPEND(scenery->space->world, grid->draft);
    grid->failed |= !spot;
    if (!spot)
        return false;
    *spot = (tn_spot){stance, cell, .in_clearing = in_clearing};
    spot->open = is_in_middle(agent, spot);
    memset(spot->links, TN_NO_LINK, sizeof spot->links);
    return true;
}

static void add_spots(tn_grid *grid, tn_grid_cell cell)
{
    tn_scenery *scenery = &grid->scenery;
    const tn_agent *agent = &scenery->agent;
    const tern_vec3 middle = middle_of(agent, cell);
    tn_scenery_focus(scenery, surroundings_of(scenery, cell, cell));
    tn_floor floor;
    if (!tn_agent_climbs(agent)) {
        add_spot(grid, cell, (tn_floor){{middle.x, agent->level, middle.z}, TERN_UP});
        return;
    }
    float below = TN_MAX_MAGNITUDE;
    for (int tries = 0; tries < MOST_STOREYS && !grid->failed &&
                        tn_highest_floor(scenery, middle, -TN_MAX_MAGNITUDE, below, &floor);
         tries++)
        below =
            floor.point.y - (add_spot(grid, cell, floor) ? agent->height : tn_floor_slack(agent));
}

/* `x` and `z` count from the corner of the border. */
static tn_spots drafted_spots(const draft *plan, int x, int z)
{
    if (x < 0 || x >= DRAFT_SIDE || z < 0 || z >= DRAFT_SIDE)
        return (tn_spots){0};
    const uint32_t *start = &plan->starts[z * DRAFT_SIDE + x];
    return start[0] == start[1] ? (tn_spots){0}
                                : (tn_spots){&plan->grid->draft.items[*start], start[1] - *start};
}

/* It is the same whichever end comes first. */
static bool find_bend(const tn_scenery *scenery, const tn_stance *a, const tn_stance *b,
                      tn_stance *bend)
{
    const tn_agent *agent = &scenery->agent;
    const tern_vec3 middle = tern_vec3_scale(tern_vec3_add(a->floor.point, b->floor.point), 0.5f);
    const float rise = tn_most_rise(agent, tn_run_between(a->floor.point, b->floor.point));
    tn_floor floor;
    return tn_floor_near(scenery, middle, rise, &floor) &&
           tn_stand(scenery, floor, leeway_of(agent), bend);
}

typedef enum link_kind {
    UNLINKED,
    STRAIGHT,
    BENT
} link_kind;

static link_kind link_between(tn_scenery *scenery, const tn_spot *a, const tn_spot *b)
{
    const float run = tn_run_between(a->stance.floor.point, b->stance.floor.point);
    if (fabsf(a->stance.feet - b->stance.feet) > tn_most_rise(&scenery->agent, run))
        return UNLINKED;
    if (a->in_clearing && b->in_clearing)
        return STRAIGHT;
    tn_scenery_focus(scenery, surroundings_of(scenery, a->cell, b->cell));
    if (tn_can_pass(scenery, &a->stance, &b->stance))
        return STRAIGHT;
    tn_stance bend;
    return find_bend(scenery, &a->stance, &b->stance, &bend) &&
                   tn_can_pass(scenery, &a->stance, &bend) &&
                   tn_can_pass(scenery, &bend, &b->stance)
               ? BENT
               : UNLINKED;
}

static void link_cells(tn_scenery *scenery, tn_spots here, tn_spots there, int way)
{
    for (size_t i = 0; i < here.count; i++)
        for (size_t j = 0; j < there.count && here.items[i].links[way] == TN_NO_LINK; j++) {
            tn_spot *a = &here.items[i], *b = &there.items[j];
            const link_kind kind =
                b->links[way ^ 1] == TN_NO_LINK ? link_between(scenery, a, b) : UNLINKED;
            if (kind == UNLINKED)
                continue;
            a->links[way] = (uint8_t)j;
            b->links[way ^ 1] = (uint8_t)i;
            a->open &= kind == STRAIGHT && is_in_middle(&scenery->agent, b);
            b->open &= kind == STRAIGHT && is_in_middle(&scenery->agent, a);
            a->bent |= (uint8_t)((kind == BENT) << way);
            b->bent |= (uint8_t)((kind == BENT) << (way ^ 1));
        }
}

static bool is_inside_border(int x, int z)
{
    return x > 0 && x <= TN_PATCH_SIDE && z > 0 && z <= TN_PATCH_SIDE;
}

/* Each link is tried from one of its two ends. */
static void add_links(const draft *plan, int x, int z)
{
    tn_scenery *scenery = &plan->grid->scenery;
    const tn_spots here = drafted_spots(plan, x, z);
    for (int way = 0; way < TN_WAYS; way += 2) {
        const int next_x = x + tn_ways[way].x, next_z = z + tn_ways[way].z;
        if (is_inside_border(x, z) || is_inside_border(next_x, next_z))
            link_cells(scenery, here, drafted_spots(plan, next_x, next_z), way);
    }
}

static bool draft_patch(draft *plan)
{
    tn_grid *grid = plan->grid;
    grid->draft.count = 0;
    if (!tn_scenery_gather(&grid->scenery, surroundings_of_patch(&grid->scenery, plan->first)))
        return false;
    for (int i = 0; i < DRAFT_SIDE * DRAFT_SIDE; i++) {
        add_spots(grid, (tn_grid_cell){plan->first.x - 1 + i % DRAFT_SIDE,
                                       plan->first.z - 1 + i / DRAFT_SIDE});
        if (grid->failed)
            return false;
        plan->starts[i + 1] = (uint32_t)grid->draft.count;
    }
    for (int i = 0; i < DRAFT_SIDE * DRAFT_SIDE; i++)
        add_links(plan, i % DRAFT_SIDE, i / DRAFT_SIDE);
    return true;
}

static size_t size_of_patch(size_t spot_count)
{
    return sizeof(patch) + spot_count * sizeof(tn_spot);
}

static patch *make_patch(tn_grid *grid, tn_grid_cell first, uint64_t scenery_digest)
{
    draft plan = {grid, first};
    if (!draft_patch(&plan))
        return NULL;
    size_t count = 0;
    for (int i = 0; i < PATCH_CELLS; i++)
        count += drafted_spots(&plan, i % TN_PATCH_SIDE + 1, i / TN_PATCH_SIDE + 1).count;
    patch *made = tn_world_allocate(grid->scenery.space->world, size_of_patch(count));
    if (!made)
        return NULL;
    *made = (patch){NULL, grid->agent_digest, scenery_digest, first};
    tn_spot *spot = made->spots;
    for (int i = 0; i < PATCH_CELLS; i++) {
        const tn_spots spots = drafted_spots(&plan, i % TN_PATCH_SIDE + 1, i / TN_PATCH_SIDE + 1);
        for (size_t j = 0; j < spots.count; j++, spot++) {
            *spot = spots.items[j];
            spot->open &= !memchr(spot->links, TN_NO_LINK, sizeof spot->links);
        }
        made->starts[i + 1] = (uint32_t)(spot - made->spots);
    }
    grid->patch_count++;
    return made;
}

static void drop_patch(tern_world *world, tn_grid *grid, patch **link)
{
    patch *dropped = *link;
    *link = dropped->next;
    tern_free(&tern_world_options(world)->allocator, dropped,
              size_of_patch(dropped->starts[PATCH_CELLS]));
    grid->patch_count--;
}

static void drop_patches_before(tern_world *world, tn_grid *grid, uint64_t search)
{
    for (size_t i = 0; i < TN_PATCH_BUCKETS; i++)
        for (patch **link = &grid->buckets[i]; *link;)
            if ((*link)->search < search)
                drop_patch(world, grid, link);
            else
                link = &(*link)->next;
}

void tn_grid_begin(tn_grid *grid)
{
    /* Each round forgets the older half of the past. */
    for (uint64_t age = grid->search / 2; grid->patch_count > MOST_PATCHES_KEPT; age /= 2)
        drop_patches_before(grid->scenery.space->world, grid, grid->search - age);
    grid->agent_digest = tn_agent_digest(&grid->scenery.agent);
    grid->search++;
    grid->patches_left = MOST_PATCHES_ENTERED;
    grid->failed = false;
    grid->last = NULL;
}

void tn_grid_release(tern_world *world, tn_grid *grid)
{
    drop_patches_before(world, grid, UINT64_MAX);
    TN_RELEASE(world, grid->draft);
    tn_scenery_release(world, &grid->scenery);
}

static bool is_patch_at(const patch *candidate, tn_grid_cell first)
{
    return candidate->first.x == first.x && candidate->first.z == first.z;
}

/* Makes the patch at `link` what the scenery gives, ready for this search. */
static patch *enter_patch(tn_grid *grid, patch **link, tn_grid_cell first)
{
    if (grid->patches_left == 0 || grid->failed)
        return NULL;
    grid->patches_left--;
    const uint64_t digest =
        tn_scenery_digest(&grid->scenery, surroundings_of_patch(&grid->scenery, first));
    if (!*link || (*link)->scenery_digest != digest) {
        patch *made = make_patch(grid, first, digest);
        if ((grid->failed = !made))
            return NULL;
        if (*link)
            drop_patch(grid->scenery.space->world, grid, link);
        made->next = *link;
        *link = made;
    }
    patch *entered = *link;
    entered->search = grid->search;
    for (tn_spot *spot = entered->spots; spot < entered->spots + entered->starts[PATCH_CELLS];
         spot++) {
        spot->done = spot->is_goal = false;
        spot->cost = 0;
        spot->before = NULL;
    }
    return entered;
}

static patch *patch_at(tn_grid *grid, tn_grid_cell first)
{
    const uint64_t key =
        tn_hash_number(grid->agent_digest, (uint64_t)(uint32_t)first.x << 32 | (uint32_t)first.z);
    patch **link = &grid->buckets[key % TN_PATCH_BUCKETS];
    while (*link && !((*link)->agent_digest == grid->agent_digest && is_patch_at(*link, first)))
        link = &(*link)->next;
    return *link && (*link)->search == grid->search ? *link : enter_patch(grid, link, first);
}

tn_spots tn_grid_spots(tn_grid *grid, tn_grid_cell cell)
{
    const uint32_t x = (uint32_t)cell.x % TN_PATCH_SIDE, z = (uint32_t)cell.z % TN_PATCH_SIDE;
    const tn_grid_cell first = {cell.x - (int32_t)x, cell.z - (int32_t)z};
    if ((!grid->last || !is_patch_at(grid->last, first)) && !(grid->last = patch_at(grid, first)))
        return (tn_spots){0};
    const uint32_t *start = &grid->last->starts[z * TN_PATCH_SIDE + x];
    return (tn_spots){&grid->last->spots[*start], start[1] - *start};
}

tn_spot *tn_grid_follow(tn_grid *grid, const tn_spot *from, int way)
{
    if (from->links[way] == TN_NO_LINK)
        return NULL;
    const tn_spots spots = tn_grid_spots(
        grid, (tn_grid_cell){from->cell.x + tn_ways[way].x, from->cell.z + tn_ways[way].z});
    return from->links[way] < spots.count ? &spots.items[from->links[way]] : NULL;
}

static int sign_of(int32_t value)
{
    return (value > 0) - (value < 0);
}

int tn_way_to(tn_grid_cell from, tn_grid_cell to)
{
    int way = 0;
    while (way + 1 < TN_WAYS &&
           (tn_ways[way].x != sign_of(to.x - from.x) || tn_ways[way].z != sign_of(to.z - from.z)))
        way++;
    return way;
}

bool tn_grid_bend(tn_grid *grid, const tn_spot *from, const tn_spot *to, tn_stance *bend)
{
    if (!from->bent || !(from->bent >> tn_way_to(from->cell, to->cell) & 1))
        return false;
    tn_scenery *scenery = &grid->scenery;
    grid->failed |= !tn_scenery_gather(scenery, surroundings_of(scenery, from->cell, to->cell));
    return find_bend(scenery, &from->stance, &to->stance, bend);
}
