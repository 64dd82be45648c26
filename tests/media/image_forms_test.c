/* Forms of PNG and JPEG that a decoder is easily wrong about. The files are put together here. */
#include "sdl/fixture.h"

#include <string.h>
#include <zlib.h>

TEST_FIXTURE(create_app, destroy_app)

static uint8_t file[512];
static size_t size;

static void add(const void *bytes, size_t count)
{
    memcpy(file + size, bytes, count);
    size += count;
}

#define ADD(...) add((const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

static void add_chunk(const char *name, const uint8_t *data, uint8_t count)
{
    ADD(0, 0, 0, count);
    add(name, 4);
    add(data, count);
    const uLong sum = crc32(0, file + size - count - 4, count + 4U);
    ADD((uint8_t)(sum >> 24), (uint8_t)(sum >> 16), (uint8_t)(sum >> 8), (uint8_t)sum);
}

static tern_image_desc read_back(const char *name)
{
    write_file(name, file, size);
    size = 0;
    tern_image *image = tern_image_load(app, name);
    ck_assert_msg(!tern_app_error(app)->status, "%s", tern_app_error(app)->message);
    tern_image_release(image); /* The cache still has it. */
    return tern_image_contents(image);
}

TEST(a_grey_png_keeps_its_greys_and_its_transparent_colour)
{
    uint8_t packed[64];
    uLongf packed_size = sizeof packed;
    ck_assert_int_eq(compress(packed, &packed_size, (const uint8_t[]){0, 0x93}, 2), Z_OK);
    ADD(0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n');
    add_chunk("IHDR", (const uint8_t[]){0, 0, 0, 2, 0, 0, 0, 1, 4, 0, 0, 0, 0}, 13);
    add_chunk("tRNS", (const uint8_t[]){0, 3}, 2);
    add_chunk("IDAT", packed, (uint8_t)packed_size);
    add_chunk("IEND", packed, 0);
    ck_assert_mem_eq(read_back("grey.png").pixels,
                     ((const uint8_t[]){153, 153, 153, 255, 51, 51, 51, 0}), 8);
}

/* A JPEG of 8 by 4 in which each channel is 128: every block has the one code for "nothing". */
static void add_flat_jpeg(uint8_t channels)
{
    uint8_t ones[64];
    memset(ones, 1, sizeof ones);
    ADD(0xff, 0xdb, 0, 67, 0);
    add(ones, sizeof ones);
    ADD(0xff, 0xc0, 0, (uint8_t)(8 + 3 * channels), 8, 0, 4, 0, 8, channels);
    for (uint8_t i = 1; i <= channels; i++)
        ADD(i, 0x11, 0);
    for (uint8_t table = 0; table < 2; table++) {
        ADD(0xff, 0xc4, 0, 20, (uint8_t)(table << 4), 1);
        add((const uint8_t[16]){0}, 16);
    }
    ADD(0xff, 0xda, 0, (uint8_t)(6 + 2 * channels), channels);
    for (uint8_t i = 1; i <= channels; i++)
        ADD(i, 0);
    ADD(0, 63, 0, 0, 0xff, 0xd9);
}

TEST(a_jpeg_of_four_inks_is_opaque_and_darkened_by_its_black)
{
    ADD(0xff, 0xd8);
    add_flat_jpeg(4);
    ck_assert_mem_eq(read_back("inks.jpg").pixels, ((const uint8_t[]){64, 64, 64, 255}), 4);
}

/* As the manual says. */
TEST(a_jpeg_is_not_turned_by_its_exif_orientation)
{
    ADD(0xff, 0xd8, 0xff, 0xe1, 0, 34, 'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8);
    ADD(0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0);
    add_flat_jpeg(3);
    const tern_image_desc image = read_back("turned.jpg");
    ck_assert(image.width == 8 && image.height == 4);
}
