/* The pause menu. The match below it does not tick, so it stays exactly where it was. */
#include "screens/hud.h"
#include "screens/menu.h"
#include "screens/screens.h"

typedef struct Pause {
    Menu menu;
    Venue *venue;
    const Reel *reel;
    int move_assist, aim_assist; /* As they were before a visit to the settings. */
} Pause;

static void replay_rally(tern_state *state)
{
    playback_show_rally(state, ((Pause *)state->data)->reel);
}

static void show_settings(tern_state *state)
{
    tern_app_push(state->app, &settings_screen, NULL);
}

static void start_again(tern_state *state)
{
    play_begin(state, *match_state(((Pause *)state->data)->venue->match).setup);
}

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

static tern_status pause_enter(tern_state *state)
{
    Pause *pause = state->data;
    Menu *menu = &pause->menu;
    menu->title = "Paused";

    menu_add(menu, (MenuItem){"Resume", NULL, menu_leave});
    menu_add(menu, (MenuItem){"Replay the rally", "In slow motion.", replay_rally,
                              .disabled = reel_length(pause->reel) == 0});
    menu_add(menu, (MenuItem){"Settings", NULL, show_settings});
    const Setup *setup = match_state(pause->venue->match).setup;
    menu_add(menu, (MenuItem){"Start again", NULL, start_again,
                              .disabled = draw_awaits(&game_of(state)->records.tournament, setup)});
    if (setup->mode == MODE_MATCH)
        menu_add(
            menu,
            (MenuItem){
                "Save and leave",
                "Continue, in the main menu, brings you back. It replaces any other saved match.",
                save_and_leave});
    menu_add(menu, (MenuItem){"Leave", "Without saving.", title_show});
    return TERN_OK;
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
    if ((int)move == pause->move_assist && (int)aim == pause->aim_assist)
        return;
    for (int side = 0; side < SIDES; side++)
        if (pause->venue->frame.players[side].person &&
            match_set_assists(pause->venue->match, side, move, aim, &error))
            game_notify(game, "%s", error.message);
}

static void pause_update(tern_state *state)
{
    if (command_given(state, COMMAND_PAUSE) || menu_update(state->data, state) == MENU_BACK)
        menu_leave(state);
}

static void pause_draw(tern_state *state, tern_canvas *canvas)
{
    Pause *pause = state->data;
    if (tern_app_state(state->app, 0) == state)
        hud_draw_guide(canvas, pause->venue);
    menu_draw(&pause->menu, state, canvas);
}

const tern_state_def pause_screen = {
    "pause",
    sizeof(Pause),
    .see_through = true,
    .enter = pause_enter,
    .suspend = pause_suspend,
    .resume = pause_resume,
    .update = pause_update,
    .draw = pause_draw,
};

void pause_show(tern_state *state, Venue *venue, const Reel *reel)
{
    tern_app_push(state->app, &pause_screen, &(Pause){.venue = venue, reel});
}
