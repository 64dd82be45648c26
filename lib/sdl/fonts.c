/* Letters from the system's fonts, found by fontconfig and drawn by SDL2_ttf. */
#include "sdl/fonts.h"

static const char *const face_names[TN_FACES] = {
    [TERN_FACE_REGULAR] = "sans-serif",
    [TERN_FACE_BOLD] = "sans-serif:bold",
    [TERN_FACE_MONO] = "monospace",
};

static FcFontSet *sort_fonts(FcConfig *config, const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern)
        return NULL;
    FcResult result;
    FcFontSet *sorted = NULL;
    if (FcConfigSubstitute(config, pattern, FcMatchPattern)) {
        FcDefaultSubstitute(pattern);
        /* Untrimmed, or a font that cannot be drawn would hide later ones with the same letters. */
        sorted = FcFontSort(config, pattern, FcFalse, NULL, &result);
    }
    FcPatternDestroy(pattern);
    return sorted;
}

static void start(tn_fonts *fonts)
{
    fonts->tried = true;
    fonts->started = TTF_Init() == 0;
    fonts->config = fonts->started ? FcInitLoadConfigAndFonts() : NULL;
    for (int face = 0; fonts->config && face < TN_FACES; face++)
        fonts->candidates[face] = sort_fonts(fonts->config, face_names[face]);
    const FcFontSet *regular = fonts->candidates[TERN_FACE_REGULAR];
    if (!regular || regular->nfont == 0)
        tern_log_write(&fonts->log, TERN_LOG_WARNING,
                       "no font was found, so text shows as boxes. On Debian, install "
                       "fonts-dejavu-core");
}

/* Bitmap fonts have only a few sizes, and colour fonts have no coverage to tint. */
static bool can_draw(const FcPattern *pattern, uint32_t codepoint)
{
    FcCharSet *letters;
    FcBool outline = FcFalse, color = FcFalse;
    FcPatternGetBool(pattern, FC_OUTLINE, 0, &outline);
    FcPatternGetBool(pattern, FC_COLOR, 0, &color);
    return outline && !color &&
           FcPatternGetCharSet(pattern, FC_CHARSET, 0, &letters) == FcResultMatch &&
           FcCharSetHasChar(letters, codepoint);
}

static tn_open_font *open_font(tn_fonts *fonts, const FcPattern *pattern, int pixels)
{
    for (int i = 0; i < TN_OPEN_FONTS; i++)
        if (fonts->open[i].pattern == pattern)
            return &fonts->open[i];
    tn_open_font *open = &fonts->open[fonts->open_count++ % TN_OPEN_FONTS];
    if (open->font)
        TTF_CloseFont(open->font);
    *open = (tn_open_font){.pattern = pattern, .pixels = pixels};

    FcChar8 *file;
    int index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    if (FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch)
        open->font = TTF_OpenFontIndex((const char *)file, pixels, index);
    if (open->font)
        TTF_SetFontHinting(open->font, TTF_HINTING_LIGHT);
    return open;
}

/* At SDL2_ttf's 72 dots an inch, a point is a pixel. */
static TTF_Font *font_for(tn_fonts *fonts, const FcFontSet *set, int pixels, uint32_t codepoint)
{
    for (int i = 0; set && i < set->nfont; i++) {
        if (!can_draw(set->fonts[i], codepoint))
            continue;
        tn_open_font *open = open_font(fonts, set->fonts[i], pixels);
        if (open->font && (open->pixels == pixels || TTF_SetFontSize(open->font, pixels) == 0)) {
            open->pixels = pixels;
            return open->font;
        }
    }
    return NULL;
}

/* The part of a one-byte picture that is not zero. Its width is zero if there is none. */
static SDL_Rect find_ink(const SDL_Surface *picture)
{
    int left = picture->w, right = -1, top = picture->h, bottom = -1;
    for (int y = 0; y < picture->h; y++) {
        const uint8_t *row = (const uint8_t *)picture->pixels + (ptrdiff_t)y * picture->pitch;
        for (int x = 0; x < picture->w; x++) {
            if (!row[x])
                continue;
            left = SDL_min(left, x);
            right = SDL_max(right, x);
            top = SDL_min(top, y);
            bottom = y;
        }
    }
    return right < 0 ? (SDL_Rect){0} : (SDL_Rect){left, top, right - left + 1, bottom - top + 1};
}

bool tn_fonts_draw(void *user, tern_face face, int pixels, uint32_t codepoint, tern_glyph *glyph)
{
    tn_fonts *fonts = user;
    if (!fonts->tried)
        start(fonts);
    const FcFontSet *set = (unsigned)face < TN_FACES ? fonts->candidates[face] : NULL;
    TTF_Font *font = font_for(fonts, set, pixels, codepoint);
    int least_x, greatest_y, advance;
    if (!font || TTF_GlyphMetrics32(font, codepoint, &least_x, NULL, NULL, &greatest_y, &advance))
        return false;
    *glyph = (tern_glyph){.advance = (float)advance};

    /* White on black, a shaded picture's palette indices are its coverage. A letter with no width
     * has no picture. */
    SDL_FreeSurface(fonts->picture);
    fonts->picture = TTF_RenderGlyph32_Shaded(font, codepoint, (SDL_Color){255, 255, 255, 255},
                                              (SDL_Color){0, 0, 0, 255});
    SDL_Rect ink = fonts->picture ? find_ink(fonts->picture) : (SDL_Rect){0};
    if (ink.w == 0)
        return true;
    glyph->pitch = fonts->picture->pitch;
    glyph->coverage =
        (const uint8_t *)fonts->picture->pixels + (ptrdiff_t)ink.y * glyph->pitch + ink.x;
    glyph->width = ink.w;
    glyph->height = ink.h;
    /* The picture is a whole line, grown to take in ink left of the pen or above the ascent. */
    glyph->left = ink.x + SDL_min(least_x, 0);
    glyph->top = SDL_max(TTF_FontAscent(font), greatest_y) - ink.y;
    return true;
}

void tn_fonts_close(tn_fonts *fonts)
{
    SDL_FreeSurface(fonts->picture);
    for (int i = 0; i < TN_OPEN_FONTS; i++)
        if (fonts->open[i].font)
            TTF_CloseFont(fonts->open[i].font);
    for (int face = 0; face < TN_FACES; face++)
        if (fonts->candidates[face])
            FcFontSetDestroy(fonts->candidates[face]);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    if (fonts->started)
        TTF_Quit();
    *fonts = (tn_fonts){0};
}
