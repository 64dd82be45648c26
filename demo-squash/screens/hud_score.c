/* The scoreboard of a match, and of a drill. */
#include "screens/hud.h"
#include "screens/pictures.h"

#include <stdio.h>

#define BOARD_ROW 42.0f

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
    const float height = SIDES * BOARD_ROW + 8, tag_pitch = 124;
    theme_card(canvas, tern_rect_make(MARGIN, MARGIN, BOARD_WIDTH, height), 1);
    for (int side = 0; side < SIDES; side++)
        draw_score_row(canvas, state, paint, side);
    bool game_ball = state->score->game_ball != NOBODY && state->rally->phase < PHASE_INTERVAL;
    if (game_ball)
        theme_tag(canvas, at(MARGIN, MARGIN + height + 20), TERN_ALIGN_START,
                  state->score->match_ball ? "MATCH BALL" : "GAME BALL", GOLD);
    if (state->rally->shots >= long_rally && state->rally->phase != PHASE_SERVE) {
        char text[32];
        snprintf(text, sizeof text, "%d SHOTS", state->rally->shots);
        theme_tag(canvas, at(MARGIN + (game_ball ? tag_pitch : 0), MARGIN + height + 20),
                  TERN_ALIGN_START, text, CHALK);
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

void hud_draw_score(tern_canvas *canvas, const Venue *venue)
{
    MatchState state = venue_state(venue);
    if (state.practice)
        draw_practice(canvas, state.practice, state.course);
    else if (state.lesson)
        hud_draw_lesson(canvas, state.lesson, venue->game);
    else
        draw_scoreboard(canvas, &state, &venue->frame.paint);
    hud_draw_call(canvas, &state, &venue->frame.paint);
}

void hud_caption_score(const Venue *venue)
{
    MatchState match = venue_state(venue);
    const Entrant *sides = match.setup->sides;
    if (match.setup->mode == MODE_MATCH)
        game_set_caption(venue->game, "%s %d-%d %s", sides[0].name, match.score->points[0],
                         match.score->points[1], sides[1].name);
    else
        game_set_caption(venue->game, match.lesson ? "Tutorial" : "Practice");
}

void hud_draw_connection(tern_canvas *canvas, const Venue *venue)
{
    const float good = 0.08f, fair = 0.2f; /* seconds */
    tern_net_info info = tern_net_describe(session_net(venue->session));
    const char *missing = session_missing(venue->session);
    tern_vec2 screen = tern_canvas_size(canvas);
    char text[NAME_SIZE + 32];
    if (info.phase == TERN_NET_ENDED)
        return;
    snprintf(text, sizeof text, "%sPING %.0f ms", info.player == NOBODY ? "WATCHING  ·  " : "",
             1000 * info.ping);
    theme_tag(canvas, at(screen.x - MARGIN, MARGIN + 12), TERN_ALIGN_END, text,
              missing || info.ping > fair ? CORAL
              : info.ping > good          ? GOLD
                                          : LIME);
    if (!missing)
        return;
    snprintf(text, sizeof text, "Waiting for %s…", missing);
    const tern_text_style *style = BOLD(24, CHALK, TERN_ALIGN_CENTER);
    float width = tern_canvas_measure(canvas, style, text).x + 2 * MARGIN;
    theme_card(canvas, tern_rect_make((screen.x - width) / 2, screen.y / 2 - 32, width, 64), 1);
    tern_canvas_text(canvas, at(screen.x / 2, screen.y / 2), style, "%s", text);
}
