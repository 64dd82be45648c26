/* Laying out UTF-8 text in aligned, wrapped lines. */
#include "base/utf8.h"
#include "canvas/font.h"

#include <string.h>

/* In ems. The baseline is placed so that capitals sit in the middle of the line. */
#define LINE_HEIGHT 1.25F
#define BASELINE 0.99F

/* Up to this size, letters are drawn at their own size, on whole pixels. Larger ones are scaled
 * from a few sizes, so that text which grows does not fill the atlas. */
#define LARGEST_CRISP 48
#define SIZE_STEP 16

#define REPLACEMENT 0xfffd

/* The next code point of a text that has not ended. Bad bytes go one at a time. */
static uint32_t next_codepoint(const char **text)
{
    uint32_t codepoint;
    size_t length = tn_utf8_read(*text, SIZE_MAX, &codepoint);
    *text += length ? length : 1;
    return length ? codepoint : REPLACEMENT;
}

typedef struct text_layout {
    tn_font *font;
    const tern_font *own; /* The game's, or NULL. */
    tern_face face;
    int pixels;  /* The size of the letters in the atlas. */
    float scale; /* From that to the size that was asked for. */
    float wrap;
} text_layout;

typedef struct line {
    const char *end;
    const char *next; /* Where the next one starts. NULL after the last. */
    float width;
} line;

static text_layout layout_for(tn_font *font, const tern_text_style *style)
{
    text_layout layout = {font, style->font,
                          (unsigned)style->face <= TERN_FACE_MONO ? style->face : TERN_FACE_REGULAR,
                          .scale = 1, .wrap = style->wrap};
    if (style->size <= LARGEST_CRISP) {
        layout.pixels = (int)tern_max(style->size + 0.5F, 1);
    } else {
        layout.pixels =
            (int)tern_min(SIZE_STEP * ceilf(style->size / SIZE_STEP), TN_LARGEST_LETTER);
        layout.scale = style->size / (float)layout.pixels;
    }
    return layout;
}

/* A walk along one line. */
typedef struct cursor {
    const char *text;
    /* These are of the letter that was read last, and stay zero without a font of the game's. */
    tn_typeface *typeface;
    uint32_t codepoint;
    /* How far the pen moves before it: in whole pixels of the atlas, as advances are, so that a
     * pair is always spaced alike. */
    float kerning;
} cursor;

static void choose_typeface(const text_layout *layout, cursor *at, uint32_t codepoint)
{
    tn_typeface *typeface = tn_typeface_for(layout->own, codepoint);
    if (typeface && typeface == at->typeface)
        at->kerning =
            roundf(typeface->kerning(typeface, at->codepoint, codepoint) * (float)layout->pixels);
    at->typeface = typeface;
    at->codepoint = codepoint;
}

static inline tn_letter next_letter(const text_layout *layout, cursor *at)
{
    uint32_t codepoint = next_codepoint(&at->text);
    at->kerning = 0;
    if (codepoint == '\r')
        return (tn_letter){0};
    codepoint = codepoint < ' ' ? ' ' : codepoint;
    if (layout->own)
        choose_typeface(layout, at, codepoint);
    return tn_font_letter(layout->font, at->typeface, layout->face, layout->pixels, codepoint);
}

/* A line ends at '\n', or at the last run of spaces that lets it fit, which then takes no room. A
 * longer word is left whole. */
static line find_line(const text_layout *layout, const char *text)
{
    line at_space = {0};
    float width = 0;
    for (cursor at = {text}; *text && *text != '\n'; text = at.text) {
        if (*text == ' ' && layout->wrap > 0 && (!at_space.end || text >= at_space.next))
            at_space = (line){text, text + strspn(text, " "), width};
        const float advance = next_letter(layout, &at).advance;
        width += (at.kerning + advance) * layout->scale;
        if (width <= layout->wrap || !at_space.end)
            continue;
        /* Spaces that end a line anyway start no other. */
        const char *after = at_space.next + (*at_space.next == '\r');
        at_space.next = !*after ? NULL : *after == '\n' ? after + 1 : at_space.next;
        return at_space;
    }
    return (line){text, *text ? text + 1 : NULL, width};
}

static float offset_for(tern_align align, float extent)
{
    return align == TERN_ALIGN_CENTER ? -extent / 2 : align == TERN_ALIGN_END ? -extent : 0;
}

static void set_line(const text_layout *layout, const char *text, const char *end, tern_vec2 pen,
                     tn_letter_sink *sink, void *user)
{
    float scale = layout->scale;
    for (cursor at = {text}; at.text < end;) {
        tn_letter letter = next_letter(layout, &at);
        pen.x += at.kerning * scale;
        tern_rect box = {(scale == 1 ? floorf(pen.x + 0.5F) : pen.x) + letter.left * scale,
                         floorf(pen.y + 0.5F) - letter.top * scale, letter.width * scale,
                         letter.height * scale};
        if (letter.width)
            sink(user, box, tn_letter_uv(&letter), layout->font->atlas);
        pen.x += letter.advance * scale;
    }
}

tern_vec2 tn_typeset(tn_font *font, const tern_text_style *style, const char *text,
                     tn_letter_sink *sink, void *user)
{
    text_layout layout = layout_for(font, style);
    tern_vec2 size = {0, 0};
    for (const char *at = text; at;) {
        line found = find_line(&layout, at);
        size.x = tern_max(size.x, found.width);
        size.y += LINE_HEIGHT * style->size;
        at = found.next;
    }
    float baseline = offset_for(style->vertical, size.y) + BASELINE * style->size;
    for (const char *at = text; at && sink;) {
        line found = find_line(&layout, at);
        tern_vec2 pen = {offset_for(style->align, found.width), baseline};
        set_line(&layout, at, found.end, pen, sink, user);
        baseline += LINE_HEIGHT * style->size;
        at = found.next;
    }
    return size;
}
