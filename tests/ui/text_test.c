/* The text field. */
#include "ui/fixture.h"

#include <string.h>

static char name[12];
static int changes, entries, starts;

static void name_ui(tern_state *own, tern_ui *ui)
{
    (void)own;
    tern_typing typing =
        tern_ui_text_field(ui, "Name", name, sizeof name, TERN_WIDGET(.detail = "Nobody"));
    changes += typing == TERN_TYPING_CHANGED;
    entries += typing == TERN_TYPING_ENTERED;
    starts += tern_ui_button(ui, "Start", NULL);
    starts -= tern_ui_back(ui);
}

static void set_up(void)
{
    strcpy(name, "Old");
    changes = entries = starts = 0;
    create_app();
    open_screen(name_ui);
}

TEST_FIXTURE(set_up, destroy_app)

TEST(typing_replaces_the_text_once_the_field_is_chosen)
{
    type("lost");
    tap("enter w");
    type("Zoë");
    tick();
    ck_assert(strcmp(name, "Zoë") == 0 && changes == 1 && entries == 0);
    press("left left backspace");
    type("Chl");
    press("end backspace enter");
    ck_assert(strcmp(name, "Chlo") == 0 && entries == 1 && starts == 0);
}

TEST(the_space_that_chooses_the_field_is_not_typed)
{
    tap("space");
    type(" ");
    press("end space");
    type(" ");
    tick();
    ck_assert_str_eq(name, "Old ");
}

TEST(escape_undoes_the_edit_and_does_not_leave_the_screen)
{
    press("enter delete");
    ck_assert_str_eq(name, "");
    press("escape");
    ck_assert(strcmp(name, "Old") == 0 && starts == 0 && entries == 0);
}

TEST(leaving_the_field_keeps_the_text)
{
    click("Name", 0);
    type("Ada");
    click("Start", 0);
    ck_assert(strcmp(name, "Ada") == 0 && starts == 1);
    press("up enter");
    type("Bo");
    press("down enter");
    ck_assert(strcmp(name, "Bo") == 0 && starts == 2);
}

TEST(what_is_pasted_is_one_line_of_whole_characters_that_fit)
{
    press("enter");
    type("a\r\nb\xff\tcdeféé");
    tick();
    ck_assert_str_eq(name, "a b cdefé");
    tern_app_send_event(app, &(tern_event){.source = "a", .value = 1, .control = true});
    press("backspace enter");
    ck_assert(shown("Name Nobody"));
}

TEST(an_input_method_shows_its_text_and_keeps_its_keys_until_it_has_finished)
{
    press("enter end");
    tern_app_send_event(app, &(tern_event){TERN_EVENT_COMPOSING, .text = "ni"});
    press("backspace enter");
    ck_assert(shown("Oldni") && strcmp(name, "Old") == 0 && entries == 0);
    type("に");
    press("enter");
    ck_assert(strcmp(name, "Oldに") == 0 && entries == 1);
}

TEST(a_gamepad_dials_letters)
{
    press("pad1:a pad1:left pad1:left pad1:left pad1:left");
    press("pad1:up pad1:up pad1:right pad1:right pad1:up pad1:up pad1:down pad1:a");
    ck_assert(strcmp(name, "Bab") == 0 && entries == 1);
    press("pad1:a pad1:right pad1:b");
    ck_assert(strcmp(name, "Bab") == 0 && starts == 0);
}

TEST(text_input_is_wanted_only_at_a_field_and_opens_there)
{
    tern_vec2 field = place_of("Old");
    tern_input_mode mode = tern_app_input_mode(app);
    ck_assert(mode.typing);
    ck_assert_float_eq_tol(mode.caret.y * TERN_CANVAS_HEIGHT, field.y, 30);
    press("down");
    ck_assert(!tern_app_input_mode(app).typing);
}

TEST(the_owner_may_change_the_text_while_it_is_edited)
{
    press("enter");
    type("ax");
    tick();
    name[1] = '\0';
    tick();
    type("b");
    tick();
    ck_assert_str_eq(name, "ab");
}
