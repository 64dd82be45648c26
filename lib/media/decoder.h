/* A video file being decoded. The build chooses between Theora's and one that never opens. */
#ifndef TN_MEDIA_DECODER_H
#define TN_MEDIA_DECODER_H

#include <tern/texture.h>

typedef struct tn_decoder tn_decoder;

/* Opens a file and decodes its first picture. Returns NULL, naming the cause, on failure. */
tn_decoder *tn_decoder_open(const char *path, const tern_allocator *allocator, tern_error *error);

/* NULL is allowed. */
void tn_decoder_close(tn_decoder *decoder);

/* The dynamic image that it draws in, which it holds a reference to. */
tern_image *tn_decoder_image(const tn_decoder *decoder);

/* Shows the picture at a time. Past the end it shows the last and returns false, with the video's
 * length in `duration`. */
bool tn_decoder_seek(tn_decoder *decoder, double seconds, double *duration);

#endif
