/* What writing and reading a save agree on, and what replays use of them.
 *
 * A save is an envelope that holds the walk, the types that it uses with their fields, the order
 * of the component types, and last the size of those two tables. */
#ifndef TN_SAVE_SAVE_H
#define TN_SAVE_SAVE_H

#include "save/envelope.h"
#include <tern/save.h>

#define TN_TABLES_SIZE_SIZE 4

extern const tn_envelope tn_save_envelope;

/* Refuses NULL with a size, and more than TERN_MAX_SAVE_SIZE. */
tern_status tn_require_file_bytes(tern_world *world, const void *data, size_t size);

/* tern_world_load_bytes, for an idle world. `what` names the source in errors. Unless `hash` is 0,
 * a world that would have another is refused. */
tern_status tn_world_load(tern_world *world, tn_reader file, const char *what, uint64_t hash);

#endif
