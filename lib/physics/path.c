#include "physics/mover.h"

#include <tern/entity.h>

tern_path tern_path_begin(const tern_space *space, tern_entity entity)
{
    tern_path path = {.space_ = space, .rotation_ = TERN_NO_ROTATION};
    if (!space)
        return path;
    if (!tern_entity_alive(space->world, entity)) {
        tern_world_fail(space->world, TERN_ERROR_HANDLE,
                        "cannot look ahead: the entity's handle is null or stale");
        return path;
    }
    size_t index = tn_space_find(space, entity);
    const tern_body *body = TERN_GET(space->world, entity, tern_body);
    if (!body || index == space->proxies.count || body->motion == TERN_MOTION_STATIC) {
        tern_world_fail(
            space->world, TERN_ERROR_NOT_FOUND,
            "cannot look ahead for \"%s\": it needs a captured collider and a body that moves",
            tern_entity_name(space->world, entity));
        return path;
    }
    path.position = space->proxies.items[index].origin;
    path.body = *body;
    path.mask = space->proxies.items[index].mask;
    path.entity_ = entity;
    return path;
}

static const char *path_fault(const tern_path *path, size_t index)
{
    if (index == path->space_->proxies.count)
        return "the path never began, or its entity is not in the latest capture";
    if (!tn_in_range(path->position))
        return "the position is not finite, or is beyond 1e9";
    return path->body.motion == TERN_MOTION_STATIC ? "the body is static"
                                                   : tn_body_fault(&path->body);
}

static void travel(tern_path *path, tn_mover *mover)
{
    const tern_space *space = path->space_;
    tn_obstacle obstacle;
    while (tn_find_obstacle(mover, space, NULL, mover->time, &obstacle)) {
        tern_contact contacts[2];
        if (tn_collide(mover, NULL, space, &obstacle, contacts) &&
            path->contact_count < TERN_MAX_PATH_CONTACTS) {
            contacts[0].time += path->time;
            path->contacts[path->contact_count++] = contacts[0];
        }
    }
    tn_mover_finish(mover, space);
    tn_character_follow_ground(mover, space, NULL);
}

bool tern_path_step(tern_path *path)
{
    if (!path || !path->space_)
        return false;
    const tern_space *space = path->space_;
    size_t index = tn_space_find(space, path->entity_);
    const char *fault = path_fault(path, index);
    if (fault) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT, "cannot look ahead: %s", fault);
        return false;
    }
    tn_proxy proxy = space->proxies.items[index];
    proxy.mask = path->mask;
    bool turns =
        proxy.shape.kind != TERN_SHAPE_SPHERE || tern_vec3_dot(proxy.offset, proxy.offset) > 0;
    if (turns) {
        tn_shape_turn(&proxy.shape, path->rotation_);
        proxy.offset = tern_quat_rotate(path->rotation_, proxy.offset);
    }

    tn_mover mover;
    tn_mover_begin(&mover, space, &proxy, &path->body, path->position);
    path->contact_count = 0;
    travel(path, &mover);
    path->position = mover.origin;
    path->body = mover.body;
    path->time += space->dt;
    if (turns)
        path->rotation_ = tn_spin_rotation(path->rotation_, mover.body.spin, space->dt);
    return true;
}
