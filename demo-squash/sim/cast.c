#include "sim/cast.h"

#include "sim/ball.h"
#include "sim/craft.h"
#include "sim/ground.h"
#include "sim/lineup.h"
#include "sim/plan.h"
#include "sim/rules.h"
#include "sim/rules1/rules1.h"

#include <stdio.h>
#include <tern/matrix.h>

#define PLAYER_HEIGHT 1.8f
#define TORSO_RADIUS 0.16f

/* Components of one priority run in the order of these lists, which released rules depend on. */
static const tern_types squash_types = {
    .data = TERN_DATA_DEFS(&Surface_def, &Paint_def, &Tuning_def, &Skill_def, &Taste_def,
                           &tern_collider_def, &tern_body_def, &tern_matrix_def, &Craft_def,
                           &Wits_def, &Temper_def, &Course_def),
    .components = TERN_COMPONENT_DEFS(
        &Impacts_def, &Referee_def, &Scorer_def, &Timekeeper_def, &Drill1_def, &Drill_def,
        &Coach_def, &Feeder_def, &Anticipation1_def, &Anticipation_def, &Reader_def, &Clearing1_def,
        &Clearing_def, &Lineup_def, &Tactics1_def, &Tactics_def, &Bot1_def, &Bot_def, &Arm1_def,
        &Arm_def, &Footwork1_def, &Footwork_def, &Legs_def, &Racket1_def, &Racket_def,
        &Appeals1_def, &Appeals_def, &Launcher_def, &Warmth_def, &Forecaster_def,
        &Statistician1_def, &Statistician_def, &Chronicler_def),
    .systems = TERN_SYSTEM_DEFS(&tern_physics_def),
};

/* The components that differ from one set of rules to another. */
typedef struct Roles {
    const tern_component_def *statistician, *drill;
    const tern_component_def *const *player, *const *in_a_match, *const *bot;
    const tern_data_def *const *level, *const *style; /* What a bot takes from tuning.yaml. */
} Roles;

static const Roles roles_1 = {
    &Statistician1_def,
    &Drill1_def,
    TERN_COMPONENT_DEFS(&Anticipation1_def, &Lineup_def, &Arm1_def, &Footwork1_def, &Legs_def,
                        &Racket1_def),
    TERN_COMPONENT_DEFS(&Clearing1_def, &Appeals1_def),
    TERN_COMPONENT_DEFS(&Tactics1_def, &Bot1_def),
    TERN_DATA_DEFS(&Skill_def),
    TERN_DATA_DEFS(&Taste_def),
};

static const Roles roles_2 = {
    &Statistician_def,
    &Drill_def,
    TERN_COMPONENT_DEFS(&Anticipation_def, &Lineup_def, &Arm_def, &Footwork_def, &Legs_def,
                        &Racket_def),
    TERN_COMPONENT_DEFS(&Clearing_def, &Appeals_def),
    TERN_COMPONENT_DEFS(&Reader_def, &Tactics_def, &Bot_def),
    TERN_DATA_DEFS(&Skill_def, &Wits_def),
    TERN_DATA_DEFS(&Taste_def, &Temper_def),
};

int cast_rules(tern_world *world)
{
    tern_entity tuning = tern_entity_find(world, TERN_NO_ENTITY, "tuning");
    return !TERN_IS_NULL(tuning) && !TERN_GET(world, tuning, Craft) ? 1 : 2;
}

static const Roles *roles_of(tern_world *world)
{
    return cast_rules(world) == 1 ? &roles_1 : &roles_2;
}

/* These helpers leave failures in tern_world_error(), which cast_spawn() looks at once. */

/* Gives `entity` the very data that `source` has. */
static void share(tern_world *world, tern_entity entity, tern_entity source,
                  const tern_data_def *const *defs)
{
    for (; *defs; defs++)
        tern_share(world, entity, tern_data_find(world, source, *defs));
}

static void attach(tern_world *world, tern_entity entity, const tern_component_def *const *defs)
{
    for (; *defs; defs++)
        tern_attach(world, entity, *defs, NULL);
}

static void share_tuning(tern_world *world, tern_entity entity, const char *name,
                         const tern_data_def *def)
{
    tern_entity source = tern_entity_find(world, TERN_NO_ENTITY, name);
    if (TERN_IS_NULL(source) || !tern_get(world, source, def))
        tern_world_fail(world, TERN_ERROR_NOT_FOUND, "tuning.yaml has no entity \"%s\" with a %s",
                        name, def->type.name);
    else
        tern_share(world, entity, tern_data_find(world, source, def));
}

/* What an entry of the bot's own name in tuning.yaml has, it has in place of `usual`'s. */
static void share_traits(tern_world *world, tern_entity player, const Entrant *bot,
                         const char *usual, const tern_data_def *const *defs)
{
    tern_entity own =
        bot->name[0] ? tern_entity_find(world, TERN_NO_ENTITY, bot->name) : TERN_NO_ENTITY;
    for (; *defs; defs++)
        share_tuning(world, player,
                     !TERN_IS_NULL(own) && tern_get(world, own, *defs) ? bot->name : usual, *defs);
}

