/* What the canvas needs of a game's own font. Reading one takes outside libraries, so lib/media
 * fills these in. */
#ifndef TN_CANVAS_TYPEFACE_H
#define TN_CANVAS_TYPEFACE_H

#include <tern/canvas.h>

/* The letters of one file. */
typedef struct tn_typeface {
    /* Of the file's bytes, and never 0. A canvas may outlive a typeface, so it goes by this. */
    uint64_t digest;
    bool (*has)(struct tn_typeface *typeface, uint32_t codepoint);
    /* As tern_glyph_source::draw. */
    bool (*draw)(struct tn_typeface *typeface, int pixels, uint32_t codepoint, tern_glyph *glyph);
    /* What to add to the advance of `left` before `right`, in ems. */
    float (*kerning)(struct tn_typeface *typeface, uint32_t left, uint32_t right);
} tn_typeface;

struct tern_font {
    tn_typeface *typeface;
    const tern_font *fallback; /* Or NULL. */
};

/* The first of a font and its fallbacks that has a letter, or NULL. `font` may be NULL. */
static inline tn_typeface *tn_typeface_for(const tern_font *font, uint32_t codepoint)
{
    while (font && !font->typeface->has(font->typeface, codepoint))
        font = font->fallback;
    return font ? font->typeface : NULL;
}

#endif
