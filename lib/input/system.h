/* What recording asks of the input system. */
#ifndef TN_INPUT_SYSTEM_H
#define TN_INPUT_SYSTEM_H

#include <tern/input.h>

/* What the world has been fed since its last tick, or NULL. */
const tern_input *tn_input_fed(tern_world *world);

#endif
