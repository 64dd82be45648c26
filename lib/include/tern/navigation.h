/** @file
 * Path finding: routes around static colliders, and the component that follows them.
 *
 *     TERN_ATTACH(world, guard, tern_navigator, .target = hero, .range = 10);
 *     TERN_ATTACH(world, guard, tern_move_2d, .speed = 3);
 *
 * Nothing has to be baked or rebuilt. A route depends only on the colliders as tern_world_space()
 * has them, so it is the same after a rewind or a load. docs/path-finding.md has the rules. */
#ifndef TERN_NAVIGATION_H
#define TERN_NAVIGATION_H

#include <tern/go_to.h>
#include <tern/registry.h>

TERN_BEGIN_DECLS

/** What a walker goes along. */
typedef enum tern_walk_plane {
    /** Upright if it has a tern_move_upright. Flat if it does not fall, or has no floor. Otherwise
     * the ground. */
    TERN_WALK_AUTOMATIC,
    TERN_WALK_GROUND,  /**< Floors, slopes and steps, with +y up. */
    TERN_WALK_FLAT,    /**< The plane of x and z that it starts in. It needs no floor. */
    TERN_WALK_UPRIGHT, /**< The plane of x and y that it starts in. It needs no floor. */
} tern_walk_plane;

/** Who a route is for. Every member is optional. */
typedef struct tern_route_desc {
    /** The entity whose collider, tern_body and tern_character give the defaults, and whose layers
     * decide what is in the way. Without one, all that would stop a collider on layer 1 is. */
    tern_entity walker;
    float radius;          /**< How far it keeps from walls. Default: the walker's, or 0.3. */
    float height;          /**< The headroom that it needs. Default: the walker's, or 1.8. */
    float step_height;     /**< The tallest step that it takes. Default: the walker's, or none. */
    float max_slope;       /**< In radians. Default: the walker's, or 50 degrees. */
    tern_walk_plane plane; /**< Default: automatic. */
    float distance;        /**< A route that can only end this near to the goal has reached it. */
    uint32_t search_limit; /**< The most places that the search visits. Default: 65,536. */
    TERN_RESERVED;         /**< Zero. */
} tern_route_desc;

/** What tern_route_find() found. */
typedef struct tern_route {
    size_t count;  /**< Its corners. The start is not one, and the last is its end. */
    float length;  /**< Metres from the start to the end. */
    bool reached;  /**< It ends at the goal. If not, it ends at the nearest place that was found. */
    TERN_RESERVED; /**< Zero. */
} tern_route;

/** Finds a short way from one point to another, and writes up to `capacity` of its corners. On the
 * ground, each point stands for the floor under it, and the corners are on the floor. There are
 * none if there is nowhere to stand near `from`. `desc` may be NULL.
 *
 * Gives all zeros, with an error, for a bad value, without memory, or in a parallel component. */
TERN_API tern_route tern_route_find(tern_world *world, tern_vec3 from, tern_vec3 to,
                                    const tern_route_desc *desc, tern_vec3 *corners,
                                    size_t capacity);

/** Draws, as tern_draw_line() does, the net of places where a walker can go, on every storey, up to
 * `reach` metres or 240 places each way from `center`. It is orange along its edges. If the walker
 * has a tern_navigator, its route is drawn in white. Fails as tern_route_find() does. */
TERN_API void tern_draw_walkable(tern_world *world, tern_vec3 center, float reach,
                                 const tern_route_desc *desc);

/** The component that finds its way to a target, or to wherever a tern_go_to sends it, and fills
 * the intent. A tern_go_to comes first, and the chase goes on after it. */
typedef struct tern_navigator {
    tern_entity target; /**< Whom to chase. It stands still if that is gone or disabled. */
    float distance;     /**< It stops this near, or where their colliders are about to touch. */
    /** It notices the target only this near, and otherwise goes to where it last did. Zero: at any
     * distance. */
    float range;
    float radius;          /**< As in tern_route_desc. Default: its collider's. */
    float height;          /**< Likewise. */
    float step_height;     /**< Likewise. Default: its tern_character's. */
    tern_walk_plane plane; /**< Likewise. */
    uint32_t search_limit; /**< Likewise. */
    /** Kept by the component: its next corners, as tern_vec3, with the nearest last. */
    tern_list route;
    /** @cond */
    struct tern_navigator_progress_ {
        tern_go_to order;     /* The one that it is carrying out, */
        tern_entity sender;   /* who sent that, */
        bool has_order;       /* and whether there is one. */
        bool has_goal;        /* It has searched for `goal`. */
        bool reaches;         /* The route leads there. */
        bool dodging;         /* The route only leads out of a jam. */
        uint8_t stalls;       /* How often it has been stuck near `stalled_at`. */
        tern_vec3 goal;       /* Where the target was. */
        tern_vec3 leg_start;  /* Where the line to the next corner begins. */
        float rest;           /* Seconds until it may search again, */
        float life;           /* and until it must. */
        tern_vec3 anchor;     /* Where it last made headway, */
        float since_headway;  /* and how many seconds ago. */
        tern_vec3 stalled_at; /* Where it first got stuck. */
    } progress;
    /** @endcond */
    TERN_RESERVED; /**< Zero. */
} tern_navigator;

/** Describes tern_navigator, as "navigator", at priority 100. It owns the intent. */
TERN_API extern const tern_component_def tern_navigator_def;

/** All that a scene or a save with navigators needs registered for them. tern_stock_types has these
 * too. */
TERN_API extern const tern_types tern_navigation_types;

TERN_END_DECLS
#endif
