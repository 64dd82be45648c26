/* The look that all screens share: colours, lettering, panels and key caps. */
#ifndef SQUASH_SCREENS_THEME_H
#define SQUASH_SCREENS_THEME_H

#include "screens/game.h"

#include <tern/canvas.h>

#define INK tern_color_hex(0x0d1522)
#define SLATE tern_color_hex(0x223049)
#define CHALK tern_color_hex(0xf4f6fa)
#define MIST tern_color_hex(0x9aa9c0)
#define GOLD tern_color_hex(0xffc928)
#define LIME tern_color_hex(0x4ade80)
#define CORAL tern_color_hex(0xff7a66)

#define KMH 3.6f /* in a metre a second */

#define MARGIN 24.0f
#define SIDEBAR_WIDTH 420.0f

/* A key, and what it does. */
typedef struct Hint {
    Label key;
    const char *job;
} Hint;

/* One line of text, placed by its middle. These return a style for tern_canvas_text(). */
#define PLAIN(...) (&(tern_text_style){__VA_ARGS__, .vertical = TERN_ALIGN_CENTER})
#define BOLD(...) PLAIN(__VA_ARGS__, .face = TERN_FACE_BOLD)

static inline tern_vec2 at(float x, float y)
{
    return tern_vec2_make(x, y);
}

void theme_panel(tern_canvas *canvas, tern_rect rect, tern_color color, float radius);

/* A dark card, for words to stand on. */
void theme_card(tern_canvas *canvas, tern_rect rect, float opacity);

/* A bar that is filled from the left to `share`. */
void theme_meter(tern_canvas *canvas, tern_rect rect, float share, tern_color color);

/* Makes a style smaller if `text` would be wider than `room`. Returns the width that it then has.
 */
float theme_fit(tern_canvas *canvas, tern_text_style *style, const char *text, float room);

/* Small capitals on a pill, whose `align` edge is at `place`. */
void theme_tag(tern_canvas *canvas, tern_vec2 place, tern_align align, const char *text,
               tern_color color);

/* A row of hints, from `left`, which is its middle down the screen. */
void theme_hints(tern_canvas *canvas, tern_vec2 left, const Hint *hints, size_t count);

/* The same on a card, centred on `middle`. Those that do not fit go on more rows, towards the
 * middle of the screen. Returns the height of them all. */
float theme_hint_card(tern_canvas *canvas, tern_vec2 middle, const Hint *hints, size_t count);

/* A card in the middle of the room beside the sidebar. Returns false if there is too little. */
bool theme_side_card(tern_canvas *canvas, tern_vec2 size, tern_rect *card);

/* The game's notice, if there is one. */
void theme_notice(tern_canvas *canvas, const Game *game);

#endif