/* The referee holds the data that everyone shares. */
static tern_entity spawn_referee(tern_world *world, const Setup *setup, const Score *score)
{
    const Roles *roles = roles_of(world);
    tern_entity referee = tern_spawn(world, "referee");
    tern_set(world, referee, &Setup_def, setup);
    tern_set(world, referee, &Score_def, score);
    TERN_SET(world, referee, Rally, .phase = setup->mode == MODE_MATCH ? PHASE_SERVE : PHASE_CALLED,
             .striker = NOBODY, .next = score->server, .ruling.winner = NOBODY);
    tern_set(world, referee, &Target_def, NULL);
    share_tuning(world, referee, "tuning", &Tuning_def);
    if (roles == &roles_2 && setup->mode == MODE_PRACTICE)
        share_tuning(world, referee, drill_names[setup_drill(setup)], &Course_def);

    attach(world, referee, TERN_COMPONENT_DEFS(&Referee_def, roles->statistician, &Chronicler_def));
    if (setup->mode == MODE_MATCH)
        attach(world, referee, TERN_COMPONENT_DEFS(&Scorer_def, &Timekeeper_def));
    else
        attach(world, referee,
               TERN_COMPONENT_DEFS(&Feeder_def,
                                   setup->mode == MODE_PRACTICE ? roles->drill : &Coach_def));
    return referee;
}

static tern_entity spawn_on_court(tern_world *world, tern_entity referee, const char *name,
                                  tern_vec3 position)
{
    tern_entity entity = tern_spawn(world, name);
    TERN_SET(world, entity, tern_matrix, .position = position);
    share(
        world, entity, referee,
        TERN_DATA_DEFS(&Setup_def, &Tuning_def, &Cast_def, &Rally_def, &Score_def, &Forecast_def));
    return entity;
}

static void equip_ball(tern_world *world, tern_entity ball, Grade grade)
{
    TERN_SET(world, ball, Ball, .grade = grade);
    TERN_SET(world, ball, tern_collider, .radius = BALL_RADIUS, .friction = BALL_FRICTION,
             .layers = LAYER_BALL, .mask = LAYER_COURT | LAYER_TORSO);
    TERN_SET(world, ball, tern_body, .motion = TERN_MOTION_STATIC, .mass = BALL_MASS,
             .drag = BALL_DRAG, .inertia = BALL_INERTIA, .spin_drag = BALL_SPIN_DRAG);
    attach(world, ball,
           TERN_COMPONENT_DEFS(&Impacts_def, &Launcher_def, &Warmth_def, &Forecaster_def));
}

/* A capsule stops a player at the walls and the opponent. A thinner one notices the ball. */
static void give_body(tern_world *world, tern_entity player)
{
    const tern_vec3 middle = {0, PLAYER_HEIGHT / 2 + 0.05f, 0};
    TERN_SET(world, player, tern_body, .motion = TERN_MOTION_CHARACTER, .gravity_scale = TERN_ZERO);
    TERN_SET(world, player, tern_collider, .shape = TERN_SHAPE_CAPSULE, .radius = PLAYER_RADIUS,
             .height = PLAYER_HEIGHT, .offset = middle, .layers = LAYER_PLAYER,
             .mask = LAYER_COURT | LAYER_PLAYER);
    tern_entity torso =
        tern_spawn_with(world, &(tern_spawn_desc){.name = "torso", .parent = player});
    TERN_SET(world, torso, tern_collider, .shape = TERN_SHAPE_CAPSULE, .radius = TORSO_RADIUS,
             .height = PLAYER_HEIGHT - 0.3f, .offset = middle, .layers = LAYER_TORSO,
             .mask = LAYER_BALL, .trigger = true);
}

/* A person and a bot differ only in what sends them their controls. */
static void equip_player(tern_world *world, tern_entity player, const Setup *setup, int side)
{
    const Entrant *entrant = &setup->sides[side];
    TERN_SET(world, player, Athlete, .side = side);
    give_body(world, player);
    const Roles *roles = roles_of(world);
    if (roles == &roles_2)
        share_tuning(world, player, "tuning", &Craft_def);
    attach(world, player, roles->player);
    if (setup->mode == MODE_MATCH)
        attach(world, player, roles->in_a_match);

    if (entrant->bot) {
        char skill[TERN_NAME_SIZE];
        snprintf(skill, sizeof skill, "%s%s", level_names[entrant->level],
                 entrant->plus ? "_plus" : "");
        share_traits(world, player, entrant, skill, roles->level);
        share_traits(world, player, entrant, style_names[entrant->style], roles->style);
        attach(world, player, roles->bot);
    } else {
        TERN_SET(world, player, tern_controller, .player = (uint32_t)side);
    }
}

/* Bots toss for the serve. A person always has it, so that play begins when they are ready. */
static int first_server(tern_world *world, const Setup *setup)
{
    if (setup->mode != MODE_MATCH || !setup->sides[0].bot)
        return 0;
    return setup->sides[1].bot ? (int)tern_random_below(tern_world_random(world), SIDES) : 1;
}

tern_status cast_register(tern_world *world)
{
    if (tern_world_register(world, &tern_input_types) || tern_world_register(world, &squash_types))
        return tern_world_error(world)->status;
    return tern_physics_set_material_hook(world, ball_material);
}

tern_status cast_spawn(tern_world *world, const Setup *setup)
{
    static const char *const player_names[SIDES] = {"player_1", "player_2"};
    bool alone = setup->mode != MODE_MATCH;
    Score score = score_opening(first_server(world, setup), alone ? 1 : setup->games);
    tern_entity referee = spawn_referee(world, setup, &score);
    if (tern_world_error(world)->status)
        return tern_world_error(world)->status;

    Cast *cast = TERN_EDIT(world, referee, Cast);
    tern_vec3 ball = alone ? tern_vec3_make(0, BALL_RADIUS, 0.3f)
                           : ball_in_hand(lineup_place(&score, score.server));
    cast->ball = spawn_on_court(world, referee, "ball", ball);
    equip_ball(world, cast->ball, setup->grade);
    for (int side = 0; side < (alone ? 1 : SIDES); side++) {
        cast->players[side] = spawn_on_court(world, referee, player_names[side],
                                             alone ? THE_T : lineup_place(&score, side));
        equip_player(world, cast->players[side], setup, side);
    }
    return tern_world_error(world)->status;
}
