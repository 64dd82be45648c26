#include "asset/details.h"

tn_details *tn_details_create(const tern_allocator *allocator, size_t vertex_count, bool has_extras,
                              uint32_t morph_count)
{
    size_t extra_count = has_extras ? vertex_count : 0;
    size_t size = sizeof(tn_details) + extra_count * sizeof(tn_vertex_extra) +
                  morph_count * vertex_count * sizeof(tn_morph_offset);
    tn_details *details = tern_allocate(allocator, size);
    if (!details)
        return NULL;
    tn_vertex_extra *extras = (tn_vertex_extra *)(details + 1);
    details->size = size;
    details->extras = has_extras ? extras : NULL;
    details->morphs = (tn_morph_offset *)(extras + extra_count);
    details->morph_count = morph_count;
    return details;
}

void tn_details_destroy(const tern_allocator *allocator, tn_details *details)
{
    if (!details)
        return;
    for (size_t i = 0; i < TN_MAP_COUNT; i++)
        tern_image_release(details->surface.maps[i].image);
    tern_free(allocator, details, details->size);
}
