/* The ladder: beat an opponent to earn a game against the next. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"
#include "sim/words.h"

typedef struct Ladder {
    Menu menu;
    Entrant opponents[LADDER_RUNGS];
} Ladder;

Setup ladder_setup(int rung)
{
    Setup setup = setup_default();
    setup.games = 1;
    setup.sides[1] = ladder_opponent(rung);
    return setup;
}

int ladder_rung(const Setup *setup)
{
    if (setup->mode != MODE_MATCH || setup->sides[0].bot)
        return NOBODY;
    return ladder_rung_of(&setup->sides[1]);
}

/* The best opponent is at the top, as on a club's wall. This also turns a row into its rung. */
static int row_of(int rung)
{
    return LADDER_RUNGS - 1 - rung;
}

static void challenge(tern_state *state)
{
    play_begin(state, ladder_setup(row_of(((Ladder *)state->data)->menu.cursor)));
}

static tern_status ladder_enter(tern_state *state)
{
    Ladder *ladder = state->data;
    Menu *menu = &ladder->menu;
    int climbed = game_of(state)->settings.rungs_climbed;
    menu->title = "Ladder";
    menu->subtitle = climbed == LADDER_RUNGS ? "You are the champion" : "Win a game to move up";
    for (int rung = LADDER_RUNGS - 1; rung >= 0; rung--) {
        ladder->opponents[rung] = ladder_opponent(rung);
        menu_add(menu, (MenuItem){ladder->opponents[rung].name, NULL, challenge,
                                  .detail = rung < climbed    ? "Beaten"
                                            : rung == climbed ? "Next"
                                                              : NULL,
                                  .disabled = rung > climbed});
    }
    menu_add(menu, (MenuItem){"Back", NULL, menu_leave});
    menu->cursor = climbed < LADDER_RUNGS ? row_of(climbed) : 0;
    menu->highlight = (float)menu->cursor;
    return TERN_OK;
}

/* A card beside the sidebar. Returns false if there is no room for it. */
static bool draw_opponent(tern_canvas *canvas, const Game *game, int rung)
{
    const float portrait = 190, padding = 24;
    tern_rect card;
    if (!theme_side_card(canvas, at(520, portrait + 2 * padding), &card))
        return false;
    Entrant opponent = ladder_opponent(rung);
    Look look = look_of(&opponent, 1);
    const Rivalry *rivalry = &game->records.rivals[rung];
    float left = card.x + portrait + 2 * padding;
    picture_portrait(canvas, at(card.x + padding, card.y + padding), portrait, &look);
    tern_canvas_text(canvas, at(left, card.y + 44), BOLD(30, CHALK), "%s", opponent.name);
    tern_canvas_text(canvas, at(left, card.y + 78), PLAIN(15, GOLD), "%s, rated %d",
                     style_titles[opponent.style], rating_of(&opponent));
    tern_canvas_text(canvas, at(left, card.y + 100),
                     &(tern_text_style){16, CHALK, .wrap = card.width - portrait - 3 * padding},
                     "%s", ladder_description(rung));
    tern_canvas_text(canvas, at(left, card.y + 204), PLAIN(15, MIST),
                     "You have won %d, and lost %d", rivalry->won, rivalry->lost);
    return true;
}

static void ladder_draw(tern_state *state, tern_canvas *canvas)
{
    Menu *menu = state->data;
    int rung = row_of(menu->cursor);
    if (menu->cursor < LADDER_RUNGS)
        menu->items[menu->cursor].help =
            draw_opponent(canvas, game_of(state), rung) ? NULL : ladder_description(rung);
    menu_draw(menu, state, canvas);
}

const tern_state_def ladder_screen = {
    "ladder",
    sizeof(Ladder),
    .see_through = true,
    .enter = ladder_enter,
    .update = menu_screen_update,
    .tick = title_tick_backdrop,
    .draw = ladder_draw,
};
