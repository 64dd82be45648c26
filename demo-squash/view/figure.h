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
    /* What only some players have. */
    FABRIC_SCALP,
    FABRIC_HEADBAND,
    FABRIC_CURLS,
    FABRIC_PONYTAIL,
    FABRIC_BUN,
    FABRIC_BEARD,
    FABRIC_SKIRT,
    FABRIC_COUNT
} Fabric;

typedef struct Figure {
    tern_entity bones[BONE_COUNT];
    tern_data fabrics[FABRIC_COUNT]; /* Materials, each shared by all the parts made of it. */
} Figure;

extern const tern_data_def Figure_def;

/* Gives `athlete` a Figure, and its bones and parts as descendants. */
void figure_build(const Stage *stage, tern_entity athlete);

/* The colour of a fabric on someone with this look, which is clear if they have none of it. */
tern_color figure_color(Fabric fabric, const Look *look, tern_color shirt);

/* How their build widens a bone's parts. */
tern_vec3 figure_scale(Bone bone, const Look *look);

#endif
