/** @file
 * Asking where things are and where they will go: radius, ray and sweep queries, and look-ahead.
 *
 *     const tern_space *space = tern_world_space(world);
 *     tern_hit below = tern_space_ray(space, eye, ground, NULL);
 *
 *     tern_path path = tern_path_begin(space, ball);
 *     path.body.velocity = shot;
 *     while (path.time < 3 && path.contact_count == 0 && tern_path_step(&path))
 *         continue;
 *
 * Given a NULL space, each function finds nothing. Given a NaN or an infinity it finds nothing and
 * reports TERN_ERROR_ARGUMENT to the world. */
#ifndef TERN_SPACE_H
#define TERN_SPACE_H

#include <tern/physics.h>

TERN_BEGIN_DECLS

/** The enabled colliders of a world as they were at one moment, indexed by place. */
typedef struct tern_space tern_space;

/** The index that physics itself keeps. In a tick it holds the colliders as physics left them, and
 * asking for it costs nothing. Before physics has run, or with no physics system, it holds them as
 * they were when it was first asked for in that tick. Between ticks, each call brings it up to
 * date.
 *
 * The world owns it. Returns NULL without memory, or in a parallel component if neither physics nor
 * another caller has come before in that tick. */
TERN_API const tern_space *tern_world_space(tern_world *world);

/** Makes a second index, for when physics' own will not do: to see what has moved since physics
 * ran, or to keep a moment over several ticks. It holds the colliders as they are now, and takes
 * time in proportion to their number. The world owns the result, and the next capture overwrites
 * it. Returns NULL without memory. A parallel component may query a space, but neither it nor a
 * material hook may capture one. */
TERN_API const tern_space *tern_space_capture(tern_world *world);

/** Which colliders a query sees. A NULL filter is all zeros: every solid one. */
typedef struct tern_filter {
    uint32_t mask;      /**< Only those on these layers. Default: all. */
    tern_entity ignore; /**< Not this one, which is usually the one who asks. */
    bool triggers;      /**< Triggers too. */
    TERN_RESERVED;      /**< Zero. */
} tern_filter;

/** What a ray or a sweep met first. */
typedef struct tern_hit {
    tern_entity entity; /**< The collider's entity. Null if it met nothing. */
    uint32_t surface;   /**< Its tern_collider::surface. */
    tern_vec3 point;    /**< Where they touched. */
    tern_vec3 normal;   /**< The unit vector out of the collider there. */
    float distance;     /**< Metres travelled: zero if it began inside. */
    TERN_RESERVED;      /**< Zero. */
} tern_hit;

/** Writes up to `capacity` of the colliders that touch a sphere, in slot order, and returns how
 * many there are. */
TERN_API size_t tern_space_within(const tern_space *space, tern_vec3 center, float radius,
                                  const tern_filter *filter, tern_entity *found, size_t capacity);

/** The first collider on the line from one point to another. */
TERN_API tern_hit tern_space_ray(const tern_space *space, tern_vec3 from, tern_vec3 to,
                                 const tern_filter *filter);

/** The first collider that `shape`, turned by `rotation`, meets on its way from one point to
 * another. Only its geometry counts. A plane, or a shape with no size, is an error. */
TERN_API tern_hit tern_space_sweep(const tern_space *space, const tern_collider *shape,
                                   tern_quat rotation, tern_vec3 from, tern_vec3 to,
                                   const tern_filter *filter);

/** The most contacts that a tern_path lists for one tick. */
#define TERN_MAX_PATH_CONTACTS 4

/** A body's future, a tick at a time. It runs the code that the physics system runs, with the
 * material hook, while all else stands still, and it changes nothing in the world. It is a plain
 * value: copy it to try several futures, and change `position`, `body` or `mask` to ask what if. */
typedef struct tern_path {
    tern_vec3 position;   /**< Where the body's origin is, in world space. */
    tern_body body;       /**< Its velocity, spin and the rest. */
    uint32_t mask;        /**< The layers that it meets: at first, its collider's mask. */
    float time;           /**< Seconds since the path began. */
    size_t contact_count; /**< How many of `contacts` the last step filled. */
    /** The last step's first contacts. Each one's `time` is in seconds since the path began. */
    tern_contact contacts[TERN_MAX_PATH_CONTACTS];
    /** @cond */
    const tern_space *space_;
    tern_entity entity_;
    tern_quat rotation_;
    /** @endcond */
} tern_path;

/** Begins the path of an entity that has a body and a collider, from where it was captured. For
 * any other entity it reports an error, and the path does not step. */
TERN_API tern_path tern_path_begin(const tern_space *space, tern_entity entity);

/** Moves a path on by one tick. Returns false, with an error, if the path never began, its entity
 * is not in the latest capture, or it holds a bad value. */
TERN_API bool tern_path_step(tern_path *path);

TERN_END_DECLS
#endif
