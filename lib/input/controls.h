#ifndef TN_INPUT_CONTROLS_H
#define TN_INPUT_CONTROLS_H

#include <tern/input.h>

/* A value from -1 to 1 as an axis or the pointer stores it. */
int16_t tn_input_quantise(float value);

#endif
