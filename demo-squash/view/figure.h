/* An athlete's body and racket: rigid parts, turned from profiles, on the bones of pose.h. */
#ifndef SQUASH_VIEW_FIGURE_H
#define SQUASH_VIEW_FIGURE_H

#include "view/pose.h"
#include "view/props.h"

typedef enum Fabric {
    FABRIC_SKIN,
    FABRIC_HAIR,
    FABRIC_SHIRT,
    FABRIC_SHORTS,
    FABRIC_WHITE,
    FABRIC_GRAPHITE,
    FABRIC_STRINGS,
    FABRIC_COUNT
} Fabric;

typedef struct Figure {
    tern_entity bones[BONE_COUNT];
    tern_data fabrics[FABRIC_COUNT]; /* Materials, each shared by all the parts made of it. */
} Figure;

extern const tern_data_def Figure_def;

/* Gives `athlete` a Figure, and its bones and parts as descendants. */
void figure_build(const Stage *stage, tern_entity athlete, int side);

#endif
