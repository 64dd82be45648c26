/* The places where an agent can stand, and the links between them.
 *
 * The ground is cut into square cells. A cell has one place for each storey, as near its middle as
 * there is room, and a place links to at most one in each of the eight cells around it. Cells are
 * worked out a patch at a time, when a search first comes to them, so a level costs only what is
 * searched.
 *
 * Patches are a cache, and are never told of changes. Each has a digest of the colliders that it
 * was made from, which each search checks as it enters. So a patch always holds what a new one
 * would, whatever has been moved, destroyed, loaded or rewound. */
#ifndef TN_NAVIGATION_GRID_H
#define TN_NAVIGATION_GRID_H

#include "navigation/footing.h"

enum {
    TN_PATCH_SIDE = 16, /* Cells. */
    TN_WAYS = 8,        /* Way `i` is opposite way `i ^ 1`. The first four are along the axes. */
    TN_NO_LINK = UINT8_MAX,
    TN_PATCH_BUCKETS = 1024,
};

typedef struct tn_grid_cell {
    int32_t x, z;
} tn_grid_cell;

extern const tn_grid_cell tn_ways[TN_WAYS];

typedef struct tn_spot {
    tn_stance stance;
    tn_grid_cell cell;
    uint8_t links[TN_WAYS]; /* Which of each neighbouring cell's places it leads to. */
    uint8_t bent;           /* A bit for each link that is not straight: see tn_grid_bend(). */
    bool open;              /* It and its eight neighbours are in the middles of their cells. */
    bool in_clearing;       /* Nothing comes near it, or near half of each of its links. */

    /* These belong to one search, and begin it as zeros. */
    bool done, is_goal;
    uint32_t cost;
    struct tn_spot *before;
} tn_spot;

typedef struct tn_spots {
    tn_spot *items;
    size_t count;
} tn_spots;

typedef struct tn_grid {
    tn_scenery scenery;
    uint64_t agent_digest;
    uint64_t search;     /* Rises with each. */
    size_t patches_left; /* That this search may still enter. */
    bool failed;         /* It has run out of memory. */

    struct tn_grid_patch *buckets[TN_PATCH_BUCKETS];
    struct tn_grid_patch *last;
    size_t patch_count;
    TN_ARRAY(tn_spot) draft;
} tn_grid;

/* Begins a search for the scenery's agent. Places from earlier ones are stale. */
void tn_grid_begin(tn_grid *grid);
void tn_grid_release(tern_world *world, tn_grid *grid);

/* A cell's places, from the top down. There are none in a patch that is one too many for this
 * search, or without memory. It may gather other scenery. */
tn_spots tn_grid_spots(tn_grid *grid, tn_grid_cell cell);

/* The place that a link leads to, or NULL. Likewise. */
tn_spot *tn_grid_follow(tn_grid *grid, const tn_spot *from, int way);

/* Where a link turns, if it is one that bends round a corner to get through a narrow gap. It may
 * gather other scenery. */
bool tn_grid_bend(tn_grid *grid, const tn_spot *from, const tn_spot *to, tn_stance *bend);

/* The way from one cell that most nearly leads to another. */
int tn_way_to(tn_grid_cell from, tn_grid_cell to);

static inline tn_grid_cell tn_grid_cell_at(const tn_agent *agent, tern_vec3 point)
{
    return (tn_grid_cell){(int32_t)floorf(point.x / agent->cell + 0.5f),
                          (int32_t)floorf(point.z / agent->cell + 0.5f)};
}

#endif
