/* SDL's events: keys, the mouse, focus and closing. */
#include "sdl/window.h"

#include <tern/inspect.h>

static void press(tern_app *app, const tn_window *window, const char *source, bool repeat)
{
    if (source && !tern_inspector_press(app, source, window->pointer) && !repeat)
        tern_bindings_report(tern_app_bindings(app), source, 1);
}

static void release(tern_app *app, const char *source)
{
    tern_bindings_report(tern_app_bindings(app), source, 0);
}

static void handle_key_down(tern_app *app, const tn_window *window, const SDL_KeyboardEvent *key)
{
    SDL_Scancode code = key->keysym.scancode;
    bool alt_enter = code == SDL_SCANCODE_RETURN && (key->keysym.mod & KMOD_ALT);
    if (code == SDL_SCANCODE_F11 || alt_enter) {
        if (!key->repeat)
            tern_window_set_fullscreen(app, !tern_window_fullscreen(app));
    } else if (code == SDL_SCANCODE_F12) {
        if (!key->repeat)
            tern_inspector_set_visible(app, !tern_inspector_visible(app));
    } else {
        press(app, window, tern_key_name(code), key->repeat);
    }
}

/* Mouse events are in the desktop's units, as the window's size is, and not in pixels. */
static void move_pointer(tern_app *app, tn_window *window, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(window->surface.window, &width, &height);
    window->pointer =
        tern_vec2_make((float)x / (float)SDL_max(width, 1), (float)y / (float)SDL_max(height, 1));
    tern_bindings_report_pointer(tern_app_bindings(app), window->pointer);
}

static void handle_button(tern_app *app, tn_window *window, const SDL_MouseButtonEvent *button)
{
    static const char *const names[] = {[SDL_BUTTON_LEFT] = "mouse:left",
                                        [SDL_BUTTON_MIDDLE] = "mouse:middle",
                                        [SDL_BUTTON_RIGHT] = "mouse:right"};
    const char *source = button->button < TERN_COUNT(names) ? names[button->button] : NULL;
    move_pointer(app, window, button->x, button->y);
    if (button->state == SDL_PRESSED)
        press(app, window, source, false);
    else
        release(app, source);
}

static void handle_wheel(tern_app *app, const tn_window *window, const SDL_MouseWheelEvent *wheel)
{
    if (wheel->y == 0)
        return;
    const char *source = wheel->y > 0 ? "mouse:wheel_up" : "mouse:wheel_down";
    press(app, window, source, false);
    release(app, source);
}

static void handle_device(tern_app *app, tn_window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        handle_key_down(app, window, &event->key);
        break;
    case SDL_KEYUP:
        release(app, tern_key_name(event->key.keysym.scancode));
        break;
    case SDL_TEXTINPUT:
        tern_inspector_type(app, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(app, window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(app, window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(app, window, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            tern_app_lose_focus(app);
        break;
    default:
        tn_pads_handle(&window->pads, event, tern_app_bindings(app));
    }
}

/* While text input is on, an input method may take the keys that a game is played with. */
static void follow_inspector(const tern_app *app)
{
    bool wanted = tern_inspector_visible(app);
    if (wanted && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!wanted && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

void tn_window_poll(tern_app *app, tn_window *window)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            tern_app_quit(app);
        else if (!window->offscreen)
            handle_device(app, window, &event);
    }
    follow_inspector(app);
}
