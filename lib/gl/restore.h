/* For the owner of a context that can be lost, as a browser's can. */
#ifndef TN_GL_RESTORE_H
#define TN_GL_RESTORE_H

#include <tern/renderer.h>

/* Call this between frames, once a lost context is back. The renderer forgets all that it gave the
 * old one, and the next frame makes again what it needs.
 *
 * A frame in which the context is lost shows nothing and cannot be captured, but does not fail. */
void tn_renderer_restore(tern_renderer *renderer);

#endif
