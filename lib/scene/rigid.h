/* What rigid and skinned meshes share. */
#ifndef TN_RIGID_H
#define TN_RIGID_H

#include "scene/stage.h"

/* Draws the Mesh of a component that reads one and a material. `stance` may be NULL. */
void tn_draw_entity_mesh(const tern_step *step, tn_stage *stage, const tn_stance *stance);

#endif
