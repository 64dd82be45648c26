/* The window's source of letters. */
#ifndef TN_SDL_FONTS_H
#define TN_SDL_FONTS_H

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <tern/canvas.h>

enum {
    TN_FACES = TERN_FACE_MONO + 1,
    TN_OPEN_FONTS = 16
};

typedef struct {
    const FcPattern *pattern;
    TTF_Font *font; /* NULL if its file could not be opened. */
    int pixels;
} tn_open_font;

/* Begins zeroed but for `log`. Nothing is read until the first letter is drawn. */
typedef struct {
    tern_log log;
    bool tried, started;
    FcConfig *config;
    FcFontSet *candidates[TN_FACES]; /* The best match first, then fallbacks for other scripts. */
    tn_open_font open[TN_OPEN_FONTS];
    size_t open_count; /* Ever opened: the oldest makes room. */
    SDL_Surface *picture;
} tn_fonts;

/* A tern_glyph_source whose `user` is a tn_fonts. */
bool tn_fonts_draw(void *user, tern_face face, int pixels, uint32_t codepoint, tern_glyph *glyph);

void tn_fonts_close(tn_fonts *fonts);

#endif
