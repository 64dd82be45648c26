#include "scene/finite.h"

#include "core/value.h"
#include <tern/world.h>

/* Room for the defaults of any type that is passed straight to a drawing function. */
#define LARGEST_VALUE 256

tern_status tn_complete(tern_world *world, const tern_type *type, void *value)
{
    _Alignas(max_align_t) char defaults[LARGEST_VALUE];
    if (type->size > sizeof defaults)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "%s is too large to draw", type->name);
    tern_type_defaults(type, defaults);
    TERN_EACH_FIELD (type, field)
        if (tn_bytes_zero((char *)value + field->offset, field->size))
            memcpy((char *)value + field->offset, defaults + field->offset, field->size);
    return tn_value_check(world, type, value);
}
