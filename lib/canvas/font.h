/* Letters: drawn once by a glyph source or a typeface, and kept in one image. */
#ifndef TN_CANVAS_FONT_H
#define TN_CANVAS_FONT_H

#include "canvas/typeface.h"

/* Larger text is stretched from letters of this size. */
#define TN_LARGEST_LETTER 160

typedef struct tn_letter {
    uint64_t typeface; /* Its digest, or 0 for a letter of the glyph source. */
    uint32_t key;      /* Its face, size and code point. 0 in an empty entry. */
    float advance;
    int16_t left;
    int16_t top;
    uint16_t x; /* These four are its place in the atlas, which is empty if it has no ink. */
    uint16_t y;
    uint16_t width;
    uint16_t height;
} tn_letter;

typedef struct tn_font {
    tern_allocator allocator;
    tern_glyph_source source;
    tern_image *atlas;  /* These two are NULL until the first letter. */
    tn_letter *letters; /* Open addressing. */
    uint32_t letter_count;
    int shelf_x; /* The atlas fills in rows. */
    int shelf_y;
    int shelf_height;
    bool full;          /* A letter was left out. */
    bool out_of_memory; /* Likewise, for want of memory. */
} tn_font;

tn_font *tn_canvas_font(tern_canvas *canvas);

/* A letter of `typeface`, or of the glyph source's `face` if that is NULL or cannot draw it. */
tn_letter tn_font_letter(tn_font *font, tn_typeface *typeface, tern_face face, int pixels,
                         uint32_t codepoint);

/* A letter's part of the atlas, from 0 to 1. */
tern_rect tn_letter_uv(const tn_letter *letter);

/* Between frames: forgets every letter if there is no room for more. */
void tn_font_make_room(tn_font *font);

void tn_font_free(tn_font *font);

/* Takes a letter's box, in pixels from the text's position, with y down. */
typedef void tn_letter_sink(void *user, tern_rect box, tern_rect uv, tern_image *atlas);

/* Lays out a text whose style is in pixels, and returns its size. `sink` may be NULL. */
tern_vec2 tn_typeset(tn_font *font, const tern_text_style *style, const char *text,
                     tn_letter_sink *sink, void *user);

#endif
