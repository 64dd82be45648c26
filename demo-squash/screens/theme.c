#include "screens/theme.h"

#define HINT_SIZE 14.0f
#define CAP_HEIGHT 24.0f
#define CAP_GAP 7.0f
#define HINT_ROW 40.0f
#define HINT_GAP 18.0f

void theme_panel(tern_canvas *canvas, tern_rect rect, tern_color color, float radius)
{
    tern_canvas_panel(canvas, rect, &(tern_panel_style){.color = color, .radius = radius});
}

void theme_card(tern_canvas *canvas, tern_rect rect, float opacity)
{
    theme_panel(canvas, rect, tern_color_fade(INK, opacity), 10);
}

void theme_meter(tern_canvas *canvas, tern_rect rect, float share, tern_color color)
{
    theme_panel(canvas, rect, SLATE, rect.height / 2);
    rect.width = tern_lerp(rect.height, rect.width, tern_clamp(share, 0, 1));
    if (share > 0)
        theme_panel(canvas, rect, color, rect.height / 2);
}

float theme_fit(tern_canvas *canvas, tern_text_style *style, const char *text, float room)
{
    float width = tern_canvas_measure(canvas, style, text).x;
    style->size *= room / tern_max(width, room);
    return tern_min(width, room);
}

void theme_tag(tern_canvas *canvas, tern_vec2 place, tern_align align, const char *text,
               tern_color color)
{
    const tern_text_style *style = BOLD(13, INK, TERN_ALIGN_CENTER);
    float width = tern_canvas_measure(canvas, style, text).x + 22;
    float left = place.x - width * (float)align / TERN_ALIGN_END;
    theme_panel(canvas, tern_rect_make(left, place.y - 12, width, 24), color, 12);
    tern_canvas_text(canvas, at(left + width / 2, place.y), style, "%s", text);
}

static float cap_width(tern_canvas *canvas, const Hint *hint)
{
    float text = tern_canvas_measure(canvas, BOLD(HINT_SIZE - 1), hint->key.text).x;
    return tern_max(CAP_HEIGHT, text + 14);
}

static float hint_width(tern_canvas *canvas, const Hint *hint)
{
    return cap_width(canvas, hint) + CAP_GAP +
           tern_canvas_measure(canvas, PLAIN(HINT_SIZE), hint->job).x;
}

void theme_hints(tern_canvas *canvas, tern_vec2 left, const Hint *hints, size_t count)
{
    for (const Hint *hint = hints; hint < hints + count; hint++) {
        float cap = cap_width(canvas, hint);
        theme_panel(canvas, tern_rect_make(left.x, left.y - CAP_HEIGHT / 2, cap, CAP_HEIGHT),
                    tern_color_hex(0x394a68), 5);
        tern_canvas_text(canvas, at(left.x + cap / 2, left.y),
                         BOLD(HINT_SIZE - 1, CHALK, TERN_ALIGN_CENTER), "%s", hint->key.text);
        tern_canvas_text(canvas, at(left.x + cap + CAP_GAP, left.y),
                         PLAIN(HINT_SIZE, tern_color_hex(0xc9d3e3)), "%s", hint->job);
        left.x += hint_width(canvas, hint) + HINT_GAP;
    }
}

/* How many of the hints fit across the screen, which is at least one, and their width. */
static size_t fit_hints(tern_canvas *canvas, const Hint *hints, size_t count, float *width)
{
    size_t fitting = 1;
    for (*width = hint_width(canvas, hints); fitting < count; fitting++) {
        float wider = *width + HINT_GAP + hint_width(canvas, &hints[fitting]);
        if (wider > tern_canvas_size(canvas).x - MARGIN - HINT_GAP)
            break;
        *width = wider;
    }
    return fitting;
}

float theme_hint_card(tern_canvas *canvas, tern_vec2 middle, const Hint *hints, size_t count)
{
    float width, height = 0;
    for (size_t done = 0; done < count;
         done += fit_hints(canvas, hints + done, count - done, &width))
        height += HINT_ROW;
    float y = middle.y > TERN_CANVAS_HEIGHT / 2 ? middle.y + HINT_ROW - height : middle.y;
    for (size_t done = 0; done < count;) {
        size_t fitting = fit_hints(canvas, hints + done, count - done, &width);
        theme_card(canvas, tern_rect_make(middle.x - width / 2 - 8, y - 18, width + 22, 36), 1);
        theme_hints(canvas, at(middle.x - width / 2, y), hints + done, fitting);
        done += fitting;
        y += HINT_ROW;
    }
    return height;
}

bool theme_side_card(tern_canvas *canvas, tern_vec2 size, tern_rect *card)
{
    float room = tern_canvas_size(canvas).x - SIDEBAR_WIDTH;
    *card = tern_rect_make(SIDEBAR_WIDTH + (room - size.x) / 2, (TERN_CANVAS_HEIGHT - size.y) / 2,
                           size.x, size.y);
    if (room >= size.x)
        theme_card(canvas, *card, 1);
    return room >= size.x;
}

void theme_notice(tern_canvas *canvas, const Game *game)
{
    const float width = tern_min(520, tern_canvas_size(canvas).x - 2 * MARGIN), padding = 16;
    float left = (float)(game->notice_until - tern_app_clock(game->app).seconds);
    if (left <= 0)
        return;
    float opacity = tern_min(1, 2 * left);
    tern_text_style style = {16, tern_color_fade(INK, opacity), .wrap = width - 2 * padding};
    tern_vec2 size = tern_canvas_measure(canvas, &style, game->notice.message);
    tern_rect rect = {tern_canvas_size(canvas).x - MARGIN - size.x - 2 * padding, MARGIN,
                      size.x + 2 * padding, size.y + 2 * padding};
    theme_panel(canvas, rect, tern_color_fade(GOLD, opacity), 10);
    tern_canvas_text(canvas, at(rect.x + padding, rect.y + padding), &style, "%s",
                     game->notice.message);
}
