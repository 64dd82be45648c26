/* Base64, in which glTF and Tiled files embed bytes. */
#ifndef TN_BASE_BASE64_H
#define TN_BASE_BASE64_H

#include <tern/bytes.h>

/* Appends what `text` stands for, passing over white space and padding. Fails with
 * TERN_ERROR_FORMAT for any other stray character, or without memory. */
tern_status tn_base64_decode(const char *text, size_t length, tern_bytes *bytes);

#endif
