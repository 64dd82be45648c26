/* Rows, columns, anchors and scrolling, and how the focus finds its way among them. */
#include "ui/fixture.h"

#include <stdio.h>

static int chosen, rows;

static void set_up(void)
{
    chosen = -1;
    rows = 50;
    create_app();
}

TEST_FIXTURE(set_up, destroy_app)

static void corners_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    for (tern_anchor anchor = TERN_ANCHOR_TOP_LEFT; anchor <= TERN_ANCHOR_BOTTOM_RIGHT; anchor++)
        tern_ui_label(ui, TERN_WIDGET(.anchor = anchor), "%d", anchor);
    tern_ui_column(ui, TERN_WIDGET(.anchor = TERN_ANCHOR_TOP_LEFT, .offset = {100, 100},
                                   .width = 200, .height = 100));
    tern_ui_label(ui, TERN_WIDGET(.anchor = TERN_ANCHOR_BOTTOM_RIGHT), "x");
    tern_ui_end(ui);
}

TEST(anchors_put_widgets_around_the_screen_and_within_a_box)
{
    open_screen(corners_ui);
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        tern_vec2 place = place_of((char[]){(char)('1' + i), 0});
        ck_assert_float_eq_tol(place.x, 24 + 616 * (float)column, 8);
        ck_assert_float_eq_tol(place.y, 34 + 328 * (float)row, 8);
    }
    ck_assert_float_eq_tol(place_of("x").x, 314, 8);
    ck_assert_float_eq_tol(place_of("x").y, 206, 8);
}

static void sharing_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    tern_ui_column(ui, TERN_WIDGET(.anchor = TERN_ANCHOR_TOP_LEFT, .width = 400));
    tern_ui_row(ui, NULL);
    tern_ui_label(ui, TERN_WIDGET(.width = 100), "A");
    tern_ui_label(ui, TERN_WIDGET(.grow = true), "B");
    tern_ui_label(ui, TERN_WIDGET(.width = 50), "C");
    tern_ui_end(ui);
    tern_ui_label(ui, NULL, "%s D", "word word word word word word word word word word word");
    tern_ui_label(ui, NULL, "E");
    tern_ui_end(ui);
}

TEST(spare_room_goes_to_those_that_grow_and_a_long_label_wraps)
{
    const float line = 22 * 1.25f, gap = 8;
    open_screen(sharing_ui);
    ck_assert_float_eq_tol(place_of("B").x - place_of("A").x, 100 + gap, 2);
    ck_assert_float_eq_tol(place_of("C").x - place_of("A").x, 350, 2);
    ck_assert_float_eq_tol(place_of("D").y - place_of("A").y, 2 * line + gap, 2);
    ck_assert_float_eq_tol(place_of("E").y - place_of("D").y, line + gap, 2);
}

static void grid_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    for (int row = 0; row < 3; row++) {
        tern_ui_row(ui, NULL);
        for (int column = 0; column < (row == 2 ? 2 : 3); column++)
            tern_ui_button(ui, (char[]){(char)('a' + 3 * row + column), 0},
                           TERN_WIDGET(.first_focus = row == 0 && column == 1));
        tern_ui_end(ui);
    }
    if (tern_ui_column(ui, TERN_WIDGET(.button = true, .id = "slot")))
        chosen = 9;
    tern_ui_label(ui, NULL, "Slot");
    tern_ui_end(ui);
}

TEST(the_focus_keeps_its_column_in_a_grid)
{
    static const char *const steps[][2] = {
        {"down", "e"},  {"right right", "f"}, {"down", "h"}, {"left left", "g"},
        {"up up", "a"}, {"tab tab tab", "d"}, {"up up", ""}, {"down", "a"},
    };
    open_screen(grid_ui);
    for (size_t i = 0; i < TERN_COUNT(steps); i++) {
        press(steps[i][0]);
        ck_assert_str_eq(focus(), steps[i][1]);
    }
    click("Slot", 0);
    ck_assert_int_eq(chosen, 9);
}

