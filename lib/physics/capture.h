/* Copying a world's colliders into one array, in world space and in slot order. */
#ifndef TN_PHYSICS_CAPTURE_H
#define TN_PHYSICS_CAPTURE_H

#include "physics/box_tree.h"

#include <tern/space.h>

typedef struct tn_item {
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
} tn_item;

struct tern_space {
    tern_world *world;
    tern_vec3 gravity;
    float dt;
    tern_material_hook *hook;
    TN_ARRAY(tn_item) items;
    tn_box_tree tree; /* Its boxes match the items. */
};

/* Fills the items, and makes room for their boxes. It reports a bad collider and leaves it out.
 * False without memory. */
bool tn_space_gather(tern_world *world, tern_space *space);
/* The `destroy` of a service that is a tern_space. */
void tn_space_release(tern_world *world, void *service);

/* The place of an entity among the items, or their count if it has none. */
size_t tn_space_find(const tern_space *space, tern_entity entity);

/* The world's material hook, as a service. */
extern const tern_service_def tn_material_hook_def;

/* Reports why an entity is left out of physics. */
void tn_report_fault(tern_world *world, tern_entity entity, const char *fault);

static inline tern_vec3 tn_item_center(const tn_item *item)
{
    return tern_vec3_add(item->origin, item->offset);
}

/* Whether layers let two colliders meet, and they are not parts of one body. */
static inline bool tn_items_meet(const tn_item *a, const tn_item *b)
{
    return (a->mask & b->layers) && (b->mask & a->layers) && a->carrier.slot != b->carrier.slot;
}

#endif
