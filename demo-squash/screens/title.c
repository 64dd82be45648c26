/* The title: the main menu, over two bots who play for ever. */
#include "screens/menu.h"
#include "screens/screens.h"

typedef struct Title {
    Menu menu;
    Venue venue;
    bool has_save;
} Title;

static const Direction showcase = {ANGLE_SHOWCASE, .silent = true};

static void play_now(tern_state *state)
{
    play_begin(state, game_of(state)->options->setup);
}

static void learn(tern_state *state)
{
    Setup setup = setup_default();
    setup.mode = MODE_TUTORIAL;
    play_begin(state, setup);
}

static void set_up_match(tern_state *state)
{
    lobby_show(state, false);
}

static void set_up_two_players(tern_state *state)
{
    lobby_show(state, true);
}

static void title_ui(tern_state *state, tern_ui *ui)
{
    const Title *title = state->data;
    menu_begin(ui);
    menu_button(state, "Play", "Straight onto the court, against a gentle opponent.", play_now);
    if (title->has_save)
        menu_button(state, "Continue", "Carry on with the match that you saved.",
                    play_resume_saved);
    menu_button(state, "Tutorial", "How to move and hit, in a minute or two.", learn);
    menu_button(state, "Match", "Choose your opponent, the length and the ball.", set_up_match);
    menu_link(state, "Ladder", "Eight opponents, each better than the last.", &ladder_screen);
    menu_link(state, "Tournament", "A knockout draw of eight, for the trophy.", &tournament_screen);
    menu_button(state, "Two players", "On one keyboard, or on gamepads.", set_up_two_players);
    menu_link(state, "Online", "Play a friend on another computer, or watch.", &online_screen);
    menu_link(state, "Practice", "Four drills against the clock, for medals.", &drills_screen);
    menu_link(state, "Your player", "Your name, your kit and your records.", &profile_screen);
    menu_link(state, "Settings", "Keys, sound, camera, assists and picture.", &settings_screen);
    if (tern_ui_button(ui, "Quit", ROW()))
        tern_app_quit(state->app);
    if (tern_ui_back(ui))
        tern_ui_take_focus(ui);
    menu_end(state, ui);
}

static Match *create_exhibition(Game *game, tern_error *error)
{
    Setup setup = setup_default();
    setup.sides[0] = ladder_opponent(LADDER_RUNGS - 1);
    setup.sides[1] = ladder_opponent(LADDER_RUNGS - 2);
    setup.seed = tern_random_next(&game->seeds);
    return match_create(&setup, game->options->data, error);
}

static tern_status title_enter(tern_state *state)
{
    tern_error error;
    Title *title = state->data;
    Match *match = create_exhibition(game_of(state), &error);
    if (!match)
        return tern_app_fail(state->app, error.status, "%s", error.message);

    title->has_save = file_exists(game_of(state)->save_path.text);
    return venue_open(&title->venue, state, match, showcase);
}

static void title_exit(tern_state *state)
{
    venue_set_match(&((Title *)state->data)->venue, NULL);
}

static tern_status title_tick(tern_state *state)
{
    tern_error error;
    Venue *venue = &((Title *)state->data)->venue;
    Match *next = match_finished(venue->match) ? create_exhibition(venue->game, NULL) : NULL;
    if (next)
        venue_set_match(venue, next);
    if (venue_tick(venue, NULL, showcase, &error))
        return tern_app_fail(state->app, error.status, "%s", error.message);
    return TERN_OK;
}

/* The name, with a double-yellow ball for its full stop. */
static void draw_logo(tern_canvas *canvas)
{
    tern_canvas_text(canvas, at(50, 54), BOLD(18, GOLD), "T  E  R  N");
    float end = 46 + tern_canvas_text(canvas, at(46, 102), BOLD(60, CHALK), "SQUASH").x;
    tern_canvas_circle(canvas, at(end + 24, 108), 18, tern_color_hex(0x46536b));
    tern_canvas_circle(canvas, at(end + 24, 108), 16.5f, tern_color_hex(0x080a0e));
    tern_canvas_circle(canvas, at(end + 24, 100), 2.8f, GOLD);
    tern_canvas_circle(canvas, at(end + 31, 105), 2.8f, GOLD);
}

static void title_draw(tern_state *state, tern_canvas *canvas)
{
    if (menu_draw(state, canvas, NULL))
        draw_logo(canvas);
}

const tern_state_def title_screen = {
    "title",        sizeof(Title),      .enter = title_enter, .exit = title_exit,
    .ui = title_ui, .tick = title_tick, .draw = title_draw,
};

void title_show(tern_state *state)
{
    tern_app_clear(state->app);
    tern_app_push(state->app, &title_screen, NULL);
}

tern_status backdrop_tick(tern_state *state)
{
    tern_state *bottom = tern_app_state(state->app, tern_app_visible_states(state->app) - 1);
    bool goes_on = bottom->def == &title_screen || bottom->def == &online_play_screen;
    return goes_on ? bottom->def->tick(bottom) : TERN_OK;
}
