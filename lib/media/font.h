/* Reading and keeping a game's own fonts. */
#ifndef TN_MEDIA_FONT_H
#define TN_MEDIA_FONT_H

#include "canvas/typeface.h"

/* Reads a TTF or OTF file. NULL, naming the cause, on failure. */
tn_typeface *tn_typeface_read(const char *path, const tern_allocator *allocator, tern_error *error);

/* NULL is allowed. */
void tn_typeface_destroy(tn_typeface *typeface);

/* tern_loader::font. `app` may be NULL: then it is the world's, or else the world keeps the font.
 */
const tern_font *tn_font_find(void *app, tern_world *world, const char *file,
                              const tern_font *fallback, tern_error *error);

#endif
