/* The title, the options, the save slots, the pause and the ending. */
#include "quest.h"

#include <stdio.h>
#include <string.h>

#define GOLD 0xffc850

static const tern_state_def title_state;

/* Opens a menu. The window's title names it, and the row that has the focus. */
static void heading(tern_state *state, tern_ui *ui, const char *text)
{
    const tern_ui_focus focus = tern_ui_focused(ui);
    char title[2 * sizeof focus.label];
    snprintf(title, sizeof title, "%s: %s", text, focus.label);
    tern_window_set_title(state->app, title);
    if (focus.cue)
        tern_sound_play(state->app, QUEST_FOLDER "art/click.wav", NULL);
    tern_ui_label(
        ui, TERN_WIDGET(.text_size = 44, .align = TERN_ALIGN_CENTER, .color = tern_color_hex(GOLD)),
        "%s", text);
    const tern_error *trouble = &TERN_APP_SYSTEM(state->app, Profile)->trouble;
    if (trouble->status)
        tern_ui_label(ui, TERN_WIDGET(.text_size = 18), "%s", trouble->message);
}

static void options_ui(tern_state *state, tern_ui *ui)
{
    Options *options = &TERN_APP_SYSTEM(state->app, Profile)->options;
    heading(state, ui, "Options");
    if (tern_ui_slider(ui, "Volume", &options->volume, 0, 1, 0.1f, NULL))
        tern_audio_set_volume(state->app, options->volume, options->volume);
    tern_ui_slider(ui, "Mouse speed", &options->mouse_speed, 0.25f, 3, 0.25f, NULL);
    tern_ui_toggle(ui, "Invert", &options->invert, NULL);
    for (int action = 0; action < PAUSE; action++) {
        const char *source =
            tern_ui_key_binder(ui, action_names[action], profile_source(state->app, action), NULL);
        if (source)
            profile_rebind(state->app, action, source);
    }
    if (tern_ui_button(ui, "Done", NULL) || tern_ui_back(ui))
        tern_app_pop(state->app);
}

static void options_exit(tern_state *state)
{
    profile_keep(state->app);
}

static const tern_state_def options_state = {
    .name = "options", .see_through = true, .exit = options_exit, .ui = options_ui};

typedef struct {
    tern_world *game; /* To save, or NULL to load. */
    char details[SLOTS][80];
    bool loads[SLOTS];
} Slots;

/* A slot is described by the game that is in it. */
static tern_status slots_enter(tern_state *state)
{
    Slots *slots = state->data;
    const tern_app_desc *options = tern_app_options(state->app);
    tern_world *world =
        tern_world_create(&(tern_world_desc){.allocator = options->world.allocator}, NULL);
    for (int i = 0; options->types[i]; i++)
        tern_world_register(world, options->types[i]);
    for (int i = 0; i < SLOTS; i++) {
        tern_error error;
        const Hero *hero = slot_load(state->app, i + 1, world, &error) ? NULL : hero_of(world);
        if ((slots->loads[i] = hero))
            snprintf(slots->details[i], sizeof *slots->details, "%s in %s", hero->pack.name,
                     hero->place);
        else
            snprintf(slots->details[i], sizeof *slots->details, "%s",
                     error.status == TERN_ERROR_NOT_FOUND ? "Empty" : "Cannot be read");
    }
    tern_world_destroy(world);
    return TERN_OK;
}

static void slots_ui(tern_state *state, tern_ui *ui)
{
    static const char *const labels[SLOTS] = {"Slot 1", "Slot 2", "Slot 3"};
    const Slots *slots = state->data;
    tern_error *trouble = &TERN_APP_SYSTEM(state->app, Profile)->trouble;
    heading(state, ui, slots->game ? "Save" : "Load");
    for (int i = 0; i < SLOTS; i++) {
        if (!tern_ui_button(ui, labels[i],
                            TERN_WIDGET(.detail = slots->details[i],
                                        .disabled = !slots->game && !slots->loads[i])))
            continue;
        if (!slots->game) {
            tern_app_clear(state->app);
            tern_app_push(state->app, &play_state, &(Start){.slot = i + 1});
        } else if (!slot_save(state->app, i + 1, slots->game, trouble)) {
            tern_sound_play(state->app, QUEST_FOLDER "art/chime.wav", NULL);
            tern_app_pop(state->app);
        }
    }
    if (tern_ui_button(ui, "Back", NULL) || tern_ui_back(ui))
        tern_app_pop(state->app);
}

