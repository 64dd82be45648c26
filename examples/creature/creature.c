/* Components that never call each other. A creature's AI writes an intent, physics moves its body,
 * and its gait reads the body's velocity. The bomb knows nothing of creatures: it sends impulses.
 */
#include "figure.h"

#include <tern/sdl.h>

enum {
    LIGHT_FUSE,
    RESTART,
    QUIT
};

static const tern_binding bindings[] = {
    {"light_fuse", LIGHT_FUSE, "space"},
    {"restart", RESTART, "r"},
    {"quit", QUIT, "escape"},
    {NULL},
};

/* The AI: walks round the origin, and finds its way back if it is thrown off. */
typedef struct {
    float radius;
} Stroll;

static void stroll_update(const tern_step *step, void *state)
{
    const Stroll *stroll = state;
    tern_vec3 place = TERN_READ(step, tern_matrix)->position;
    place.y = 0;
    tern_vec3 outwards = tern_vec3_normalize(place);
    tern_vec3 along = tern_vec3_cross(TERN_UP, outwards);
    float strayed = tern_vec3_length(place) - stroll->radius;
    TERN_WRITE(step, tern_intent)->move =
        tern_vec3_normalize(tern_vec3_add_scaled(along, outwards, -strayed));
}

static const tern_component_def Stroll_def = {
    TERN_TYPE(Stroll, "stroll", TERN_FIELD(Stroll, radius, .unit = TERN_UNIT_METERS)),
    .priority = 100,
    .needs = {TERN_READS(tern_matrix), TERN_OWNS(tern_intent)},
    .update = stroll_update,
};

/* The look: picks the clip that suits what the body is doing. "skinned" fades between them. */
static void gait_update(const tern_step *step, void *state)
{
    (void)state;
    const float slowest_walk = 0.2f; /* Metres a second. */
    const tern_body *body = TERN_READ(step, tern_body);
    bool walking = tern_vec3_length(body->velocity) > slowest_walk;
    tern_animation_play(TERN_WRITE(step, tern_animation),
                        !body->grounded ? "fly" : (walking ? "walk" : "stand"));
}

static const tern_component_def gait_def = {
    TERN_TAG("gait"),
    .priority = 300,
    .needs = {TERN_READS(tern_body), TERN_OWNS(tern_animation)},
    .update = gait_update,
};

static const tern_message_def ignite_def = {TERN_TAG("ignite")};
static const tern_message_def detonate_def = {TERN_TAG("detonate")};

/* Is lit by whatever enters its trigger and, after a delay, throws all who are near. */
typedef struct {
    tern_entity fuse;  /* Enabled while it burns. */
    tern_entity blast; /* A prefab to spawn. */
    float delay, radius, momentum;
    tern_timer timer;
} Bomb;

static void explode(const tern_step *step, const Bomb *bomb)
{
    enum {
        MAX_VICTIMS = 32
    };
    tern_world *world = step->world;
    tern_vec3 center = tern_entity_position(world, step->entity);
    tern_entity near[MAX_VICTIMS];
    size_t count =
        tern_space_within(tern_space_capture(world), center, bomb->radius, NULL, near, MAX_VICTIMS);
    for (size_t i = 0; i < count && i < MAX_VICTIMS; i++) {
        tern_vec3 away = tern_vec3_subtract(tern_entity_position(world, near[i]), center);
        tern_vec3 direction = tern_vec3_add_scaled(TERN_UP, tern_vec3_normalize(away), 0.4f);
        TERN_SEND(world, near[i], tern_impulse, tern_vec3_scale(direction, bomb->momentum));
    }
    tern_spawn_with(world, &(tern_spawn_desc){.prototype = bomb->blast, .parent = step->entity});
}

static void bomb_update(const tern_step *step, void *state)
{
    Bomb *bomb = state;
    if (tern_step_received(step, &detonate_def))
        explode(step, bomb);

    bool touched =
        tern_step_received(step, &tern_trigger_enter_def) || tern_step_received(step, &ignite_def);
    if (touched && !tern_timer_alive(step->world, bomb->timer)) {
        tern_send_desc alarm = {step->entity, .delay = bomb->delay, .timer = &bomb->timer,
                                .echo = true};
        tern_send_with(step->world, &detonate_def, NULL, &alarm);
    }
    tern_entity_set_enabled(step->world, bomb->fuse, tern_timer_alive(step->world, bomb->timer));
}

static const tern_component_def Bomb_def = {
    TERN_TYPE(Bomb, "bomb", TERN_FIELD(Bomb, fuse), TERN_FIELD(Bomb, blast),
              TERN_FIELD(Bomb, delay, .unit = TERN_UNIT_SECONDS),
              TERN_FIELD(Bomb, radius, .unit = TERN_UNIT_METERS), TERN_FIELD(Bomb, momentum),
              TERN_FIELD(Bomb, timer)),
    .listens = {&tern_trigger_enter_def, &ignite_def, &detonate_def},
    .update = bomb_update,
};

static const tern_types creature_types = {
    .components = TERN_COMPONENT_DEFS(&Stroll_def, &gait_def, &Bomb_def),
};

static tern_status enter(tern_state *state)
{
    tern_world *world = state->world;
    tern_status status = tern_scene_load(world, "examples/creature/creature.yaml",
                                         &(tern_scene_desc){.watch = true});
    /* Every creature shares the mesh, texture and skeleton of this one entity. */
    return status ? status : figure_build(world, tern_entity_find(world, TERN_NO_ENTITY, "figure"));
}

static void update(tern_state *state)
{
    tern_scene_poll(state->world);
    if (tern_pressed(state->controls, LIGHT_FUSE))
        tern_broadcast(state->world, &ignite_def, NULL);
    if (tern_pressed(state->controls, RESTART))
        tern_app_replace(state->app, state->def, NULL);
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    (void)state;
    const tern_color ink = tern_color_hex(0x1c2b3a);
    tern_canvas_text(canvas, (tern_vec2){32, 24},
                     &(tern_text_style){.color = ink, .face = TERN_FACE_BOLD},
                     "Orange strolls and blue flees. One component differs.");
    tern_canvas_text(canvas, (tern_vec2){32, 676}, &(tern_text_style){.size = 18, .color = ink},
                     "Space: light the fuse   ·   R: start again   ·   Esc: quit");
}

static const tern_program program = {
    .name = "creature",
    .summary = "A creature walks into a bomb, flies, lands and walks on.",
    .state = &(const tern_state_def){"creature", .enter = enter, .update = update, .draw = draw},
    .app = {.bindings = bindings, .types = {&tern_stock_types, &creature_types}},
};

int main(int argc, char **argv)
{
    return tern_main(argc, argv, &program);
}
