/* What the hero and the others have in common: clips that follow the body, and a sword. */
#include "quest.h"

typedef struct {
    char idle[TERN_CLIP_NAME_SIZE], run[TERN_CLIP_NAME_SIZE], jump[TERN_CLIP_NAME_SIZE],
        attack[TERN_CLIP_NAME_SIZE];
    tern_entity prey; /* Attacked whenever it is in reach. */
    uint32_t foes;    /* The layers that its sword hurts. */
    float damage, reach;
    float pause, tired; /* Seconds from one attack to the next, and those that are left. */
    tern_entity on_swing, on_hurt, on_heal; /* Prefabs. */
} Fighter;

enum {
    MOST_VICTIMS = 8
};
static const float running_speed = 0.5f, chest_height = 0.9f, knock_back_newton_seconds = 150;

static void show(const tern_step *step, tern_entity prefab)
{
    if (TERN_IS_NULL(prefab))
        return;
    tern_vec3 at = TERN_READ(step, tern_matrix)->position;
    at.y += chest_height;
    tern_teleport(step->world,
                  tern_spawn_with(step->world, &(tern_spawn_desc){.prototype = prefab}), at);
}

/* It hurts all foes in a ball in front of it, but not through a wall. */
static void strike(const tern_step *step, const Fighter *fighter)
{
    const tern_space *space = tern_world_space(step->world);
    const tern_transform pose = tern_entity_transform(step->world, step->entity);
    const tern_vec3 chest = tern_vec3_add_scaled(pose.position, TERN_UP, chest_height);
    tern_entity victims[MOST_VICTIMS];
    const size_t count =
        tern_space_within(space, tern_vec3_add_scaled(chest, pose.z, -fighter->reach / 2),
                          fighter->reach / 2, &(tern_filter){fighter->foes}, victims, MOST_VICTIMS);
    for (size_t i = 0; i < count && i < MOST_VICTIMS; i++) {
        const tern_vec3 there = tern_vec3_add_scaled(tern_entity_position(step->world, victims[i]),
                                                     TERN_UP, chest_height);
        if (TERN_IS_NULL(tern_space_ray(space, chest, there, &(tern_filter){WALLS}).entity))
            TERN_SEND(step->world, victims[i], tern_damage, .amount = fighter->damage);
    }
    show(step, fighter->on_swing);
}

static bool faces_prey(const tern_step *step, const Fighter *fighter)
{
    if (!tern_entity_enabled(step->world, fighter->prey))
        return false;
    const tern_vec3 gap = tern_vec3_subtract(tern_entity_position(step->world, fighter->prey),
                                             TERN_READ(step, tern_matrix)->position);
    const bool close = tern_vec3_length(gap) < fighter->reach;
    TERN_WRITE(step, tern_intent)->aim = tern_vec3_scale(gap, close);
    return close;
}

static void feel(const tern_step *step, const Fighter *fighter, float damage, tern_entity source)
{
    show(step, damage < 0 ? fighter->on_heal : fighter->on_hurt);
    if (damage < 0 || !tern_entity_alive(step->world, source))
        return;
    const bool is_player = TERN_GET(step->world, step->entity, tern_controller);
    tern_window_rumble(tern_world_app(step->world), 0, is_player ? 0.8f : 0, 0.5f, 0.15f);
    const tern_vec3 away = tern_vec3_normalize(tern_vec3_subtract(
        TERN_READ(step, tern_matrix)->position, tern_entity_position(step->world, source)));
    TERN_SEND(step->world, step->entity, tern_impulse,
              tern_vec3_scale(tern_vec3_add(away, TERN_UP), knock_back_newton_seconds));
}

static void fighter_update(const tern_step *step, void *state)
{
    Fighter *fighter = state;
    const tern_body *body = TERN_READ(step, tern_body);
    const char *afoot = tern_vec3_length(body->walk) > running_speed ? fighter->run : fighter->idle;
    const bool flies = !body->grounded && step->tick > 1; /* All start just off the floor. */
    tern_animation_play(TERN_WRITE(step, tern_animation), flies ? fighter->jump : afoot);

    const bool wants = faces_prey(step, fighter) || TERN_READ(step, tern_intent)->fire;
    fighter->tired = tern_max(fighter->tired - step->dt, 0);
    if (wants && fighter->tired == 0) {
        tern_animation_play(TERN_WRITE(step, tern_upper_animation), fighter->attack);
        fighter->tired = fighter->pause;
    }
    if (tern_step_received(step, &tern_clip_event_def))
        strike(step, fighter);
    TERN_EACH_MESSAGE (step, tern_damage, damage)
        feel(step, fighter, damage->amount, TERN_ENVELOPE(damage)->sender);
}

/* It runs after whatever fills the intent, and before whatever acts on it. */
const tern_component_def Fighter_def = {
    TERN_TYPE(Fighter, "fighter", TERN_FIELD(Fighter, idle), TERN_FIELD(Fighter, run),
              TERN_FIELD(Fighter, jump), TERN_FIELD(Fighter, attack), TERN_FIELD(Fighter, prey),
              TERN_FIELD(Fighter, foes), TERN_FIELD(Fighter, damage, .initial = {1}),
              TERN_FIELD(Fighter, reach, .unit = TERN_UNIT_METERS),
              TERN_FIELD(Fighter, pause, .unit = TERN_UNIT_SECONDS), TERN_FIELD(Fighter, tired),
              TERN_FIELD(Fighter, on_swing), TERN_FIELD(Fighter, on_hurt),
              TERN_FIELD(Fighter, on_heal)),
    .priority = 150,
    .needs = {TERN_WRITES(tern_intent), TERN_WRITES(tern_animation),
              TERN_WRITES(tern_upper_animation), TERN_READS(tern_body), TERN_READS(tern_matrix)},
    .listens = {&tern_clip_event_def, &tern_damage_def},
    .update = fighter_update,
};
