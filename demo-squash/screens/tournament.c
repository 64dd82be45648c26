/* The tournament: its draw, in which the bots play out their own ties while the player watches. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"

#define SLOT_HEIGHT 44.0f
#define FIRST_PITCH 66.0f
#define PORTRAIT_SLOT 140.0f /* The narrowest that has room for one. */
#define SCORE_ROOM 40.0f

enum {
    TICKS_AT_ONCE = 200, /* Of a tie between bots, in each of the screen's. */
    COLUMNS = 4
};

typedef struct Tournament {
    Menu menu;
    Match *tie; /* Between two bots. */
} Tournament;

static Draw *draw_of(const tern_state *state)
{
    return &game_of(state)->records.tournament;
}

static void enter_draw(tern_state *state)
{
    Game *game = game_of(state);
    game->records.tournament = draw_make(tern_random_next(&game->seeds));
    game_store_records(game);
}

static void play_tie(tern_state *state)
{
    play_begin_seeded(state, draw_setup(draw_of(state), draw_next_tie(draw_of(state))));
}

static void tournament_ui(tern_state *state, tern_ui *ui)
{
    const Draw *draw = draw_of(state);
    int tie = draw_next_tie(draw);
    bool champion = draw_champion(draw) == DRAW_PLAYER;
    *(Menu *)state->data = (Menu){"Tern Open", champion        ? "You are the champion"
                                               : tie == NOBODY ? "Win three matches for the trophy"
                                                               : draw_round_name(tie)};
    menu_begin(ui);
    if (tie == NOBODY)
        menu_button(state, "Enter a new draw",
                    "Each tie is one game, and the final is the best of three.", enter_draw);
    else if (draw_has_player(draw, tie))
        menu_button(state, "Play your match", ladder_description(draw->places[2 * tie + 1] - 1),
                    play_tie);
    else
        tern_ui_button(ui, "Others are playing…", ROW(.disabled = true));
    menu_back(state);
    menu_end(state, ui);
}

static tern_status tournament_enter(tern_state *state)
{
    if (draw_of(state)->places[0] == DRAW_VACANT)
        enter_draw(state);
    return TERN_OK;
}

static void tournament_exit(tern_state *state)
{
    match_destroy(((Tournament *)state->data)->tie);
}

static tern_status play_bots_tie(Tournament *tournament, Game *game, tern_error *error)
{
    Draw *draw = &game->records.tournament;
    if (!tournament->tie) {
        Setup setup = draw_setup(draw, draw_next_tie(draw));
        tournament->tie = match_create(&setup, game->options->data, error);
    }
    tern_status status = tournament->tie ? TERN_OK : error->status;
    for (int tick = 0; !status && tick < TICKS_AT_ONCE; tick++)
        status = match_tick(tournament->tie, NULL, error);
    if (status || !match_finished(tournament->tie))
        return status;
    draw_settle(draw, match_state(tournament->tie).score);
    game_store_records(game);
    match_destroy(tournament->tie);
    tournament->tie = NULL;
    return TERN_OK;
}

static void tournament_update(tern_state *state)
{
    tern_error error;
    Tournament *tournament = state->data;
    int tie = draw_next_tie(draw_of(state));
    if (tie != NOBODY && !draw_has_player(draw_of(state), tie) &&
        play_bots_tie(tournament, game_of(state), &error)) {
        game_notify(game_of(state), "%s", error.message);
        tern_app_pop(state->app);
    }
}

/* Each round is a column, and a winner is level with the middle of their tie. */
static tern_rect slot_of(tern_rect card, int place)
{
    float pitch = FIRST_PITCH, width = (card.width - MARGIN) / COLUMNS, x = card.x + MARGIN;
    for (int size = DRAW_ENTRANTS; place >= size; size /= 2) {
        place -= size;
        pitch *= 2;
        x += width;
    }
    return tern_rect_make(x, card.y + MARGIN + pitch * ((float)place + 0.5f) - SLOT_HEIGHT / 2,
                          width - MARGIN, SLOT_HEIGHT);
}

