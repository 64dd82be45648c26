/* The types that scene files and saves name, and that programs have no use for. */
#ifndef TN_SEQUENCE_TYPES_H
#define TN_SEQUENCE_TYPES_H

#include <tern/sequence.h>

/* "sequence": a list of steps. */
extern const tern_component_def tn_step_list_def;
/* Takes a tern_speech away when its time is up. */
extern const tern_component_def tn_speaking_def;
/* Tells a "sequence" of a message that it awaits. */
extern const tern_message_def tn_heard_def;

#endif
