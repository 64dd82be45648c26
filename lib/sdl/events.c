/* SDL's events: keys, text, the mouse, focus and closing. */
#include "sdl/host.h"

#include <tern/inspect.h>

static void send_source(tern_app *app, const char *source, float value)
{
    if (source)
        tern_app_send_event(app, &(tern_event){.source = source, .value = value});
}

static void send_text(tern_app *app, tern_event_kind kind, const char *text)
{
    if (text)
        tern_app_send_event(app, &(tern_event){kind, .text = text});
}

void tn_window_read_marks(tern_app *app)
{
    for (unsigned code = 0; code < SDL_NUM_SCANCODES; code++) {
        SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)code);
        bool prints = key > ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
        if (tern_key_name(code))
            tern_bindings_report_mark(tern_app_bindings(app), tern_key_name(code),
                                      prints ? SDL_GetKeyName(key) : NULL);
    }
}

static bool is_paste(const tern_event *event, const SDL_Keysym *key)
{
    /* A layout with no Latin letters has no V, and uses the key in its place. */
    bool is_v = key->sym == SDLK_v || (key->sym > SDLK_DELETE && key->scancode == SDL_SCANCODE_V);
    return (event->control && is_v) || (event->shift && key->scancode == SDL_SCANCODE_INSERT);
}

static void handle_key_down(tern_app *app, const SDL_KeyboardEvent *key)
{
    SDL_Scancode code = key->keysym.scancode;
    Uint16 modifiers = key->keysym.mod;
    /* On Windows, AltGr arrives as Ctrl and Alt. */
    tern_event event = {.source = tern_key_name(code),
                        .value = 1,
                        .repeat = key->repeat,
                        .shift = modifiers & KMOD_SHIFT,
                        .control = (modifiers & (KMOD_CTRL | KMOD_GUI)) && !(modifiers & KMOD_ALT)};
    if (code == SDL_SCANCODE_F11 || (code == SDL_SCANCODE_RETURN && (modifiers & KMOD_ALT))) {
        if (!key->repeat)
            tern_window_set_fullscreen(app, !tern_window_fullscreen(app));
    } else if (code == SDL_SCANCODE_F12) {
        if (!key->repeat)
            tern_inspector_set_visible(app, !tern_inspector_visible(app));
    } else if (is_paste(&event, &key->keysym) && tern_app_input_mode(app).typing) {
        char *pasted = SDL_GetClipboardText();
        send_text(app, TERN_EVENT_TEXT, pasted);
        SDL_free(pasted);
    } else if (event.source) {
        tern_app_send_event(app, &event);
    }
}

/* Mouse events are in the desktop's units, as the window's size is, and not in pixels. */
static tern_vec2 size_on_desktop(const tn_window *window)
{
    int width, height;
    SDL_GetWindowSize(window->surface.window, &width, &height);
    return tern_vec2_make((float)SDL_max(width, 1), (float)SDL_max(height, 1));
}

static tern_vec2 pointer_at(const tn_window *window, int x, int y)
{
    tern_vec2 size = size_on_desktop(window);
    return tern_vec2_make((float)x / size.x, (float)y / size.y);
}

static void move_pointer(tern_app *app, const tn_window *window, int x, int y)
{
    if (!window->captured)
        tern_app_send_event(app,
                            &(tern_event){TERN_EVENT_POINTER, .pointer = pointer_at(window, x, y)});
}

/* SDL also tells where a resting mouse is, as the window opens under it or lets it go. That is no
 * event, or it would take a menu's focus from its first row. */
static void handle_motion(tern_app *app, const tn_window *window, const SDL_MouseMotionEvent *moved)
{
    if (moved->xrel || moved->yrel)
        move_pointer(app, window, moved->x, moved->y);
    else if (!window->captured)
        tern_bindings_report_pointer(tern_app_bindings(app),
                                     pointer_at(window, moved->x, moved->y));
    send_source(app, moved->xrel ? "mouse:move_x" : NULL, (float)moved->xrel);
    send_source(app, moved->yrel ? "mouse:move_y" : NULL, (float)-moved->yrel);
}

static void handle_button(tern_app *app, tn_window *window, const SDL_MouseButtonEvent *button)
{
    static const char *const names[] = {[SDL_BUTTON_LEFT] = "mouse:left",
                                        [SDL_BUTTON_MIDDLE] = "mouse:middle",
                                        [SDL_BUTTON_RIGHT] = "mouse:right"};
    move_pointer(app, window, button->x, button->y);
    send_source(app, button->button < TERN_COUNT(names) ? names[button->button] : NULL,
                button->state == SDL_PRESSED);
}

static void handle_wheel(tern_app *app, const SDL_MouseWheelEvent *wheel)
{
    if (wheel->y == 0)
        return;
    const char *source = wheel->y > 0 ? "mouse:wheel_up" : "mouse:wheel_down";
    send_source(app, source, 1);
    send_source(app, source, 0);
}

static void handle_device(tern_app *app, tn_window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        handle_key_down(app, &event->key);
        break;
    case SDL_KEYUP:
        send_source(app, tern_key_name(event->key.keysym.scancode), 0);
        break;
    case SDL_KEYMAPCHANGED:
        tn_window_read_marks(app);
        break;
    case SDL_TEXTINPUT:
        send_text(app, TERN_EVENT_TEXT, event->text.text);
        break;
    case SDL_TEXTEDITING:
        send_text(app, TERN_EVENT_COMPOSING, event->edit.text);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(app, window, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(app, window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(app, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            tern_app_lose_focus(app);
        break;
    default:
        tn_pads_handle(&window->pads, event, app);
    }
}

/* While text input is on, an input method may take the keys that a game is played with. */
static void follow_mode(tern_app *app, tn_window *window)
{
    tern_input_mode mode = tern_app_input_mode(app);
    tern_vec2 size = size_on_desktop(window);
    if (mode.typing && !SDL_IsTextInputActive()) {
        SDL_SetTextInputRect(
            &(SDL_Rect){(int)(mode.caret.x * size.x), (int)(mode.caret.y * size.y), 1, 1});
        SDL_StartTextInput();
    } else if (!mode.typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
    if (window->offscreen)
        return;
    if (!tn_host_follow_mode(window, mode))
        tern_log_write(&tern_app_options(app)->world.log, TERN_LOG_WARNING,
                       "the mouse cannot be captured: %s", SDL_GetError());
    window->captured = mode.captured;
}

void tn_window_poll(tern_app *app, tn_window *window)
{
    SDL_Event event;
    follow_mode(app, window);
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            tern_app_quit(app);
        else if (!window->offscreen)
            handle_device(app, window, &event);
    }
    tn_host_poll(app);
    follow_mode(app, window);
    tn_pads_stop_cancelled(&window->pads, app);
}
