#include "sdl/image_file.h"

#include <SDL_image.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    BYTES_PER_PIXEL = 4
};

/* SDL2_image knows many more formats. Only these two are promised, and so only these are read. */
static SDL_Surface *decode_rgba(SDL_RWops *stream, const char *name, tern_error *error)
{
    bool png = IMG_isPNG(stream);
    if (!png && !IMG_isJPG(stream)) {
        tern_error_set(error, TERN_ERROR_FORMAT, "%s is not a PNG or JPEG file", name);
        return NULL;
    }
    SDL_Surface *decoded = png ? IMG_LoadPNG_RW(stream) : IMG_LoadJPG_RW(stream);
    SDL_Surface *rgba =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (!rgba)
        tern_error_set(error, TERN_ERROR_FORMAT, "%s is damaged or cut short (%s)", name,
                       SDL_GetError());
    SDL_FreeSurface(decoded);
    return rgba;
}

/* Closes `stream`. */
static tern_image *read_stream(SDL_RWops *stream, const char *name, const tern_allocator *allocator,
                               tern_error *error)
{
    SDL_Surface *rgba = decode_rgba(stream, name, error);
    SDL_RWclose(stream);
    if (!rgba)
        return NULL;
    uint8_t *pixels = rgba->pixels;
    size_t row = (size_t)rgba->w * BYTES_PER_PIXEL;
    for (size_t y = 1; y < (size_t)rgba->h && row != (size_t)rgba->pitch; y++)
        memmove(pixels + y * row, pixels + y * (size_t)rgba->pitch, row);
    tern_image *image = tern_image_create(&(tern_image_desc){.width = (uint32_t)rgba->w,
                                                             .height = (uint32_t)rgba->h,
                                                             .pixels = pixels},
                                          allocator, error);
    SDL_FreeSurface(rgba);
    if (!image && error)
        tern_error_set(error, error->status, "%s: %s", name, error->message);
    return image;
}

tern_image *tn_image_decode(const void *bytes, size_t size, const char *name,
                            const tern_allocator *allocator, tern_error *error)
{
    SDL_RWops *stream = size > 0 && size <= INT_MAX ? SDL_RWFromConstMem(bytes, (int)size) : NULL;
    if (stream)
        return read_stream(stream, name, allocator, error);
    tern_error_set(error, TERN_ERROR_FORMAT, "%s is empty or too large", name);
    return NULL;
}

tern_image *tern_image_read(const char *path, const tern_allocator *allocator, tern_error *error)
{
    if (!path) {
        tern_error_set(error, TERN_ERROR_ARGUMENT, "the picture's path is NULL");
        return NULL;
    }
    SDL_RWops *stream = SDL_RWFromFile(path, "rb");
    if (stream)
        return read_stream(stream, path, allocator, error);
    tern_error_set(error, errno == ENOENT ? TERN_ERROR_NOT_FOUND : TERN_ERROR_IO,
                   "cannot open %s: %s", path, strerror(errno));
    return NULL;
}

/* SDL2_image does not check its writes, so the stream is ours and is checked here. */
static bool write_png(SDL_Surface *surface, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    SDL_RWops *stream = SDL_RWFromFP(file, SDL_FALSE);
    bool written = stream && IMG_SavePNG_RW(surface, stream, 0) == 0 && !ferror(file);
    if (stream)
        SDL_RWclose(stream);
    return fclose(file) == 0 && written;
}

tern_status tern_image_write(const tern_image *image, const char *path, tern_error *error)
{
    tern_image_desc contents = tern_image_contents(image);
    if (!image || !path || contents.format != TERN_PIXELS_RGBA)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "writing needs an RGBA image and a path");
    int width = (int)contents.width;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)contents.pixels, width, (int)contents.height, BYTES_PER_PIXEL * CHAR_BIT,
        width * BYTES_PER_PIXEL, SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        return tern_error_set(error, TERN_ERROR_MEMORY, "no memory to write %s", path);
    errno = 0;
    tern_status status = write_png(surface, path)
                             ? TERN_OK
                             : tern_error_set(error, TERN_ERROR_IO, "cannot write %s: %s", path,
                                              errno ? strerror(errno) : SDL_GetError());
    SDL_FreeSurface(surface);
    return status;
}