static void draw_link(tern_canvas *canvas, tern_rect from, tern_rect to, tern_color color)
{
    tern_vec2 start = at(from.x + from.width, from.y + SLOT_HEIGHT / 2),
              end = at(to.x, to.y + SLOT_HEIGHT / 2);
    float middle = (start.x + end.x) / 2;
    tern_canvas_line(canvas, start, at(middle, start.y), 2, color);
    tern_canvas_line(canvas, at(middle, start.y), at(middle, end.y), 2, color);
    tern_canvas_line(canvas, at(middle, end.y), end, 2, color);
}

static void draw_place(tern_canvas *canvas, const tern_state *state, tern_rect card, int place)
{
    const Profile *profile = &game_of(state)->settings.profile;
    const Match *live = ((const Tournament *)state->data)->tie;
    const Draw *draw = draw_of(state);
    int who = draw->places[place], tie = place / 2;
    int winner = tie < DRAW_TIES ? draw->places[DRAW_ENTRANTS + tie] : who;
    tern_rect slot = slot_of(card, place);
    if (tie < DRAW_TIES)
        draw_link(canvas, slot, slot_of(card, DRAW_ENTRANTS + tie), SLATE);
    theme_panel(canvas, slot, SLATE, 6);
    if (who == DRAW_VACANT)
        return;

    Entrant bot = ladder_opponent(who - 1);
    Look look = who == DRAW_PLAYER ? profile_look(profile) : look_of(&bot, 1);
    tern_color color = winner != DRAW_VACANT && winner != who ? MIST
                       : who == DRAW_PLAYER                   ? GOLD
                                                              : CHALK;
    float y = slot.y + SLOT_HEIGHT / 2;
    float portrait = slot.width < PORTRAIT_SLOT ? 0 : SLOT_HEIGHT;
    if (portrait > 0)
        picture_portrait(canvas, at(slot.x, slot.y), portrait, &look);
    const char *name = who == DRAW_PLAYER ? profile_name(profile) : bot.name;
    tern_text_style style = *BOLD(14, color);
    theme_fit(canvas, &style, name, slot.width - portrait - SCORE_ROOM);
    tern_canvas_text(canvas, at(slot.x + portrait + 8, y), &style, "%s", name);
    bool playing = live && tie == draw_next_tie(draw);
    if (playing || (tie < DRAW_TIES && winner != DRAW_VACANT))
        tern_canvas_text(
            canvas, at(slot.x + slot.width - 8, y), BOLD(15, color, TERN_ALIGN_END), "%d",
            playing ? match_state(live).score->points[place % 2] : draw->scores[place]);
}

static void tournament_draw(tern_state *state, tern_canvas *canvas)
{
    float width = tern_clamp(tern_canvas_size(canvas).x - SIDEBAR_WIDTH - MARGIN, 500, 820);
    tern_rect card;
    if (theme_side_card(canvas, at(width, FIRST_PITCH * DRAW_ENTRANTS + 2 * MARGIN), &card)) {
        for (int place = 0; place < DRAW_PLACES; place++)
            draw_place(canvas, state, card, place);
        tern_rect last = slot_of(card, DRAW_PLACES - 1);
        picture_trophy(canvas, at(last.x + last.width / 2, last.y - 90), 140,
                       draw_champion(draw_of(state)) == DRAW_PLAYER ? GOLD : MIST);
    }
    menu_draw(state, canvas, NULL);
}

const tern_state_def tournament_screen = {
    "tournament",
    sizeof(Tournament),
    .see_through = true,
    .enter = tournament_enter,
    .exit = tournament_exit,
    .ui = tournament_ui,
    .update = tournament_update,
    .tick = backdrop_tick,
    .draw = tournament_draw,
};

void tournament_show(tern_state *state)
{
    title_show(state);
    tern_app_push(state->app, &tournament_screen, NULL);
}
