/* A small scene for the inspector's tests: a yard with a top, and a whip that speeds the top up. */
#ifndef TESTS_INSPECT_YARD_H
#define TESTS_INSPECT_YARD_H

#include <tern/tern.h>

typedef struct Angle {
    float turns;
} Angle;

typedef struct Spin {
    float speed; /* Turns a tick. Refused if negative. */
} Spin;

typedef struct Boost {
    float factor;
} Boost;

extern const tern_data_def Angle_def;
extern const tern_component_def Spin_def;
extern const tern_message_def Boost_def;

/* The whip boosts the top in this tick, and in no other. */
enum {
    WHIP_TICK = 2
};

typedef struct yard {
    tern_entity root, top, shadow, whip;
} yard;

/* "yard" holds "top" and "shadow", which share an Angle. "whip" is a second root. */
yard build_yard(tern_world *world);

/* What a dump function writes. The text lasts until the next call. */
const char *text_of(tern_status (*dump)(tern_world *, tern_entity, FILE *), tern_world *world,
                    tern_entity entity);

#endif
