/* Copying a world's colliders into one array, in world space and in slot order. */
#ifndef TN_PHYSICS_CAPTURE_H
#define TN_PHYSICS_CAPTURE_H

#include "collision/box_tree.h"

#include <tern/space.h>

/* A collider as the broad phase and the solver see it. */
typedef struct tn_proxy {
    tn_shape shape;
    tern_vec3 origin; /* The entity's. */
    tern_vec3 offset; /* From there to the shape's centre. */
    tern_entity entity;
    tern_entity carrier; /* The nearest entity, at or above it, with a body that moves. Or null. */
    uint32_t layers;
    uint32_t mask;
    uint32_t surface;
    tern_bounce bounce;
    bool trigger;
} tn_proxy;

struct tern_space {
    tern_world *world;
    tern_vec3 gravity;
    float dt;
    tern_material_hook *hook;
    TN_ARRAY(tn_proxy) proxies;
    tn_box_tree tree; /* Its boxes match the proxies. */
};

/* Fills the proxies, and makes room for their boxes. It reports a bad collider and leaves it out.
 * False without memory. */
bool tn_space_gather(tern_world *world, tern_space *space);
/* The `destroy` of a service that is a tern_space. */
void tn_space_release(tern_world *world, void *service);

/* The place of an entity among the proxies, or their count if it has none. */
size_t tn_space_find(const tern_space *space, tern_entity entity);

/* The world's material hook, as a service. */
extern const tern_service_def tn_material_hook_def;

/* Reports why an entity is left out of physics. */
void tn_report_fault(tern_world *world, tern_entity entity, const char *fault);

static inline tern_vec3 tn_proxy_center(const tn_proxy *proxy)
{
    return tern_vec3_add(proxy->origin, proxy->offset);
}

/* Whether layers let two colliders meet, and they are not parts of one body. */
static inline bool tn_proxies_meet(const tn_proxy *a, const tn_proxy *b)
{
    return (a->mask & b->layers) && (b->mask & a->layers) && a->carrier.slot != b->carrier.slot;
}

#endif
