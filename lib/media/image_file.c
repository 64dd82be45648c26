/* PNG and JPEG, through SDL2_image. A file's size and its end are checked here before it is
 * decoded, because SDL2_image sets aside memory for any size that a file claims, fills in a JPEG
 * that is cut short without a word, and lets libpng print. */
#include "asset/asset.h"
#include "base/hash.h"
#include "media/provider.h"
#include "os/os.h"

#include <SDL_image.h>
#include <limits.h>
#include <string.h>
#include <tern/bytes.h>

enum {
    BYTES_PER_PIXEL = 4,
    PNG_FIRST_CHUNK_AT = 8,
    PNG_WIDTH_AT = 16,
    PNG_NUMBER_BYTES = 4,
    PNG_CHUNK_OVERHEAD = 12, /* Its length, its name and, after its data, a checksum. */
    JPEG_HEIGHT_AT = 5,      /* From a frame's marker. */
    JPEG_CHANNELS_AT = 9,
    JPEG_NUMBER_BYTES = 2,
};

/* A JPEG's markers are 0xff and one of these. */
enum {
    MARKER = 0xff,
    FIRST_FRAME = 0xc0,
    HUFFMAN_TABLE = 0xc4,
    ARITHMETIC_TABLE = 0xcc,
    LAST_FRAME = 0xcf,
    FIRST_RESTART = 0xd0,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
};

typedef enum image_kind {
    IMAGE_UNKNOWN,
    IMAGE_PNG,
    IMAGE_JPEG
} image_kind;

typedef struct image_header {
    image_kind kind;
    uint32_t longest_side; /* In pixels. Zero if the file ends before it says. */
    bool cut_short;
    bool is_cmyk;
} image_header;

static uint32_t big_endian(const uint8_t *bytes, size_t size)
{
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | *bytes++;
    return number;
}

/* Of two numbers of `size` bytes, side by side. */
static uint32_t greater_of_pair(const uint8_t *bytes, size_t size)
{
    uint32_t first = big_endian(bytes, size), second = big_endian(bytes + size, size);
    return first > second ? first : second;
}

/* The others are padding, markers with no body, or an 0xff within the pixels. */
static bool has_length(uint8_t code)
{
    return code >= FIRST_FRAME && code != MARKER && (code < FIRST_RESTART || code > END_OF_IMAGE);
}

/* Segments are skipped whole, since one may hold a thumbnail with an end of its own. */
static image_header read_jpeg(const uint8_t *bytes, size_t size)
{
    image_header header = {IMAGE_JPEG, .cut_short = true};
    for (size_t at = 0; at + 1 < size && header.cut_short; at++) {
        if (bytes[at] != MARKER)
            continue;
        uint8_t code = bytes[at + 1];
        header.cut_short = code != END_OF_IMAGE;
        if (!has_length(code) || size - at < 2 + JPEG_NUMBER_BYTES)
            continue;
        bool frame = code <= LAST_FRAME && code != HUFFMAN_TABLE && code != ARITHMETIC_TABLE;
        if (frame && !header.longest_side && size - at > JPEG_CHANNELS_AT) {
            header.longest_side = greater_of_pair(bytes + at + JPEG_HEIGHT_AT, JPEG_NUMBER_BYTES);
            header.is_cmyk = bytes[at + JPEG_CHANNELS_AT] == BYTES_PER_PIXEL;
        }
        at += 1 + big_endian(bytes + at + 2, JPEG_NUMBER_BYTES);
    }
    return header;
}

static image_header read_png(const uint8_t *bytes, size_t size)
{
    image_header header = {IMAGE_PNG, .cut_short = true};
    if (size >= PNG_WIDTH_AT + 2 * PNG_NUMBER_BYTES)
        header.longest_side = greater_of_pair(bytes + PNG_WIDTH_AT, PNG_NUMBER_BYTES);
    for (uint64_t at = PNG_FIRST_CHUNK_AT; at + PNG_CHUNK_OVERHEAD <= size && header.cut_short;
         at += PNG_CHUNK_OVERHEAD + (uint64_t)big_endian(bytes + at, PNG_NUMBER_BYTES))
        header.cut_short = memcmp(bytes + at + PNG_NUMBER_BYTES, "IEND", strlen("IEND")) != 0;
    return header;
}

