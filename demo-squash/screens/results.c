/* The results of a match, a practice or the tutorial, and what they earn. */
#include "screens/menu.h"
#include "screens/screens.h"
#include "screens/summary.h"

#include <stdio.h>

typedef struct Results {
    Menu menu;
    Venue *venue;
    const Reel *reel;
    char title[NAME_SIZE + 8], subtitle[64];
    int mapped_side;
    const char *names[SIDES + 1];
} Results;

static const Setup *setup_of(const tern_state *state)
{
    return match_state(((const Results *)state->data)->venue->match).setup;
}

static void play_again(tern_state *state)
{
    play_begin(state, *setup_of(state));
}

static void play_next_rung(tern_state *state)
{
    play_begin(state, ladder_setup(ladder_rung(setup_of(state)) + 1));
}

static void play_first_match(tern_state *state)
{
    play_begin(state, setup_default());
}

static void replay_rally(tern_state *state)
{
    playback_show_rally(state, ((Results *)state->data)->reel);
}

static void describe_match(Results *results, const MatchState *state)
{
    const Score *score = state->score;
    const Entrant *sides = state->setup->sides;
    if (!sides[0].bot && sides[1].bot)
        snprintf(results->title, sizeof results->title,
                 score->winner == 0 ? "You win" : "You lose");
    else
        snprintf(results->title, sizeof results->title, "%s wins", sides[score->winner].name);
    size_t used = 0;
    for (int game = 0; game < score->games[0] + score->games[1]; game++) {
        const int *points = &score->history[(size_t)game * SIDES];
        if (used < sizeof results->subtitle)
            used += (size_t)snprintf(results->subtitle + used, sizeof results->subtitle - used,
                                     "%d–%d   ", points[0], points[1]);
    }
}

static void conclude_match(Results *results, Game *game, const MatchState *state)
{
    Menu *menu = &results->menu;
    int rung = ladder_rung(state->setup);
    bool climbed = rung != NOBODY && state->score->winner == 0;
    describe_match(results, state);
    if (climbed && rung == game->settings.rungs_climbed) {
        game->settings.rungs_climbed++;
        game_store_settings(game);
    }
    if (climbed && rung + 1 < LADDER_RUNGS)
        menu_add(menu, (MenuItem){"Next opponent", ladder_description(rung + 1), play_next_rung});
    else if (climbed)
        menu->title = "Champion!";
    menu_add(menu, (MenuItem){"Play again", NULL, play_again});
    for (int side = 0; side < SIDES; side++)
        results->names[side] = state->setup->sides[side].name;
    menu_add(menu, (MenuItem){"Shot map", "Where each shot first bounced, or was volleyed.",
                              .value = &results->mapped_side, results->names});
    menu_add(menu, (MenuItem){"Replay the last rally", "In slow motion.", replay_rally,
                              .disabled = reel_length(results->reel) == 0});
}

static void conclude_practice(Results *results, Game *game, const Practice *practice)
{
    int *best = &game->settings.best_practice;
    snprintf(results->title, sizeof results->title, "%d points", practice->points);
    snprintf(results->subtitle, sizeof results->subtitle, "Your best is %d", *best);
    if (practice->points > *best) {
        *best = practice->points;
        results->menu.subtitle = "Your best yet";
        game_store_settings(game);
    }
    menu_add(&results->menu, (MenuItem){"Play again", NULL, play_again});
}

static void conclude_tutorial(Menu *menu)
{
    menu->title = "Well played";
    menu->subtitle = "You are ready for an opponent";
    menu_add(menu, (MenuItem){"Play a match",
                              "There are two more shots to try: the boast and the kill. The pause "
                              "screen lists them all.",
                              play_first_match});
}

static tern_status results_enter(tern_state *state)
{
    Results *results = state->data;
    MatchState match = match_state(results->venue->match);
    results->menu.title = results->title;
    results->menu.subtitle = results->subtitle;
    if (match.practice)
        conclude_practice(results, game_of(state), match.practice);
    else if (match.lesson)
        conclude_tutorial(&results->menu);
    else
        conclude_match(results, game_of(state), &match);
    menu_add(&results->menu, (MenuItem){"Main menu", NULL, title_show});

    return TERN_OK;
}

static void results_update(tern_state *state)
{
    if (menu_update(state->data, state) == MENU_BACK)
        title_show(state);
}

static void results_draw(tern_state *state, tern_canvas *canvas)
{
    Results *results = state->data;
    MatchState match = match_state(results->venue->match);
    summary_draw(canvas, &match, results->mapped_side);
    menu_draw(&results->menu, state, canvas);
}

const tern_state_def results_screen = {
    "results",
    sizeof(Results),
    .see_through = true,
    .enter = results_enter,
    .update = results_update,
    .draw = results_draw,
};

void results_show(tern_state *state, Venue *venue, const Reel *reel)
{
    tern_app_push(state->app, &results_screen, &(Results){.venue = venue, reel});
}
