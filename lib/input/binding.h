/* One binding, checked and with its sources read. */
#ifndef TN_INPUT_BINDING_H
#define TN_INPUT_BINDING_H

#include "input/source.h"

enum {
    TN_SOURCES_TEXT_SIZE = 256
};

/* A source, and which way it pulls. */
typedef struct {
    int16_t source;
    int16_t sign;
} tn_pull;

typedef struct {
    tern_binding row; /* Its texts are the two below. Its name is NULL while it is unused. */
    char name[TERN_NAME_SIZE];
    char sources[TN_SOURCES_TEXT_SIZE];
    tn_pull pulls[2 * TERN_MAX_SOURCES];
    int pull_count;
} tn_binding;

/* Fills in `binding`, all but the pointers in its row, or says what is wrong with `row`. */
tern_status tn_binding_read(tn_binding *binding, const tern_binding *row, tern_error *error);

#endif