static image_header read_header(const uint8_t *bytes, size_t size)
{
    static const uint8_t png_mark[] = {0x89, 'P', 'N', 'G'}, jpeg_mark[] = {MARKER, START_OF_IMAGE};
    if (size >= sizeof jpeg_mark && memcmp(bytes, jpeg_mark, sizeof jpeg_mark) == 0)
        return read_jpeg(bytes, size);
    if (size < sizeof png_mark || memcmp(bytes, png_mark, sizeof png_mark) != 0)
        return (image_header){IMAGE_UNKNOWN};
    return read_png(bytes, size);
}

tern_status tn_image_formats_start(tern_error *error)
{
    const int formats = IMG_INIT_PNG | IMG_INIT_JPG;
    if ((IMG_Init(formats) & formats) == formats)
        return TERN_OK;
    return tern_error_set(error, TERN_ERROR_UNAVAILABLE, "SDL2_image lacks PNG or JPEG: %s",
                          IMG_GetError());
}

/* SDL2_image knows many more formats. Only these two are promised, and so only these are read. */
static tern_status check_header(image_header header, size_t size, const char *name,
                                tern_error *error)
{
    if (header.kind == IMAGE_UNKNOWN)
        return tern_error_set(error, TERN_ERROR_FORMAT, "%s is not a PNG or JPEG file", name);

    if (header.longest_side > TERN_MAX_IMAGE_SIDE || size > INT_MAX)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "%s is too large: the limit is %d pixels a side", name,
                              TERN_MAX_IMAGE_SIDE);
    if (header.cut_short)
        return tern_error_set(error, TERN_ERROR_FORMAT, "%s is damaged or cut short", name);
    return TERN_OK;
}

/* SDL2_image mislabels two forms: grey with an opacity, from a PNG that has a transparent colour,
 * and the four inks of a JPEG, each of which is stored as the light that it leaves. */
static SDL_Surface *to_rgba(SDL_Surface *decoded, image_header header)
{
    const int size = decoded->format->BytesPerPixel;
    if (size != 2 && !(header.is_cmyk && size == BYTES_PER_PIXEL))
        return SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    SDL_Surface *rgba = SDL_CreateRGBSurfaceWithFormat(
        0, decoded->w, decoded->h, BYTES_PER_PIXEL * CHAR_BIT, SDL_PIXELFORMAT_RGBA32);
    for (int y = 0; rgba && y < decoded->h; y++) {
        const uint8_t *from = (uint8_t *)decoded->pixels + (size_t)y * (size_t)decoded->pitch;
        uint8_t *to = (uint8_t *)rgba->pixels + (size_t)y * (size_t)rgba->pitch;
        for (int x = 0; x < decoded->w; x++, from += size) {
            for (int part = 0; part < 3; part++)
                *to++ = size == 2 ? from[0]
                                  : (uint8_t)((from[part] * from[3] + UINT8_MAX / 2) / UINT8_MAX);
            *to++ = size == 2 ? from[1] : UINT8_MAX;
        }
    }
    return rgba;
}

static SDL_Surface *decode_rgba(const void *bytes, size_t size, const char *name, tern_error *error)
{
    image_header header = read_header(bytes, size);
    if (check_header(header, size, name, error) || tn_image_formats_start(error))
        return NULL;
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *decoded = NULL;
    if (stream) {
        decoded = header.kind == IMAGE_PNG ? IMG_LoadPNG_RW(stream) : IMG_LoadJPG_RW(stream);
        SDL_RWclose(stream);
    }
    SDL_Surface *rgba = decoded ? to_rgba(decoded, header) : NULL;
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
    uint64_t version = path ? tn_file_stamp(path).version : 0;
    tern_image *image = tern_file_read(path, INT_MAX, &file, error)
                            ? NULL
                            : tn_image_decode(file.data, file.size, path, allocator, error);
    if (!tn_asset_name(image, path, 0, tn_hash_bytes(0, file.data, file.size), version)) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory to read %s", path);
        tern_image_release(image);
        image = NULL;
    }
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
