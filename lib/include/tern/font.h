/** @file
 * Fonts from a game's own files, in libtern-sdl:
 *
 *     tern_text_style style = {.size = 48, .font = tern_font_load(app, "title.ttf", NULL)};
 *
 * For words in the world, see tern_font_file in render.h. */
#ifndef TERN_FONT_H
#define TERN_FONT_H

#include <tern/app.h>
#include <tern/canvas.h>

TERN_BEGIN_DECLS

/** The font in a TTF or OTF file, found as by tern_file_find() for the top state's world, and read
 * when it is first asked for. It needs no window. Letters that it lacks come from `fallback`, which
 * is another of this application's fonts or NULL, and then from the system's.
 *
 * The application owns it until it is destroyed. A file that is missing or broken, or a want of
 * memory, is reported in tern_app_error() and gives `fallback`, so the result can always be used.
 */
TERN_API const tern_font *tern_font_load(tern_app *app, const char *file,
                                         const tern_font *fallback);

TERN_END_DECLS
#endif
