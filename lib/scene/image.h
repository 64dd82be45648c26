/* Images: pixels in one counted block. */
#ifndef TN_IMAGE_H
#define TN_IMAGE_H

#include <tern/texture.h>

/* The size of an image's pixels. */
size_t tn_image_bytes(const tern_image_desc *desc);

#endif
