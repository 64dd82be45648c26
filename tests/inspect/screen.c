#include "inspect/screen.h"

#include <check.h>
#include <math.h>
#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MOST_LETTERS = 16384,
    DRAW_CALLS = 17,
    LAST_ASCII = 127
};

/* A letter's picture spells its code: the width holds the low bits, and the height the rest. */
enum {
    CODES_A_ROW = 12,
    ADVANCE = 8
};

static char letters[MOST_LETTERS];
static tern_vec2 places[MOST_LETTERS];

static bool draw_glyph(void *user, tern_face face, int pixels, uint32_t code, tern_glyph *glyph)
{
    static const uint8_t ink[CODES_A_ROW * CODES_A_ROW];
    (void)user, (void)face, (void)pixels;
    code = code > LAST_ASCII ? '?' : code;
    *glyph = (tern_glyph){.coverage = code == ' ' ? NULL : ink,
                          .width = 1 + (int)code % CODES_A_ROW,
                          .height = 1 + (int)code / CODES_A_ROW,
                          .pitch = CODES_A_ROW,
                          .top = ADVANCE,
                          .advance = ADVANCE};
    return true;
}

tern_canvas *screen_create(void)
{
    return tern_canvas_create(&(tern_canvas_desc){.glyphs = {draw_glyph}}, NULL);
}

const char *screen_read(tern_canvas *canvas, tern_app *app)
{
    tern_canvas_begin(canvas, WIDTH, HEIGHT);
    for (size_t depth = tern_app_visible_states(app); depth-- > 0;)
        tern_state_draw_ui(tern_app_state(app, depth), canvas);
    tern_inspector_draw(app, canvas, DRAW_CALLS);
    ck_assert_msg(!tern_canvas_error(canvas)->status, "%s", tern_canvas_error(canvas)->message);

    size_t count, length = 0;
    const tern_quad *quads = tern_canvas_quads(canvas, &count);
    for (size_t i = 0; i < count && length + 1 < MOST_LETTERS; i++) {
        if (!quads[i].image)
            continue;
        long column = lroundf(2 * quads[i].half_size.x) - 1;
        long row = lroundf(2 * quads[i].half_size.y) - 1;
        letters[length] = (char)(row * CODES_A_ROW + column);
        places[length++] = (tern_vec2){quads[i].center.x / WIDTH, quads[i].center.y / HEIGHT};
    }
    letters[length] = '\0';
    return letters;
}

static const char *search(tern_canvas *canvas, tern_app *app, const char *text)
{
    char unspaced[TERN_ERROR_SIZE];
    size_t length = 0;
    for (; *text; text++)
        if (*text != ' ')
            unspaced[length++] = *text;
    unspaced[length] = '\0';
    return strstr(screen_read(canvas, app), unspaced);
}

bool screen_shows(tern_canvas *canvas, tern_app *app, const char *text)
{
    return search(canvas, app, text) != NULL;
}

tern_vec2 screen_find(tern_canvas *canvas, tern_app *app, const char *text)
{
    const char *found = search(canvas, app, text);
    ck_assert_msg(found, "\"%s\" is not on the screen: %.1500s", text, letters);
    return places[found - letters];
}
