/* An application whose one state has the interface that a test gives it. */
#ifndef TESTS_UI_FIXTURE_H
#define TESTS_UI_FIXTURE_H

#include "inspect/screen.h"
#include "support/allocator.h"
#include "support/test.h"

enum {
    FIRE,
    PAUSE
};

enum {
    LOOK
};

extern const tern_binding ui_bindings[];
extern tern_app *app;
extern tern_state *state;
extern test_allocator app_memory;
extern int errors_logged;

void create_app(void);
void destroy_app(void);

/* Pushes a see-through state with this hook, and runs a tick. */
void open_screen(tern_ui_hook *hook);

void tick(void);

/* These send events, and run no tick. `tap` takes sources between spaces. */
void set_source(const char *source, float value);
void tap(const char *sources);
void type(const char *text);
void point_at(tern_vec2 pointer);

/* Taps each, with a tick after it. */
void press(const char *sources);

/* Clicks on a text, or this far to the right of it, and runs a tick. */
void click(const char *text, float units_right);

bool shown(const char *text);

/* The middle of a text's first letter, in the canvas' units. */
tern_vec2 place_of(const char *text);

const char *focus(void);

#endif
