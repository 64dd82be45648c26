/* What heroes, monsters and treasure do. The key, the door and the crown are in dungeon.yaml. */
#include "dungeon.h"

static const float swing_seconds = 0.35f, bite_seconds = 1, flash_seconds = 0.3f;
static const float sword_meters = 0.75f, rescue_meters = 1.5f, knockback_speed = 9;
static const float rescue_seconds = 2, rescue_points = 2;

const tern_data_def Quest_def = {TERN_TYPE(
    Quest, "quest", TERN_ARRAY(Quest, heroes), TERN_FIELD(Quest, has_key), TERN_FIELD(Quest, ticks),
    TERN_FIELD(Quest, outcome, .names = TERN_NAMES("playing", "won", "lost")))};
const tern_data_def Purse_def = {TERN_TYPE(Purse, "purse", TERN_FIELD(Purse, gold))};
static const tern_message_def key_found_def = {TERN_TAG("key_found")};

Quest *quest_of(tern_world *world)
{
    return TERN_EDIT(world, tern_entity_find(world, TERN_NO_ENTITY, "/party"), Quest);
}

bool is_standing(tern_world *world, tern_entity figure)
{
    const tern_hit_points *points = TERN_GET(world, figure, tern_hit_points);
    return points->current > 0 || points->maximum == 0; /* Or its health has yet to start. */
}

static tern_vec3 way_to(const tern_step *step, tern_entity other)
{
    return tern_vec3_subtract(tern_entity_position(step->world, other),
                              tern_entity_position(step->world, step->entity));
}

/* Anything that walks. It faces the way that it goes, and reels when it is hurt. */
static void figure_update(const tern_step *step, void *state)
{
    (void)state;
    tern_world *world = step->world;
    tern_vec3 move = TERN_READ(step, tern_intent)->move;
    const char *gait = tern_vec3_length(move) > 0 ? "walk" : "stand";
    tern_animation_play(TERN_WRITE(step, tern_animation),
                        is_standing(world, step->entity) ? gait : "fallen");
    if (move.x != 0)
        TERN_WRITE(step, tern_sprite_style)->flip_x = move.x < 0;

    TERN_EACH_MESSAGE (step, tern_damage, damage) {
        tern_entity attacker = TERN_ENVELOPE(damage)->sender;
        if (damage->amount <= 0 || !tern_entity_alive(world, attacker))
            continue;
        TERN_COMPONENT(world, step->entity, tern_move_upright)->velocity =
            tern_vec3_scale(tern_vec3_normalize(way_to(step, attacker)), -knockback_speed);
        TERN_SET(world, step->entity, tern_material, .color = tern_color_hex(0xff3030));
        tern_tween_start(
            world, step->entity,
            &(tern_tween){"material.color", .to.color = {1, 1, 1, 1}, .seconds = flash_seconds});
        tern_particles_burst(world, tern_entity_position(world, step->entity),
                             &(tern_particles){.burst = 12, .life = 0.3f, .spread = 5});
        tern_sound_play(tern_world_app(world), "hit.wav", NULL);
    }
}

static const tern_component_def figure_def = {
    TERN_TAG("figure"),
    .priority = 350, /* Before health, so that a last blow shows too. */
    .needs = {TERN_READS(tern_intent), TERN_WRITES(tern_animation), TERN_WRITES(tern_sprite_style)},
    .listens = {&tern_damage_def},
    .update = figure_update,
};

typedef struct {
    tern_entity partner;
    tern_vec3 facing;
    float rest;   /* Seconds until the next swing. */
    float helped; /* Seconds for which the partner has stood by. */
} Hero;

static void swing(const tern_step *step, Hero *hero)
{
    hero->rest = swing_seconds;
    TERN_SET(step->world, tern_prefab_spawn(step->world, "slash", step->entity), tern_matrix,
             .position = tern_vec3_scale(hero->facing, sword_meters),
             .rotation = tern_quat_axis_angle((tern_vec3){0, 0, 1},
                                              tern_atan2(hero->facing.y, hero->facing.x)));
    tern_sound_play(tern_world_app(step->world), "swing.wav", NULL);
}

