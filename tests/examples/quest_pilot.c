#include "quest_pilot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Pilot pilot;

static const float terrace = 2.4f, tower = 7.4f;

/* The build renames this, here and in the game, so the game calls it and not the library's. */
tern_status tern_window_rumble(tern_app *app, int pad, float heavy, float light, float seconds)
{
    (void)app, (void)pad;
    pilot.flight->rumbles += heavy + light > 0 && seconds > 0;
    return TERN_OK;
}

static void forbid(void *user, tern_log_level level, const char *message)
{
    (void)user, (void)level;
    ck_abort_msg("in frame %d, quest logged: %s", pilot.flight->frames, message);
}

void pilot_start(tern_program program)
{
    program.app.world.log = (tern_log){forbid};
    pilot = (Pilot){.flight = calloc(1, sizeof(Flight))};
    pilot.flight->shortest_boom = INFINITY;
    pilot.app = tern_program_start(&program, NULL);
    pilot_wait(1);
}

void pilot_finish(void)
{
    ck_assert_int_eq(tern_program_finish(pilot.app), 0);
}

const char *pilot_screen(void)
{
    return tern_app_state(pilot.app, 0)->def->name;
}

tern_world *pilot_world(void)
{
    return tern_app_state(pilot.app, 0)->world;
}

const Hero *pilot_hero(void)
{
    return hero_of(pilot_world());
}

tern_entity pilot_find(const char *name)
{
    return tern_entity_find(pilot_world(), TERN_NO_ENTITY, name);
}

tern_vec3 pilot_position(const char *name)
{
    return tern_entity_position(pilot_world(), pilot_find(name));
}

static const tern_body *body(void)
{
    return TERN_GET(pilot_world(), pilot_find("/hero"), tern_body);
}

static bool is_playing(void)
{
    return strcmp(pilot_screen(), "play") == 0;
}

void pilot_send(const char *source, float value)
{
    Flight *flight = pilot.flight;
    if (flight->sent_count == 4 * MOST_FRAMES ||
        tern_app_send_event(pilot.app, &(tern_event){.source = source, .value = value}))
        ck_abort_msg("cannot send %s", source);
    flight->sent[flight->sent_count++] = (Sent){flight->frames, source, value};
}

static void check_camera(void)
{
    const tern_space *space = tern_world_space(pilot_world());
    const tern_filter walls = {WALLS};
    const tern_vec3 eye = pilot_position("/eye");
    tern_vec3 head = pilot_position("/hero");
    head.y = pilot_hero()->eye_height;
    if (tern_space_within(space, eye, 0.15f, &walls, NULL, 0) ||
        !TERN_IS_NULL(tern_space_ray(space, head, eye, &walls).entity))
        ck_abort_msg("in frame %d, the camera is in or behind a wall", pilot.flight->frames);
    pilot.flight->shortest_boom =
        tern_min(pilot.flight->shortest_boom, tern_vec3_distance(head, eye));
}

void pilot_wait(int frames)
{
    Flight *flight = pilot.flight;
    for (int i = 0; i < frames; i++) {
        if (flight->frames == MOST_FRAMES)
            ck_abort_msg("the pilot is stuck in \"%s\", at (%g, %g, %g)", pilot_screen(),
                         (double)pilot_position("/hero").x, (double)pilot_position("/hero").y,
                         (double)pilot_position("/hero").z);
        if (!tern_program_frame(pilot.app, 0) && tern_app_running(pilot.app))
            ck_abort_msg("the run failed: %s", tern_app_error(pilot.app)->message);
        flight->digests[flight->frames++] = tern_world_digest(pilot_world());
        if (is_playing() && tern_world_ticks(pilot_world()) > 0)
            check_camera();
    }
}

void pilot_tap(const char *source)
{
    pilot_send(source, 1);
    pilot_send(source, 0);
    pilot_wait(1);
}

static void act(int action)
{
    static const char *const keys[][2] = {[JUMP] = {"space", "pad1:a"},
                                          [ATTACK] = {"mouse:left", "pad1:x"},
                                          [USE] = {"e", "pad1:b"},
                                          [DRINK] = {"q", "pad1:y"},
                                          [PAUSE] = {"escape", "pad1:start"}};
    pilot_tap(keys[action][pilot.on_pad]);
}

