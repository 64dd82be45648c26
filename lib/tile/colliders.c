/* Static colliders for a map's solid tiles and shapes.
 *
 * An outline becomes pieces: boxes, discs, and thin boxes along the edges of anything else. The
 * boxes that are square to the grid are joined, first along rows and then along columns, wherever
 * two have the same extent the other way. That is not the fewest possible, but a wall or a room's
 * worth of rock is one box. */
#include "base/sort.h"
#include "tile/map.h"

enum {
    ELLIPSE_EDGES = 16,
    /* Before they are joined. */
    MOST_BOXES = 1 << 22
};

#define EDGE_PIXELS 1.0F
/* Sides are at right angles, or of one length, if they are this close to it. */
#define TOLERANCE 1e-4F

typedef struct box {
    float low[2], high[2];
} box;

typedef struct piece {
    tern_vec2 center, size;
    float angle;
    bool round;
} piece;

typedef struct builder {
    const tn_map *map;
    size_t count; /* Of the map's colliders, before these. */
    TN_ARRAY(box) boxes;
    TN_ARRAY(piece) pieces;
    bool failed;
} builder;

/* From an outline's pixels to the builder's. */
typedef struct placement {
    tern_vec2 origin, x, y;
} placement;

static tern_vec2 direction_in(const placement *place, tern_vec2 v)
{
    return tern_vec2_make(place->x.x * v.x + place->y.x * v.y, place->x.y * v.x + place->y.y * v.y);
}

static tern_vec2 point_in(const placement *place, tern_vec2 v)
{
    const tern_vec2 way = direction_in(place, v);
    return tern_vec2_make(place->origin.x + way.x, place->origin.y + way.y);
}

static void refuse(builder *build, const char *what, int limit)
{
    if (!build->failed)
        tern_world_fail(build->map->world, TERN_ERROR_LIMIT, "the map is past the limit of %d %s",
                        limit, what);
    build->failed = true;
}

static void add_piece(builder *build, piece added)
{
    if (build->count + build->pieces.count >= TERN_MAX_MAP_COLLIDERS)
        refuse(build, "colliders", TERN_MAX_MAP_COLLIDERS);
    build->failed =
        build->failed || !TN_RESERVE(build->map->world, build->pieces, build->pieces.count + 1);
    if (!build->failed && added.size.x > 0 && added.size.y > 0)
        build->pieces.items[build->pieces.count++] = added;
}

/* Stretches `first` along an axis to take in `second`, if together they are a box. */
static bool join(box *first, const box *second, int axis)
{
    if (first->low[!axis] != second->low[!axis] || first->high[!axis] != second->high[!axis] ||
        second->low[axis] < first->low[axis] || second->low[axis] > first->high[axis])
        return false;
    first->high[axis] = tern_max(first->high[axis], second->high[axis]);
    return true;
}

static void add_box(builder *build, tern_vec2 center, tern_vec2 size)
{
    const box added = {{center.x - size.x / 2, center.y - size.y / 2},
                       {center.x + size.x / 2, center.y + size.y / 2}};
    if (build->boxes.count && join(&build->boxes.items[build->boxes.count - 1], &added, 0))
        return;
    if (build->boxes.count == MOST_BOXES)
        refuse(build, "separate runs of solid tiles", MOST_BOXES);
    build->failed =
        build->failed || !TN_RESERVE(build->map->world, build->boxes, build->boxes.count + 1);
    if (!build->failed)
        build->boxes.items[build->boxes.count++] = added;
}

static void add_rectangle(builder *build, tern_vec2 center, tern_vec2 across, float height)
{
    const float width = tern_vec2_length(across);
    if (across.x == 0 || across.y == 0)
        add_box(build, center,
                across.y == 0 ? tern_vec2_make(width, height) : tern_vec2_make(height, width));
    else
        add_piece(build, (piece){center, {width, height}, tern_atan2(across.y, across.x)});
}

static void add_edges(builder *build, const placement *place, const tern_vec2 *points, size_t count,
                      bool closed)
{
    for (size_t i = 0; i + (!closed || count == 2) < count && !build->failed; i++) {
        const tern_vec2 a = point_in(place, points[i]),
                        b = point_in(place, points[(i + 1) % count]);
        if (a.x != b.x || a.y != b.y)
            add_rectangle(build, tern_vec2_make((a.x + b.x) / 2, (a.y + b.y) / 2),
                          tern_vec2_make(b.x - a.x, b.y - a.y), EDGE_PIXELS);
    }
}