/* A hero who has fallen lies there until the other has stood by for a while. */
static void hero_update(const tern_step *step, void *state)
{
    Hero *hero = state;
    tern_world *world = step->world;
    bool standing = is_standing(world, step->entity);
    const tern_controls *controls = standing ? tern_step_controls(step) : NULL;
    tern_vec3 move = {tern_axis(controls, MOVE_X), -tern_axis(controls, MOVE_Y), 0};
    TERN_WRITE(step, tern_intent)->move = move;
    if (tern_vec3_length(move) > 0)
        hero->facing = tern_vec3_normalize(move);
    hero->rest = tern_max(hero->rest - step->dt, 0);
    if (hero->rest == 0 && (tern_pressed(controls, SWING) || tern_held(controls, SWING)))
        swing(step, hero);

    bool near = tern_vec3_length(way_to(step, hero->partner)) < rescue_meters;
    hero->helped = !standing && near ? hero->helped + step->dt : 0;
    if (quest_of(world)->outcome == PLAYING)
        quest_of(world)->ticks = step->tick;
    if (!standing && !is_standing(world, hero->partner))
        quest_of(world)->outcome = LOST;
    else if (hero->helped >= rescue_seconds)
        TERN_SEND(world, step->entity, tern_damage, .amount = -rescue_points);
}

static const tern_component_def Hero_def = {
    TERN_TYPE(Hero, "hero", TERN_FIELD(Hero, partner), TERN_FIELD(Hero, facing, .initial = {0, 1}),
              TERN_FIELD(Hero, rest), TERN_FIELD(Hero, helped)),
    .priority = 100,
    .needs = {TERN_OWNS(tern_intent), TERN_READS(Purse)},
    .listens = {&tern_controls_def},
    .update = hero_update,
};

typedef struct {
    float reach, damage;
    float rest; /* Seconds until the next bite. */
} Monster;

/* It sets its navigator on the nearest hero who is standing. */
static void monster_update(const tern_step *step, void *state)
{
    Monster *monster = state;
    const Quest *quest = quest_of(step->world);
    tern_entity prey = TERN_NO_ENTITY;
    float nearest = INFINITY;
    for (int i = 0; i < PLAYERS; i++) {
        float distance = tern_vec3_length(way_to(step, quest->heroes[i]));
        if (distance < nearest && is_standing(step->world, quest->heroes[i])) {
            nearest = distance;
            prey = quest->heroes[i];
        }
    }
    TERN_COMPONENT(step->world, step->entity, tern_navigator)->target = prey;
    monster->rest = tern_max(monster->rest - step->dt, 0);
    if (nearest < monster->reach && monster->rest == 0) {
        monster->rest = bite_seconds;
        TERN_SEND(step->world, prey, tern_damage, .amount = monster->damage);
    }
}

static const tern_component_def Monster_def = {
    TERN_TYPE(Monster, "monster", TERN_FIELD(Monster, reach), TERN_FIELD(Monster, damage),
              TERN_FIELD(Monster, rest)),
    .update = monster_update,
};

typedef struct {
    int gold;
    float healing;
} Treasure;

static void treasure_update(const tern_step *step, void *state)
{
    const Treasure *treasure = state;
    TERN_EACH_MESSAGE (step, tern_trigger_enter, enter) {
        TERN_EDIT(step->world, enter->visitor, Purse)->gold += treasure->gold;
        TERN_SEND(step->world, enter->visitor, tern_damage, .amount = -treasure->healing);
        tern_sound_play(tern_world_app(step->world), "coin.wav", NULL);
        tern_destroy(step->world, step->entity);
        return;
    }
}

static const tern_component_def Treasure_def = {
    TERN_TYPE(Treasure, "treasure", TERN_FIELD(Treasure, gold), TERN_FIELD(Treasure, healing)),
    .listens = {&tern_trigger_enter_def},
    .wakes_on_message = true,
    .update = treasure_update,
};

const tern_types dungeon_types = {
    .data = TERN_DATA_DEFS(&Quest_def, &Purse_def),
    .components = TERN_COMPONENT_DEFS(&figure_def, &Hero_def, &Monster_def, &Treasure_def),
    .messages = TERN_MESSAGE_DEFS(&key_found_def),
};
