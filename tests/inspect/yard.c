#include "inspect/yard.h"

#include <check.h>
#include <stdlib.h>

typedef struct Whip {
    tern_entity target;
} Whip;

const tern_data_def Angle_def = {TERN_TYPE(Angle, "angle", TERN_FIELD(Angle, turns))};
const tern_message_def Boost_def = {TERN_TYPE(Boost, "boost", TERN_FIELD(Boost, factor))};

static const char *check_spin(const void *value)
{
    return ((const Spin *)value)->speed < 0 ? "a top cannot spin backwards" : NULL;
}

static void spin_update(const tern_step *step, void *state)
{
    Spin *spin = state;
    TERN_EACH_MESSAGE (step, Boost, boost)
        spin->speed *= boost->factor;
    TERN_WRITE(step, Angle)->turns += spin->speed;
}

const tern_component_def Spin_def = {
    TERN_TYPE(Spin, "spin", TERN_FIELD(Spin, speed, .initial = {1})),
    .type.hooks = &(const tern_hooks){.check = check_spin},
    .priority = 100,
    .needs = {TERN_OWNS(Angle)},
    .listens = {&Boost_def},
    .update = spin_update,
};

static void whip_update(const tern_step *step, void *state)
{
    if (step->tick == WHIP_TICK)
        TERN_SEND(step->world, ((Whip *)state)->target, Boost, .factor = 2);
}

static const tern_component_def Whip_def = {TERN_TYPE(Whip, "crack", TERN_FIELD(Whip, target)),
                                            .update = whip_update};

yard build_yard(tern_world *world)
{
    yard scene = {.root = tern_spawn(world, "yard")};
    scene.top = tern_spawn_with(world, &(tern_spawn_desc){"top", scene.root});
    scene.shadow = tern_spawn_with(world, &(tern_spawn_desc){"shadow", scene.root});
    scene.whip = tern_spawn(world, "whip");
    tern_attach(world, scene.top, &Spin_def, NULL);
    tern_share(world, scene.shadow, tern_data_find(world, scene.top, &Angle_def));
    tern_attach_with(world, scene.whip, &Whip_def, &(Whip){scene.top},
                     &(tern_attach_desc){.name = "lash"});
    ck_assert_msg(!tern_world_error(world)->status, "%s", tern_world_error(world)->message);
    return scene;
}

const char *text_of(tern_status (*dump)(tern_world *, tern_entity, FILE *), tern_world *world,
                    tern_entity entity)
{
    static char *text;
    size_t size;
    free(text);
    FILE *file = open_memstream(&text, &size);
    ck_assert_int_eq(dump(world, entity, file), TERN_OK);
    fclose(file);
    return text;
}
