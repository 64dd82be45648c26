/* The texture datum. */
#include "scene/asset.h"
#include "scene/image.h"

/* An encoded image is this, then its pixels. */
typedef struct header {
    uint32_t width;
    uint32_t height;
    uint32_t format;
    uint32_t pixelated;
} header;

static tern_status copy_texture(tern_world *world, void *value)
{
    (void)world;
    tern_image_retain(((tern_texture *)value)->image);
    return TERN_OK;
}

static void destroy_texture(tern_world *world, void *value)
{
    (void)world;
    tern_image_release(((tern_texture *)value)->image);
}

static size_t encode_texture(const void *value, uint8_t *bytes, size_t capacity)
{
    const tern_texture *texture = value;
    tern_image_desc image = tern_image_contents(texture->image);
    if (!texture->image || image.dynamic || texture->file[0] || texture->loaded_)
        return 0;
    tn_encoder encoder = {.capacity = capacity};
    encoder.bytes = bytes;
    header shape = {image.width, image.height, image.format, image.pixelated};
    tn_encode_words(&encoder, &shape, sizeof shape);
    tn_encode_bytes(&encoder, image.pixels, tn_image_bytes(&image));
    return encoder.size;
}

static tern_status decode_texture(tern_world *world, void *value, const uint8_t *bytes, size_t size)
{
    tern_texture *texture = value;
    tn_decoder decoder = {bytes, size};
    tern_error error;
    header shape;
    if (size == 0)
        return TERN_OK;
    if (!tn_decode_words(&decoder, &shape, sizeof shape))
        return tn_fail_damaged(world, "image");
    tern_image_desc image = {.width = shape.width,
                             .height = shape.height,
                             .pixels = decoder.bytes,
                             .format = (tern_pixel_format)shape.format,
                             .pixelated = shape.pixelated};
    if (tn_image_bytes(&image) != decoder.size)
        return tn_fail_damaged(world, "image");
    texture->image = tern_image_create(&image, &tern_world_options(world)->allocator, &error);
    return tn_asset_report(world, texture->image, &error);
}

static const tern_hooks texture_hooks = {.copy = copy_texture,
                                         .destroy = destroy_texture,
                                         .encode = encode_texture,
                                         .decode = decode_texture};

const tern_data_def tern_texture_def = {
    TERN_TYPE(tern_texture, "texture", TERN_FIELD(tern_texture, file)),
    .type.hooks = &texture_hooks,
    .shared = true,
};

tern_status tern_texture_set_pixels(tern_world *world, tern_entity entity,
                                    const tern_image_desc *desc)
{
    tern_error error;
    if (!world)
        return TERN_ERROR_ARGUMENT;
    tern_image *image = tern_image_create(desc, &tern_world_options(world)->allocator, &error);
    tern_status status = tn_asset_report(world, image, &error);
    if (!status && !TERN_SET(world, entity, tern_texture, .image = image))
        status = tern_world_error(world)->status;
    tern_image_release(image);
    return status;
}
