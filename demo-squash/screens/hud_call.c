/* The referee's call, on a banner. */
#include "screens/hud.h"
#include "sim/words.h"

#include <stdio.h>
#include <string.h>

#define BANNER_TOP 72.0f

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
        width = tern_max(width, theme_fit(canvas, &styles[i], lines[i], room) + padding);
    }
    if (middle - width / 2 < MARGIN + BOARD_WIDTH) /* It goes below the scoreboard. */
        top += BANNER_TOP + MARGIN;
    theme_card(canvas, tern_rect_make(middle - width / 2, top, width, height), 1);
    theme_panel(canvas, tern_rect_make(middle - 48, top + height - 4, 96, 4), accent, 2);
    for (int i = 0; i < 3; i++)
        tern_canvas_text(canvas, at(middle, top + rows[i]), &styles[i], "%s", lines[i]);
}

/* A player of rules 1 is named "You". The announcement is part of the state, and must stay as those
 * rules wrote it, so only this copy is put right. */
static void address_player(char *text, size_t size)
{
    static const char *const phrases[][2] = {{"match to You.", "you win the match."},
                                             {"game to You.", "you win the game."},
                                             {"Stroke to You.", "Your stroke."}};
    for (size_t i = 0; i < TERN_COUNT(phrases); i++) {
        char *found = strstr(text, phrases[i][0]);
        if (!found)
            continue;
        char rest[sizeof(Score){0}.announcement];
        snprintf(rest, sizeof rest, "%s", found + strlen(phrases[i][0]));
        snprintf(found, size - (size_t)(found - text), "%s%s", phrases[i][1], rest);
    }
}

void hud_draw_call(tern_canvas *canvas, const MatchState *state, const Paint *paint)
{
    const Rally *rally = state->rally;
    const Ruling *ruling = &rally->ruling;
    tern_color accent = ruling->winner == NOBODY ? MIST : paint->shirts[ruling->winner];
    char said[sizeof state->score->announcement] = "";
    if (state->setup->mode == MODE_MATCH)
        snprintf(said, sizeof said, "%s", state->score->announcement);
    address_player(said, sizeof said);

    /* Its first sentence is the call, and the rest is the score. */
    char *stop = strstr(said, ". ");
    const char *call = stop ? said : call_words(ruling->call), *score = stop ? stop + 2 : said;
    if (stop)
        *stop = '\0';
    if (rally->phase == PHASE_CALLED && ruling->call != CALL_NONE) {
        draw_banner(canvas, (const char *[]){call, cause_words(ruling->cause), score}, accent,
                    rally->seconds);
    } else if (rally->phase >= PHASE_INTERVAL && ruling->winner != NOBODY && score[0]) {
        const char *result = rally->phase == PHASE_OVER ? "Match" : "Game";
        draw_banner(canvas, (const char *[]){result, score, ""}, accent, rally->seconds);
    }
}
