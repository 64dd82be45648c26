#include "screens/pictures.h"

/* Draws in units of a hundredth of a picture's size, with x from its middle and y from its top. */
typedef struct Pen {
    tern_canvas *canvas;
    tern_vec2 origin;
    float unit;
} Pen;

static tern_vec2 point(Pen pen, float x, float y)
{
    return at(pen.origin.x + x * pen.unit, pen.origin.y + y * pen.unit);
}

static void dot(Pen pen, float x, float y, float radius, tern_color color)
{
    tern_canvas_circle(pen.canvas, point(pen, x, y), radius * pen.unit, color);
}

/* `box` has its x in the middle. */
static void slab(Pen pen, tern_rect box, float radius, tern_color color)
{
    tern_vec2 corner = point(pen, box.x - box.width / 2, box.y);
    theme_panel(pen.canvas,
                tern_rect_make(corner.x, corner.y, box.width * pen.unit, box.height * pen.unit),
                color, radius * pen.unit);
}

static tern_color shaded(tern_color color, float light)
{
    return (tern_color){color.r * light, color.g * light, color.b * light, 1};
}

static void draw_hair_behind(Pen pen, const Look *look)
{
    tern_color hair = tern_color_hex(look->hair_color);
    for (int curl = 0; look->hair == HAIR_CURLS && curl <= 8; curl++) {
        float angle = TERN_PI * ((float)curl / 6.4f - 0.125f);
        dot(pen, 21 * cosf(angle), 39 - 21 * sinf(angle), 10, hair);
    }
    if (look->hair == HAIR_BUN)
        dot(pen, 0, 14, 9, hair);
    if (look->hair == HAIR_PONYTAIL)
        tern_canvas_line(pen.canvas, point(pen, 17, 30), point(pen, 26, 62), 12 * pen.unit, hair);
}

static void draw_face(Pen pen, const Look *look)
{
    tern_color skin = tern_color_hex(look->skin), hair = tern_color_hex(look->hair_color);
    float width = (look->woman ? 37.0f : 40.0f) + 22 * look->bulk;
    if (look->hair != HAIR_SHAVED)
        slab(pen, (tern_rect){0, 17, width + 5, 36}, 19, hair);
    for (int side = -1; side <= 1; side += 2)
        dot(pen, (float)side * width / 2, 48, 4, shaded(skin, 0.9f));
    slab(pen, (tern_rect){0, 22, width, 49}, look->woman ? 18.5f : 17, skin);
    if (look->hair != HAIR_SHAVED)
        slab(pen, (tern_rect){0, 19, width - 3, 14}, 7, hair);
    if (look->hair == HAIR_SHORT || look->hair == HAIR_PONYTAIL)
        slab(pen, (tern_rect){0, 30, width + 4, 5.5f}, 2.5f, CHALK);
    if (look->beard) {
        slab(pen, (tern_rect){0, 52, width, 22}, 11, hair);
        slab(pen, (tern_rect){0, 47, width - 8, 9}, 4, skin);
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * 8.5f;
        slab(pen, (tern_rect){x, 44, 7, 4}, 2, CHALK);
        dot(pen, x, 46, 2.1f, INK);
        slab(pen, (tern_rect){x, 39.5f, 9, look->woman ? 1.3f : 2.2f}, 0.6f, shaded(hair, 0.8f));
    }
    slab(pen, (tern_rect){0, 51, 5.5f, 4}, 2, shaded(skin, 0.82f));
    tern_color lips = look->woman ? tern_color_hex(0xb5484e) : shaded(skin, 0.55f);
    for (int side = -1; side <= 1; side += 2) {
        tern_vec2 bend = point(pen, (float)side * 3, 62);
        tern_canvas_line(pen.canvas, point(pen, 0, 62.3f), bend, 2 * pen.unit, lips);
        tern_canvas_line(pen.canvas, bend, point(pen, (float)side * 6.5f, 60), 2 * pen.unit, lips);
    }
}

void picture_portrait(tern_canvas *canvas, tern_vec2 corner, float size, const Look *look)
{
    Pen pen = {canvas, at(corner.x + size / 2, corner.y), size / 100};
    tern_rect frame = {corner.x, corner.y, size, size};
    tern_color neck = shaded(tern_color_hex(look->skin), 0.85f);
    tern_canvas_panel(
        canvas, frame,
        &(tern_panel_style){tern_color_hex(0x7f97bd), tern_color_hex(0x3c5177), 6 * pen.unit});
    tern_canvas_clip(canvas, &frame);
    draw_hair_behind(pen, look);
    slab(pen, (tern_rect){0, 76, (look->woman ? 66.0f : 76.0f) + 50 * look->bulk, 60}, 20,
         tern_color_hex(look->shirt ? look->shirt : 0x1f74d6));
    slab(pen, (tern_rect){0, 73, 25, 14}, 7, CHALK);
    slab(pen, (tern_rect){0, 60, 17, 23}, 8, neck);
    draw_face(pen, look);
    tern_canvas_clip(canvas, NULL);
}

const char *medal_name(int medals)
{
    static const char *const names[MEDALS + 1] = {"No medal", "Bronze", "Silver", "Gold"};
    return names[medals];
}

void picture_medal(tern_canvas *canvas, tern_vec2 centre, float radius, int medals)
{
    static const uint32_t metals[MEDALS + 1] = {0x223049, 0xc87f45, 0xcfd6e2, 0xffc928};
    tern_color metal = tern_color_hex(metals[medals]);
    Pen pen = {canvas, centre, radius / 100};
    for (int side = -1; medals > 0 && side <= 1; side += 2)
        tern_canvas_line(canvas, point(pen, (float)side * 50, -135), point(pen, 0, -40), radius / 2,
                         side < 0 ? CORAL : tern_color_hex(0x3f7fd0));
    dot(pen, 0, 0, 100, metal);
    dot(pen, 0, 0, 76, shaded(metal, 0.8f));
    dot(pen, 0, 0, 64, metal);
}

void picture_trophy(tern_canvas *canvas, tern_vec2 centre, float height, tern_color color)
{
    Pen pen = {canvas, at(centre.x, centre.y - height / 2), height / 100};
    tern_color dark = shaded(color, 0.75f);
    tern_vec2 handles = point(pen, -42, 10);
    tern_canvas_panel(
        canvas, tern_rect_make(handles.x, handles.y, 84 * pen.unit, 34 * pen.unit),
        &(tern_panel_style){.radius = 16 * pen.unit, .border = 5 * pen.unit, .border_color = dark});
    slab(pen, (tern_rect){0, 55, 10, 28}, 3, dark);
    dot(pen, 0, 34, 26, color);
    slab(pen, (tern_rect){0, 2, 52, 34}, 1, color);
    slab(pen, (tern_rect){0, 0, 58, 6}, 3, dark);
    slab(pen, (tern_rect){-15, 12, 5, 30}, 2.5f, tern_color_fade(CHALK, 0.45f));
    slab(pen, (tern_rect){0, 78, 32, 8}, 4, color);
    slab(pen, (tern_rect){0, 85, 46, 15}, 3, shaded(color, 0.4f));
}
