/* Moving an entity in the world's terms: teleporting it, and reparenting it where it stands. */
#include "base/floats.h"
#include "core/datum.h"
#include "transform/motion.h"
#include <tern/tree.h>

/* How far, as a share of its length, an axis may move when a pose is rebuilt as a Matrix. */
#define SHEAR_TOLERANCE 1e-4F

/* Finds the transform from the world into a parent's space. A null parent is the world. */
static tern_status find_way_into(tern_world *world, tern_entity parent, tern_transform *inverse)
{
    *inverse = tern_transform_identity();
    if (TERN_IS_NULL(parent))
        return TERN_OK;
    *inverse = tern_transform_inverse(tern_entity_transform(world, parent));
    if (TN_UNSET(*inverse))
        return tern_world_fail(world, TERN_ERROR_STATE,
                               "cannot place an entity under %s, which has zero scale",
                               tn_label_of(world, parent.slot).text);
    return TERN_OK;
}

static tern_status require_movable(tern_world *world, tern_entity entity, const char *action)
{
    tern_status status = tn_require_entity(world, entity, action);
    if (!status && world->lock == TN_RENDERING)
        return tern_world_fail(world, TERN_ERROR_STATE, "cannot %s in the render phase", action);
    return status;
}

static tern_matrix *edit_or_add_matrix(tern_world *world, tern_entity entity)
{
    tern_matrix *matrix = TERN_EDIT(world, entity, tern_matrix);
    return matrix ? matrix : tern_set(world, entity, &tern_matrix_def, NULL);
}

tern_status tern_teleport(tern_world *world, tern_entity entity, tern_vec3 position)
{
    tern_transform inverse;
    tern_status status = require_movable(world, entity, "teleport");
    if (status || (status = find_way_into(world, tern_entity_parent(world, entity), &inverse)))
        return status;
    position = tern_transform_point(inverse, position);
    if (!tern_vec3_is_finite(position))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot teleport %s to a position that is not finite",
                               tn_label_of(world, entity.slot).text);
    tern_matrix *matrix = edit_or_add_matrix(world, entity);
    if (!matrix)
        return tern_world_error(world)->status;
    matrix->position = position;
    tn_motion_cut(world, entity);
    return TERN_OK;
}

static bool same_axis(tern_vec3 a, tern_vec3 b)
{
    return tern_vec3_distance(a, b) <= SHEAR_TOLERANCE * tern_vec3_length(a);
}

static bool matrix_holds(tern_matrix matrix, tern_transform wanted)
{
    tern_transform held = tern_matrix_to_transform(matrix);
    return TN_FINITE(matrix) && same_axis(wanted.x, held.x) && same_axis(wanted.y, held.y) &&
           same_axis(wanted.z, held.z);
}

static bool shares_matrix(tern_world *world, tern_entity entity)
{
    const tn_column *matrices = tn_column_for(world, &tern_matrix_def);
    uint32_t home = tn_datum_home(matrices, entity.slot);
    if (!home || !tn_page_of(matrices, home)->shares)
        return false;
    return tern_data_holders(world, tn_datum_handle(matrices, home), NULL, 0) > 1;
}

static tern_status refuse_reparent(tern_world *world, tern_entity entity, const char *cause)
{
    return tern_world_fail(world, TERN_ERROR_STATE, "cannot keep the world pose of %s: %s",
                           tn_label_of(world, entity.slot).text, cause);
}

tern_status tern_entity_set_parent_in_place(tern_world *world, tern_entity entity,
                                            tern_entity parent)
{
    tern_transform inverse;
    tern_status status = require_movable(world, entity, "reparent");
    if (!status && !TERN_IS_NULL(parent))
        status = tn_require_entity(world, parent, "reparent");
    if (status || (status = find_way_into(world, parent, &inverse)))
        return status;

    tern_transform local = tern_transform_multiply(inverse, tern_entity_transform(world, entity));
    tern_matrix wanted = tern_transform_to_matrix(local);
    if (!matrix_holds(wanted, local))
        return refuse_reparent(world, entity,
                               "it is rotated under an uneven scale, and a Matrix holds no shear");
    if (shares_matrix(world, entity))
        return refuse_reparent(world, entity, "other entities share its Matrix");

    bool had_matrix = TERN_GET(world, entity, tern_matrix) != NULL;
    tern_matrix *matrix = edit_or_add_matrix(world, entity);
    if (!matrix)
        return tern_world_error(world)->status;
    status = tern_entity_set_parent(world, entity, parent);
    if (!status)
        *matrix = wanted;
    else if (!had_matrix)
        tern_remove(world, entity, &tern_matrix_def);
    return status;
}
