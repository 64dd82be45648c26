/* Content in a world's state: the geometry, image or rig that a mesh, a texture or a skeleton
 * holds.
 *
 * What came from a file is that file's name. What was made in code is its bytes, which a save holds
 * once and the digest reads once. */
#ifndef TN_ASSET_CONTENT_H
#define TN_ASSET_CONTENT_H

#include "asset/asset.h"
#include "core/scratch.h"

typedef struct tn_content {
    const struct tn_content_kind *kind;
    tn_asset *asset;
} tn_content;

/* The content of one save. It holds a reference to each. */
typedef struct tn_content_table {
    TN_ARRAY(tn_content) entries;
    TN_ARRAY(uint32_t) index; /* While saving: open addressing by address, of numbers. */
} tn_content_table;

bool tn_holds_content(const tern_type *type);

/* These two give 0 for a value that has none, and return false, with an error, without memory. */
bool tn_content_digest(tern_world *world, const tern_type *type, const void *value,
                       uint64_t *digest);
/* Numbers count from 1. */
bool tn_content_number(tern_world *world, tn_content_table *table, const tern_type *type,
                       const void *value, uint64_t *number);

void tn_content_write(const tn_content_table *table, tn_writer *out);
/* A file that is missing or has changed is reported to the world, and is no failure: a missing one
 * becomes a placeholder that keeps its name. `beside` is as for tn_location_read(). */
tern_status tn_content_read(tern_world *world, tn_content_table *table, tn_reader *in,
                            const char *beside, tern_error *error);
/* Gives a value a reference to numbered content. False if that is not of its kind. */
bool tn_content_give(const tn_content_table *table, uint64_t number, const tern_type *type,
                     void *value);

/* The files of the model that gives this geometry or rig, or NULL. */
const tn_origin *tn_content_model(tn_content content);

void tn_content_free(tern_world *world, tn_content_table *table);

#endif
