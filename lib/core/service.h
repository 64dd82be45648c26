/* Services: values kept beside a world, found by a hash of their def's address. */
#ifndef TN_CORE_SERVICE_H
#define TN_CORE_SERVICE_H

#include "base/hash.h"
#include "core/world.h"

/* Its value follows it. */
typedef struct tn_service {
    _Alignas(max_align_t) const tern_service_def *def;
    struct tn_service *next_in_bucket, *older;
} tn_service;

static inline tn_service **tn_service_bucket(tern_world *world, const tern_service_def *def)
{
    return &world->service_buckets[((uintptr_t)def * TN_GOLDEN_RATIO >> 32) % TN_SERVICE_BUCKETS];
}

/* The value of a service that has begun, or NULL, which is no error. */
static inline void *tn_service_find(tern_world *world, const tern_service_def *def)
{
    tn_service *service = *tn_service_bucket(world, def);
    while (service && service->def != def)
        service = service->next_in_bucket;
    return service ? service + 1 : NULL;
}

/* TERN_SERVICE() for hot paths, whose world is not NULL and not a parallel component's. */
#define TN_SERVICE(world, T) ((T *)tn_service_get(world, &T##_def))

static inline void *tn_service_get(tern_world *world, const tern_service_def *def)
{
    void *known = tn_service_find(world, def);
    return TN_LIKELY(known) ? known : tern_world_service(world, def);
}

/* Ends every service, the newest first. */
void tn_services_end(tern_world *world);

#endif
