/* A window in a browser's page. SDL reads the keys, the mouse and gamepads. The page does what a
 * browser allows only in its own way: it paces the frames, locks the pointer, covers the screen,
 * and reports touch controls, pasted text and input methods.
 *
 * The tn_page functions are in bundle/web/library.js. */
#include "sdl/host.h"

#include "gl/restore.h"

enum {
    TEXT_SIZE = 1024
};

typedef enum {
    PAGE_NOTHING,
    PAGE_SOURCE,
    PAGE_TEXT,
    PAGE_COMPOSING,
    PAGE_KEY_MARK, /* The key's name, a space, and its mark. */
    PAGE_FOCUS_LOST
} page_event;

typedef enum {
    CONTEXT_GOOD,
    CONTEXT_LOST,
    CONTEXT_RESTORED /* Said once. */
} context_state;

/* Returns to the browser, and goes on from here in its next frame. */
double tn_page_wait(void);
context_state tn_page_context(void);
page_event tn_page_take_event(char *text, size_t size, float *value);
void tn_page_set_mode(bool captured, bool typing, float caret_x, float caret_y);
bool tn_page_is_fullscreen(void);
bool tn_page_set_fullscreen(bool fullscreen);

const tn_host_facts tn_host = {
    .gl_major = 3,
    .gl_profile = SDL_GL_CONTEXT_PROFILE_ES,
    .gl_name = "WebGL 2",
    .gl_advice = "Try a newer browser, or turn on its graphics acceleration",
    .audio_samples = 2048, /* Sound is mixed between frames, so this must outlast a slow one. */
};

/* Only tn_page_wait() may return to the browser. */
void tn_host_prepare(void)
{
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
}

void tn_host_open(tern_app *app, tn_window *window, bool fullscreen)
{
    (void)app;
    tn_host_set_fullscreen(window, fullscreen);
}

double tn_host_wait(tn_window *window)
{
    (void)window;
    return tn_page_wait();
}

bool tn_host_can_draw(tn_window *window)
{
    context_state context = tn_page_context();
    if (context == CONTEXT_RESTORED)
        tn_renderer_restore(window->renderer);
    return context != CONTEXT_LOST;
}

static void report_mark(tern_app *app, char *text)
{
    char *space = SDL_strchr(text, ' ');
    if (!space)
        return;
    *space = '\0';
    tern_bindings_report_mark(tern_app_bindings(app), text, space + 1);
}

void tn_host_poll(tern_app *app)
{
    char text[TEXT_SIZE];
    float value;
    for (;;) {
        switch (tn_page_take_event(text, sizeof text, &value)) {
        case PAGE_NOTHING:
            return;
        case PAGE_SOURCE:
            tern_app_send_event(app, &(tern_event){.source = text, .value = value});
            break;
        case PAGE_TEXT:
            tern_app_send_event(app, &(tern_event){TERN_EVENT_TEXT, .text = text});
            break;
        case PAGE_COMPOSING:
            tern_app_send_event(app, &(tern_event){TERN_EVENT_COMPOSING, .text = text});
            break;
        case PAGE_KEY_MARK:
            report_mark(app, text);
            break;
        case PAGE_FOCUS_LOST:
            tern_app_lose_focus(app);
            break;
        }
    }
}

bool tn_host_follow_mode(tn_window *window, tern_input_mode mode)
{
    (void)window;
    tn_page_set_mode(mode.captured, mode.typing, mode.caret.x, mode.caret.y);
    return true;
}

bool tn_host_is_fullscreen(const tn_window *window)
{
    (void)window;
    return tn_page_is_fullscreen();
}

bool tn_host_set_fullscreen(tn_window *window, bool fullscreen)
{
    (void)window;
    if (tn_page_set_fullscreen(fullscreen))
        return true;
    SDL_SetError("this browser does not allow it");
    return false;
}
