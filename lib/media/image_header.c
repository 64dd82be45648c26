#include "media/image_header.h"

#include <string.h>

enum {
    PNG_FIRST_CHUNK_AT = 8,
    PNG_WIDTH_AT = 16,
    PNG_NUMBER_BYTES = 4,
    PNG_CHUNK_OVERHEAD = 12, /* Its length, its name and, after its data, a checksum. */
    JPEG_HEIGHT_AT = 5,      /* From a frame's marker. */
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
static tn_image_header read_jpeg(const uint8_t *bytes, size_t size)
{
    tn_image_header header = {TN_IMAGE_JPEG, .cut_short = true};
    for (size_t at = 0; at + 1 < size && header.cut_short; at++) {
        if (bytes[at] != MARKER)
            continue;
        uint8_t code = bytes[at + 1];
        header.cut_short = code != END_OF_IMAGE;
        if (!has_length(code) || size - at < 2 + JPEG_NUMBER_BYTES)
            continue;
        bool frame = code <= LAST_FRAME && code != HUFFMAN_TABLE && code != ARITHMETIC_TABLE;
        if (frame && !header.longest_side && size - at >= JPEG_HEIGHT_AT + 2 * JPEG_NUMBER_BYTES)
            header.longest_side = greater_of_pair(bytes + at + JPEG_HEIGHT_AT, JPEG_NUMBER_BYTES);
        at += 1 + big_endian(bytes + at + 2, JPEG_NUMBER_BYTES);
    }
    return header;
}

static tn_image_header read_png(const uint8_t *bytes, size_t size)
{
    tn_image_header header = {TN_IMAGE_PNG, .cut_short = true};
    if (size >= PNG_WIDTH_AT + 2 * PNG_NUMBER_BYTES)
        header.longest_side = greater_of_pair(bytes + PNG_WIDTH_AT, PNG_NUMBER_BYTES);
    for (uint64_t at = PNG_FIRST_CHUNK_AT; at + PNG_CHUNK_OVERHEAD <= size && header.cut_short;
         at += PNG_CHUNK_OVERHEAD + (uint64_t)big_endian(bytes + at, PNG_NUMBER_BYTES))
        header.cut_short = memcmp(bytes + at + PNG_NUMBER_BYTES, "IEND", strlen("IEND")) != 0;
    return header;
}

tn_image_header tn_image_header_read(const uint8_t *bytes, size_t size)
{
    static const uint8_t png_mark[] = {0x89, 'P', 'N', 'G'}, jpeg_mark[] = {MARKER, START_OF_IMAGE};
    if (size >= sizeof jpeg_mark && memcmp(bytes, jpeg_mark, sizeof jpeg_mark) == 0)
        return read_jpeg(bytes, size);
    if (size < sizeof png_mark || memcmp(bytes, png_mark, sizeof png_mark) != 0)
        return (tn_image_header){TN_IMAGE_UNKNOWN};
    return read_png(bytes, size);
}
