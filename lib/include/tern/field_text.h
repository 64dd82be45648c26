/** @file
 * A field's value as text, spelled as in scene files and the same in every locale. */
#ifndef TERN_FIELD_TEXT_H
#define TERN_FIELD_TEXT_H

#include <tern/type.h>

TERN_BEGIN_DECLS

/** Writes one field of `value`, the struct that holds it, as one line: `[0, 1.5, 0]`, `90 deg`,
 * `{low: 1, high: 2}`. Handles show as paths in `world`, which may be NULL. Returns the text's
 * length, and writes what fits in `capacity`, with a terminator. */
TERN_API size_t tern_field_format(tern_world *world, const tern_field *field, const void *value,
                                  char *text, size_t capacity);

/** Reads text, such as `40 mm` or `#ff8800`, into one field of `value`, the struct that holds it.
 * Paths are looked up in `world`, which may be NULL. Lists are refused. A failure changes nothing.
 * It is for the caller to ask the type's `check` hook. */
TERN_API tern_status tern_field_parse(tern_world *world, const tern_field *field, void *value,
                                      const char *text, tern_error *error);

TERN_END_DECLS
#endif
