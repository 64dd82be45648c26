#include "media/image_file.h"
#include "media/image_header.h"

#include <SDL_image.h>
#include <limits.h>
#include <string.h>
#include <tern/bytes.h>

enum {
    BYTES_PER_PIXEL = 4
};

tern_status tn_image_formats_start(tern_error *error)
{
    const int formats = IMG_INIT_PNG | IMG_INIT_JPG;
    if ((IMG_Init(formats) & formats) == formats)
        return TERN_OK;
    return tern_error_set(error, TERN_ERROR_UNAVAILABLE, "SDL2_image lacks PNG or JPEG: %s",
                          IMG_GetError());
}

/* SDL2_image knows many more formats. Only these two are promised, and so only these are read. */
static tern_status check_header(tn_image_header header, size_t size, const char *name,
                                tern_error *error)
{
    if (header.kind == TN_IMAGE_UNKNOWN)
        return tern_error_set(error, TERN_ERROR_FORMAT, "%s is not a PNG or JPEG file", name);

    if (header.longest_side > TERN_MAX_IMAGE_SIDE || size > INT_MAX)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "%s is too large: the limit is %d pixels a side", name,
                              TERN_MAX_IMAGE_SIDE);
    if (header.cut_short)
        return tern_error_set(error, TERN_ERROR_FORMAT, "%s is damaged or cut short", name);
    return TERN_OK;
}

static SDL_Surface *decode_rgba(const void *bytes, size_t size, const char *name, tern_error *error)
{
    tn_image_header header = tn_image_header_read(bytes, size);
    if (check_header(header, size, name, error) || tn_image_formats_start(error))
        return NULL;
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *decoded = NULL;
    if (stream) {
        decoded = header.kind == TN_IMAGE_PNG ? IMG_LoadPNG_RW(stream) : IMG_LoadJPG_RW(stream);
        SDL_RWclose(stream);
    }
    SDL_Surface *rgba =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (!rgba)
        tern_error_set(error, TERN_ERROR_FORMAT, "%s is damaged or cut short (%s)", name,
                       SDL_GetError());
    SDL_FreeSurface(decoded);
    return rgba;
}

tern_image *tn_image_decode(const void *bytes, size_t size, const char *name,
                            const tern_allocator *allocator, tern_error *error)
{
    SDL_Surface *rgba = decode_rgba(bytes, size, name, error);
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

tern_image *tern_image_read(const char *path, const tern_allocator *allocator, tern_error *error)
{
    tern_bytes file = {.allocator = allocator ? *allocator : (tern_allocator){0}};
    tern_image *image = tern_file_read(path, INT_MAX, &file, error)
                            ? NULL
                            : tn_image_decode(file.data, file.size, path, allocator, error);
    tern_bytes_free(&file);
    return image;
}

/* SDL2_image does not check its writes, so a failure is noted in the stream's second pointer. */
static size_t append_to_bytes(SDL_RWops *stream, const void *data, size_t size, size_t count)
{
    uint8_t *room = tern_bytes_extend(stream->hidden.unknown.data1, size * count);
    if (!room) {
        stream->hidden.unknown.data2 = stream;
        return 0;
    }
    memcpy(room, data, size * count);
    return count;
}

static bool encode_png(tern_image_desc image, tern_bytes *png)
{
    int width = (int)image.width;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)image.pixels, width, (int)image.height, BYTES_PER_PIXEL * CHAR_BIT,
        width * BYTES_PER_PIXEL, SDL_PIXELFORMAT_RGBA32);
    SDL_RWops stream = {.write = append_to_bytes, .hidden.unknown.data1 = png};
    bool encoded =
        surface && IMG_SavePNG_RW(surface, &stream, 0) == 0 && !stream.hidden.unknown.data2;
    SDL_FreeSurface(surface);
    return encoded;
}

tern_status tern_image_write(const tern_image *image, const char *path, tern_error *error)
{
    tern_image_desc contents = tern_image_contents(image);
    if (!image || !path || contents.format != TERN_PIXELS_RGBA)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "writing needs an RGBA image and a path");
    tern_status status = tn_image_formats_start(error);
    if (status)
        return status;
    tern_bytes png = {0};
    status = encode_png(contents, &png)
                 ? tern_file_write(path, png.data, png.size, error)
                 : tern_error_set(error, TERN_ERROR_MEMORY, "no memory to write %s", path);
    tern_bytes_free(&png);
    return status;
}
