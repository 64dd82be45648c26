#include "screens/menu.h"

#include "view/sounds.h"

#include <assert.h>
#include <tern/window.h>

#define INSET 48.0f
#define ROWS_TOP 168.0f
#define ROWS_HEIGHT 432.0f
#define TALLEST_ROW 46.0f
#define SLIDE 0.45f /* of the way to the cursor, each tick */

void menu_add(Menu *menu, MenuItem item)
{
    assert(menu->count < MENU_CAPACITY);
    menu->items[menu->count++] = item;
}

static int wrapped(int index, int count)
{
    return (index + count) % count;
}

static void turn_setting(const MenuItem *item, int by)
{
    int count = 1;
    while (item->choices[count])
        count++;
    *item->value = wrapped(*item->value + by, count);
}

static float row_height(const Menu *menu)
{
    return tern_min(TALLEST_ROW, floorf(ROWS_HEIGHT / (float)menu->count));
}

/* Puts the cursor under a mouse that moves or clicks. Returns whether it clicked on a row. */
static bool follow_mouse(Menu *menu, const tern_state *state)
{
    tern_vec2 pointer = tern_pointer(state->controls), last = menu->pointer;
    tern_vec2 window = tern_window_size(state->app);
    float shape = window.y > 0 ? window.x / window.y : 1;
    tern_vec2 place = {pointer.x * shape * TERN_CANVAS_HEIGHT, pointer.y * TERN_CANVAS_HEIGHT};
    tern_rect rows = {0, ROWS_TOP, SIDEBAR_WIDTH, row_height(menu) * (float)menu->count};
    bool moved = last.y > 0 && (pointer.x != last.x || pointer.y != last.y);
    bool clicked = command_given(state, COMMAND_CLICK);
    menu->pointer = pointer;
    if (!(moved || clicked) || !tern_rect_contains(rows, place))
        return false;
    menu->cursor = (int)((place.y - ROWS_TOP) / row_height(menu)) % menu->count;
    return clicked;
}

MenuEvent menu_update(Menu *menu, tern_state *state)
{
    int down = command_given(state, COMMAND_DOWN) - command_given(state, COMMAND_UP);
    int right = command_given(state, COMMAND_RIGHT) - command_given(state, COMMAND_LEFT);
    bool chosen = follow_mouse(menu, state) || command_given(state, COMMAND_CHOOSE);
    game_note_device(game_of(state));
    if (down) {
        menu->cursor = wrapped(menu->cursor + down, menu->count);
        sounds_play(state->app, SOUND_MENU_MOVE);
    }
    menu->highlight = tern_lerp(menu->highlight, (float)menu->cursor, SLIDE);
    const MenuItem *item = &menu->items[menu->cursor];
    game_set_caption(game_of(state), "%s: %s", menu->title ? menu->title : "Menu", item->label);
    if (item->value && (right || chosen)) {
        turn_setting(item, right ? right : 1);
        sounds_play(state->app, SOUND_MENU_MOVE);
        return MENU_CHANGED;
    }
    if (item->choose && chosen && !item->disabled) {
        sounds_play(state->app, SOUND_MENU_CHOOSE);
        item->choose(state);
        return MENU_IDLE;
    }
    return command_given(state, COMMAND_BACK) ? MENU_BACK : MENU_IDLE;
}

void menu_leave(tern_state *state)
{
    tern_app_pop(state->app);
}

static void draw_item(tern_canvas *canvas, const MenuItem *item, float y, float size, bool current)
{
    const float right = SIDEBAR_WIDTH - INSET + 4;
    tern_color color = current ? INK : item->disabled ? tern_color_hex(0x5a6982) : CHALK;
    tern_text_style label = *PLAIN(size, color, .face = current ? TERN_FACE_BOLD : 0);
    tern_text_style value = *PLAIN(size - 3, current ? INK : MIST, TERN_ALIGN_END);
    tern_canvas_text(canvas, at(INSET, y), &label, "%s", item->label);
    if (item->value)
        tern_canvas_text(canvas, at(right, y), &value, current ? "‹  %s  ›" : "%s",
                         item->choices[*item->value]);
    else if (item->detail)
        tern_canvas_text(canvas, at(right, y), &value, "%s", item->detail);
}

static void draw_rows(const Menu *menu, tern_canvas *canvas)
{
    const float overhang = 16;
    float row = row_height(menu);
    theme_panel(canvas,
                tern_rect_make(INSET - overhang, ROWS_TOP + row * menu->highlight + 2,
                               SIDEBAR_WIDTH - 2 * (INSET - overhang), row - 4),
                menu->items[menu->cursor].disabled ? MIST : GOLD, 8);
    for (int i = 0; i < menu->count; i++)
        draw_item(canvas, &menu->items[i], ROWS_TOP + row * ((float)i + 0.5f),
                  row < TALLEST_ROW - 4 ? 18 : 20, i == (int)lroundf(menu->highlight));
}

static void draw_footer(const Menu *menu, tern_canvas *canvas, bool pad, bool can_go_back)
{
    const MenuItem *item = &menu->items[menu->cursor];
    Hint hints[] = {
        {{"↑ ↓"}, "Move"},
        item->value ? (Hint){{"← →"}, "Change"}
                    : (Hint){command_label(COMMAND_CHOOSE, pad), "Choose"},
        {command_label(COMMAND_BACK, pad), "Back"},
    };
    if (item->help)
        tern_canvas_text(canvas, at(INSET, ROWS_TOP + ROWS_HEIGHT + 8),
                         &(tern_text_style){15, MIST, .wrap = SIDEBAR_WIDTH - 2 * INSET + 16}, "%s",
                         item->help);
    theme_hints(canvas, at(INSET, TERN_CANVAS_HEIGHT - 36), hints, can_go_back ? 3 : 2);
}

bool menu_draw(const Menu *menu, const tern_state *state, tern_canvas *canvas)
{
    if (tern_app_state(state->app, 0) != state)
        return false;
    const Game *game = game_of(state);
    tern_canvas_rect(canvas, tern_rect_make(0, 0, SIDEBAR_WIDTH, TERN_CANVAS_HEIGHT), INK);
    if (menu->title) {
        tern_canvas_text(canvas, at(INSET, 82), BOLD(36, CHALK), "%s", menu->title);
        tern_canvas_text(canvas, at(INSET, 122), PLAIN(16, GOLD), "%s",
                         menu->subtitle ? menu->subtitle : "");
    }
    draw_rows(menu, canvas);
    draw_footer(menu, canvas, game->pad, menu->title != NULL);
    theme_notice(canvas, game);
    return true;
}

void menu_screen_draw(tern_state *state, tern_canvas *canvas)
{
    menu_draw(state->data, state, canvas);
}

void menu_screen_update(tern_state *state)
{
    if (menu_update(state->data, state) == MENU_BACK)
        menu_leave(state);
}