void pilot_choose(const char *label)
{
    while (strcmp(tern_ui_focused(tern_state_ui(tern_app_state(pilot.app, 0))).label, label) != 0)
        pilot_tap(pilot.on_pad ? "pad1:down" : "down");
    pilot_tap(pilot.on_pad ? "pad1:a" : "enter");
}

void pilot_save(int slot)
{
    char label[16];
    snprintf(label, sizeof label, "Slot %d", slot);
    act(PAUSE);
    pilot_choose("Save");
    pilot_choose(label);
    pilot_choose("Resume");
    pilot.flight->saved_at[slot] = pilot.flight->frames;
}

static float distance_to(float x, float z)
{
    const tern_vec3 at = pilot_position("/hero");
    return tern_vec2_length(tern_vec2_make(x - at.x, z - at.z));
}

/* Turns the view towards a point in the coming tick, and says whether it will then be there. */
static bool steer(float x, float z)
{
    const float radians_a_pixel = 0.0025f, radians_a_tick = 0.05f, close_enough = 0.02f;
    const tern_vec3 at = pilot_position("/hero");
    const float turn = remainderf(pilot_hero()->yaw - tern_atan2(at.x - x, at.z - z), 2 * TERN_PI);
    const float pixels = tern_clamp(roundf(turn / radians_a_pixel), -80, 80);
    if (pilot.on_pad)
        pilot_send("pad1:right_x",
                   fabsf(turn) < close_enough / 2
                       ? 0
                       : copysignf(tern_min(0.2f + 0.8f * fabsf(turn) / radians_a_tick, 1), turn));
    else if (fabsf(turn) > close_enough / 2)
        pilot_send("mouse:move_x", pixels);
    return fabsf(turn) < (pilot.on_pad ? radians_a_tick : 80 * radians_a_pixel) + close_enough;
}

static void forward(bool on)
{
    static bool was_on;
    if (on != was_on)
        pilot_send(pilot.on_pad ? "pad1:left_y" : "w", on);
    was_on = on;
}

static void let_go(void)
{
    forward(false);
    if (pilot.on_pad)
        pilot_send("pad1:right_x", 0);
}

static float speed(void)
{
    return tern_vec2_length(tern_vec2_make(body()->velocity.x, body()->velocity.z));
}

/* One tick of heading for a point, letting go in time to stop there. */
static void approach(float x, float z, float braking)
{
    const float stopping = speed() * speed() / (2 * braking) + speed() / 60 + 0.05f;
    const bool far = distance_to(x, z) > stopping;
    if (far)
        forward(steer(x, z));
    else
        let_go();
    pilot_wait(1);
}

void pilot_walk(float x, float z)
{
    const tern_world *level = pilot_world();
    while (pilot_world() == level && !pilot_hero()->held &&
           (distance_to(x, z) > 0.15f || speed() > 0.1f))
        approach(x, z, 45);
    let_go();
}

void pilot_face(float x, float z)
{
    for (int steady = 0; steady < 3; pilot_wait(1))
        steady += steer(x, z);
    let_go();
}

void pilot_hop(float x, float z)
{
    pilot_face(x, z);
    act(JUMP);
    pilot_wait(8);
    while (!body()->grounded)
        approach(x, z, 16);
    let_go();
    pilot_wait(6);
}

void pilot_fight(const char *name)
{
    while (!TERN_IS_NULL(pilot_find(name))) {
        const tern_hit_points *points = TERN_GET(pilot_world(), pilot_find(name), tern_hit_points);
        if (pilot.saves && !pilot.flight->saved_at[1] && points->current < points->maximum) {
            pilot_wait(2);
            ck_assert(!TERN_GET(pilot_world(), pilot_find(name), tern_body)->grounded);
            pilot_save(1);
        }
        const tern_vec3 foe = pilot_position(name);
        if (steer(foe.x, foe.z) && distance_to(foe.x, foe.z) < 2.3f)
            act(ATTACK);
        else
            pilot_wait(1);
        if (!is_playing())
            ck_abort_msg("the hero fell to %s", name);
    }
    let_go();
}

