#include "screens/hud.h"
#include "sim/words.h"

#include <stdio.h>

#define REMARK_SECONDS 1.1f

void feedback_update(Feedback *feedback, const Frame *frame, float dt)
{
    const Event *hit = frame_event(frame, EVENT_SHOT), *miss = frame_event(frame, EVENT_MISS);
    for (int side = 0; side < SIDES; side++)
        feedback->remarks[side].seconds_left -= dt;
    feedback->nick_seconds -= dt;
    if (frame_has_nick(frame)) {
        feedback->nick = frame->ball;
        feedback->nick_seconds = REMARK_SECONDS;
    }
    if (hit)
        feedback->remarks[hit->shot.side] = (struct Remark){hit->shot, false, REMARK_SECONDS};
    if (miss && frame->rally.phase == PHASE_RALLY)
        feedback->remarks[miss->side] =
            (struct Remark){{.feet = frame->players[miss->side].position}, true, REMARK_SECONDS};
}

/* A little in front of a player's feet on the screen, where it hides neither them nor the ball. */
static tern_vec2 below_feet(tern_canvas *canvas, const Venue *venue, tern_vec3 feet)
{
    tern_vec2 screen = tern_canvas_size(canvas);
    tern_vec2 place = stage_project(&venue->stage, screen, feet);
    return at(tern_clamp(place.x, 100, screen.x - 100), tern_min(place.y + 44, screen.y - 84));
}

static void draw_remark(tern_canvas *canvas, const struct Remark *remark, tern_vec2 place)
{
    const Shot *shot = &remark->shot;
    float opacity = tern_min(1, 5 * remark->seconds_left);
    tern_color color = remark->missed || shot->verdict > VERDICT_GOOD ? CORAL
                       : shot->verdict == VERDICT_PERFECT             ? GOLD
                                                                      : LIME;
    const char *verdict = remark->missed ? "Missed" : verdict_words(shot->verdict);
    char detail[64] = "Out of reach";
    if (!remark->missed)
        snprintf(detail, sizeof detail, "%s, %.0f km/h", shot_words(shot->kind),
                 KMH * tern_vec3_length(shot->velocity));
    const tern_text_style *large = BOLD(16, tern_color_fade(color, opacity), TERN_ALIGN_CENTER);
    const tern_text_style *small = PLAIN(12, tern_color_fade(CHALK, opacity), TERN_ALIGN_CENTER);
    float width = 24 + tern_max(tern_canvas_measure(canvas, large, verdict).x,
                                tern_canvas_measure(canvas, small, detail).x);
    theme_card(canvas, tern_rect_make(place.x - width / 2, place.y - 14, width, 44),
               0.9f * opacity);
    tern_canvas_text(canvas, place, large, "%s", verdict);
    tern_canvas_text(canvas, at(place.x, place.y + 18), small, "%s", detail);
}

/* The bar is the power, and the dot under it the aim. */
static void draw_swing(tern_canvas *canvas, const Swing *swing, tern_vec2 place)
{
    const float half = 36;
    theme_card(canvas, tern_rect_make(place.x - half - 8, place.y - 12, 2 * half + 16, 28), 0.9f);
    theme_meter(canvas, tern_rect_make(place.x - half, place.y - 6, 2 * half, 7), swing->power,
                GOLD);
    tern_canvas_line(canvas, at(place.x - half + 3, place.y + 8),
                     at(place.x + half - 3, place.y + 8), 1, MIST);
    tern_canvas_circle(canvas, at(place.x + (half - 3) * swing->aim, place.y + 8), 3.5f, CHALK);
}

void feedback_draw(const Feedback *feedback, tern_canvas *canvas, const Venue *venue)
{
    if (feedback->nick_seconds > 0) {
        tern_vec2 place = stage_project(&venue->stage, tern_canvas_size(canvas), feedback->nick);
        theme_tag(canvas, at(place.x, place.y - 70 + 30 * feedback->nick_seconds),
                  TERN_ALIGN_CENTER, "NICK!", GOLD);
    }
    for (int side = 0; side < SIDES; side++) {
        const PlayerFrame *player = &venue->frame.players[side];
        const struct Remark *remark = &feedback->remarks[side];
        if (!player->person)
            continue;
        if (player->swing.phase == SWING_BACK || player->swing.phase == SWING_FORWARD)
            draw_swing(canvas, &player->swing, below_feet(canvas, venue, player->position));
        else if (remark->seconds_left > 0)
            draw_remark(canvas, remark, below_feet(canvas, venue, remark->shot.feet));
    }
}