/* A rectangle or an ellipse that fills the square of side 1 around the origin of `place`. */
static void add_figure(builder *build, const placement *place, bool round)
{
    static const tern_vec2 square[] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    const float width = tern_vec2_length(place->x), height = tern_vec2_length(place->y);
    const bool upright =
        fabsf(place->x.x * place->y.x + place->x.y * place->y.y) <= TOLERANCE * width * height;
    if (!round && upright) {
        add_rectangle(build, place->origin, place->x, height);
    } else if (!round) {
        add_edges(build, place, square, TERN_COUNT(square), true);
    } else if (upright && fabsf(width - height) <= TOLERANCE * width) {
        add_piece(build, (piece){place->origin, {width, width}, .round = true});
    } else {
        tern_vec2 rim[ELLIPSE_EDGES];
        for (int i = 0; i < ELLIPSE_EDGES; i++) {
            const tern_vec2 way = tn_turned_axis(360.0F * (float)i / ELLIPSE_EDGES);
            rim[i] = tern_vec2_make(way.x / 2, way.y / 2);
        }
        add_edges(build, place, rim, ELLIPSE_EDGES, true);
    }
}

static void add_outline(builder *build, const tn_outline *outline, const placement *outer)
{
    const bool has_points = outline->kind >= TN_OUTLINE_POLYGON;
    const tern_vec2 axis = tn_turned_axis(outline->degrees);
    const tern_vec2 size = has_points ? tern_vec2_make(1, 1) : outline->size;
    const placement place = {
        point_in(outer, outline->center),
        direction_in(outer, tern_vec2_make(axis.x * size.x, axis.y * size.x)),
        direction_in(outer, tern_vec2_make(-axis.y * size.y, axis.x * size.y))};
    if (has_points)
        add_edges(build, &place, outline->points, outline->point_count,
                  outline->kind == TN_OUTLINE_POLYGON);
    else if (outline->kind != TN_OUTLINE_POINT)
        add_figure(build, &place, outline->kind == TN_OUTLINE_ELLIPSE);
}

/* The outlines of a tile whose picture is at `patch`. */
static void add_tile_outlines(builder *build, const tn_tile *tile, tn_patch patch)
{
    const tern_vec2 across = patch.across, down = patch.down, size = tile->size;
    const placement place = {
        {patch.center.x - (across.x + down.x) / 2, patch.center.y - (across.y + down.y) / 2},
        {across.x / size.x, across.y / size.x},
        {down.x / size.y, down.y / size.y}};
    for (size_t i = 0; i < tile->outline_count && !build->failed; i++)
        add_outline(build, &tile->outlines[i], &place);
}

static void add_cell(builder *build, const tn_map_layer *layer, tern_cell at, uint32_t cell)
{
    const tern_vec2 size = build->map->content->cell_size;
    const tn_tile *tile = tn_tile_of(build->map->content, cell);
    if (!tn_tile_is_solid(layer, tile))
        return;
    const tern_vec2 corner = {(float)at.x * size.x + layer->offset.x,
                              (float)(at.y + 1) * size.y + layer->offset.y};
    if (!tile->outline_count) {
        add_box(build, tern_vec2_make(corner.x + size.x / 2, corner.y - size.y / 2), size);
        return;
    }
    tn_patch patch = tn_tile_patch(tile, cell);
    patch.center = tern_vec2_make(patch.center.x + corner.x, patch.center.y + corner.y);
    add_tile_outlines(build, tile, patch);
}

static void add_layer(builder *build, const tn_map_layer *layer)
{
    for (int32_t y = 0; y < layer->rows && !build->failed; y++)
        for (int32_t x = 0; x < layer->columns; x++) {
            const tern_cell at = {layer->first.x + x, layer->first.y + y};
            if (*tn_block_at(layer, (uint32_t)x, (uint32_t)y))
                add_cell(build, layer, at, tn_cell_at(layer, at));
            else
                x += TN_BLOCK_SIDE - 1;
        }
}

static bool is_before(const box *a, const box *b, int axis)
{
    const float first[] = {a->low[!axis], a->high[!axis], a->low[axis], a->high[axis]};
    const float second[] = {b->low[!axis], b->high[!axis], b->low[axis], b->high[axis]};
    size_t i = 0;
    while (i + 1 < TERN_COUNT(first) && first[i] == second[i])
        i++;
    return first[i] < second[i];
}

