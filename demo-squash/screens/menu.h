/* The sidebar that every menu has: the interface kit's widgets, in the game's colours. */
#ifndef SQUASH_SCREENS_MENU_H
#define SQUASH_SCREENS_MENU_H

#include "screens/theme.h"

/* What a menu's data begins with. */
typedef struct Menu {
    const char *title, *subtitle;
} Menu;

/* The options of a row. Rows close up when there are many. */
#define ROW(...) TERN_WIDGET(.grow = true, __VA_ARGS__)

/* A screen's `ui` lists its rows between these two. */
void menu_begin(tern_ui *ui);
void menu_end(tern_state *state, tern_ui *ui);

/* A button that calls `choose`. */
void menu_button(tern_state *state, const char *label, const char *help,
                 void (*choose)(tern_state *state));

/* A button that opens a screen. */
void menu_link(tern_state *state, const char *label, const char *help,
               const tern_state_def *screen);

/* The last row of most menus. Escape chooses it too. */
void menu_back(tern_state *state);

/* The `exit` of a screen that changes settings: writes them, if it has. */
void menu_keep_settings(tern_state *state);

tern_ui_theme menu_theme(void);

/* Draws the sidebar, and the game's notice, unless another screen lies over this one. Returns
 * whether it did. `help` stands in for that of the row with the focus, unless it is NULL. */
bool menu_draw(tern_state *state, tern_canvas *canvas, const char *help);

/* The `draw` of a screen that shows nothing more. */
void menu_screen_draw(tern_state *state, tern_canvas *canvas);

#endif
