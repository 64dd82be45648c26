/* What can be told about a picture's file without decoding it. SDL2_image sets aside memory for any
 * size that a file claims, fills in a JPEG that is cut short without a word, and lets libpng print.
 */
#ifndef TN_SDL_IMAGE_SURVEY_H
#define TN_SDL_IMAGE_SURVEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum tn_image_kind {
    TN_IMAGE_UNKNOWN,
    TN_IMAGE_PNG,
    TN_IMAGE_JPEG
} tn_image_kind;

typedef struct tn_image_survey {
    tn_image_kind kind;
    uint32_t longest_side; /* In pixels. Zero if the file ends before it says. */
    bool cut_short;
} tn_image_survey;

tn_image_survey tn_survey_image(const uint8_t *bytes, size_t size);

#endif
