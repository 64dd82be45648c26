/* PNG and JPEG, through SDL2_image. */
#ifndef TN_MEDIA_IMAGE_FILE_H
#define TN_MEDIA_IMAGE_FILE_H

#include <tern/assets.h>

/* As tern_image_read(), from a file that is in memory. `name` is for messages. */
tern_image *tn_image_decode(const void *bytes, size_t size, const char *name,
                            const tern_allocator *allocator, tern_error *error);

/* Readies SDL2_image. Call it before reading on several threads, which must not race to. */
tern_status tn_image_formats_start(tern_error *error);

#endif
