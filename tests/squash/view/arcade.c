#include "squash/view/arcade.h"

#include "config.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tern/hash.h>

Arcade arcade;

void arcade_set_up(void)
{
    arcade = (Arcade){"/tmp/tern-squash-XXXXXX", {.setup = setup_default(), .seed_given = true}};
    ck_assert_ptr_nonnull(mkdtemp(arcade.home));
    setenv("XDG_CONFIG_HOME", arcade.home, 1);
    ck_assert_int_eq(mkdir(arcade_file(""), 0700), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void arcade_tear_down(void)
{
    tern_app_destroy(arcade.app);
    nftw(arcade.home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void arcade_launch(void)
{
    const Options *options = &arcade.options;
    tern_app_destroy(arcade.app);
    arcade.app = tern_app_create(NULL, NULL);
    ck_assert_int_eq(tern_app_push(arcade.app, &launch_screen, &options), TERN_OK);
    arcade_run(2);
}

const char *arcade_file(const char *name)
{
    static char path[256];
    snprintf(path, sizeof path, "%s/tern-squash/%s", arcade.home, name);
    return path;
}

void arcade_write(const char *name, const char *text)
{
    FILE *file = fopen(arcade_file(name), "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
}

const char *arcade_read(const char *name)
{
    static char text[4096];
    FILE *file = fopen(arcade_file(name), "r");
    ck_assert_msg(file, "there is no %s", name);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

void arcade_install(const char *fixture, const char *name)
{
    char path[TERN_PATH_SIZE];
    tern_bytes bytes = {0};
    snprintf(path, sizeof path, TERN_SOURCE_DIR "/tests/squash/%s", fixture);
    ck_assert_int_eq(tern_file_read(path, 1 << 20, &bytes, NULL), TERN_OK);
    ck_assert_int_eq(tern_file_write(arcade_file(name), bytes.data, bytes.size, NULL), TERN_OK);
    tern_bytes_free(&bytes);
}

void arcade_run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        if (tern_app_tick(arcade.app))
            ck_abort_msg("%s", tern_app_error(arcade.app)->message);
}

void arcade_hold(const char *source, bool down)
{
    if (tern_app_send_event(arcade.app, &(tern_event){.source = source, .value = down}))
        ck_abort_msg("there is no source called %s", source);
}

void arcade_press(const char *source)
{
    arcade_hold(source, true);
    arcade_run(1);
    arcade_hold(source, false);
    arcade_run(1);
}

void arcade_point_at(const char *label)
{
    const int most_rows = 16;
    for (int i = 0; i < most_rows; i++) {
        if (strcmp(tern_ui_focused(tern_state_ui(tern_app_state(arcade.app, 0))).label, label) == 0)
            return;
        arcade_press("down");
    }
    ck_abort_msg("the %s screen has no \"%s\"", arcade_screen(), label);
}

void arcade_choose(const char *label)
{
    arcade_point_at(label);
    arcade_press("enter");
}

const char *arcade_screen(void)
{
    return tern_app_state(arcade.app, 0)->def->name;
}

Game *arcade_game(void)
{
    return game_of(tern_app_state(arcade.app, 0));
}

Venue *arcade_venue(void)
{
    size_t depth = 0;
    while (tern_app_state(arcade.app, depth + 1))
        depth++;
    const tern_state *bottom = tern_app_state(arcade.app, depth);
    if (bottom->def != &play_screen && bottom->def != &playback_screen &&
        bottom->def != &online_play_screen)
        ck_abort_msg("no match is being played");
    return bottom->data;
}

MatchState arcade_match(void)
{
    return match_state(arcade_venue()->match);
}

uint64_t arcade_hash(void)
{
    return tern_world_hash(match_world(arcade_venue()->match));
}

void arcade_concede_to(int winner)
{
    static Reel empty;
    Venue *venue = arcade_venue();
    TERN_EACH_BLOCK (match_world(venue->match), block, .with = {&Score_def})
        TERN_COLUMN(&block, Score)->winner = winner;
    results_show(tern_app_state(arcade.app, 0), venue, &empty);
    arcade_run(1);
}

void arcade_play_out(const char *key)
{
    const int longest = 600; /* seconds */
    for (int seconds = 0; strcmp(arcade_screen(), "results") != 0; seconds++) {
        ck_assert_int_lt(seconds, longest);
        arcade_press(key);
        arcade_run(SECOND);
    }
}

/* A letter's picture is as tall as its code, so that a canvas' quads can be read back as text. */
static bool draw_coded_glyph(void *user, tern_face face, int pixels, uint32_t code,
                             tern_glyph *glyph)
{
    static const uint8_t ink[128] = {255};
    (void)user, (void)face;
    *glyph = (tern_glyph){.advance = (float)pixels / 2};
    if (code > ' ' && code < sizeof ink)
        *glyph = (tern_glyph){ink, 1, (int)code, 1, .advance = glyph->advance};
    return true;
}

const char *arcade_text(void)
{
    return arcade_text_at(1280, 720);
}

const char *arcade_text_at(int width, int height)
{
    static char text[4096];
    size_t count, length = 0;
    tern_canvas *canvas =
        tern_canvas_create(&(tern_canvas_desc){.glyphs = {draw_coded_glyph}}, NULL);
    tern_canvas_begin(canvas, width, height);
    for (size_t depth = tern_app_visible_states(arcade.app); depth-- > 0;) {
        tern_state *state = tern_app_state(arcade.app, depth);
        state->def->draw(state, canvas);
        tern_state_draw_ui(state, canvas);
    }
    ck_assert_str_eq(tern_canvas_error(canvas)->message, "");
    const tern_quad *quads = tern_canvas_quads(canvas, &count);
    for (size_t i = 0; i < count && length + 1 < sizeof text; i++)
        if (quads[i].image)
            text[length++] = (char)lroundf(2 * quads[i].half_size.y);
    text[length] = '\0';
    tern_canvas_destroy(canvas);
    return text;
}
