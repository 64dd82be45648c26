/* Takes the place of Box3D when it is not installed, so that it is skipped. */
#include "bench/physics/scene.h"

const engine box3d_engine = {"Box3D"};
