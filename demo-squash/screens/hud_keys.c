#include "screens/hud.h"

#include <stdio.h>

#define BOTTOM_ROW (TERN_CANVAS_HEIGHT - 28)
#define ROW_PITCH 40.0f

/* Whose keys a side has: the first set, unless two people are playing. */
static Label shot_key(const Game *game, int side, Action action)
{
    return key_label(game, game->two_players ? side : 0, KEY_ACTION + action, game->pad);
}

static float draw_key_row(tern_canvas *canvas, const Venue *venue, int side, float y)
{
    const Game *game = venue->game;
    Hint hints[STROKE_COUNT + 3] = {{move_label(game, side, game->pad), "Move and aim"}};
    size_t count = 1;
    if (game->two_players)
        hints[0].job = side == 0 ? "Player 1" : "Player 2";
    else if (!game->pad)
        snprintf(hints[0].key.text, sizeof hints[0].key.text, "%s  or  %s",
                 move_label(game, 0, false).text, move_label(game, 1, false).text);
    for (Action action = 0; action < ACTION_APPEAL; action++)
        hints[count++] = (Hint){shot_key(game, side, action), key_job(KEY_ACTION + action)};
    hints[count++] = (Hint){shot_key(game, side, ACTION_EARLY), "Volley"};
    if (!game->two_players)
        hints[count++] =
            (Hint){command_label(COMMAND_PAUSE, game->pad), venue->session ? "Menu" : "Pause"};
    return theme_hint_card(canvas, at(tern_canvas_size(canvas).x / 2, y), hints, count);
}

static void draw_serve_prompt(tern_canvas *canvas, const Venue *venue, tern_vec2 place)
{
    int server = venue->frame.server;
    const Hint hints[] = {
        {shot_key(venue->game, server, ACTION_DRIVE), "Serve hard"},
        {shot_key(venue->game, server, ACTION_LOB), "Serve high"},
        {aim_label(venue->game, venue->game->two_players ? server : 0, venue->game->pad), "Aim"},
    };
    theme_tag(canvas, at(place.x, place.y - 36), TERN_ALIGN_CENTER, "YOUR SERVE", GOLD);
    theme_hint_card(canvas, place, hints, TERN_COUNT(hints));
}

/* Beside the scoreboard if there is room, and otherwise below it. */
static float top_row(tern_canvas *canvas)
{
    const float wide = 1000, below = 176;
    return tern_canvas_size(canvas).x < wide ? below : MARGIN + 18;
}

/* Until a person has made a few returns, they are told how as each ball comes. */
static void draw_return_prompt(tern_canvas *canvas, const Venue *venue, int side)
{
    const int returns_to_learn = 3;
    const PlayerFrame *player = &venue->frame.players[side];
    const Tally *tally = &match_state(venue->match).statistics->sides[side];
    int returns = 0;
    for (ShotKind kind = 0; kind < SHOT_SERVE; kind++)
        returns += tally->shots[kind];
    if (!player->person || !player->chance.open || returns >= returns_to_learn)
        return;
    Hint hint = {shot_key(venue->game, side, ACTION_DRIVE),
                 "Hold now, and let go as the ring closes"};
    theme_hint_card(canvas, at(tern_canvas_size(canvas).x / 2, top_row(canvas)), &hint, 1);
}

void hud_draw_keys(tern_canvas *canvas, const Venue *venue, bool can_replay)
{
    const Game *game = venue->game;
    const Frame *frame = &venue->frame;
    const Lesson *lesson = match_state(venue->match).lesson;
    tern_vec2 screen = tern_canvas_size(canvas);
    if (frame->rally.phase == PHASE_SERVE && frame->players[frame->server].person && !lesson)
        draw_serve_prompt(canvas, venue, at(screen.x / 2, 196));
    if (!game->settings.hints)
        return;
    if (frame->rally.phase == PHASE_RALLY && frame->rally.next != NOBODY && !lesson)
        draw_return_prompt(canvas, venue, frame->rally.next);
    if (game->two_players) {
        float height = draw_key_row(canvas, venue, 1, BOTTOM_ROW);
        draw_key_row(canvas, venue, 0, BOTTOM_ROW - height);
    } else if (frame->players[0].person || frame->players[1].person) {
        draw_key_row(canvas, venue, 0, BOTTOM_ROW);
    }
    if (can_replay && !lesson && frame->rally.phase != PHASE_RALLY)
        theme_hint_card(canvas, at(screen.x - MARGIN - 64, screen.x < 480 ? 136 : MARGIN + 18),
                        &(Hint){command_label(COMMAND_REPLAY, game->pad), "Replay"}, 1);
}

void hud_draw_guide(tern_canvas *canvas, const Venue *venue)
{
    static const char *const uses[ACTION_COUNT] = {
        "Deep. Steer to the wall, or across.", "Short, when your opponent is behind.",
        "High and slow, to win time.",         "Off the side wall, to escape a corner.",
        "Hard and just above the tin.",        "When your opponent is in your way.",
        "Hold it, to volley and rush them.",
    };
    const Game *game = venue->game;
    const float padding = 24, key_width = 108, height = 470, narrow = 440;
    int people = game->two_players ? SIDES : 1;
    tern_rect card;
    bool with_uses = theme_side_card(canvas, at(470 + key_width * (float)people, height), &card);
    if (!with_uses && !theme_side_card(canvas, at(narrow, height), &card))
        return;
    float left = card.x + padding, words = left + key_width * (float)people;
    tern_canvas_text(canvas, at(left, card.y + 42), BOLD(22, CHALK), "How to hit");
    tern_canvas_text(
        canvas, at(left, card.y + 68),
        &(tern_text_style){16, MIST, .wrap = card.width - 2 * padding},
        "Hold a shot key as the ball comes: the longer, the harder. Steer left or "
        "right to aim. Let go as the ring closes on the marker, and go back to the T.");
    for (int side = 0; game->two_players && side < SIDES; side++)
        tern_canvas_text(canvas, at(left + key_width * (float)side, card.y + 158), BOLD(13, GOLD),
                         "Player %d", side + 1);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        float y = card.y + 190 + ROW_PITCH * (float)action;
        for (int side = 0; side < people; side++)
            theme_hints(canvas, at(left + key_width * (float)side, y),
                        &(Hint){shot_key(game, side, action), ""}, 1);
        tern_canvas_text(canvas, at(words, y), BOLD(14, CHALK), "%s", key_job(KEY_ACTION + action));
        if (with_uses)
            tern_canvas_text(canvas, at(words + 118, y), PLAIN(14, MIST), "%s", uses[action]);
    }
}
