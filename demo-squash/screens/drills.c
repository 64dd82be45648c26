/* Practice: the drills, and the best that the player has done in each. */
#include "screens/menu.h"
#include "screens/pictures.h"
#include "screens/screens.h"

static const struct {
    const char *name, *help;
} drills[DRILL_COUNT] = {
    {"Targets", "Keep your own rally going, and land the ball on the circle."},
    {"Length", "Hold the drive for power, and steer it into a back corner."},
    {"Drops", "Steer a drop into a front corner."},
    {"Volleys", "Take it early, and drive deep. A ball that has bounced scores nothing."},
};

static void drills_ui(tern_state *state, tern_ui *ui)
{
    *(Menu *)state->data = (Menu){"Practice", "Alone, against the clock"};
    menu_begin(ui);
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        if (tern_ui_button(ui, drills[drill].name, ROW(.help = drills[drill].help)))
            play_begin(state, setup_practice(drill));
    menu_back(state);
    menu_end(state, ui);
}

static void drills_draw(tern_state *state, tern_canvas *canvas)
{
    const float pitch = 125;
    tern_rect card;
    if (theme_side_card(canvas, at(pitch * DRILL_COUNT + 20, 200), &card)) {
        for (DrillKind drill = 0; drill < DRILL_COUNT; drill++) {
            const Best *best = &game_of(state)->records.drills[drill];
            float x = card.x + 10 + pitch * ((float)drill + 0.5f);
            picture_medal(canvas, at(x, card.y + 80), 32, best->medals);
            tern_canvas_text(canvas, at(x, card.y + 140), BOLD(18, CHALK, TERN_ALIGN_CENTER), "%s",
                             drills[drill].name);
            tern_canvas_text(canvas, at(x, card.y + 166), PLAIN(15, MIST, TERN_ALIGN_CENTER),
                             "Best %d", best->points);
        }
    }
    menu_draw(state, canvas, NULL);
}

const tern_state_def drills_screen = {
    "drills",        sizeof(Menu),          .see_through = true,
    .ui = drills_ui, .tick = backdrop_tick, .draw = drills_draw,
};
