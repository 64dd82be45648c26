/* Drawing one letter with FreeType. */
#ifndef TN_MEDIA_GLYPH_H
#define TN_MEDIA_GLYPH_H

#include <ft2build.h>
#include FT_FREETYPE_H
#include <tern/canvas.h>

/* As tern_glyph_source::draw. The coverage is the face's, until it draws another letter. */
bool tn_glyph_draw(FT_Face face, int pixels, uint32_t codepoint, tern_glyph *glyph);

#endif
