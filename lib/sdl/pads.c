/* Gamepads and motion sensors, as sources of events. Rumble. */
#include "sdl/window.h"

#include "media/provider.h"

#include <stdio.h>

enum {
    SOURCE_SIZE = 32,
    LONGEST_RUMBLE = 60, /* Seconds. */
    MILLISECONDS = 1000
};

static const char *const button_names[] = {
    [SDL_CONTROLLER_BUTTON_A] = "a",
    [SDL_CONTROLLER_BUTTON_B] = "b",
    [SDL_CONTROLLER_BUTTON_X] = "x",
    [SDL_CONTROLLER_BUTTON_Y] = "y",
    [SDL_CONTROLLER_BUTTON_BACK] = "back",
    [SDL_CONTROLLER_BUTTON_GUIDE] = "guide",
    [SDL_CONTROLLER_BUTTON_START] = "start",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "left_stick",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "right_stick",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "left_shoulder",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "right_shoulder",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "up",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "down",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "left",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "right",
};

/* SDL counts a stick's y downwards. */
static const struct {
    const char *name;
    float sign;
} axes[] = {
    [SDL_CONTROLLER_AXIS_LEFTX] = {"left_x", 1},
    [SDL_CONTROLLER_AXIS_LEFTY] = {"left_y", -1},
    [SDL_CONTROLLER_AXIS_RIGHTX] = {"right_x", 1},
    [SDL_CONTROLLER_AXIS_RIGHTY] = {"right_y", -1},
    [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = {"left_trigger", 1},
    [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = {"right_trigger", 1},
};

static const struct {
    SDL_SensorType type;
    const char *names[3];
    float full_scale; /* In SDL's units: metres a second squared, and radians a second. */
} motions[TN_MOTION_SENSORS] = {
    {SDL_SENSOR_ACCEL, {"accel_x", "accel_y", "accel_z"}, SDL_STANDARD_GRAVITY},
    {SDL_SENSOR_GYRO, {"gyro_x", "gyro_y", "gyro_z"}, 2 * TERN_PI},
};

static const char *const pad_prefixes[TERN_MAX_PADS] = {"pad1:", "pad2:", "pad3:", "pad4:"};

bool tn_pads_start(tn_pads *pads)
{
    pads->pads_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    return pads->pads_started;
}

void tn_pads_stop(tn_pads *pads)
{
    for (int i = 0; i < TERN_MAX_PADS; i++)
        if (pads->pads[i])
            SDL_GameControllerClose(pads->pads[i]);
    for (int i = 0; i < TN_MOTION_SENSORS; i++)
        if (pads->sensors[i])
            SDL_SensorClose(pads->sensors[i]);
    if (pads->sensors_started)
        SDL_QuitSubSystem(SDL_INIT_SENSOR);
    if (pads->pads_started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *pads = (tn_pads){0};
}

static int find_pad(const tn_pads *pads, SDL_JoystickID id)
{
    for (int i = 0; i < TERN_MAX_PADS; i++)
        if (pads->pads[i] &&
            SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pads->pads[i])) == id)
            return i;
    return -1;
}

static bool enable_pad_motion(SDL_GameController *pad)
{
    bool any = false;
    for (int i = 0; pad && i < TN_MOTION_SENSORS; i++)
        if (SDL_GameControllerHasSensor(pad, motions[i].type))
            any |= SDL_GameControllerSetSensorEnabled(pad, motions[i].type, SDL_TRUE) == 0;
    return any;
}

/* An event's device index may be out of date by the time it is read, so all are looked at. */
static void open_new_pads(tn_pads *pads)
{
    for (int device = 0, slot = 0; device < SDL_NumJoysticks(); device++) {
        while (slot < TERN_MAX_PADS && pads->pads[slot])
            slot++;
        if (slot == TERN_MAX_PADS || !SDL_IsGameController(device) ||
            find_pad(pads, SDL_JoystickGetDeviceInstanceID(device)) >= 0)
            continue;
        pads->pads[slot] = SDL_GameControllerOpen(device);
        if (pads->motion_wanted)
            enable_pad_motion(pads->pads[slot]);
    }
}

static const char *prefix_of(const tn_pads *pads, SDL_JoystickID id)
{
    int slot = find_pad(pads, id);
    return slot >= 0 ? pad_prefixes[slot] : NULL;
}

static void report(tern_app *app, const char *prefix, const char *part, float value)
{
    if (!prefix)
        return;
    char source[SOURCE_SIZE];
    snprintf(source, sizeof source, "%s%s", prefix, part);
    tern_app_send_event(app, &(tern_event){.source = source, .value = value});
}

static void report_motion(tern_app *app, const char *prefix, int type, const float *data)
{
    for (int i = 0; i < TN_MOTION_SENSORS; i++)
        for (int axis = 0; axis < 3 && (int)motions[i].type == type; axis++)
            report(app, prefix, motions[i].names[axis], data[axis] / motions[i].full_scale);
}

static void unplug(tn_pads *pads, SDL_JoystickID id, tern_app *app)
{
    int slot = find_pad(pads, id);
    if (slot < 0)
        return;
    SDL_GameControllerClose(pads->pads[slot]);
    pads->pads[slot] = NULL;
    for (size_t i = 0; i < TERN_COUNT(button_names); i++)
        report(app, pad_prefixes[slot], button_names[i], 0);
    for (size_t i = 0; i < TERN_COUNT(axes); i++)
        report(app, pad_prefixes[slot], axes[i].name, 0);
    for (int i = 0; i < TN_MOTION_SENSORS; i++)
        report_motion(app, pad_prefixes[slot], (int)motions[i].type, (const float[3]){0});
    open_new_pads(pads);
}

void tn_pads_handle(tn_pads *pads, const SDL_Event *event, tern_app *app)
{
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        open_new_pads(pads);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(pads, event->cdevice.which, app);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < TERN_COUNT(button_names))
            report(app, prefix_of(pads, event->cbutton.which), button_names[event->cbutton.button],
                   event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < TERN_COUNT(axes))
            report(app, prefix_of(pads, event->caxis.which), axes[event->caxis.axis].name,
                   axes[event->caxis.axis].sign * (float)event->caxis.value /
                       SDL_JOYSTICK_AXIS_MAX);
        break;
    case SDL_CONTROLLERSENSORUPDATE:
        report_motion(app, prefix_of(pads, event->csensor.which), event->csensor.sensor,
                      event->csensor.data);
        break;
    case SDL_SENSORUPDATE:
        for (int i = 0; i < TN_MOTION_SENSORS; i++)
            if (pads->sensors[i] &&
                SDL_SensorGetInstanceID(pads->sensors[i]) == event->sensor.which)
                report_motion(app, "device:", motions[i].type, event->sensor.data);
        break;
    default:
        break;
    }
}

