#include "input/source.h"

#include <stdio.h>
#include <string.h>

// clang-format off
/* Indexed by the usage codes of the USB HID keyboard page. */
static const char *const key_names[TN_KEY_SOURCES] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [30] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [40] = "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket",
    "right_bracket", "backslash", "hash", "semicolon", "apostrophe", "grave", "comma", "period",
    "slash", "caps_lock",
    [58] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [70] = "print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "delete", "end",
    "page_down", "right", "left", "down", "up",
    [83] = "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus",
    "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6",
    "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period", "angle_bracket", "menu",
    [224] = "left_ctrl", "left_shift", "left_alt", "left_super",
    "right_ctrl", "right_shift", "right_alt", "right_super",
};

static const char *const mouse_names[TN_MOUSE_SOURCES] = {
    "left", "middle", "right", "wheel_up", "wheel_down", "move_x", "move_y",
};

static const char *const pad_names[TN_PAD_SOURCES] = {
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick",
    "left_shoulder", "right_shoulder", "up", "down", "left", "right",
    "left_x", "left_y", "right_x", "right_y",
    "left_trigger", "right_trigger",
    "accel_x", "accel_y", "accel_z", "gyro_x", "gyro_y", "gyro_z",
};
// clang-format on

enum {
    FIRST_PAD_MOTION = TN_PAD_SOURCES - TN_MOTION_SOURCES
};

typedef struct {
    const char *prefix;
    const char *const *names;
    int first, count;
} device_sources;

static const device_sources devices[] = {
    {"", key_names, 0, TN_KEY_SOURCES},
    {"mouse:", mouse_names, TN_FIRST_MOUSE, TN_MOUSE_SOURCES},
    {"device:", pad_names + FIRST_PAD_MOTION, TN_FIRST_DEVICE, TN_MOTION_SOURCES},
    {"pad1:", pad_names, TN_FIRST_PAD, TN_PAD_SOURCES},
    {"pad2:", pad_names, TN_FIRST_PAD + TN_PAD_SOURCES, TN_PAD_SOURCES},
    {"pad3:", pad_names, TN_FIRST_PAD + 2 * TN_PAD_SOURCES, TN_PAD_SOURCES},
    {"pad4:", pad_names, TN_FIRST_PAD + 3 * TN_PAD_SOURCES, TN_PAD_SOURCES},
    {"pad:", pad_names, TN_FIRST_ANY_PAD, TN_PAD_SOURCES},
};

const char *tern_key_name(unsigned usage)
{
    return usage < TN_KEY_SOURCES ? key_names[usage] : NULL;
}

static int find_on_device(const device_sources *device, const char *name, size_t length)
{
    for (int i = 0; i < device->count; i++) {
        const char *known = device->names[i];
        if (known && strlen(known) == length && memcmp(known, name, length) == 0)
            return device->first + i;
    }
    return TN_NO_SOURCE;
}

int tn_source_find(const char *name, size_t length)
{
    const char *colon = memchr(name, ':', length);
    size_t prefix = colon ? (size_t)(colon + 1 - name) : 0;
    for (size_t i = 0; i < TERN_COUNT(devices); i++)
        if (strlen(devices[i].prefix) == prefix && memcmp(devices[i].prefix, name, prefix) == 0)
            return find_on_device(&devices[i], name + prefix, length - prefix);
    return TN_NO_SOURCE;
}

void tn_source_name(int source, char name[TN_SOURCE_NAME_SIZE])
{
    const device_sources *device = devices;
    while (source >= device->first + device->count)
        device++;
    const char *part = device->names[source - device->first];
    snprintf(name, TN_SOURCE_NAME_SIZE, "%s%s", device->prefix, part ? part : "");
}

tn_source_kind tn_source_kind_of(int source)
{
    if (source < TN_FIRST_TRAVEL)
        return TN_SOURCE_BUTTON;
    if (source < TN_FIRST_PAD)
        return source < TN_FIRST_DEVICE ? TN_SOURCE_TRAVEL : TN_SOURCE_MOTION;
    int part = (source - TN_FIRST_PAD) % TN_PAD_SOURCES;
    if (part < TN_PAD_BUTTONS)
        return TN_SOURCE_BUTTON;
    if (part < TN_PAD_BUTTONS + TN_PAD_STICK_AXES)
        return TN_SOURCE_STICK;
    return part < FIRST_PAD_MOTION ? TN_SOURCE_TRIGGER : TN_SOURCE_MOTION;
}

int tn_source_across(int stick_axis)
{
    bool is_x = ((stick_axis - TN_FIRST_PAD) % TN_PAD_SOURCES - TN_PAD_BUTTONS) % 2 == 0;
    return is_x ? stick_axis + 1 : stick_axis - 1;
}
