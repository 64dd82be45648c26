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
    uint32_t place = tn_space_find(space, entity);
    const tern_body *body = TERN_GET(space->world, entity, tern_body);
    if (!body || place == TN_NO_PLACE || body->motion == TERN_MOTION_STATIC) {
        tern_world_fail(
            space->world, TERN_ERROR_NOT_FOUND,
            "cannot look ahead for \"%s\": it needs a captured collider and a body that moves",
            tern_entity_name(space->world, entity));
        return path;
    }
    path.position = space->proxies.items[place].origin;
    path.body = *body;
    path.mask = space->proxies.items[place].mask;
    path.entity_ = entity;
    return path;
}

static const char *path_fault(const tern_path *path, uint32_t place)
{
    if (place == TN_NO_PLACE)
        return "the path never began, or its entity is not in the latest capture";
    if (!tn_in_range(path->position))
        return "the position is not finite, or is beyond 1e9";
    return path->body.motion == TERN_MOTION_STATIC ? "the body is static"
                                                   : tn_body_fault(&path->body);
}

static void travel(tern_path *path, tn_mover *mover)
{
    const tn_scene scene = {path->space_};
    tn_obstacle obstacle;
    while (tn_find_obstacle(mover, scene, mover->time, &obstacle, NULL)) {
        tern_contact contacts[2];
        if (tn_collide(mover, NULL, scene, &obstacle, contacts) &&
            path->contact_count < TERN_MAX_PATH_CONTACTS) {
            contacts[0].time += path->time;
            path->contacts[path->contact_count++] = contacts[0];
        }
    }
    tn_mover_finish(mover, scene.space);
    tn_character_settle(mover, scene);
}

bool tern_path_step(tern_path *path)
{
    if (!path || !path->space_)
        return false;
    const tern_space *space = path->space_;
    uint32_t place = tn_space_find(space, path->entity_);
    const char *fault = path_fault(path, place);
    if (fault) {
        tern_world_fail(space->world, TERN_ERROR_ARGUMENT, "cannot look ahead: %s", fault);
        return false;
    }
    tn_proxy proxy = space->proxies.items[place];
    proxy.mask = path->mask;
    bool turns = proxy.shape.kind != TN_SPHERE || tern_vec3_dot(proxy.offset, proxy.offset) > 0;
    if (turns) {
        tn_shape_turn(&proxy.shape, path->rotation_);
        proxy.offset = tern_quat_rotate(path->rotation_, proxy.offset);
    }

    tn_mover mover;
    tn_mover_begin(&mover, (tn_scene){space}, &proxy, &path->body, path->position);
    path->contact_count = 0;
    travel(path, &mover);
    path->position = mover.origin;
    path->body = mover.body;
    path->time += space->dt;
    if (turns)
        path->rotation_ = tn_spin_rotation(path->rotation_, mover.body.spin, space->dt);
    return true;
}
