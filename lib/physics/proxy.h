/* A collider as physics sees it: in world space, with the body that carries it. */
#ifndef TN_PHYSICS_PROXY_H
#define TN_PHYSICS_PROXY_H

#include "collision/shape.h"

#include <tern/physics.h>
#include <tern/rigid_body.h>

/* The nearest entity, at or above another, with a body that moves. */
typedef struct tn_carrier {
    tern_entity entity; /* Null if there is none. */
    tern_motion motion;
    bool rigid;
    bool asleep;
} tn_carrier;

typedef struct tn_proxy {
    tn_shape shape;
    tern_vec3 origin; /* The entity's. */
    tern_vec3 offset; /* From there to the shape's centre. */
    tern_entity entity;
    tn_carrier carrier;
    uint32_t layers;
    uint32_t mask;
    uint32_t surface;
    tern_bounce bounce;
    bool trigger;
} tn_proxy;

/* Reports why an entity is left out of physics. */
void tn_report_fault(tern_world *world, tern_entity entity, const char *fault);

/* The entity of the tn_carrier of one that may be null. */
tern_entity tn_carrier_at(tern_world *world, tern_entity entity);

static inline tern_vec3 tn_proxy_center(const tn_proxy *proxy)
{
    return tern_vec3_add(proxy->origin, proxy->offset);
}

static inline tn_box tn_proxy_bounds(const tn_proxy *proxy)
{
    return tn_shape_bounds(&proxy->shape, tn_proxy_center(proxy), tn_proxy_center(proxy));
}

/* Whether layers let two colliders meet, and they are not parts of one body. */
static inline bool tn_proxies_meet(const tn_proxy *a, const tn_proxy *b)
{
    return (a->mask & b->layers) && (b->mask & a->layers) &&
           a->carrier.entity.slot != b->carrier.entity.slot;
}

/* The same, for two that are solid. */
static inline bool tn_proxies_collide(const tn_proxy *a, const tn_proxy *b)
{
    return !a->trigger && !b->trigger && tn_proxies_meet(a, b);
}

#endif
