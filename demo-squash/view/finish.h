/* The pictures on the court's surfaces, computed pixel by pixel. They are nearly grey, so that the
 * colours of court.yaml can tint them, and the soft light of a real court is part of them. */
#ifndef SQUASH_VIEW_FINISH_H
#define SQUASH_VIEW_FINISH_H

#include <stdint.h>

typedef enum Finish {
    FINISH_FLOOR,      /* Maple boards, from the front wall at the top to the back. */
    FINISH_FRONT_WALL, /* Plaster with ball marks, from the ceiling at the top to the floor. */
    FINISH_SIDE_WALL,  /* Likewise, from the front wall on the left to the back. */
    FINISH_PANELS,     /* The boards above a side wall, lit from the top. */
    FINISH_STRIPE,     /* A band with soft edges at the top and the bottom. */
    FINISH_SPOT,       /* A disc that fades to its rim. */
    FINISH_DISC,       /* A disc with a clean rim. */
    FINISH_TORSO,      /* Round shoulders, over a body that darkens downwards. */
    FINISH_RING,
    FINISH_STRINGS,
    FINISH_COUNT
} Finish;

/* The share of a stripe's width that is paint. */
#define FINISH_STRIPE_SHARE 0.5f

/* Pixels along each side. */
int finish_size(Finish finish);

/* Writes finish_size() rows of RGBA pixels, from the top. */
void finish_render(Finish finish, uint8_t *pixels);

#endif
