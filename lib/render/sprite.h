/* Finding a sprite's clips. */
#ifndef TN_RENDER_SPRITE_H
#define TN_RENDER_SPRITE_H

#include <tern/sprite.h>

/* The clip with a name in an entity's sheet or atlas, or the first for "". NULL if there is none.
 */
const tern_sprite_clip *tn_sprite_clip(tern_world *world, tern_entity entity, const char *name);

/* Reports a name that is unknown, with the nearest, if the entity has any clips. */
void tn_sprite_require_clip(tern_world *world, tern_entity entity, const char *name);

#endif
