/* A picture as a height field. */
#include "asset/asset.h"
#include "media/provider.h"
#include "os/os.h"

bool tn_is_picture_file(const char *name)
{
    return tn_path_has_extension(name, ".png") || tn_path_has_extension(name, ".jpg") ||
           tn_path_has_extension(name, ".jpeg");
}

tern_geometry *tn_terrain_of(const tern_image *picture, const tern_allocator *allocator,
                             tern_error *error)
{
    const tern_image_desc image = tern_image_contents(picture);
    const size_t count = (size_t)image.width * image.height;
    float *heights = tern_allocate(allocator, count * sizeof *heights);
    if (!heights) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a height field");
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = &image.pixels[4 * i];
        heights[i] = (float)(rgb[0] + rgb[1] + rgb[2]) / (3 * UINT8_MAX);
    }
    tern_geometry *terrain = tern_geometry_create_height_field(
        &(tern_height_field_desc){heights, image.width, image.height}, allocator, error);
    tern_free(allocator, heights, count * sizeof *heights);
    const tn_origin *origin = tn_origin_of(picture);
    if (tn_asset_name(terrain, origin->path, 0, origin->digest, origin->version))
        return terrain;
    tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a height field");
    tern_geometry_release(terrain);
    return NULL;
}
