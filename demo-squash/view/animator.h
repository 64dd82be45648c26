/* The component that turns a player's part of the Frame into a Motion. */
#ifndef SQUASH_VIEW_ANIMATOR_H
#define SQUASH_VIEW_ANIMATOR_H

#include "view/pose.h"
#include "view/props.h"

typedef struct Animator {
    int side;
    tern_vec3 reach; /* From the feet to the contact, which a follow-through carries along. */
} Animator;

extern const tern_component_def Animator_def;
extern const tern_data_def Motion_def;

#endif
