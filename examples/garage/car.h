/* A car's parts: "drive" on its root, "chassis" on a child, and a "wheel" on each child of that. */
#ifndef GARAGE_CAR_H
#define GARAGE_CAR_H

#include <tern/tern.h>

/* The axes that "drive" reads. */
enum {
    STEER,
    THROTTLE
};

/* One datum for the whole car: the root writes it, and the wheels share it. */
typedef struct {
    float speed;    /* Metres a second, forwards. */
    float steering; /* Radians, to the left. */
} Dashboard;

extern const tern_data_def Dashboard_def;
extern const tern_types car_types;

#endif