static bool is_before_in_rows(const void *a, const void *b)
{
    return is_before(a, b, 0);
}

static bool is_before_in_columns(const void *a, const void *b)
{
    return is_before(a, b, 1);
}

/* Joins the boxes, and moves them to the pieces. */
static void join_boxes(builder *build)
{
    box *boxes = build->boxes.items;
    for (int axis = 0; axis < 2 && build->boxes.count && !build->failed; axis++) {
        tn_sort(boxes, build->boxes.count, sizeof *boxes,
                axis ? is_before_in_columns : is_before_in_rows);
        size_t last = 0;
        for (size_t i = 1; i < build->boxes.count; i++)
            if (!join(&boxes[last], &boxes[i], axis))
                boxes[++last] = boxes[i];
        build->boxes.count = last + 1;
    }
    for (size_t i = 0; i < build->boxes.count; i++) {
        const float *low = boxes[i].low, *high = boxes[i].high;
        add_piece(build, (piece){{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2},
                                 {high[0] - low[0], high[1] - low[1]}});
    }
}

/* A disc is a capsule whose straight part goes through the map. */
static tern_collider collider_of(const tern_tile_map *state, const piece *part)
{
    const tern_vec2 size = tn_map_meters(state, part->size);
    if (part->round)
        return (tern_collider){TERN_SHAPE_CAPSULE, size.x / 2, state->depth + size.x};
    return (tern_collider){TERN_SHAPE_BOX, .size = tn_map_extent(state, size, state->depth)};
}

static bool spawn_piece(const tn_map *map, const piece *part, tern_entity parent)
{
    tern_world *world = map->world;
    const tern_collider collider = collider_of(map->state, part);
    tern_matrix pose = tn_map_pose(map->state, part->center, part->angle);
    if (part->round && map->state->plane == TERN_MAP_UPRIGHT)
        pose.rotation = tern_quat_axis_angle(TERN_RIGHT, TERN_PI / 2);
    const tern_entity entity =
        tern_spawn_with(world, &(tern_spawn_desc){.parent = parent, .kind = "map collider"});
    return !TERN_IS_NULL(entity) && tern_set(world, entity, &tern_matrix_def, &pose) &&
           tern_set(world, entity, &tern_collider_def, &collider);
}

/* Frees the builder. With `may_be_own`, a lone piece that needs no turning goes on `entity`. */
static bool finish(builder *build, tern_entity entity, bool may_be_own, size_t *count)
{
    const tn_map *map = build->map;
    join_boxes(build);
    const piece *parts = build->pieces.items;
    bool good = !build->failed;
    if (good && may_be_own && build->pieces.count == 1 && parts->angle == 0 &&
        (!parts->round || map->state->plane == TERN_MAP_FLAT)) {
        tern_collider collider = collider_of(map->state, parts);
        collider.offset = tn_map_pose(map->state, parts->center, 0).position;
        good = tern_set(map->world, entity, &tern_collider_def, &collider);
    } else {
        for (size_t i = 0; good && i < build->pieces.count; i++)
            good = spawn_piece(map, &parts[i], entity);
    }
    *count += build->pieces.count;
    TN_RELEASE(map->world, build->boxes);
    TN_RELEASE(map->world, build->pieces);
    return good;
}

bool tn_map_add_tile_colliders(const tn_map *map, tern_entity parent, size_t *count)
{
    builder build = {map, *count};
    for (size_t i = 0; i < map->content->layers.count; i++)
        add_layer(&build, &map->content->layers.items[i]);
    return finish(&build, parent, false, count);
}

bool tn_map_add_object_colliders(const tn_map *map, const tn_map_object *object, tern_entity entity,
                                 size_t *count)
{
    builder build = {map, *count};
    const tn_tile *tile = tn_tile_of(map->content, object->cell);
    tn_outline own = object->outline;
    own.center = tern_vec2_make(0, 0);
    own.degrees = 0;
    if (tile && tile->outline_count)
        add_tile_outlines(&build, tile, tn_flipped_patch(own.size, object->cell));
    else
        add_outline(&build, &own, &(placement){.x = {1, 0}, .y = {0, 1}});
    return finish(&build, entity, true, count);
}
