/* A queue that gives things back by time, and at equal times by index. */
#ifndef TN_PHYSICS_AGENDA_H
#define TN_PHYSICS_AGENDA_H

#include "physics/scratch.h"

typedef struct tn_appointment {
    float time;
    uint32_t index;
} tn_appointment;

typedef TN_ARRAY(tn_appointment) tn_agenda;

/* False without memory. */
bool tn_agenda_add(tern_world *world, tn_agenda *agenda, float time, size_t index);

/* Removes the first. False if there is none. */
bool tn_agenda_take(tn_agenda *agenda, tn_appointment *first);

#endif
