/* The player's name and look, beside their records. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"

static void profile_ui(tern_state *state, tern_ui *ui)
{
    Profile *profile = &game_of(state)->settings.profile;
    *(Menu *)state->data = (Menu){"Your player"};
    menu_begin(ui);
    tern_ui_text_field(ui, "Name", profile->name, sizeof profile->name,
                       ROW(.help = "Press Enter, and type it. On a gamepad, up and down change a "
                                   "letter, right adds one and left takes one off.",
                           .detail = DEFAULT_NAME));
    tern_ui_choice(ui, "Figure", &profile->figure, TERN_NAMES("Man", "Bearded man", "Woman"),
                   ROW());
    tern_ui_choice(ui, "Build", &profile->build, TERN_NAMES("Athletic", "Sturdy", "Slight"), ROW());
    tern_ui_choice(ui, "Skin", &profile->skin, TERN_NAMES("Light", "Tan", "Brown", "Dark", "Pale"),
                   ROW());
    tern_ui_choice(ui, "Hair", &profile->hair,
                   TERN_NAMES("Short", "Curls", "Ponytail", "Bun", "Shaved"), ROW());
    tern_ui_choice(ui, "Hair colour", &profile->hair_color,
                   TERN_NAMES("Brown", "Black", "Blond", "Red", "Grey"), ROW());
    tern_ui_choice(ui, "Kit", &profile->kit,
                   TERN_NAMES("Club colours", "Red", "Green", "Purple", "Pink", "Black"), ROW());
    tern_ui_choice(ui, "Racket hand", &profile->hand, TERN_NAMES("Right", "Left"), ROW());
    menu_back(state);
    menu_end(state, ui);
}

static void draw_records(tern_canvas *canvas, tern_rect card, const Game *game)
{
    const float portrait = 190, padding = 24, pitch = 38;
    const Records *records = &game->records;
    const struct {
        const char *name;
        int value;
    } rows[] = {
        {"Best rating", records->best_rating},
        {"Matches won", records->won},
        {"Matches lost", records->lost},
        {"Rungs climbed", game->settings.rungs_climbed},
        {"Longest rally", records->longest_rally},
        {"Fastest shot, km/h", (int)tern_clamp(KMH * records->fastest, 0, 999)},
    };
    Look look = profile_look(&game->settings.profile);
    float left = card.x + portrait + 2 * padding;
    picture_portrait(canvas, at(card.x + padding, card.y + padding), portrait, &look);
    tern_canvas_text(canvas, at(left, card.y + 44), BOLD(28, CHALK), "%s",
                     profile_name(&game->settings.profile));
    tern_canvas_text(canvas, at(left, card.y + 80), BOLD(20, GOLD), "Rated %d", records->rating);
    picture_trophy(canvas, at(left + 30, card.y + 170), 68, records->trophies ? GOLD : SLATE);
    tern_canvas_text(canvas, at(left + 66, card.y + 180), BOLD(18, MIST), "%d", records->trophies);
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        picture_medal(canvas, at(left + 124 + 38 * (float)drill, card.y + 180), 15,
                      records->drills[drill].medals);
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        float y = card.y + portrait + 2.5f * padding + pitch * (float)i;
        tern_canvas_text(canvas, at(card.x + padding, y), PLAIN(17, MIST), "%s", rows[i].name);
        tern_canvas_text(canvas, at(card.x + card.width - padding, y),
                         BOLD(19, CHALK, TERN_ALIGN_END), "%d", rows[i].value);
    }
}

static void profile_draw(tern_state *state, tern_canvas *canvas)
{
    tern_rect card;
    if (theme_side_card(canvas, at(520, 476), &card))
        draw_records(canvas, card, game_of(state));
    menu_draw(state, canvas, NULL);
}

const tern_state_def profile_screen = {
    "profile",        sizeof(Menu),          .see_through = true,  .exit = menu_keep_settings,
    .ui = profile_ui, .tick = backdrop_tick, .draw = profile_draw,
};
