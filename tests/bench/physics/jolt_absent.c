/* Takes the place of Jolt when it is not installed, so that it is skipped. */
#include "bench/physics/scene.h"

const engine jolt_engine = {"Jolt"};
