#include "fixture.h"

#include <SDL.h>

static void create(void)
{
    create_app();
    open_window();
    run_frames(1);
}

TEST_FIXTURE(create, destroy_app)

static void key(Uint32 type, SDL_Scancode code, Uint16 modifiers)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = type, .keysym = {.scancode = code, .mod = modifiers}}});
}

TEST(a_key_down_and_up_in_one_frame_is_one_press)
{
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE, 0);
    key(SDL_KEYUP, SDL_SCANCODE_SPACE, 0);
    key(SDL_KEYDOWN, SDL_SCANCODE_AUDIOPLAY, 0);
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    run_frames(1);
    ck_assert(tern_pressed(state->controls, FIRE) && tern_released(state->controls, FIRE));
    ck_assert(tern_pressed(state->controls, JUMP) && state->controls->held == 0);
    run_frames(1);
    ck_assert_uint_eq(state->controls->pressed, 0);
}

TEST(losing_focus_releases_keys_and_tells_the_state)
{
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE, 0);
    run_frames(1);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    run_frames(1);
    ck_assert(tern_released(state->controls, FIRE) && focus_losses == 1);
    key(SDL_KEYUP, SDL_SCANCODE_SPACE, 0);
    run_frames(1);
    ck_assert_uint_eq(state->controls->released, 0);
}

TEST(the_windows_own_keys_do_not_reach_the_game)
{
    key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, KMOD_LALT);
    key(SDL_KEYDOWN, SDL_SCANCODE_F12, 0);
    tern_renderer_set_quality(tern_window_renderer(app), TERN_QUALITY_LIGHT);
    run_frames(1);
    ck_assert(tern_window_fullscreen(app) && tern_inspector_visible(app));
    ck_assert(!tern_pressed(state->controls, JUMP));
    key(SDL_KEYDOWN, SDL_SCANCODE_F11, 0);
    key(SDL_KEYDOWN, SDL_SCANCODE_F12, 0);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    run_frames(1);
    ck_assert(!tern_window_fullscreen(app) && !tern_inspector_visible(app));
    ck_assert(!tern_app_running(app));
}

static SDL_Joystick *plug_in(void)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    ck_assert_int_ge(device, 0);
    run_frames(1);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

TEST(gamepads_are_numbered_as_they_come_and_let_go_as_they_leave)
{
    int first_device = SDL_NumJoysticks();
    ck_assert(!tern_window_has_pad(app, 1));
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    run_frames(1);
    ck_assert(tern_pressed(state->controls, FIRE) && !tern_held(state->controls, JUMP));
    ck_assert_float_eq(tern_axis(state->controls, MOVE_Y), 1);

    SDL_JoystickDetachVirtual(first_device);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    run_frames(1);
    ck_assert(tern_released(state->controls, FIRE) && tern_pressed(state->controls, JUMP));
    ck_assert(!tern_window_has_pad(app, 1) && tern_window_has_pad(app, 2));
    plug_in();
    ck_assert(tern_window_has_pad(app, 1) && !tern_window_has_pad(app, 3));
}

TEST(motion_is_an_axis_in_the_snapshot_and_its_absence_is_reported)
{
    SDL_Joystick *pad = plug_in();
    ck_assert_int_eq(tern_window_enable_motion(app), TERN_ERROR_UNAVAILABLE);
    assert_contains(tern_app_error(app)->message, "motion sensor");
    SDL_PushEvent(&(SDL_Event){.csensor = {.type = SDL_CONTROLLERSENSORUPDATE,
                                           .which = SDL_JoystickInstanceID(pad),
                                           .sensor = SDL_SENSOR_ACCEL,
                                           .data = {-SDL_STANDARD_GRAVITY / 2}}});
    run_frames(1);
    ck_assert_float_eq_tol(tern_axis(&tern_input_get(world)->players[0], TILT), -0.5f, 1e-4f);
}

TEST(the_mouses_movement_is_an_axis_with_up_positive)
{
    tern_bindings_set(tern_app_bindings(app),
                      &(tern_binding){"tilt", TILT, "mouse:move_y", TERN_BINDING_AXIS}, NULL);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .yrel = -30}});
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = 9, .yrel = -2}});
    run_frames(1);
    ck_assert_float_eq_tol(tern_axis(state->controls, TILT) * TERN_MOUSE_SPAN, 32, 0.02f);
}

TEST(text_input_is_on_only_while_it_is_wanted_and_then_pastes)
{
    SDL_Event paste = {
        .key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL}}};
    ck_assert(!SDL_IsTextInputActive());
    tern_state_take_text(state, true);
    SDL_SetClipboardText("ada");
    SDL_PushEvent(&paste);
    run_frames(1);
    ck_assert(SDL_IsTextInputActive());
    ck_assert_str_eq(tern_state_typed(state), "ada");
    tern_state_take_text(state, false);
    SDL_PushEvent(&paste);
    run_frames(1);
    ck_assert(!SDL_IsTextInputActive());
    ck_assert_str_eq(tern_state_typed(state), "");
}

static struct {
    int starts;
    Uint16 heavy;
} motors;

static int note_rumble(void *user, Uint16 heavy, Uint16 light)
{
    (void)user, (void)light;
    motors.starts += heavy > 0;
    motors.heavy = heavy;
    return 0;
}

static void rumble_on_fire(const tern_step *step, void *own)
{
    (void)own;
    if (tern_pressed(&tern_input_get(step->world)->players[0], FIRE))
        ck_assert(!tern_window_rumble(app, 1, (float)(motors.starts + 1) / 4, 0, 30));
}

TEST(a_rumble_starts_once_under_rollback_and_stops_if_it_is_taken_back)
{
    static const tern_system_def rumbler = {TERN_TAG("rumbler"), .update = rumble_on_fire};
    const tern_input fire = {.players[0].pressed = 1 << FIRE};
    ck_assert_int_ge(
        SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
            SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER,
            SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, .Rumble = note_rumble}),
        0);
    tern_system_add(world, &rumbler, NULL);
    run_frames(1);
    tern_snapshot *before = tern_snapshot_create(world);
    for (int run = 0; run < 3; run++) {
        tern_snapshot_restore(before);
        tern_input_feed(world, run < 2 ? &fire : NULL);
        tern_world_tick_with(world, &(tern_tick_desc){run ? TERN_RUN_AGAIN : TERN_RUN_FIRST});
        run_frames(2);
        ck_assert_int_eq(motors.starts, 1);
        ck_assert_int_eq(motors.heavy, run < 2 ? UINT16_MAX / 4 : 0);
    }
    tern_snapshot_destroy(before);
}
