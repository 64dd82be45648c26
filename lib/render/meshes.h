/* What the render components for a Mesh share. */
#ifndef TN_RENDER_MESHES_H
#define TN_RENDER_MESHES_H

#include "render/queue.h"

/* Draws the running entity's Mesh. `skin` may be NULL. */
void tn_draw_mesh_of(const tern_step *step, tn_render_queue *queue, const tn_skin_pose *skin);

#endif