static bool open_device_sensors(tn_pads *pads)
{
    if (!pads->sensors_started)
        pads->sensors_started = SDL_InitSubSystem(SDL_INIT_SENSOR) == 0;
    int count = pads->sensors_started ? SDL_NumSensors() : 0;
    bool any = false;
    for (int i = 0; i < TN_MOTION_SENSORS; i++) {
        for (int device = 0; device < count && !pads->sensors[i]; device++)
            if (SDL_SensorGetDeviceType(device) == motions[i].type)
                pads->sensors[i] = SDL_SensorOpen(device);
        any |= pads->sensors[i] != NULL;
    }
    return any;
}

bool tn_pads_enable_motion(tn_pads *pads)
{
    pads->motion_wanted = true;
    if (pads->pads_started)
        open_new_pads(pads);
    bool any = open_device_sensors(pads);
    for (int i = 0; i < TERN_MAX_PADS; i++)
        any |= enable_pad_motion(pads->pads[i]);
    return any;
}

tern_status tern_window_rumble(tern_app *app, int pad, float heavy, float light, float seconds)
{
    if (!app || pad < 0 || pad > TERN_MAX_PADS || !(heavy >= 0 && heavy <= 1) ||
        !(light >= 0 && light <= 1) || !(seconds >= 0 && seconds <= LONGEST_RUMBLE))
        return tern_app_fail(app, TERN_ERROR_ARGUMENT,
                             "a rumble needs a gamepad from 0 to %d, strengths from 0 to 1, and up "
                             "to %d seconds",
                             TERN_MAX_PADS, LONGEST_RUMBLE);
    tn_window *window = tn_window_find(app);
    tern_world *world = tn_top_world(app);
    if (!window)
        return TERN_OK;
    tn_rumble rumble = {world};
    if (world && TERN_IS_NULL(rumble.effect =
                                  tern_effect_begin(world, pad ? pad_prefixes[pad - 1] : "pad:")))
        return TERN_OK;
    for (int i = 0; i < TERN_MAX_PADS; i++) {
        if (!window->pads.pads[i] || (pad && pad != i + 1))
            continue;
        window->pads.rumbles[i] = rumble;
        /* To SDL, no time means for ever. A gamepad with no motors is no failure. */
        SDL_GameControllerRumble(window->pads.pads[i], (Uint16)(heavy * UINT16_MAX),
                                 (Uint16)(light * UINT16_MAX),
                                 (Uint32)tern_max(seconds * MILLISECONDS, 1));
    }
    return TERN_OK;
}

void tn_pads_stop_cancelled(tn_pads *pads, tern_app *app)
{
    tern_world *world = tn_top_world(app);
    for (int i = 0; i < TERN_MAX_PADS; i++) {
        if (!world || !pads->pads[i] || pads->rumbles[i].world != world ||
            !tern_effect_cancelled(world, pads->rumbles[i].effect))
            continue;
        SDL_GameControllerRumble(pads->pads[i], 0, 0, 0);
        pads->rumbles[i] = (tn_rumble){0};
    }
}
