/* Reading the walk back into a fresh state. Nothing in the file is trusted.
 *
 * Each step does nothing once one has failed, and leaves the state fit to be thrown away: every
 * value that is in use is whole, so that its destructor can run. */
#ifndef TN_LOAD_H
#define TN_LOAD_H

#include "store/schema.h"
#include "store/walk.h"

typedef struct tn_loader {
    tern_world *world;
    tn_reader in;
    tn_schema schema;
    tern_error error;
    uint32_t slot;     /* That is being read, for messages. */
    tern_bytes chores; /* What must wait until every slot is there. */
    tern_bytes value;  /* For one that is on its way into the world. */
} tn_loader;

static inline bool tn_loading(const tn_loader *loader)
{
    return !loader->error.status && !loader->in.failed;
}

/* Stops the load, unless it has stopped already. */
void tn_load_fail(tn_loader *loader, tern_status status, const char *format, ...) TERN_PRINTF(3, 4);

/* These two stop the load unless `holds`, and return tn_loading(). The first is for a rule of the
 * format, and the second for a call into the core, which has reported why it failed. */
bool tn_load_require(tn_loader *loader, bool holds, const char *otherwise);
bool tn_load_worked(tn_loader *loader, bool holds);

/* Reads a tag. NULL at the end of a list, or once the load has stopped. */
const tn_saved_type *tn_load_type(tn_loader *loader, tn_sort_of_type sort);

/* Reads and checks a value, for the caller to store or drop. On failure it needs no destructor. */
bool tn_load_value(tn_loader *loader, const tn_saved_type *saved, void *value);
/* The same, into the loader's own memory. NULL on failure. */
void *tn_load_loose_value(tn_loader *loader, const tn_saved_type *saved);
void tn_load_skip_value(tn_loader *loader, const tn_saved_type *saved);

uint32_t tn_load_generation(tn_loader *loader);
/* Any kind of handle. */
tern_entity tn_load_handle(tn_loader *loader);

/* Reads the pages, passing over the components. */
void tn_load_slots(tn_loader *loader);
/* Joins up the tree and the shared data, and attaches the components. It needs the counters. */
void tn_load_finish_slots(tn_loader *loader);

/* Reads the systems, messages, timers and commands, as if the next order were 0. */
void tn_load_traffic(tn_loader *loader);
/* Moves those orders to where they belong. */
void tn_load_set_next_order(tn_loader *loader, uint32_t next_order);

#endif
