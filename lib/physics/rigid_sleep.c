/* Sleep. An island sleeps once all of it has been still for a while.
 *
 * What wakes a body must follow from the world's state alone, or a rewind or a load would change
 * it. So a body keeps a digest of its own shapes, of all that touches them and of its joints, as
 * they were when it fell asleep, and it wakes when that is no longer true. The space's notes of
 * what has changed only say whose digests are worth working out again. */
#include "base/hash.h"
#include "base/sets.h"
#include "base/sort.h"
#include "collision/mesh_shape.h"
#include "physics/reader.h"
#include "physics/rigid.h"

#include <tern/entity.h>

#define STILL_SPEED 0.05f         /* Metres a second, at its furthest corner. */
#define SPRUNG_STILL_SPEED 0.004f /* A soft spring is slow at the ends of its swing. */
#define MOST_LEFT_OVER_SPEED 0.25f
#define STILL_SECONDS 0.5f

/* Well within the margin, so that whatever awake body touches another is in its island. Otherwise
 * two could wake each other in turn for ever. */
#define TOUCHING_METERS (TN_CONTACT_MARGIN_METERS / 2)

uint64_t tn_hash_floats(uint64_t hash, const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        hash = (hash ^ hash >> 32 ^ bits) * TN_GOLDEN_RATIO;
    }
    return tn_hash_number(hash, size);
}

static uint64_t hash_proxy(uint64_t hash, const tn_proxy *proxy)
{
    const tn_shape *shape = &proxy->shape;
    const tern_vec3 center = tn_proxy_center(proxy);
    const float values[] = {center.x,
                            center.y,
                            center.z,
                            shape->radius,
                            shape->half[0],
                            shape->half[1],
                            shape->half[2],
                            proxy->bounce.friction,
                            shape->kind == TN_HULL ? shape->hull->volume : 0};
    hash = tn_hash_number(hash, shape->kind == TN_MESH ? shape->mesh->digest : shape->kind);
    return tn_hash_floats(tn_hash_floats(hash, values, sizeof values), shape->axes,
                          sizeof shape->axes);
}

static uint64_t surroundings_of(const tern_space *space, tern_entity entity)
{
    const tern_body *body = TERN_GET(space->world, entity, tern_body);
    uint64_t sum =
        tn_hash_floats(tn_weight_digest(body, TERN_GET(space->world, entity, tern_rigid_body)),
                       &space->gravity, sizeof space->gravity);
    for (uint32_t slot = entity.slot; slot;
         slot = tn_next_in_body(space->world, entity.slot, slot)) {
        const uint32_t own_place = tn_part_at(space, entity.slot, slot);
        if (own_place == TN_NO_PLACE)
            continue;
        const tn_proxy *part = &space->proxies.items[own_place];
        const tn_box bounds = tn_box_widen(tn_proxy_bounds(part), TOUCHING_METERS);
        sum += hash_proxy(1, part);
        TN_EACH_NEAR (space, bounds, place) {
            const tn_proxy *other = &space->proxies.items[place];
            if (!tn_proxies_collide(part, other))
                continue;
            const tn_box other_bounds = tn_proxy_bounds(other);
            if (tn_boxes_meet(&bounds, &other_bounds) &&
                tn_is_within(&part->shape, &other->shape,
                             tern_vec3_subtract(tn_proxy_center(part), tn_proxy_center(other)),
                             TOUCHING_METERS))
                sum += hash_proxy(2, other);
        }
    }
    return sum;
}

/* The low half of a suspect says whether its surroundings are in doubt, and not only its joints. */
static bool suspect(tn_rigid_step *step, uint32_t slot, bool surroundings)
{
    uint64_t *key = TN_APPEND(step->space->world, step->sorted);
    if (key)
        *key = (uint64_t)slot << 32 | !surroundings;
    return key;
}

static bool suspect_all(tn_rigid_step *step, bool surroundings)
{
    const tern_space *space = step->space;
    for (size_t page = 0; page < space->pages.count; page++)
        TN_EACH_BIT (space->pages.items[page].sleepers, row)
            if (!suspect(
                    step,
                    space->proxies.items[space->places.items[page * 64 + row]].carrier.entity.slot,
                    surroundings))
                return false;
    return true;
}

static bool list_suspects(tn_rigid_step *step)
{
    const tern_space *space = step->space;
    step->sorted.count = 0;
    if (space->all_changed)
        return suspect_all(step, true);
    if (step->joints_digest != step->checked_joints && !suspect_all(step, false))
        return false;
    for (size_t i = 0; i < space->changed_sleepers.count; i++)
        if (tern_entity_alive(space->world, space->changed_sleepers.items[i]) &&
            !suspect(step, space->changed_sleepers.items[i].slot, true))
            return false;
    for (size_t i = 0; i < space->changed_boxes.count; i++) {
        TN_EACH_NEAR (space, tn_box_widen(space->changed_boxes.items[i], TN_CONTACT_MARGIN_METERS),
                      place) {
            const tn_carrier *carrier = &space->proxies.items[place].carrier;
            if (carrier->asleep && !suspect(step, carrier->entity.slot, true))
                return false;
        }
    }
    return true;
}

