/* All the logic that the stock components do not supply. */
#include "shooter.h"

static const uint32_t points_for_a_kill = 100;
static const float seconds_to_game_over = 1;

/* Swaps its entity's AI from chasing to fleeing when it is wounded. */
typedef struct {
    tern_entity threat;
    tern_color pallor;
} Coward;

static void lose_nerve(const tern_step *step, void *state)
{
    const Coward *coward = state;
    tern_world *world = step->world;
    if (!tern_step_received(step, &tern_wounded_def))
        return;
    tern_detach(world, tern_component_find(world, step->entity, &tern_chase_def));
    TERN_ATTACH(world, step->entity, tern_flee, .target = coward->threat);
    tern_animation_play(TERN_WRITE(step, tern_animation), "panic");
    TERN_WRITE(step, tern_material)->color = coward->pallor;
}

static const tern_component_def Coward_def = {
    TERN_TYPE(Coward, "coward", TERN_FIELD(Coward, threat), TERN_FIELD(Coward, pallor)),
    .priority = 500,
    .needs = {TERN_WRITES(tern_animation), TERN_WRITES(tern_material)},
    .listens = {&tern_wounded_def},
    .update = lose_nerve,
};

static void judge(const tern_step *step, void *state)
{
    Referee *referee = state;
    TERN_EACH_MESSAGE (step, tern_died, died) {
        tern_pool_take_at(step->world, referee->blasts, died->position);
        if (!tern_entity_equal(died->entity, referee->ship))
            referee->score += points_for_a_kill;
    }
    if (!tern_entity_alive(step->world, referee->ship))
        referee->since_loss += step->dt;

    tern_spawn_point *gate = TERN_EDIT(step->world, referee->gate, tern_spawn_point);
    if (gate)
        gate->rate += referee->urgency * step->dt;
}

const tern_system_def Referee_def = {
    TERN_TYPE(Referee, "referee", TERN_FIELD(Referee, ship), TERN_FIELD(Referee, gate),
              TERN_FIELD(Referee, blasts), TERN_FIELD(Referee, urgency), TERN_FIELD(Referee, score),
              TERN_FIELD(Referee, since_loss, .unit = TERN_UNIT_SECONDS)),
    .phase = TERN_PHASE_LATE,
    .listens = {&tern_died_def},
    .update = judge,
};

static const tern_types shooter_types = {
    .components = TERN_COMPONENT_DEFS(&Coward_def),
    .systems = TERN_SYSTEM_DEFS(&Referee_def),
};

tern_status level_load(tern_world *world)
{
    tern_world_register(world, &tern_stock_types);
    tern_world_register(world, &tern_sdl_types);
    tern_world_register(world, &shooter_types);
    /* Added here, so that the game has a referee whatever becomes of the file. */
    tern_status status = tern_system_add(world, &Referee_def, NULL);
    if (!status)
        status = tern_scene_load(world, "examples/shooter/level.yaml",
                                 &(tern_scene_desc){.watch = true});
    return status ? status : art_paint_sprites(world);
}

bool level_is_over(tern_world *world)
{
    return TERN_SYSTEM(world, Referee)->since_loss > seconds_to_game_over;
}
