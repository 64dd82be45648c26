/* Video decoding, in a build without Theora. No decoder ever opens. */
#include "media/decoder.h"

tn_decoder *tn_decoder_open(const char *path, const tern_allocator *allocator, tern_error *error)
{
    (void)allocator;
    tern_error_set(error, TERN_ERROR_UNAVAILABLE,
                   "cannot play %s: Tern was built without Theora. Install libtheora-dev and build "
                   "it again",
                   path);
    return NULL;
}

void tn_decoder_close(tn_decoder *decoder)
{
    (void)decoder;
}

tern_image *tn_decoder_image(const tn_decoder *decoder)
{
    (void)decoder;
    return NULL;
}

bool tn_decoder_seek(tn_decoder *decoder, double seconds, double *duration)
{
    (void)decoder;
    (void)seconds;
    *duration = 0;
    return false;
}
