#include "physics/capture.h"

#include <tern/draw.h>

#define STATIC_COLOR tern_color_hex(0x9aa7b8)
#define MOVING_COLOR tern_color_hex(0x5fe08a)
#define TRIGGER_COLOR tern_color_hex(0xffc94d)
#define PLANE_RADIUS_METERS 2.0f

static void draw_proxy(tern_world *world, const tn_proxy *proxy, tern_color color)
{
    const tn_shape *shape = &proxy->shape;
    tern_vec3 center = tn_proxy_center(proxy);
    switch (shape->kind) {
    case TERN_SHAPE_SPHERE:
        tern_draw_sphere(world, center, shape->radius, color);
        break;
    case TERN_SHAPE_CAPSULE:
        tern_draw_capsule(world, tern_vec3_add_scaled(center, shape->axes[1], -shape->half[1]),
                          tern_vec3_add_scaled(center, shape->axes[1], shape->half[1]),
                          shape->radius, color);
        break;
    case TERN_SHAPE_BOX:
        tern_draw_box(
            world, (tern_transform){shape->axes[0], shape->axes[1], shape->axes[2], center},
            tern_vec3_make(2 * shape->half[0], 2 * shape->half[1], 2 * shape->half[2]), color);
        break;
    case TERN_SHAPE_PLANE:
        tern_draw_circle(world, center, shape->axes[1], PLANE_RADIUS_METERS, color);
        tern_draw_arrow(world, center, tern_vec3_add(center, shape->axes[1]), color);
        break;
    }
}

/* A capture of its own, so that drawing cannot change what a game's queries see. */
static const tern_service_def picture_def = {
    .name = "collider picture", .size = sizeof(tern_space), .destroy = tn_space_release};

void tern_draw_colliders(tern_world *world)
{
    tern_space *space = tern_world_service(world, &picture_def);
    if (!space || !tn_space_gather(world, space))
        return;
    for (size_t i = 0; i < space->proxies.count; i++) {
        const tn_proxy *proxy = &space->proxies.items[i];
        tern_color solid = TERN_IS_NULL(proxy->carrier) ? STATIC_COLOR : MOVING_COLOR;
        draw_proxy(world, proxy, proxy->trigger ? TRIGGER_COLOR : solid);
    }
}