static const tern_state_def slots_state = {.name = "slots",
                                           .size = sizeof(Slots),
                                           .see_through = true,
                                           .enter = slots_enter,
                                           .ui = slots_ui};

/* The rows that each of the other menus ends with. */
static void common_rows(tern_state *state, tern_ui *ui, bool is_over)
{
    if (tern_ui_button(ui, "Load", NULL))
        tern_app_push(state->app, &slots_state, NULL);
    if (tern_ui_button(ui, "Options", NULL))
        tern_app_push(state->app, &options_state, NULL);
    if (state->def != &title_state &&
        tern_ui_button(ui, "Leave", TERN_WIDGET(.first_focus = is_over))) {
        tern_app_clear(state->app);
        tern_app_push(state->app, &title_state, NULL);
    }
    if (tern_ui_button(ui, "Quit", NULL))
        tern_app_quit(state->app);
}

static void pause_ui(tern_state *state, tern_ui *ui)
{
    heading(state, ui, "Paused");
    if (tern_ui_button(ui, "Resume", NULL) || tern_ui_back(ui) ||
        tern_pressed(state->controls, PAUSE))
        tern_app_pop(state->app);
    if (tern_ui_button(ui, "Save", NULL))
        tern_app_push(state->app, &slots_state, &(Slots){tern_app_state(state->app, 1)->world});
    common_rows(state, ui, false);
}

const tern_state_def pause_state = {.name = "pause", .see_through = true, .ui = pause_ui};

static void ending_ui(tern_state *state, tern_ui *ui)
{
    const Hero *hero = state->data;
    heading(state, ui, hero->won ? "The end" : "Fallen");
    if (hero->won)
        tern_ui_label(ui, TERN_WIDGET(.align = TERN_ALIGN_CENTER),
                      "%s lit the beacon. Gems found: %d", hero->pack.name, hero->pack.items[GEM]);
    else if (tern_ui_button(ui, "Try again", NULL))
        play_level(state->app, hero->level, &hero->arrived_with);
    common_rows(state, ui, hero->won);
}

const tern_state_def ending_state = {
    .name = "ending", .size = sizeof(Hero), .see_through = true, .ui = ending_ui};

static tern_status title_enter(tern_state *state)
{
    tern_ui_theme theme = tern_ui_default_theme();
    theme.accent = tern_color_hex(GOLD);
    theme.text.shadow = true;
    theme.height = 40;
    tern_app_set_theme(state->app, &theme);
    if (!TERN_APP_SYSTEM(state->app, Profile))
        return tern_app_error(state->app)->status;
    return tern_scene_load(state->world, QUEST_FOLDER "title.yaml", NULL);
}

static void title_ui(tern_state *state, tern_ui *ui)
{
    static const char usual_name[] = "Wren";
    Options *options = &TERN_APP_SYSTEM(state->app, Profile)->options;
    heading(state, ui, "Quest");
    if (tern_ui_button(ui, "Play", NULL)) {
        Pack pack = {0};
        snprintf(pack.name, sizeof pack.name, "%s", options->name[0] ? options->name : usual_name);
        play_level(state->app, "courtyard.yaml", &pack);
    }
    if (tern_ui_text_field(ui, "Name", options->name, sizeof options->name,
                           TERN_WIDGET(.detail = usual_name)))
        profile_keep(state->app);
    common_rows(state, ui, false);
}

static const tern_state_def title_state = {.name = "title", .enter = title_enter, .ui = title_ui};

/* The profile adds the actions that can be rebound. */
static const tern_binding bindings[] = {
    {"pause", PAUSE, .sources = "escape pad:start"},
    {"move_x", MOVE_X, .sources = "pad:left_x", .kind = TERN_BINDING_AXIS},
    {"move_y", MOVE_Y, .sources = "pad:left_y", .kind = TERN_BINDING_AXIS},
    {"mouse_x", MOUSE_X, .sources = "mouse:move_x", .kind = TERN_BINDING_AXIS},
    {"mouse_y", MOUSE_Y, .sources = "mouse:move_y", .kind = TERN_BINDING_AXIS},
    {"stick_x", STICK_X, .sources = "pad:right_x", .kind = TERN_BINDING_AXIS},
    {"stick_y", STICK_Y, .sources = "pad:right_y", .kind = TERN_BINDING_AXIS},
    {0},
};

const tern_program quest_program = {
    .name = "quest",
    .title = "Quest",
    .summary = "A small adventure: take the ember to the summit, and light the beacon.",
    .state = &title_state,
    .app = {.bindings = bindings, .types = {&tern_stock_types, &tern_sdl_types, &quest_types}},
};
