/* Building a world's state from records, all or nothing. No record is trusted.
 *
 * The old state is set aside while the new one is built, in the order of the functions here. Each
 * does nothing once one has failed, and leaves the new state fit to be thrown away. The world takes
 * over each record's value, or else destroys it. */
#ifndef TN_CORE_RESTORE_H
#define TN_CORE_RESTORE_H

#include "core/records.h"

typedef struct tn_restore {
    tern_world *world;
    tern_error error; /* The first failure. */
    uint32_t slot;    /* That is being restored, for messages. */

} tn_restore;

/* Runs `build` on an empty state with no types, and keeps that unless the restore failed. */
void tn_restore_run(tn_restore *restore, void (*build)(tn_restore *restore));

void tn_restore_fail(tn_restore *restore, tern_status status, const char *format, ...)
    TERN_PRINTF(3, 4);
/* These two fail unless `holds`, and say whether to go on. The first is for a rule of the state,
 * and the second for a call that has reported to the world why it failed. */
bool tn_restore_require(tn_restore *restore, bool holds, const char *otherwise);
bool tn_restore_worked(tn_restore *restore, bool holds);

void tn_restore_scene_notes(tn_restore *restore, const uint8_t *bytes, size_t size);

/* Adds a page after the first, which a new state has. */
void tn_restore_page(tn_restore *restore, tn_page_record page);
/* These two are for `restore->slot`. */
void tn_restore_slot(tn_restore *restore, const tn_slot_record *record);
void tn_restore_datum(tn_restore *restore, const tn_value_record *record);

void tn_restore_system(tn_restore *restore, const tn_value_record *record);
/* `first` marks the oldest of its type. */
void tn_restore_pending(tn_restore *restore, const tn_message_record *record, bool first);
void tn_restore_timer_slots(tn_restore *restore, uint32_t count);
void tn_restore_timer(tn_restore *restore, uint32_t timer, const tn_message_record *record);
void tn_restore_command(tn_restore *restore, const tn_message_record *record);
void tn_restore_counters(tn_restore *restore, const tn_counters *counters);

/* Joins up the tree and the shared data. */
void tn_restore_join(tn_restore *restore);
/* For `restore->slot`. It makes any data that the type has come to need. */
void tn_restore_component(tn_restore *restore, const tn_value_record *record);
void tn_restore_finish(tn_restore *restore);

#endif
