/** @file
 * Settings files: one struct as YAML, for a player's options or a game's tuning.
 *
 *     version: 1
 *     volume: 80%
 *     ball: {radius: 20 mm}
 *
 * Values are spelled as in scene files. The struct may hold arrays and structs, but no lists or
 * handles, and no field called `version`. */
#ifndef TERN_SETTINGS_H
#define TERN_SETTINGS_H

#include <tern/bytes.h>
#include <tern/type.h>

TERN_BEGIN_DECLS

/** Describes a kind of settings file. */
typedef struct tern_settings_def {
    tern_type type; /**< Written with TERN_TYPE(). Its `check` hook is asked about each file. */
    /** Written in the file. Later ones are refused. Earlier ones may have fields that have since
     * been removed, which are passed over. Default: 1. */
    uint32_t version;
    tern_allocator allocator; /**< For working memory. */
    TERN_RESERVED;            /**< Zero. */
} tern_settings_def;

/** Reads a file into `value`. Fields that it does not mention take their defaults. On failure
 * `value` is as it was: TERN_ERROR_NOT_FOUND means that there is no such file, and
 * TERN_ERROR_FORMAT, with `file:line:column: cause`, that it is damaged. */
TERN_API tern_status tern_settings_load(const char *path, const tern_settings_def *def, void *value,
                                        tern_error *error);

/** As tern_settings_load(), from `size` bytes in memory. */
TERN_API tern_status tern_settings_load_text(const char *text, size_t size,
                                             const tern_settings_def *def, void *value,
                                             tern_error *error);

/** Writes every field of `value` to a file, atomically: on failure the old file is whole. */
TERN_API tern_status tern_settings_save(const char *path, const tern_settings_def *def,
                                        const void *value, tern_error *error);

/** As tern_settings_save(), replacing the contents of `bytes`, which are empty after a failure.
 * The text has no terminator. */
TERN_API tern_status tern_settings_save_bytes(tern_bytes *bytes, const tern_settings_def *def,
                                              const void *value, tern_error *error);

TERN_END_DECLS
#endif
