#include "screens/hud.h"
#include "screens/pictures.h"
#include "sim/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define BOARD_WIDTH 276.0f
#define BOARD_ROW 42.0f
#define BANNER_TOP 72.0f

static void draw_score_row(tern_canvas *canvas, const MatchState *state, const Paint *paint,
                           int side)
{
    const Score *score = state->score;
    const float right = MARGIN + BOARD_WIDTH, y = MARGIN + 4 + BOARD_ROW * ((float)side + 0.5f);
    float stamina = state->players[side].athlete->stamina;
    theme_panel(canvas, tern_rect_make(MARGIN + 10, y - 14, 6, 28), paint->shirts[side], 3);
    tern_canvas_text(canvas, at(MARGIN + 26, y - 4), BOLD(17, CHALK), "%s",
                     state->setup->sides[side].name);
    theme_meter(canvas, tern_rect_make(MARGIN + 26, y + 10, 84, 4), stamina,
                stamina < 0.3f ? CORAL : MIST);
    if (score->server == side)
        tern_canvas_circle(canvas, at(right - (state->setup->games > 1 ? 94 : 66), y), 4.5f, GOLD);
    if (state->setup->games > 1)
        tern_canvas_text(canvas, at(right - 72, y), BOLD(18, MIST, TERN_ALIGN_CENTER), "%d",
                         score->games[side]);
    theme_panel(canvas, tern_rect_make(right - 54, y - 18, 47, 36), CHALK, 6);
    tern_canvas_text(canvas, at(right - 30.5f, y), BOLD(24, INK, TERN_ALIGN_CENTER), "%d",
                     score->points[side]);
}

static void draw_scoreboard(tern_canvas *canvas, const MatchState *state, const Paint *paint)
{
    const int long_rally = 8;
    const float height = SIDES * BOARD_ROW + 8;
    theme_card(canvas, tern_rect_make(MARGIN, MARGIN, BOARD_WIDTH, height), 1);
    for (int side = 0; side < SIDES; side++)
        draw_score_row(canvas, state, paint, side);
    if (state->score->game_ball != NOBODY && state->rally->phase < PHASE_INTERVAL)
        theme_tag(canvas, at(MARGIN, MARGIN + height + 20), TERN_ALIGN_START,
                  state->score->match_ball ? "MATCH BALL" : "GAME BALL", GOLD);
    if (state->rally->shots >= long_rally && state->rally->phase != PHASE_SERVE) {
        char text[32];
        snprintf(text, sizeof text, "%d SHOTS", state->rally->shots);
        theme_tag(canvas, at(MARGIN + BOARD_WIDTH, MARGIN + height + 20), TERN_ALIGN_END, text,
                  CHALK);
    }
}

/* A card at the top of the screen, which drops in over its first moments. */
static void draw_banner(tern_canvas *canvas, const char *const lines[3], tern_color accent,
                        float age)
{
    tern_text_style styles[3] = {*BOLD(32, CHALK, TERN_ALIGN_CENTER),
                                 *PLAIN(16, MIST, TERN_ALIGN_CENTER),
                                 *PLAIN(18, GOLD, TERN_ALIGN_CENTER)};
    const float rows[3] = {34, 66, 96}, drop_seconds = 0.18f;
    float width = 260, height = lines[2][0] ? 124 : 92, left = 1 - tern_min(1, age / drop_seconds);
    float middle = tern_canvas_size(canvas).x / 2, top = BANNER_TOP - 40 * left * left;
    for (int i = 0; i < 3; i++) {
        const float padding = 64, room = 2 * middle - padding;
        float length = tern_canvas_measure(canvas, &styles[i], lines[i]).x;
        styles[i].size *= room / tern_max(length, room);
        width = tern_max(width, tern_min(length, room) + padding);
    }
    if (middle - width / 2 < MARGIN + BOARD_WIDTH) /* It goes below the scoreboard. */
        top += BANNER_TOP + MARGIN;
    theme_card(canvas, tern_rect_make(middle - width / 2, top, width, height), 1);
    theme_panel(canvas, tern_rect_make(middle - 48, top + height - 4, 96, 4), accent, 2);
    for (int i = 0; i < 3; i++)
        tern_canvas_text(canvas, at(middle, top + rows[i]), &styles[i], "%s", lines[i]);
}

static void draw_call(tern_canvas *canvas, const MatchState *state, const Paint *paint)
{
    const Rally *rally = state->rally;
    const Ruling *ruling = &rally->ruling;
    tern_color accent = ruling->winner == NOBODY ? MIST : paint->shirts[ruling->winner];
    const char *announcement = state->setup->mode == MODE_MATCH ? state->score->announcement : "";

    if (rally->phase == PHASE_CALLED && ruling->call != CALL_NONE) {
        /* The call has a line of its own, so the announcement need not repeat it. */
        size_t call = strlen(call_words(ruling->call));
        if (strncmp(announcement, call_words(ruling->call), call) == 0)
            announcement += call + strspn(announcement + call, "., ");
        draw_banner(
            canvas,
            (const char *[]){call_words(ruling->call), cause_words(ruling->cause), announcement},
            accent, rally->seconds);
    } else if (rally->phase >= PHASE_INTERVAL && ruling->winner != NOBODY && announcement[0]) {
        const char *result = rally->phase == PHASE_OVER ? "Match" : "Game";
        draw_banner(canvas, (const char *[]){result, announcement, ""}, accent, rally->seconds);
    }
}

