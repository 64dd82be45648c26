#include "navigation/levels.h"

tern_vec3 corners[MOST_CORNERS];

tern_route find_route(tern_vec3 from, tern_vec3 to, const tern_route_desc *desc)
{
    const tern_route route = tern_route_find(world, from, to, desc, corners, MOST_CORNERS);
    ck_assert_uint_le(route.count, MOST_CORNERS);
    return route;
}

tern_entity add_block(tern_vec3 low, tern_vec3 high)
{
    return add_static(tern_vec3_lerp(low, high, 0.5f),
                      box(high.x - low.x, high.y - low.y, high.z - low.z));
}

void add_wall_with_door(float half, float from, float to)
{
    add_block(V(-0.1f, 0, -half), V(0.1f, 3, from));
    add_block(V(-0.1f, 0, to), V(0.1f, 3, half));
}

/* Two triangles from z = -1 to 1, between two points of x and y. */
static size_t add_strip(tern_vertex *vertices, float x0, float y0, float x1, float y1)
{
    const tern_vec3 points[] = {{x0, y0, -1}, {x0, y0, 1}, {x1, y1, 1},
                                {x0, y0, -1}, {x1, y1, 1}, {x1, y1, -1}};
    for (size_t i = 0; i < TERN_COUNT(points); i++)
        vertices[i] = (tern_vertex){points[i]};
    return TERN_COUNT(points);
}

static void add_triangles(const tern_vertex *vertices, size_t count)
{
    const tern_entity entity = add_marker(V(0, 0, 0));
    ck_assert(!tern_mesh_set_vertices(world, entity, &(tern_geometry_desc){vertices, count}));
    ck_assert(tern_set(world, entity, &tern_mesh_collider_def, NULL));
}

void add_stairs(int steps, float rise, float tread, bool as_mesh)
{
    tern_vertex vertices[256];
    size_t count = 0;
    for (int i = 0; i < steps; i++) {
        const float x = (float)i * tread, top = (float)(i + 1) * rise;
        const float end = i + 1 < steps ? (float)(i + 1) * tread : x + 3;
        count += add_strip(vertices + count, x, (float)i * rise, x, top);
        count += add_strip(vertices + count, x, top, end, top);
        if (!as_mesh)
            add_block(V(x, 0, -1), V(end, top, 1));
    }
    if (as_mesh)
        add_triangles(vertices, count);
}

void add_bridge(void)
{
    tern_vertex vertices[12];
    add_strip(vertices, -9, 0, -3, 2.5f);
    add_strip(vertices + 6, 3, 2.5f, 9, 0);
    add_triangles(vertices, TERN_COUNT(vertices));
    add_block(V(-3, 2.3f, -1), V(3, 2.5f, 1));
}

tern_entity add_walker(tern_vec3 feet, tern_navigator navigator)
{
    const tern_entity walker = add_person(feet, 0.3f);
    ck_assert(!TERN_IS_NULL(tern_attach(world, walker, &tern_navigator_def, &navigator)));
    TERN_ATTACH(world, walker, tern_move_2d, .speed = 4);
    tern_attach(world, walker, &tern_aim_2d_def, NULL);
    return walker;
}

tern_navigator *navigator_of(tern_entity walker)
{
    return TERN_COMPONENT(world, walker, tern_navigator);
}

tern_entity add_marker(tern_vec3 position)
{
    const tern_entity marker = tern_spawn(world, NULL);
    TERN_SET(world, marker, tern_matrix, .position = position);
    return marker;
}

static void dispatch(const tern_step *step, void *state)
{
    dispatcher *self = state;
    TERN_EACH_MESSAGE (step, tern_arrived, arrived)
        ++*(arrived->reached ? &self->reached : &self->failed);
    if (!TERN_IS_NULL(self->walker))
        tern_send(step->world, self->walker, &tern_go_to_def, &self->order);
    self->walker = TERN_NO_ENTITY;
}

const tern_component_def dispatcher_def = {
    TERN_TYPE(dispatcher, "dispatcher", TERN_FIELD(dispatcher, walker),
              TERN_STRUCT(dispatcher, order, &tern_go_to_def.type), TERN_FIELD(dispatcher, reached),
              TERN_FIELD(dispatcher, failed)),
    .listens = {&tern_arrived_def},
    .update = dispatch,
};

dispatcher *listen_to(tern_entity entity)
{
    tern_attach(world, entity, &dispatcher_def, NULL);
    return TERN_COMPONENT(world, entity, dispatcher);
}

bool walk_to(tern_entity walker, tern_go_to order, int seconds)
{
    dispatcher *sender = listen_to(tern_spawn(world, NULL));
    *sender = (dispatcher){walker, order};
    for (int tick = 0; tick < seconds * SECOND && sender->reached + sender->failed == 0; tick++)
        run(1);
    const tern_vec3 at = position_of(walker);
    ck_assert_msg(sender->reached + sender->failed == 1, "no answer, at (%g, %g, %g)", (double)at.x,
                  (double)at.y, (double)at.z);
    return sender->reached == 1;
}
