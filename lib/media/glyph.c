#include "media/glyph.h"

#define SUBPIXELS 64 /* FreeType counts lengths in these parts of a pixel. */

/* A letter that reaches farther than this is damaged, and is not given memory to be drawn in. */
#define LARGEST_EMS 16

bool tn_glyph_draw(FT_Face face, int pixels, uint32_t codepoint, tern_glyph *glyph)
{
    FT_GlyphSlot slot = face->glyph;
    const FT_Pos largest = (FT_Pos)LARGEST_EMS * pixels * SUBPIXELS;
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)pixels) ||
        FT_Load_Char(face, codepoint, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) ||
        slot->metrics.width > largest || slot->metrics.height > largest ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) ||
        slot->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY)
        return false;
    *glyph = (tern_glyph){slot->bitmap.buffer,
                          (int)slot->bitmap.width,
                          (int)slot->bitmap.rows,
                          slot->bitmap.pitch,
                          slot->bitmap_left,
                          slot->bitmap_top,
                          roundf((float)slot->advance.x / SUBPIXELS)};
    return true;
}
