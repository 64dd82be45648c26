/* The overlay's one widget: a scrolling list of rows, some of which do something when clicked. */
#ifndef TN_INSPECT_PANEL_H
#define TN_INSPECT_PANEL_H

#include "inspect/outline.h"

#include <tern/canvas.h>

#define TN_ROW_HEIGHT 17.0f
#define TN_MARGIN 8.0f

enum {
    TN_MAX_HOTSPOTS = 160
};

typedef enum tn_action {
    TN_SELECT,
    TN_EDIT,
    TN_PAUSE,
    TN_STEP,
    TN_BACK_A_FRAME,
    TN_BACK_A_SECOND,
    TN_NEXT_WORLD,
    TN_SELECT_NEXT,
    TN_SELECT_PREVIOUS,
} tn_action;

/* A place to click, as it was last drawn. */
typedef struct tn_hotspot {
    tern_rect area;
    tn_action action;
    tern_entity entity;
    tn_field_ref ref;
} tn_hotspot;

typedef struct tn_hotspots {
    tn_hotspot all[TN_MAX_HOTSPOTS];
    size_t count;
} tn_hotspots;

typedef enum tn_text_role {
    TN_PLAIN,
    TN_FAINT,
    TN_ACCENT,
    TN_VALUE,
    TN_ALERT
} tn_text_role;

typedef struct tn_panel {
    tern_canvas *canvas;
    tern_rect area;
    size_t first_row; /* How far it is scrolled. */
    size_t rows;      /* Asked for since it was begun, seen or not. */
    tern_rect rest;   /* What is left of the present row. */
    bool revealing;
    size_t row_to_reveal;
} tn_panel;

tern_color tn_role_color(tn_text_role role);

/* Fills an area with the overlay's background. */
void tn_draw_background(tern_canvas *canvas, tern_rect area);

/* Writes at the left of `rest`, and moves that on. */
void tn_draw_text(tern_canvas *canvas, tern_rect *rest, tn_text_role role, const char *text);

/* The width that tn_draw_text() would take. */
float tn_text_width(tern_canvas *canvas, const char *text);

void tn_hotspots_add(tn_hotspots *hotspots, tn_hotspot hotspot);

void tn_panel_begin(tn_panel *panel, tern_canvas *canvas, tern_rect area, const char *title);

/* Starts the next row. Returns false if it is scrolled out of sight, and so not to be drawn. */
bool tn_panel_row(tn_panel *panel);

/* Writes in the present row. */
void tn_panel_text(tn_panel *panel, tn_text_role role, const char *text);

/* Writes rows that hold `text`, indented and broken at spaces to fit. */
void tn_panel_paragraph(tn_panel *panel, tn_text_role role, const char *text);

void tn_panel_end(tn_panel *panel);

void tn_panel_scroll(tn_panel *panel, int rows);

/* Scrolls as little as will bring a row into sight, when the panel is next begun. */
void tn_panel_reveal(tn_panel *panel, size_t row);

#endif