static void long_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    tern_ui_label(ui, NULL, "Title");
    for (int i = 0; i < rows; i++) {
        char label[TERN_NAME_SIZE];
        snprintf(label, sizeof label, "row%02d", i);
        if (tern_ui_button(ui, label, NULL))
            chosen = i;
    }
}

TEST(a_long_column_scrolls_after_the_focus)
{
    open_screen(long_ui);
    ck_assert(shown("Title row00") && !shown("row20"));
    press("up");
    ck_assert(shown("row49") && !shown("row20"));
    press("down");
    ck_assert(shown("Title row00"));
}

TEST(it_scrolls_by_the_wheel_and_by_its_bar_and_what_is_hidden_cannot_be_clicked)
{
    open_screen(long_ui);
    tern_vec2 first = place_of("row00");
    point_at(first);
    press("mouse:wheel_down mouse:left");
    ck_assert(!shown("row00") && chosen == 3);
    chosen = -1;
    point_at(tern_vec2_make(first.x, 25));
    press("mouse:left");
    ck_assert_int_eq(chosen, -1);

    point_at(tern_vec2_make(812, 100));
    set_source("mouse:left", 1);
    point_at(tern_vec2_make(900, 719));
    tick();
    ck_assert(shown("row49") && chosen == -1);
}

TEST(when_the_focused_widget_goes_its_neighbour_has_the_focus)
{
    open_screen(long_ui);
    press("up");
    rows = 3;
    tick();
    ck_assert_str_eq(focus(), "row02");
    ck_assert(shown("Title row00"));
    rows = 0;
    press("enter enter");
    ck_assert_int_eq(tern_ui_focused(tern_state_ui(state)).index, -1);
}

TEST(a_theme_sets_the_sizes)
{
    tern_ui_theme theme = tern_ui_default_theme();
    theme.height = 100;
    theme.gap = 0;
    ck_assert(!tern_app_set_theme(app, &theme));
    ck_assert_int_eq(tern_app_set_theme(app, &(tern_ui_theme){0}), TERN_ERROR_ARGUMENT);
    open_screen(long_ui);
    ck_assert_float_eq(place_of("row01").y - place_of("row00").y, 100);
}

static void credits_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    if (rows)
        tern_ui_button(ui, "Back", NULL);
    for (int i = 0; i < 40; i++)
        tern_ui_label(ui, NULL, "line%02d", i);
    tern_ui_back(ui);
}

TEST_LOOP(keys_scroll_through_text_beyond_the_last_control, 2)
{
    rows = _i;
    open_screen(credits_ui);
    ck_assert(!shown("line39"));
    press("down down down down down down");
    ck_assert(shown("line39") && !shown("line00"));
    press("up");
    ck_assert(!shown("line39"));
}

static bool switches[2];

static void narrow_ui(tern_state *own, tern_ui *ui)
{
    static const char *const items[] = {"i0", "i1", "i2", "i3", "i4", "i5", "i6", "i7", "i8", "i9"};
    (void)own;
    tern_ui_column(ui, TERN_WIDGET(.anchor = TERN_ANCHOR_TOP_LEFT, .width = 300));
    tern_ui_row(ui, NULL);
    tern_ui_toggle(ui, "A", &switches[0], NULL);
    tern_ui_toggle(ui, "B", &switches[1], NULL);
    tern_ui_end(ui);
    tern_ui_row(ui, NULL);
    tern_ui_label(ui, NULL, "C");
    tern_ui_label(ui, NULL, "word word word word word word word word D");
    tern_ui_end(ui);
    tern_ui_list(ui, &(int){8}, items, TERN_COUNT(items), TERN_WIDGET(.height = 150));
    tern_ui_end(ui);
}

TEST(in_a_row_arrows_move_and_a_label_wraps_and_a_list_opens_at_its_mark)
{
    open_screen(narrow_ui);
    ck_assert(shown("i8") && !shown("i0"));
    ck_assert(place_of("D").x < 318 && place_of("D").y > place_of("word").y + 20);
    press("pad1:right pad1:a");
    ck_assert(!switches[0] && switches[1]);
}
