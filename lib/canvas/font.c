#include "canvas/font.h"

#include "base/bits.h"
#include "base/hash.h"

#include <string.h>

#define ATLAS_SIDE 2048
#define TABLE_BITS 13
#define TABLE_SIZE (1U << TABLE_BITS)
#define GUTTER 2 /* Empty pixels between letters, so that filtering does not mix them. */
#define LARGEST_GLYPH (4 * TN_LARGEST_LETTER)

/* The box that stands for a letter that the source lacks, in ems. */
#define BOX_ADVANCE 0.6F
#define BOX_WIDTH 0.45F
#define BOX_HEIGHT 0.7F

static bool make_storage(tn_font *font)
{
    tern_image_desc desc = {
        .width = ATLAS_SIDE, .height = ATLAS_SIDE, .format = TERN_PIXELS_COVERAGE, .dynamic = true};
    if (!font->atlas)
        font->atlas = tern_image_create(&desc, &font->allocator, NULL);
    if (!font->letters)
        font->letters = tern_allocate(&font->allocator, TABLE_SIZE * sizeof(tn_letter));
    font->out_of_memory |= !font->atlas || !font->letters;
    return font->atlas && font->letters;
}

static tern_glyph box_for(int pixels, uint32_t codepoint, uint8_t *row)
{
    int width = (int)(BOX_WIDTH * (float)pixels) + 1;
    int height = (int)(BOX_HEIGHT * (float)pixels) + 1;
    memset(row, UINT8_MAX, (size_t)width);
    return (tern_glyph){.coverage = codepoint == ' ' ? NULL : row,
                        .width = width,
                        .height = height,
                        .top = height,
                        .advance = BOX_ADVANCE * (float)pixels};
}

static bool is_valid(const tern_glyph *glyph)
{
    return isfinite(glyph->advance) && glyph->width <= LARGEST_GLYPH &&
           glyph->height <= LARGEST_GLYPH;
}

/* Copies a glyph's ink to the atlas, unless that is full. */
static bool add_to_atlas(tn_font *font, const tern_glyph *glyph, tn_letter *letter)
{
    if (font->shelf_x + glyph->width + 2 * GUTTER > ATLAS_SIDE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (font->shelf_y + glyph->height + 2 * GUTTER > ATLAS_SIDE)
        return false;
    letter->x = (uint16_t)(font->shelf_x + GUTTER);
    letter->y = (uint16_t)(font->shelf_y + GUTTER);
    letter->width = (uint16_t)glyph->width;
    letter->height = (uint16_t)glyph->height;
    font->shelf_x += glyph->width + GUTTER;
    if (font->shelf_height < glyph->height + GUTTER)
        font->shelf_height = glyph->height + GUTTER;

    uint8_t *corner = tern_image_edit(font->atlas) + letter->y * ATLAS_SIDE + letter->x;
    for (ptrdiff_t row = 0; row < glyph->height; row++)
        memcpy(corner + row * ATLAS_SIDE, glyph->coverage + row * glyph->pitch, letter->width);
    return true;
}

static tn_letter *entry_for(const tn_font *font, uint64_t typeface, uint32_t key)
{
    uint32_t at = (uint32_t)((key ^ typeface) * TN_GOLDEN_RATIO >> (64 - TABLE_BITS));
    while (font->letters[at].key &&
           (font->letters[at].key != key || font->letters[at].typeface != typeface))
        at = (at + 1) % TABLE_SIZE;
    return &font->letters[at];
}

static bool draw_glyph(const tn_font *font, tn_typeface *typeface, tern_face face, int pixels,
                       uint32_t codepoint, tern_glyph *glyph)
{
    if (typeface && typeface->draw(typeface, pixels, codepoint, glyph) && is_valid(glyph))
        return true;
    *glyph = (tern_glyph){0};
    return font->source.draw &&
           font->source.draw(font->source.user, face, pixels, codepoint, glyph) && is_valid(glyph);
}

static uint32_t key_of(tern_face face, int pixels, uint32_t codepoint)
{
    const int codepoint_bits = 21;
    const int size_bits = 8;
    return ((uint32_t)face << size_bits | (uint32_t)pixels) << codepoint_bits | codepoint;
}

static uint64_t digest_of(const tn_typeface *typeface)
{
    return typeface ? typeface->digest : 0;
}

TN_OUT_OF_LINE static tn_letter add_letter(tn_font *font, tn_typeface *typeface, tern_face face,
                                           int pixels, uint32_t codepoint)
{
    if (!make_storage(font))
        return (tn_letter){.advance = BOX_ADVANCE * (float)pixels};
    uint8_t box_row[TN_LARGEST_LETTER];
    tern_glyph glyph;
    if (!draw_glyph(font, typeface, face, pixels, codepoint, &glyph))
        glyph = box_for(pixels, codepoint, box_row);
    tn_letter letter = {digest_of(typeface), key_of(face, pixels, codepoint), glyph.advance,
                        (int16_t)glyph.left, (int16_t)glyph.top};
    bool inked = glyph.coverage && glyph.width > 0 && glyph.height > 0;
    if (font->letter_count >= TABLE_SIZE / 2 || (inked && !add_to_atlas(font, &glyph, &letter))) {
        font->full = true;
        return letter;
    }
    font->letter_count++;
    return *entry_for(font, letter.typeface, letter.key) = letter;
}

tn_letter tn_font_letter(tn_font *font, tn_typeface *typeface, tern_face face, int pixels,
                         uint32_t codepoint)
{
    const tn_letter *known =
        font->letters ? entry_for(font, digest_of(typeface), key_of(face, pixels, codepoint))
                      : NULL;
    return known && known->key ? *known : add_letter(font, typeface, face, pixels, codepoint);
}

tern_rect tn_letter_uv(const tn_letter *letter)
{
    const float texel = 1.0F / ATLAS_SIDE;
    return tern_rect_make(letter->x * texel, letter->y * texel, letter->width * texel,
                          letter->height * texel);
}

void tn_font_make_room(tn_font *font)
{
    font->out_of_memory = false;
    if (!font->full)
        return;
    memset(tern_image_edit(font->atlas), 0, (size_t)ATLAS_SIDE * ATLAS_SIDE);
    memset(font->letters, 0, TABLE_SIZE * sizeof(tn_letter));
    font->shelf_x = font->shelf_y = font->shelf_height = 0;
    font->letter_count = 0;
    font->full = false;
}

void tn_font_free(tn_font *font)
{
    tern_image_release(font->atlas);
    tern_free(&font->allocator, font->letters, TABLE_SIZE * sizeof(tn_letter));
}
