/** @file
 * What two builds must share to play alike: tick rate, types, run order and files.
 *
 * Replays hold a fingerprint and check it by themselves. A game that plays online sends its own
 * before a match. A type or a file that only one side has is no difference. Code is not covered. */
#ifndef TERN_FINGERPRINT_H
#define TERN_FINGERPRINT_H

#include <tern/bytes.h>
#include <tern/world.h>

TERN_BEGIN_DECLS

/** Says that play depends on the contents of the file at `path`, as tern_model_spawn() does for its
 * model. Saying so again costs little. Fails for NULL, or without memory. */
TERN_API tern_status tern_world_depend_on(tern_world *world, const char *path);

/** Replaces `bytes` with the world's fingerprint, which is the same on every platform and names no
 * folder. Fails inside a callback, without memory, or if a file cannot be read. */
TERN_API tern_status tern_world_fingerprint(tern_world *world, tern_bytes *bytes);

/** Compares another world's fingerprint with this one. Fails with TERN_ERROR_VERSION, naming the
 * first difference, or with TERN_ERROR_FORMAT if the bytes are no fingerprint. */
TERN_API tern_status tern_world_check_fingerprint(tern_world *world, const void *data, size_t size);

TERN_END_DECLS
#endif
