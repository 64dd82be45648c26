#include "screens/summary.h"

#include <stdio.h>

#define CARD_HEIGHT 600.0f
#define CARD_TOP ((TERN_CANVAS_HEIGHT - CARD_HEIGHT) / 2)
#define PADDING 32.0f
#define NUMBER_ROOM 46.0f

typedef struct Row {
    const char *name;
    float values[SIDES];
} Row;

static float shots_of(const Tally *tally)
{
    int shots = 0;
    for (ShotKind kind = 0; kind < SHOT_COUNT; kind++)
        shots += tally->shots[kind];
    return (float)shots;
}

static float clean_percentage(const Tally *tally)
{
    return 100 * (float)tally->clean_hits / tern_max(1, shots_of(tally));
}

/* Two numbers, over a bar that they share in proportion. */
static void draw_row(tern_canvas *canvas, tern_rect rect, const Row *row, const Paint *paint)
{
    float total = row->values[0] + row->values[1], right = rect.x + rect.width;
    float split = rect.width * (total > 0 ? row->values[0] / total : 0.5f), y = rect.y + 18;
    tern_canvas_text(canvas, at(rect.x, rect.y), BOLD(19, CHALK), "%.0f", row->values[0]);
    tern_canvas_text(canvas, at(right, rect.y), BOLD(19, CHALK, TERN_ALIGN_END), "%.0f",
                     row->values[1]);
    tern_text_style name = *PLAIN(15, MIST, TERN_ALIGN_CENTER);
    theme_fit(canvas, &name, row->name, rect.width - 2 * NUMBER_ROOM);
    tern_canvas_text(canvas, at(rect.x + rect.width / 2, rect.y), &name, "%s", row->name);
    theme_panel(canvas, tern_rect_make(rect.x, y, tern_max(0, split - 2), 5),
                total > 0 ? paint->shirts[0] : SLATE, 2);
    theme_panel(canvas,
                tern_rect_make(rect.x + split + 2, y, tern_max(0, rect.width - split - 2), 5),
                total > 0 ? paint->shirts[1] : SLATE, 2);
}

static void draw_contest(tern_canvas *canvas, tern_rect rect, const MatchState *state,
                         const Paint *paint)
{
    const float pitch = 56;
    const Statistics *all = state->statistics;
    const Tally *a = &all->sides[0], *b = &all->sides[1];
    const Row rows[] = {
        {"Points", {(float)a->points, (float)b->points}},
        {"Winners", {(float)a->winners, (float)b->winners}},
        {"Unforced errors", {(float)a->unforced_errors, (float)b->unforced_errors}},
        {"Strokes awarded", {(float)a->strokes, (float)b->strokes}},
        {"Clean hits, %", {clean_percentage(a), clean_percentage(b)}},
        {"Fastest shot, km/h", {KMH * a->fastest, KMH * b->fastest}},
        {"Metres run", {a->distance, b->distance}},
    };
    tern_canvas_text(canvas, at(rect.x, rect.y + 12), BOLD(20, CHALK), "%s",
                     state->setup->sides[0].name);
    tern_canvas_text(canvas, at(rect.x + rect.width, rect.y + 12), BOLD(20, CHALK, TERN_ALIGN_END),
                     "%s", state->setup->sides[1].name);
    for (size_t i = 0; i < TERN_COUNT(rows); i++)
        draw_row(canvas, tern_rect_make(rect.x, rect.y + 66 + pitch * (float)i, rect.width, pitch),
                 &rows[i], paint);
    tern_canvas_text(canvas, at(rect.x + rect.width / 2, rect.y + rect.height - 36),
                     PLAIN(16, CHALK, TERN_ALIGN_CENTER),
                     "%d rallies of %.1f shots on average\nThe longest had %d", all->rallies,
                     (double)all->shots / fmax(1, all->rallies), all->longest_rally);
}

static void draw_solo(tern_canvas *canvas, tern_rect rect, const MatchState *state)
{
    const float pitch = 64;
    const Tally *tally = &state->statistics->sides[0];
    const Practice *practice = state->practice ? state->practice : &(Practice){0};
    const Row rows[] = {
        {"Shots", {shots_of(tally)}},
        {"Clean hits, %", {clean_percentage(tally)}},
        {"Fastest shot, km/h", {KMH * tally->fastest}},
        {"Metres run", {tally->distance}},
        {"Targets hit", {(float)practice->hits}},
        {"Longest streak", {(float)practice->best_streak}},
    };
    size_t count = state->practice ? TERN_COUNT(rows) : TERN_COUNT(rows) - 2;
    tern_canvas_text(canvas, at(rect.x, rect.y + 12), BOLD(20, CHALK), "Your session");
    for (size_t i = 0; i < count; i++) {
        float y = rect.y + 76 + pitch * (float)i;
        tern_canvas_text(canvas, at(rect.x, y), PLAIN(17, MIST), "%s", rows[i].name);
        tern_canvas_text(canvas, at(rect.x + rect.width, y), BOLD(24, CHALK, TERN_ALIGN_END),
                         "%.0f", rows[i].values[0]);
        tern_canvas_rect(canvas, tern_rect_make(rect.x, y + pitch / 2, rect.width, 1), SLATE);
    }
}