/* Fetches a crate from its east, and drops it to the west of a point. */
static void move_crate(const char *name, float x, float z)
{
    const tern_vec3 crate = pilot_position(name);
    pilot_walk(crate.x + 1.3f, pilot_position("/hero").z);
    pilot_walk(crate.x + 1.3f, crate.z);
    pilot_walk(crate.x + 0.95f, crate.z);
    act(USE);
    ck_assert(tern_entity_equal(pilot_hero()->carried, pilot_find(name)));
    pilot_walk(x + 1, z);
    pilot_walk(x, z);
    pilot_face(x - 100, z);
    pilot_wait(15);
    act(USE);
    pilot_wait(25);
}

static void fetch_the_key(void)
{
    move_crate("crate_2", -6.55f, 2);
    move_crate("crate_3", -5.65f, 2);
    pilot_hop(pilot_position("crate_3").x, 2);
    pilot_hop(pilot_position("crate_2").x, 2);
    ck_assert(tern_entity_equal(body()->ground, pilot_find("crate_2")));
    ck_assert_float_eq_tol(pilot_position("/hero").y, 1.6f, 0.05f);
    pilot_hop(-8.7f, 2);
    pilot_walk(-9.4f, 2);
    ck_assert_int_eq(pilot_hero()->pack.items[KEY], 1);
    pilot_walk(-5, -1);
}

static void meet_the_keeper(void)
{
    pilot_walk(0, -1.5f);
    pilot_walk(0, -12);
    ck_assert(pilot_hero()->held);
    pilot_wait(60);
    ck_assert_float_eq_tol(pilot_position("/hero").y, terrace, 0.05f);
    ck_assert(tern_vec3_length(TERN_GET(pilot_world(), pilot_find("keeper"), tern_body)->velocity) >
              1);
    assert_contains(TERN_GET(pilot_world(), pilot_find("keeper"), tern_speech)->text, "At last");
    if (pilot.saves)
        pilot_save(2);
    while (pilot_hero()->held)
        pilot_wait(1);
}

static void ride_the_lift(void)
{
    pilot_walk(0, -11.7f);
    act(USE);
    ck_assert_int_eq(pilot_hero()->pack.items[KEY], 0);
    pilot_wait(40);
    pilot_walk(0.2f, -14.5f);
    while (pilot_position("lift").y > terrace + 0.1f)
        pilot_wait(1);
    pilot_walk(0, -16.5f);
    while (pilot_position("/hero").y < tower - 0.02f)
        pilot_wait(1);
    ck_assert(tern_entity_equal(body()->ground, pilot_find("lift")));
    pilot_walk(0, -20);
}

void pilot_play_through(void)
{
    pilot_choose("Play");
    pilot_walk(0, 3.5f);
    pilot_fight("snag");
    pilot_fight("grub");
    fetch_the_key();
    meet_the_keeper();
    ride_the_lift();

    const Pack pack = pilot_hero()->pack;
    ck_assert(pack.items[EMBER] == 1 && pack.items[POTION] == 1);
    forward(true);
    while (strcmp(pilot_hero()->level, "summit.yaml") != 0)
        pilot_wait(1);
    let_go();
    ck_assert_mem_eq(pilot_hero()->pack.items, pack.items, sizeof pack.items);
    ck_assert_str_eq(pilot_hero()->pack.name, pack.name);

    pilot_fight("snarl");
    pilot_fight("gnash");
    pilot_walk(4.3f, 1.8f);
    pilot_walk(4.3f, -3);
    pilot_fight("warden");
    pilot_walk(0, -5);
    pilot_walk(0, -11);
    act(USE);
    while (is_playing())
        pilot_wait(1);
    const Hero *hero = tern_app_state(pilot.app, 0)->data;
    ck_assert(strcmp(pilot_screen(), "ending") == 0 && hero->won && !hero->pack.items[EMBER]);
}