static bool wake_suspects(tn_rigid_step *step)
{
    const tern_space *space = step->space;
    tn_sort(step->sorted.items, step->sorted.count, sizeof(uint64_t), tn_is_lower_key);
    for (size_t i = 0; i < step->sorted.count; i++) {
        const uint64_t key = step->sorted.items[i];
        const uint32_t slot = (uint32_t)(key >> 32);
        const uint32_t place = i > 0 && step->sorted.items[i - 1] >> 32 == slot
                                   ? TN_NO_PLACE
                                   : tn_first_part(space, slot);
        if (place == TN_NO_PLACE || !space->proxies.items[place].carrier.asleep)
            continue;
        const tern_entity entity = space->proxies.items[place].carrier.entity;
        const tern_rigid_body *state = TERN_GET(space->world, entity, tern_rigid_body);
        uint32_t member;
        if ((state->joints != tn_joints_digest(step, slot) ||
             (!(uint32_t)key && state->surroundings != surroundings_of(space, entity))) &&
            !tn_enlist_rigid(step, entity, &member))
            return false;
    }
    return true;
}

/* One that only rests on a sleeper, or slides along it, need not wake it yet. */
static bool is_coming_at(const tn_mover *mover, const tn_proxy *sleeper, float dt)
{
    const tn_sweep sweep = {
        &mover->proxy->shape, &sleeper->shape,
        tern_vec3_subtract(tn_proxy_center(mover->proxy), tn_proxy_center(sleeper)), mover->chord,
        dt};
    tn_touch touch;
    if (!tn_first_touch(&sweep, &touch))
        return false;
    const tern_vec3 velocity =
        mover->body.motion == TERN_MOTION_KINEMATIC
            ? mover->chord
            : tern_vec3_lerp(mover->body.velocity, mover->end_velocity, touch.time / dt);
    return -tern_vec3_dot(velocity, touch.gap.normal) > TN_MEETING_SPEED;
}

static bool wake_ahead_of_movers(tn_rigid_step *step)
{
    const tern_space *space = step->space;
    step->sorted.count = 0;
    for (size_t i = 0; i < space->moving.count; i++) {
        const tn_mover *mover = tn_mover_at(step->scene, space->moving.items[i]);
        if (!mover)
            continue;
        TN_EACH_NEAR (space, tn_space_box(space, space->moving.items[i]), place) {
            const tn_proxy *proxy = &space->proxies.items[place];
            if (proxy->carrier.asleep && tn_proxies_collide(mover->proxy, proxy) &&
                is_coming_at(mover, proxy, space->dt) && !suspect(step, proxy->entity.slot, true))
                return false;
        }
    }
    tn_sort(step->sorted.items, step->sorted.count, sizeof(uint64_t), tn_is_lower_key);
    for (size_t i = 0; i < step->sorted.count; i++) {
        const tn_proxy *part =
            &space->proxies.items[space->places.items[step->sorted.items[i] >> 32]];
        uint32_t member;
        if (!tn_enlist_rigid(step, part->carrier.entity, &member))
            return false;
    }
    return true;
}

bool tn_wake_disturbed(tn_rigid_step *step)
{
    return step->space->sleeper_count == 0 ||
           (list_suspects(step) && wake_suspects(step) && wake_ahead_of_movers(step));
}

static bool is_still(const tn_rigid_step *step, uint32_t index)
{
    const tn_member *member = &step->members.items[index];
    const tn_rigid *body = &step->dynamics.bodies.items[index];
    /* By how far it went: under a heavy load the solver leaves a velocity that never moves it. */
    const float speed = (tern_vec3_length(tn_vec3_of(body->moved)) +
                         tern_vec3_length(tn_vec3_of(body->turned)) * member->reach) /
                        step->space->dt;
    if (tern_vec3_length(tn_vec3_of(body->velocity)) > MOST_LEFT_OVER_SPEED)
        return false;
    /* With nothing to stop it, it drifts on however slowly. */
    return !member->restless &&
           (member->held ? speed < (member->sprung ? SPRUNG_STILL_SPEED : STILL_SPEED)
                         : speed == 0);
}

static float still_seconds(const tn_rigid_step *step, uint32_t index)
{
    const tern_rigid_body *state = step->members.items[index].state;
    /* One that was woken by clearing `asleep` still has its digest. */
    const float before = !state ? STILL_SECONDS
                         : state->asleep || state->surroundings
                             ? 0
                             : tern_clamp(state->still_seconds, 0, STILL_SECONDS);
    return is_still(step, index) ? before + step->space->dt : 0;
}

void tn_choose_sleepers(tn_rigid_step *step)
{
    tn_member *members = step->members.items;
    /* An island's first member comes before the rest. */
    for (uint32_t i = 0; i < step->members.count; i++) {
        members[i].still_seconds = still_seconds(step, i);
        members[i].sleeps = true;
        members[tn_set_of(step->islands.items, i)].sleeps &=
            members[i].still_seconds >= STILL_SECONDS;
    }
    for (uint32_t i = 0; i < step->members.count; i++)
        members[i].sleeps = members[tn_set_of(step->islands.items, i)].sleeps;
}

void tn_keep_sleep(tn_rigid_step *step)
{
    for (size_t i = 0; i < step->members.count; i++) {
        const tn_member *member = &step->members.items[i];
        tern_rigid_body *state = member->state;
        if (!state)
            continue;
        state->asleep = member->sleeps;
        state->still_seconds = member->still_seconds;
        state->surroundings = member->sleeps ? surroundings_of(step->space, member->entity) : 0;
        state->joints = member->sleeps ? tn_joints_digest(step, member->entity.slot) : 0;
    }
}
