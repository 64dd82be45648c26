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

static void begin_drill(tern_state *state)
{
    play_begin(state, setup_practice((DrillKind)((Menu *)state->data)->cursor));
}

static tern_status drills_enter(tern_state *state)
{
    Menu *menu = state->data;
    menu->title = "Practice";
    menu->subtitle = "Alone, against the clock";
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        menu_add(menu, (MenuItem){drills[drill].name, drills[drill].help, begin_drill});
    menu_add(menu, (MenuItem){"Back", NULL, menu_leave});
    return TERN_OK;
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
    menu_draw(state->data, state, canvas);
}

const tern_state_def drills_screen = {
    "drills",
    sizeof(Menu),
    .see_through = true,
    .enter = drills_enter,
    .update = menu_screen_update,
    .tick = title_tick_backdrop,
    .draw = drills_draw,
};
