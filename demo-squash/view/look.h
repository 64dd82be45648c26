/* How a player looks. It is only seen, and has no part in a match. */
#ifndef SQUASH_VIEW_LOOK_H
#define SQUASH_VIEW_LOOK_H

#include "sim/setup.h"

typedef enum Hair {
    HAIR_SHORT,
    HAIR_CURLS,
    HAIR_PONYTAIL,
    HAIR_BUN,
    HAIR_SHAVED,
    HAIR_COUNT
} Hair;

typedef struct Look {
    uint32_t skin, hair_color, shirt, shorts; /* 0xRRGGBB. A shirt of 0 is the court's. */
    Hair hair;
    float bulk; /* 0 for an athlete's usual build, and about 0.2 either way for others. */
    bool woman, beard, left_handed;
} Look;

/* An opponent from the ladder has their own. Anyone else has that of their side. */
Look look_of(const Entrant *entrant, int side);

/* The colour of a shirt that can be told from `other`: its own if so, and otherwise a spare. */
tern_color look_shirt_against(tern_color own, tern_color other);

#endif
