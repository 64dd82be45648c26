#include "ui/fixture.h"

#include <stdio.h>
#include <string.h>

static const tern_vec2 screen_size = {1280, TERN_CANVAS_HEIGHT};

const tern_binding ui_bindings[] = {
    {"fire", FIRE, "space mouse:left pad:a"},
    {"pause", PAUSE, "escape"},
    {"look", LOOK, "mouse:move_x", TERN_BINDING_AXIS},
    {NULL},
};

tern_app *app;
tern_state *state;
test_allocator app_memory;
int errors_logged;

static tern_canvas *canvas;

static void count_error(void *user, tern_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
    errors_logged++;
}

void create_app(void)
{
    test_allocator_init(&app_memory);
    errors_logged = 0;
    app = tern_app_create(
        &(tern_app_desc){.bindings = ui_bindings,
                         .world = {.allocator = app_memory.allocator, .log.write = count_error}},
        NULL);
    canvas = screen_create();
}

void destroy_app(void)
{
    tern_canvas_destroy(canvas);
    tern_app_destroy(app);
    ck_assert_uint_eq(app_memory.live_blocks, 0);
}

static void call_hook(tern_state *own, tern_ui *ui)
{
    (*(tern_ui_hook **)own->data)(own, ui);
}

void open_screen(tern_ui_hook *hook)
{
    static const tern_state_def screen = {"screen", sizeof hook, true, .ui = call_hook};
    ck_assert(!tern_app_push(app, &screen, &hook));
    tick();
}

void tick(void)
{
    ck_assert(!tern_app_tick(app));
    state = tern_app_state(app, 0);
}

void set_source(const char *source, float value)
{
    ck_assert(!tern_app_send_event(app, &(tern_event){.source = source, .value = value}));
}

static void tap_each(const char *sources, bool ticks)
{
    char source[TERN_NAME_SIZE];
    for (int length; sscanf(sources, "%63s%n", source, &length) == 1; sources += length) {
        set_source(source, 1);
        set_source(source, 0);
        if (ticks)
            tick();
    }
}

void tap(const char *sources)
{
    tap_each(sources, false);
}

void press(const char *sources)
{
    tap_each(sources, true);
}

void type(const char *text)
{
    ck_assert(!tern_app_send_event(app, &(tern_event){TERN_EVENT_TEXT, .text = text}));
}

void point_at(tern_vec2 pointer)
{
    pointer = tern_vec2_make(pointer.x / screen_size.x, pointer.y / screen_size.y);
    ck_assert(!tern_app_send_event(app, &(tern_event){TERN_EVENT_POINTER, .pointer = pointer}));
}

void click(const char *text, float units_right)
{
    tern_vec2 place = place_of(text);
    point_at(tern_vec2_make(place.x + units_right, place.y));
    press("mouse:left");
}

bool shown(const char *text)
{
    return screen_shows(canvas, app, text);
}

tern_vec2 place_of(const char *text)
{
    tern_vec2 share = screen_find(canvas, app, text);
    return tern_vec2_make(share.x * screen_size.x, share.y * screen_size.y);
}

const char *focus(void)
{
    static tern_ui_focus focused;
    focused = tern_ui_focused(tern_state_ui(state));
    return focused.label;
}
