/** @file
 * Stock components for shooting, hurting and dying. */
#ifndef TERN_COMBAT_H
#define TERN_COMBAT_H

#include <tern/component.h>

TERN_BEGIN_DECLS

/** The component that launches a pool's entities along its own forward (-z) while the tern_intent
 * says to fire. Shots within one tick are spaced out as if each had left at its own time. */
typedef struct tern_shoot {
    tern_entity pool; /**< Of projectiles. Their prototype needs a tern_body. */
    float rate;       /**< Shots a second, up to 1,000,000. Default: 10. */
    float speed;      /**< Metres a second. Default: 20. */
    tern_vec3 muzzle; /**< Where they start, in the entity's own space. */
    float spread;     /**< Each is turned about y by a random angle, up to this either way. */
    float wait;       /**< Kept by the component: seconds until it can fire again. */
} tern_shoot;

/** Describes tern_shoot, as "shoot", at priority 300. */
TERN_API extern const tern_component_def tern_shoot_def;

/** The message that tern_shoot sends its own entity after a tick in which it fired. */
typedef struct tern_fired {
    uint32_t count; /**< How many shots. */
} tern_fired;

/** Describes tern_fired, as "fired". */
TERN_API extern const tern_message_def tern_fired_def;

/** The message that hurts an entity with tern_health. */
typedef struct tern_damage {
    float amount; /**< Points to take. A negative amount heals. */
} tern_damage;

/** Describes tern_damage, as "damage". */
TERN_API extern const tern_message_def tern_damage_def;

/** The component that sends tern_damage to whatever its collider hits, or its trigger takes in. */
typedef struct tern_hazard {
    float damage;    /**< Default: 1. */
    bool single_use; /**< It hurts only the first, and is then destroyed, as a bullet is. */
} tern_hazard;

/** Describes tern_hazard, as "hazard", at priority -200, so that a hit counts before bounds. */
TERN_API extern const tern_component_def tern_hazard_def;

/** The datum that keeps an entity's tern_hazard from hurting the same victim on every tick. */
typedef struct tern_hazard_rate {
    float interval; /**< Seconds before it hurts the same one again. Zero: it never does. */
    /** @cond */
    tern_list victims;
    /** @endcond */
    TERN_RESERVED; /**< Zero. */
} tern_hazard_rate;

/** Describes tern_hazard_rate, as "hazard_rate". */
TERN_API extern const tern_data_def tern_hazard_rate_def;

/** The datum in which tern_health shows how an entity is doing, for health bars and AI. */
typedef struct tern_hit_points {
    float current; /**< From zero to `maximum`. */
    float maximum; /**< Zero until the tern_health has started. */
} tern_hit_points;

/** Describes tern_hit_points, as "hit_points". */
TERN_API extern const tern_data_def tern_hit_points_def;

/** The component that takes tern_damage, and destroys its entity when no points are left. */
typedef struct tern_health {
    float points; /**< What it starts with, and the most that healing gives. Default: 100. */
    float low;    /**< Falling to this, without dying, sends tern_wounded. */
    bool linger;  /**< Dying does not destroy the entity. */
} tern_health;

/** Describes tern_health, as "health", at priority 400. It owns the tern_hit_points. */
TERN_API extern const tern_component_def tern_health_def;

/** The message that tern_health sends its own entity as it falls to tern_health::low. */
typedef struct tern_wounded {
    float points;       /**< What is left. */
    tern_entity source; /**< Who sent the damage. May be null, or dead by now. */
} tern_wounded;

/** Describes tern_wounded, as "wounded". */
TERN_API extern const tern_message_def tern_wounded_def;

/** The message that tern_health sends to everyone as an entity dies. */
typedef struct tern_died {
    tern_entity entity; /**< Who died. Unless it lingers, the handle is already stale. */
    tern_vec3 position; /**< Where, in the world. */
    tern_entity source; /**< Who sent the damage. May be null, or dead by now. */
} tern_died;

/** Describes tern_died, as "died". */
TERN_API extern const tern_message_def tern_died_def;

TERN_END_DECLS
#endif
