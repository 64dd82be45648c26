#include "asset/asset.h"
#include <string.h>

#define PLACEHOLDER_SIDE 8

struct tern_image {
    tn_asset asset;
    tern_image_desc desc;
    uint64_t version;
    uint8_t pixels[];
};

size_t tn_image_bytes(const tern_image_desc *desc)
{
    return (size_t)desc->width * desc->height * (desc->format == TERN_PIXELS_RGBA ? 4 : 1);
}

static tern_status check_desc(const tern_image_desc *desc, tern_error *error)
{
    if (!desc || desc->width == 0 || desc->height == 0)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "an image needs a width and a height");
    if (desc->width > TERN_MAX_IMAGE_SIDE || desc->height > TERN_MAX_IMAGE_SIDE)
        return tern_error_set(error, TERN_ERROR_LIMIT,
                              "an image of %u by %u is past the limit of %d pixels a side",
                              desc->width, desc->height, TERN_MAX_IMAGE_SIDE);
    if ((unsigned)desc->format > TERN_PIXELS_COVERAGE)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "%u is not a pixel format",
                              (unsigned)desc->format);
    return TERN_OK;
}

tern_image *tern_image_create(const tern_image_desc *desc, const tern_allocator *allocator,
                              tern_error *error)
{
    if (check_desc(desc, error))
        return NULL;
    size_t bytes = tn_image_bytes(desc);
    tern_image *image = tn_asset_create(allocator, sizeof *image + bytes, "an image", error);
    if (!image)
        return NULL;
    if (desc->pixels)
        memcpy(image->pixels, desc->pixels, bytes);
    image->desc = *desc;
    image->desc.pixels = image->pixels;
    return image;
}

tern_image *tern_image_create_placeholder(const tern_allocator *allocator, tern_error *error)
{
    static const uint8_t checks[2][4] = {{255, 0, 255, 255}, {0, 0, 0, 255}};
    tern_image_desc desc = {
        .width = PLACEHOLDER_SIDE, .height = PLACEHOLDER_SIDE, .pixelated = true};
    tern_image *image = tern_image_create(&desc, allocator, error);
    for (size_t i = 0; image && i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++)
        memcpy(&image->pixels[i * sizeof *checks], checks[(i + i / PLACEHOLDER_SIDE) % 2],
               sizeof *checks);
    return image;
}

tern_image *tern_image_retain(tern_image *image)
{
    return tn_asset_retain(image);
}

void tern_image_release(tern_image *image)
{
    tn_asset_release(image);
}

size_t tern_image_references(const tern_image *image)
{
    return tn_asset_references(image);
}

tern_image_desc tern_image_contents(const tern_image *image)
{
    return image ? image->desc : (tern_image_desc){0};
}

uint8_t *tern_image_edit(tern_image *image)
{
    if (!image || !image->desc.dynamic)
        return NULL;
    image->version++;
    return image->pixels;
}

uint64_t tern_image_version(const tern_image *image)
{
    return image ? image->version : 0;
}
