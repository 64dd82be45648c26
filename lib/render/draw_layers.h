/* Which drawing layers an entity is on. */
#ifndef TN_RENDER_DRAW_LAYERS_H
#define TN_RENDER_DRAW_LAYERS_H

#include "core/slot_access.h"
#include <tern/viewport.h>

/* What is drawn on, and shown, unless something says otherwise. */
#define TN_FIRST_LAYER 1U

/* Those of the nearest of a slot and its ancestors that has the datum. */
uint32_t tn_inherited_layers(const tern_world *world, const tn_column *column, uint32_t slot);

/* `column` is that of tern_draw_layers, which is NULL in a world that never used it. */
static inline uint32_t tn_layers_in(const tern_world *world, const tn_column *column, uint32_t slot)
{
    return column ? tn_inherited_layers(world, column, slot) : TN_FIRST_LAYER;
}

static inline uint32_t tn_layers_of(const tern_world *world, tern_entity entity)
{
    return tn_layers_in(world, tn_column_for(world, &tern_draw_layers_def), entity.slot);
}

#endif
