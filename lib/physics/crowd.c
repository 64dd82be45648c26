/* Bodies that are spawned on top of each other. Parting each pair would take time with the square
 * of their number, so they ignore each other and drift apart until there is room. */
#include "base/hash.h"
#include "physics/mover.h"

enum {
    MOST_OVERLAPS = 6,
    DRIFT_BITS = 16
};

/* An overlap counts if it is deeper than this share of the body's thickness. */
#define DEEP_SHARE 0.2f
#define DRIFT_SPEED 4.0f

float tn_crowd_depth(const tn_proxy *proxy)
{
    return DEEP_SHARE * tn_shape_thickness(&proxy->shape);
}

bool tn_is_crowded(const tern_space *space, const tn_proxy *proxy)
{
    const float depth = tn_crowd_depth(proxy);
    int overlaps = 0;
    TN_EACH_NEAR (space, tn_proxy_bounds(proxy), place) {
        const tn_proxy *other = &space->proxies.items[place];
        const tern_motion motion = other->carrier.motion;
        if (depth > 0 && (motion == TERN_MOTION_DYNAMIC || motion == TERN_MOTION_CHARACTER) &&
            tn_proxies_collide(proxy, other) &&
            tn_is_within(&proxy->shape, &other->shape,
                         tern_vec3_subtract(tn_proxy_center(proxy), tn_proxy_center(other)),
                         -depth) &&
            ++overlaps > MOST_OVERLAPS)
            return true;
    }
    return false;
}

/* Evenly spread through a ball, so that a crowd grows into one. */
tern_vec3 tn_crowd_drift(tern_entity entity)
{
    for (uint64_t attempt = 0;; attempt++) {
        const uint64_t bits = tn_hash_number(attempt << 32, entity.slot);
        float parts[3];
        for (int i = 0; i < 3; i++)
            parts[i] = (float)(uint16_t)(bits >> DRIFT_BITS * i) / (1 << (DRIFT_BITS - 1)) - 1;
        const tern_vec3 drift = {parts[0], parts[1], parts[2]};
        if (tn_length_squared(drift) <= 1)
            return tern_vec3_scale(drift, DRIFT_SPEED);
    }
}