/* A point of the floor, on a plan of the court with the front wall at the top. */
static tern_vec2 on_plan(tern_rect plan, float x, float z)
{
    return at(plan.x + plan.width * tern_clamp(x / COURT_HALF_WIDTH / 2 + 0.5f, 0, 1),
              plan.y + plan.height * tern_clamp(z / COURT_LENGTH, 0, 1));
}

static void draw_plan(tern_canvas *canvas, tern_rect plan)
{
    const float half = COURT_HALF_WIDTH, box = half - COURT_BOX_SIZE;
    const float front = COURT_SHORT_LINE, back = front + COURT_BOX_SIZE;
    const float lines[][4] = {{-half, front, half, front}, {0, front, 0, COURT_LENGTH},
                              {-box, front, -box, back},   {-half, back, -box, back},
                              {box, front, box, back},     {half, back, box, back}};
    tern_color chalk = tern_color_hex(0x566a8e);
    tern_canvas_panel(canvas, plan,
                      &(tern_panel_style){.color = SLATE, .border = 2, .border_color = chalk});
    for (size_t i = 0; i < TERN_COUNT(lines); i++)
        tern_canvas_line(canvas, on_plan(plan, lines[i][0], lines[i][1]),
                         on_plan(plan, lines[i][2], lines[i][3]), 2, chalk);
}

static tern_color outcome_color(Outcome outcome)
{
    return outcome == OUTCOME_WINNER  ? LIME
           : outcome == OUTCOME_ERROR ? CORAL
                                      : tern_color_fade(CHALK, 0.45f);
}

static void draw_map(tern_canvas *canvas, tern_rect rect, const MatchState *state, int side)
{
    static const char *const outcomes[] = {"Returned", "Winner", "Error"};
    const tern_list *list = &state->statistics->marks;
    const Mark *marks = list->items;
    tern_rect plan = {rect.x, rect.y + 44, rect.width,
                      rect.width * COURT_LENGTH / COURT_HALF_WIDTH / 2};
    const float key_row = 260; /* A narrower map has its key in a column. */
    tern_vec2 apart = rect.width < key_row ? at(0, 24) : at(0.38f * rect.width, 0);
    char title[NAME_SIZE + 8];
    snprintf(title, sizeof title, "Shots: %s", state->setup->sides[side].name);
    tern_text_style heading = *BOLD(20, CHALK);
    theme_fit(canvas, &heading, title, rect.width);
    tern_canvas_text(canvas, at(rect.x, rect.y + 12), &heading, "%s", title);
    draw_plan(canvas, plan);
    for (Outcome outcome = OUTCOME_RETURNED; outcome <= OUTCOME_ERROR; outcome++) {
        tern_color color = outcome_color(outcome);
        for (uint32_t i = 0; i < list->count; i++)
            if (marks[i].side == side && marks[i].outcome == outcome)
                tern_canvas_circle(canvas, on_plan(plan, marks[i].to.x, marks[i].to.y),
                                   outcome == OUTCOME_RETURNED ? 3.5f : 5.5f, color);
        tern_vec2 key = {rect.x + 5 + apart.x * (float)outcome,
                         plan.y + plan.height + 26 + apart.y * (float)outcome};
        tern_canvas_circle(canvas, key, 5, color);
        tern_canvas_text(canvas, at(key.x + 12, key.y), PLAIN(14, MIST), "%s", outcomes[outcome]);
    }
}

void summary_draw(tern_canvas *canvas, const MatchState *state, const Paint *paint, int mapped_side)
{
    const float widest = 780, widest_map = 296, narrowest_table = 240;
    float room = tern_canvas_size(canvas).x - SIDEBAR_WIDTH;
    float width = tern_clamp(room - 2 * MARGIN, widest / 2, widest);
    float map = tern_clamp(width - narrowest_table - 3.5f * PADDING, widest_map / 3, widest_map);
    tern_rect card = {SIDEBAR_WIDTH + (room - width) / 2, CARD_TOP, width, CARD_HEIGHT};
    tern_rect table = {card.x + PADDING, card.y + PADDING, width - map - 3.5f * PADDING,
                       CARD_HEIGHT - 2 * PADDING};
    tern_canvas_rect(canvas, tern_rect_make(SIDEBAR_WIDTH, 0, room, TERN_CANVAS_HEIGHT),
                     tern_color_fade(SLATE, 0.9f));
    theme_card(canvas, card, 1);
    if (state->setup->mode == MODE_MATCH)
        draw_contest(canvas, table, state, paint);
    else
        draw_solo(canvas, table, state);
    draw_map(canvas, tern_rect_make(card.x + width - PADDING - map, table.y, map, table.height),
             state, mapped_side);
}
