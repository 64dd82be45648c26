/** @file
 * Level bounds: a box that an entity cannot leave. */
#ifndef TERN_BOUNDS_H
#define TERN_BOUNDS_H

#include <tern/component.h>

TERN_BEGIN_DECLS

/** What happens to an entity that has left its bounds. */
typedef enum tern_bounds_action {
    TERN_BOUNDS_CLAMP,   /**< It is put back on the edge, and its body stops going outwards. */
    TERN_BOUNDS_BOUNCE,  /**< Its place and its body's velocity are mirrored in the edge. */
    TERN_BOUNDS_RECYCLE, /**< It is destroyed, which gives it back if it came from a pool. */
} tern_bounds_action;

/** The component that holds an entity's tern_matrix::position within a box, in its parent's space.
 * A box may be flat. One that is inverted, or only a point, is refused. */
typedef struct tern_bounds {
    tern_vec3 min;             /**< The lowest corner. */
    tern_vec3 max;             /**< The highest corner. */
    tern_bounds_action action; /**< Default: clamp. */
} tern_bounds;

/** Describes tern_bounds, as "bounds", at priority -100: after physics, before other components. */
TERN_API extern const tern_component_def tern_bounds_def;

TERN_END_DECLS
#endif
