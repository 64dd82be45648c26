/* What can be told about a picture's file without decoding it. SDL2_image sets aside memory for any
 * size that a file claims, fills in a JPEG that is cut short without a word, and lets libpng print.
 */
#ifndef TN_MEDIA_IMAGE_HEADER_H
#define TN_MEDIA_IMAGE_HEADER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum tn_image_kind {
    TN_IMAGE_UNKNOWN,
    TN_IMAGE_PNG,
    TN_IMAGE_JPEG
} tn_image_kind;

typedef struct tn_image_header {
    tn_image_kind kind;
    uint32_t longest_side; /* In pixels. Zero if the file ends before it says. */
    bool cut_short;
} tn_image_header;

tn_image_header tn_image_header_read(const uint8_t *bytes, size_t size);

#endif
