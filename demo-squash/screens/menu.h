/* A list of choices in the sidebar, worked by keys, a gamepad or the mouse. */
#ifndef SQUASH_SCREENS_MENU_H
#define SQUASH_SCREENS_MENU_H

#include "screens/theme.h"

enum {
    MENU_CAPACITY = 14
};

/* Either a button, with `choose`, or a setting, with `value` and `choices`. */
typedef struct MenuItem {
    const char *label;
    const char *help; /* Shown while the cursor is on it. */
    void (*choose)(tern_state *state);
    int *value;
    const char *const *choices; /* Ends with NULL. */
    const char *detail;         /* Shown to the right of a button. */
    bool disabled;
} MenuItem;

typedef struct Menu {
    const char *title, *subtitle;
    MenuItem items[MENU_CAPACITY];
    int count, cursor;
    float highlight;   /* The row that the highlight has slid to. */
    tern_vec2 pointer; /* Where the mouse last was, since only moving it moves the cursor. */
} Menu;

typedef enum MenuEvent {
    MENU_IDLE,
    MENU_CHANGED, /* A setting was turned. */
    MENU_BACK,
} MenuEvent;

#define CHOICES(name, ...) static const char *const name[] = {__VA_ARGS__, NULL}

void menu_add(Menu *menu, MenuItem item);

/* Moves the cursor, turns a setting, or calls a button's `choose`. */
MenuEvent menu_update(Menu *menu, tern_state *state);

/* Draws the sidebar, and the game's notice, unless another screen lies over this one. Returns
 * whether it did. */
bool menu_draw(const Menu *menu, const tern_state *state, tern_canvas *canvas);

/* A `choose` that leaves the screen. */
void menu_leave(tern_state *state);

/* The `update` and `draw` of a screen whose data begins with a Menu, and that does nothing more. */
void menu_screen_update(tern_state *state);
void menu_screen_draw(tern_state *state, tern_canvas *canvas);

#endif