static void draw_figure(tern_canvas *canvas, float x, const char *name, int value, tern_color color)
{
    tern_canvas_text(canvas, at(x, MARGIN + 20), BOLD(12, MIST, TERN_ALIGN_CENTER), "%s", name);
    tern_canvas_text(canvas, at(x, MARGIN + 50), BOLD(30, color, TERN_ALIGN_CENTER), "%d", value);
}

static void draw_practice(tern_canvas *canvas, const Practice *practice, const Course *course)
{
    const float hurry = 10; /* seconds */
    theme_card(canvas, tern_rect_make(MARGIN, MARGIN, BOARD_WIDTH, 78), 1);
    draw_figure(canvas, MARGIN + 48, "TIME", (int)ceilf(practice->seconds_left),
                practice->seconds_left < hurry ? CORAL : CHALK);
    draw_figure(canvas, MARGIN + 138, "POINTS", practice->points, GOLD);
    draw_figure(canvas, MARGIN + 228, "STREAK", practice->streak, CHALK);
    if (!course)
        return;
    int medals = course_medals(course, practice->points), next = medals + (medals < MEDALS);
    theme_card(canvas, tern_rect_make(MARGIN, MARGIN + 84, BOARD_WIDTH, 40), 1);
    picture_medal(canvas, at(MARGIN + 24, MARGIN + 107), 10, next);
    tern_canvas_text(canvas, at(MARGIN + 44, MARGIN + 104), PLAIN(14, CHALK), "%s at %d",
                     medal_name(next), course->medals[next - 1]);
    theme_meter(canvas, tern_rect_make(MARGIN + 172, MARGIN + 101, 90, 6),
                (float)practice->points / tern_max(1, (float)course->medals[next - 1]), GOLD);
}

/* In either case. */
static bool begins_with(const char *text, const char *start, size_t length)
{
    size_t same = 0;
    while (same < length &&
           tolower((unsigned char)text[same]) == tolower((unsigned char)start[same]))
        same++;
    return same == length;
}

static Label placeholder_label(const Game *game, const char *name, size_t length)
{
    for (Key key = KEY_ACTION; key < KEY_COUNT; key++)
        if (begins_with(key_job(key), name, length))
            return key_label(&game->settings, 0, key, game->pad);
    return move_label(&game->settings, 0, game->pad);
}

/* Puts the player's own keys in place of {drive}, {move} and the like. */
static void spell_keys(char *text, size_t size, const char *pattern, const Game *game)
{
    size_t used = 0;
    while (*pattern && used < size) {
        size_t length = strcspn(pattern + 1, *pattern == '{' ? "}" : "{");
        if (*pattern == '{') {
            used += (size_t)snprintf(text + used, size - used, "[%s]",
                                     placeholder_label(game, pattern + 1, length).text);
            pattern += pattern[length + 1] == '}';
        } else {
            used += (size_t)snprintf(text + used, size - used, "%.*s", (int)length + 1, pattern);
        }
        pattern += length + 1;
    }
}

static void draw_lesson(tern_canvas *canvas, const Lesson *lesson, const Game *game)
{
    const float width = 340, left = MARGIN + 20;
    const tern_text_style body = {17, CHALK, .wrap = width - 40};
    char instruction[512] = "";
    if (lesson->topic == TOPIC_COUNT)
        return;
    spell_keys(instruction, sizeof instruction, topic_instruction(lesson->topic), game);
    float height = tern_canvas_measure(canvas, &body, instruction).y + 122;
    theme_card(canvas, tern_rect_make(MARGIN, MARGIN, width, height), 1);
    tern_canvas_text(canvas, at(left, MARGIN + 24), BOLD(12, MIST), "LESSON %d OF %d",
                     lesson->topic + 1, TOPIC_COUNT);
    tern_canvas_text(canvas, at(left, MARGIN + 52), BOLD(26, GOLD), "%s",
                     topic_title(lesson->topic));
    tern_canvas_text(canvas, at(left, MARGIN + 78), &body, "%s", instruction);
    for (int i = 0; i < lesson->goal; i++)
        tern_canvas_circle(canvas, at(left + 8 + 24 * (float)i, MARGIN + height - 22), 8,
                           i < lesson->done ? LIME : tern_color_hex(0x394a68));
}

void hud_draw_score(tern_canvas *canvas, const Venue *venue)
{
    MatchState state = match_state(venue->match);
    if (state.practice)
        draw_practice(canvas, state.practice, state.course);
    else if (state.lesson)
        draw_lesson(canvas, state.lesson, venue->game);
    else
        draw_scoreboard(canvas, &state, &venue->frame.paint);
    draw_call(canvas, &state, &venue->frame.paint);
}
