/* The results of a match, a practice or the tutorial, and what they earn. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"
#include "screens/summary.h"

#include <stdio.h>

#define SETTLING_SECONDS 1.5f

typedef struct Results {
    Menu menu;
    Venue *venue;
    const Reel *reel;
    char title[NAME_SIZE + 8], subtitle[64];
    char rating[48]; /* Empty unless the match was rated. */
    int medals;
    bool trophy;
    float quiet_seconds; /* Since a shot key was down, until they have settled. */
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

static void rate_match(Results *results, Game *game, const MatchState *state)
{
    int change = records_note_match(&game->records, state);
    snprintf(results->rating, sizeof results->rating, "Rated %d (%+d)", game->records.rating,
             change);
    game_store_records(game);
}

static void conclude_match(Results *results, Game *game, const MatchState *state)
{
    Menu *menu = &results->menu;
    int rung = ladder_rung(state->setup);
    bool tie = draw_awaits(&game->records.tournament, state->setup);
    bool climbed = !tie && rung != NOBODY && state->score->winner == 0;
    describe_match(results, state);
    if (!state->setup->sides[0].bot && state->setup->sides[1].bot)
        rate_match(results, game, state);
    if (climbed && rung == game->settings.rungs_climbed) {
        game->settings.rungs_climbed++;
        game_store_settings(game);
    }
    if (climbed && rung + 1 < LADDER_RUNGS)
        menu_add(menu, (MenuItem){"Next opponent", ladder_description(rung + 1), play_next_rung});
    else if (climbed)
        menu->title = "Champion!";
    results->trophy = tie && draw_champion(&game->records.tournament) == DRAW_PLAYER;
    if (results->trophy)
        menu->title = "Champion!";
    menu_add(menu, tie ? (MenuItem){"To the draw", NULL, tournament_show}
                       : (MenuItem){"Play again", NULL, play_again});
    for (int side = 0; side < SIDES; side++)
        results->names[side] = state->setup->sides[side].name;
    menu_add(menu, (MenuItem){"Shot map", "Where each shot first bounced, or was volleyed.",
                              .value = &results->mapped_side, results->names});
    menu_add(menu, (MenuItem){"Replay the last rally", "In slow motion.", replay_rally,
                              .disabled = reel_length(results->reel) == 0});
}

static void conclude_practice(Results *results, Game *game, const MatchState *state)
{
    int points = state->practice->points;
    results->medals = state->course ? course_medals(state->course, points) : 0;
    snprintf(results->title, sizeof results->title, "%d points", points);
    snprintf(results->subtitle, sizeof results->subtitle, "Your best is %d",
             game->records.drills[setup_drill(state->setup)].points);
    if (records_note_drill(&game->records, state))
        results->menu.subtitle = "Your best yet";
    game_store_records(game);
    menu_add(&results->menu, (MenuItem){"Play again", NULL, play_again});
}

static void conclude_tutorial(Menu *menu)
{
    menu->title = "Well played";
    menu->subtitle = "You are ready for an opponent";
    menu_add(menu, (MenuItem){"Play a match",
                              "Also try the boast, the kill and taking the ball early. The pause "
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
        conclude_practice(results, game_of(state), &match);
    else if (match.lesson)
        conclude_tutorial(&results->menu);
    else
        conclude_match(results, game_of(state), &match);
    menu_add(&results->menu, (MenuItem){"Main menu", NULL, title_show});

    return TERN_OK;
}

static void results_update(tern_state *state)
{
    /* One who is still swinging as the match ends does not mean to choose anything. */
    Results *results = state->data;
    const tern_controls *players = state->input->players;
    if (results->quiet_seconds < SETTLING_SECONDS) {
        bool swinging =
            players[0].held || players[0].pressed || players[1].held || players[1].pressed;
        results->quiet_seconds =
            swinging ? 0 : results->quiet_seconds + tern_world_dt(state->world);
        if (swinging)
            return;
    }
    if (menu_update(state->data, state) == MENU_BACK)
        title_show(state);
}

static void results_draw(tern_state *state, tern_canvas *canvas)
{
    Results *results = state->data;
    MatchState match = match_state(results->venue->match);
    summary_draw(canvas, &match, &results->venue->frame.paint, results->mapped_side);
    if (!menu_draw(&results->menu, state, canvas))
        return;
    tern_vec2 award = at(SIDEBAR_WIDTH / 2, 480);
    if (results->trophy)
        picture_trophy(canvas, award, 130, GOLD);
    if (results->medals > 0)
        picture_medal(canvas, award, 52, results->medals);
    tern_canvas_text(canvas, at(award.x, award.y + 92), BOLD(20, GOLD, TERN_ALIGN_CENTER), "%s",
                     results->medals > 0 ? medal_name(results->medals) : results->rating);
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
