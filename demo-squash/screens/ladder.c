/* The ladder: beat an opponent to earn a game against the next. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"
#include "sim/words.h"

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

/* The best opponent is at the top, as on a club's wall. */
static void ladder_ui(tern_state *state, tern_ui *ui)
{
    int climbed = game_of(state)->settings.rungs_climbed;
    *(Menu *)state->data = (Menu){"Ladder", climbed == LADDER_RUNGS ? "You are the champion"
                                                                    : "Win a game to move up"};
    menu_begin(ui);
    for (int rung = LADDER_RUNGS - 1; rung >= 0; rung--) {
        Entrant opponent = ladder_opponent(rung);
        const char *standing = rung < climbed ? "Beaten" : rung == climbed ? "Next" : NULL;
        if (tern_ui_button(ui, opponent.name,
                           ROW(.detail = standing, .disabled = rung > climbed,
                               .first_focus = rung == climbed)))
            play_begin(state, ladder_setup(rung));
    }
    menu_back(state);
    menu_end(state, ui);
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
    int rung = LADDER_RUNGS - 1 - tern_ui_focused(tern_state_ui(state)).index;
    bool lacks_card =
        rung >= 0 && rung < LADDER_RUNGS && !draw_opponent(canvas, game_of(state), rung);
    menu_draw(state, canvas, lacks_card ? ladder_description(rung) : NULL);
}

const tern_state_def ladder_screen = {
    "ladder",        sizeof(Menu),          .see_through = true,
    .ui = ladder_ui, .tick = backdrop_tick, .draw = ladder_draw,
};
