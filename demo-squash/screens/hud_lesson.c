/* The tutorial's card, with the player's own keys in its words. */
#include "screens/hud.h"
#include "sim/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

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
            return key_label(game, 0, key, game->pad);
    return move_label(game, 0, game->pad);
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

void hud_draw_lesson(tern_canvas *canvas, const Lesson *lesson, const Game *game)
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
