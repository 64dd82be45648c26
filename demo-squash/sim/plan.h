/* What a bot's tactics tell its hands. */
#ifndef SQUASH_PLAN_H
#define SQUASH_PLAN_H

#include "sim/state.h"

typedef struct Plan {
    bool made;
    Stroke stroke;
    float power, aim; /* As in Swing. */
} Plan;

extern const tern_data_def Plan_def;

#endif
