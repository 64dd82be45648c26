#include "inspect/panel.h"

#include <string.h>

static const float FONT_SIZE = 13;
static const float TITLE_HEIGHT = 24;
static const float SCROLL_BAR_WIDTH = 3;
static const float SHORTEST_SCROLL_BAR = 12;
static const uint32_t BACKGROUND_COLOR = 0x14171e;

tern_color tn_role_color(tn_text_role role)
{
    static const uint32_t codes[] = {[TN_PLAIN] = 0xe4e8f0,
                                     [TN_FAINT] = 0x929cb0,
                                     [TN_ACCENT] = 0x7cc4ff,
                                     [TN_VALUE] = 0xf2d48a,
                                     [TN_ALERT] = 0xff8578};
    return tern_color_hex(codes[role]);
}

void tn_draw_background(tern_canvas *canvas, tern_rect area)
{
    tern_color color = tern_color_hex(BACKGROUND_COLOR);
    tern_canvas_panel(canvas, area, &(tern_panel_style){.color = color, .radius = TN_MARGIN / 2});
}

static tern_text_style style_of(tn_text_role role)
{
    return (tern_text_style){.size = FONT_SIZE,
                             .color = tn_role_color(role),
                             .vertical = TERN_ALIGN_CENTER,
                             .face = TERN_FACE_MONO};
}

/* The face has one width, so counting characters is right for spaces at either end too. */
float tn_text_width(tern_canvas *canvas, const char *text)
{
    size_t characters = 0;
    for (; *text; text++)
        characters += !tn_continues_character(*text);
    tern_text_style style = style_of(TN_PLAIN);
    return (float)characters * tern_canvas_measure(canvas, &style, "0").x;
}

void tn_draw_text(tern_canvas *canvas, tern_rect *rest, tn_text_role role, const char *text)
{
    tern_text_style style = style_of(role);
    tern_canvas_text(canvas, (tern_vec2){rest->x, rest->y + rest->height / 2}, &style, "%s", text);
    float width = tn_text_width(canvas, text);
    rest->x += width;
    rest->width -= width;
}

void tn_hotspots_add(tn_hotspots *hotspots, tn_hotspot hotspot)
{
    if (hotspots->count < TN_MAX_HOTSPOTS)
        hotspots->all[hotspots->count++] = hotspot;
}

static size_t rows_in_sight(const tn_panel *panel)
{
    float rows = (panel->area.height - TITLE_HEIGHT) / TN_ROW_HEIGHT;
    return rows > 1 ? (size_t)rows : 1;
}

static tern_rect strip(const tn_panel *panel, float top, float height)
{
    return tern_rect_make(panel->area.x + TN_MARGIN, panel->area.y + top,
                          panel->area.width - 2 * TN_MARGIN, height);
}

static void reveal(tn_panel *panel, size_t row)
{
    if (row < panel->first_row)
        panel->first_row = row;
    else if (row >= panel->first_row + rows_in_sight(panel))
        panel->first_row = row + 1 - rows_in_sight(panel);
}

void tn_panel_begin(tn_panel *panel, tern_canvas *canvas, tern_rect area, const char *title)
{
    panel->canvas = canvas;
    panel->area = area;
    panel->rows = 0;
    if (panel->revealing)
        reveal(panel, panel->row_to_reveal);
    panel->revealing = false;

    tn_draw_background(canvas, area);
    tern_rect inside = tern_rect_make(area.x, area.y, area.width - TN_MARGIN, area.height);
    tern_canvas_clip(canvas, &inside);
    panel->rest = strip(panel, 0, TITLE_HEIGHT);
    tn_panel_text(panel, TN_ACCENT, title);
}

bool tn_panel_row(tn_panel *panel)
{
    size_t row = panel->rows++;
    if (row < panel->first_row || row >= panel->first_row + rows_in_sight(panel))
        return false;
    panel->rest =
        strip(panel, TITLE_HEIGHT + (float)(row - panel->first_row) * TN_ROW_HEIGHT, TN_ROW_HEIGHT);
    return true;
}

void tn_panel_text(tn_panel *panel, tn_text_role role, const char *text)
{
    tn_draw_text(panel->canvas, &panel->rest, role, text);
}

/* The bytes of `text` to put on a row that holds `columns` characters. */
static size_t fitting_length(const char *text, size_t columns)
{
    if (strlen(text) <= columns)
        return strlen(text);
    for (size_t end = columns; end > 0; end--)
        if (text[end] == ' ')
            return end;
    while (tn_continues_character(text[columns]))
        columns++;
    return columns;
}

void tn_panel_paragraph(tn_panel *panel, tn_text_role role, const char *text)
{
    static const char indent[] = "  ";
    float columns = (panel->area.width - 2 * TN_MARGIN) / tn_text_width(panel->canvas, "0");
    size_t room = columns > sizeof indent && columns < TN_LINE_SIZE
                      ? (size_t)columns - strlen(indent)
                      : TN_LINE_SIZE;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = fitting_length(text, room);
        if (tn_panel_row(panel)) {
            tn_line line = {0};
            tn_line_add(&line, "%s%.*s", indent, (int)length, text);
            tn_panel_text(panel, role, line.text);
        }
        text += length;
    }
}

static void draw_scroll_bar(const tn_panel *panel)
{
    float track = panel->area.height - TITLE_HEIGHT - SHORTEST_SCROLL_BAR;
    float row_length = track / (float)panel->rows;
    tern_rect bar = {panel->area.x + panel->area.width - 2 * SCROLL_BAR_WIDTH,
                     panel->area.y + TITLE_HEIGHT + row_length * (float)panel->first_row,
                     SCROLL_BAR_WIDTH,
                     SHORTEST_SCROLL_BAR + row_length * (float)rows_in_sight(panel)};
    tern_canvas_rect(panel->canvas, bar, tn_role_color(TN_FAINT));
}

void tn_panel_end(tn_panel *panel)
{
    tern_canvas_clip(panel->canvas, NULL);
    tn_panel_scroll(panel, 0);
    if (panel->rows > rows_in_sight(panel))
        draw_scroll_bar(panel);
}

void tn_panel_scroll(tn_panel *panel, int rows)
{
    ptrdiff_t last = (ptrdiff_t)panel->rows - (ptrdiff_t)rows_in_sight(panel);
    ptrdiff_t wanted = (ptrdiff_t)panel->first_row + rows;
    if (wanted > last)
        wanted = last;
    panel->first_row = wanted > 0 ? (size_t)wanted : 0;
}

void tn_panel_reveal(tn_panel *panel, size_t row)
{
    panel->revealing = true;
    panel->row_to_reveal = row;
}
