#include "render/draw_layers.h"

#include "core/datum.h"

const tern_data_def tern_draw_layers_def = {
    TERN_TYPE(tern_draw_layers, "draw_layers",
              TERN_FIELD(tern_draw_layers, layers, .initial = {TN_FIRST_LAYER})),
    .type.unlisted = TERN_UNLISTED(TERN_MEMBER(tern_draw_layers, reserved)),
    .type.gives_way = true,
};

uint32_t tn_inherited_layers(const tern_world *world, const tn_column *column, uint32_t slot)
{
    for (; slot; slot = tn_node_of(world, slot)->parent) {
        const uint32_t home = tn_datum_home(column, slot);
        if (home)
            return ((const tern_draw_layers *)tn_value_of(column, home))->layers;
    }
    return TN_FIRST_LAYER;
}
