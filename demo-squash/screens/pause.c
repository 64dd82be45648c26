/* The pause menu. The match below it does not tick, so it stays exactly where it was, unless it
 * is online. */
#include "screens/hud.h"
#include "screens/menu.h"
#include "screens/screens.h"

typedef struct Pause {
    Menu menu;
    Venue *venue;
    const Reel *reel;
    int move_assist, aim_assist; /* As they were before a visit to the settings. */
} Pause;

/* If the match cannot be saved it stays open, so that nothing is lost. */
static void save_and_leave(tern_state *state)
{
    tern_error error;
    Game *game = game_of(state);
    if (!game->save_path.text[0])
        game_notify(game, "The match cannot be saved, since there is no config folder.");
    else if (match_save(((Pause *)state->data)->venue->match, game->save_path.text, &error))
        game_notify(game, "The match could not be saved: %s", error.message);
    else
        title_show(state);
}

static void list_offline_rows(tern_state *state, tern_ui *ui)
{
    Pause *pause = state->data;
    const Setup *setup = match_state(pause->venue->match).setup;
    bool is_tie = draw_awaits(&game_of(state)->records.tournament, setup);
    if (tern_ui_button(ui, "Replay the rally",
                       ROW(.help = "In slow motion.", .disabled = reel_length(pause->reel) == 0)))
        playback_show_rally(state, pause->reel);
    menu_link(state, "Settings", NULL, &settings_screen);
    if (tern_ui_button(ui, "Start again", ROW(.disabled = is_tie)))
        play_begin(state, *setup);
    if (setup->mode == MODE_MATCH)
        menu_button(
            state, "Save and leave",
            "Continue, in the main menu, brings you back. It replaces any other saved match.",
            save_and_leave);
    menu_button(state, "Leave", "Without saving.", title_show);
}

static void pause_ui(tern_state *state, tern_ui *ui)
{
    const Pause *pause = state->data;
    menu_begin(ui);
    if (tern_ui_button(ui, "Resume", ROW()) || tern_ui_back(ui))
        tern_app_pop(state->app);
    if (pause->venue->session) {
        menu_link(state, "Settings", "Assists stay as they are until you next go online.",
                  &settings_screen);
        menu_button(state, "Leave", "If you are playing, that ends the match.", title_show);
    } else {
        list_offline_rows(state, ui);
    }
    menu_end(state, ui);
}

static void pause_suspend(tern_state *state)
{
    Pause *pause = state->data;
    pause->move_assist = game_of(state)->settings.move_assist;
    pause->aim_assist = game_of(state)->settings.aim_assist;
}

static void pause_resume(tern_state *state)
{
    tern_error error;
    const Pause *pause = state->data;
    Game *game = game_of(state);
    Assist move = (Assist)game->settings.move_assist, aim = (Assist)game->settings.aim_assist;
    if (pause->venue->session || ((int)move == pause->move_assist && (int)aim == pause->aim_assist))
        return;
    for (int side = 0; side < SIDES; side++)
        if (pause->venue->frame.players[side].person &&
            match_set_assists(pause->venue->match, side, move, aim, &error))
            game_notify(game, "%s", error.message);
}

static void pause_update(tern_state *state)
{
    if (command_given(state, COMMAND_PAUSE))
        tern_app_pop(state->app);
}

static void pause_draw(tern_state *state, tern_canvas *canvas)
{
    Pause *pause = state->data;
    if (tern_app_state(state->app, 0) == state && !pause->venue->session)
        hud_draw_guide(canvas, pause->venue);
    menu_draw(state, canvas, NULL);
}

const tern_state_def pause_screen = {
    "pause",
    sizeof(Pause),
    .see_through = true,
    .ui = pause_ui,
    .suspend = pause_suspend,
    .resume = pause_resume,
    .update = pause_update,
    .tick = backdrop_tick,
    .draw = pause_draw,
};

void pause_show(tern_state *state, Venue *venue, const Reel *reel)
{
    Menu menu =
        venue->session ? (Menu){"Online match", "Play goes on meanwhile"} : (Menu){"Paused"};
    tern_app_push(state->app, &pause_screen, &(Pause){menu, venue, reel});
}
