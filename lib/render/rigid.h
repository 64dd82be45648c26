/* What rigid and skinned meshes share. */
#ifndef TN_RENDER_RIGID_H
#define TN_RENDER_RIGID_H

#include "render/queue.h"

/* Draws the Mesh of a component that reads one and a material. `skin` may be NULL. */
void tn_draw_entity_mesh(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin);

#endif
