/* The public face of data. The calls that games make most try the common case first, inline. */
#include "core/datum.h"
#include "core/runner.h"

static tern_status require_writable(tern_world *world, const tern_data_def *def)
{
    tern_status status = tn_require_changeable(world, "write data that it did not declare");
    if (status || world->lock != TN_RENDERING)
        return status;
    return tern_world_fail(world, TERN_ERROR_STATE, "cannot write \"%s\" in the render phase",
                           def ? def->type.name : "");
}

/* The home of an entity's datum, or 0. */
static uint32_t find_home(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    if (!tn_require_readable(world, entity))
        return 0;
    if (!def)
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "unknown data type: its def is NULL");
    return tn_datum_home(tn_column_for(world, def), entity.slot);
}

TN_OUT_OF_LINE static void *look_up_carefully(tern_world *world, tern_entity entity,
                                              const tern_data_def *def)
{
    uint32_t home = find_home(world, entity, def);
    return home ? tn_value_of(tn_column_for(world, def), home) : NULL;
}

static inline void *look_up(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    if (TN_LIKELY(world && tn_alive(world, entity))) {
        const tn_column *column = tn_column_for(world, def);
        const size_t page = entity.slot / TN_PAGE_SLOTS, row = entity.slot % TN_PAGE_SLOTS;
        if (TN_LIKELY(column && page < column->page_limit && column->index[page].ready >> row & 1))
            return column->index[page].values + row * column->layout.size;
    }
    return look_up_carefully(world, entity, def);
}

const void *tern_get(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    return look_up(world, entity, def);
}

void *tern_edit(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    if (TN_UNLIKELY(world && world->lock) && require_writable(world, def))
        return NULL;
    return look_up(world, entity, def);
}

/* The column of a type that is in use, if the entity is alive and may be changed. */
static inline tn_column *column_to_change(const tern_world *world, tern_entity entity,
                                          const tern_data_def *def)
{
    return TN_LIKELY(world) && TN_LIKELY(!world->lock) && tn_alive(world, entity)
               ? tn_column_for(world, def)
               : NULL;
}

tn_column *tn_column_to_take(tern_world *world, const tern_data_def *def, const void *value)
{
    tn_column *column = tn_register_data(world, def);
    if (!column || value || def->starts_incomplete)
        return column;
    const void *defaults = tn_value_prepare(world, &column->layout, NULL, TN_VALUE_EXACT);
    return tn_value_check(world, &def->type, defaults) ? NULL : column;
}

TN_OUT_OF_LINE static void *set_carefully(tern_world *world, tern_entity entity,
                                          const tern_data_def *def, const void *value,
                                          tn_value_mode mode)
{
    tn_column *column =
        tn_require_entity(world, entity, "set data") ? NULL : tn_column_to_take(world, def, value);
    return column ? tn_datum_set(world, column, entity.slot, value, mode) : NULL;
}

/* A new datum is set in steps that jump to each other. Each has few enough values to keep them in
 * registers, which is faster than one function that must save some. */

TN_OUT_OF_LINE static void *look_ahead(const tern_world *world, uint32_t slot,
                                       const tn_column *column, void *target)
{
    tn_prefetch_next_spawn(world, column, slot);
    return target;
}

TN_OUT_OF_LINE static void *settle(tern_world *world, uint32_t slot, tn_column *column,
                                   void *target)
{
    tn_datum_settle(world, column, slot);
    return TN_LIKELY(world->next_spawn == 1) ? target : look_ahead(world, slot, column, target);
}

TN_OUT_OF_LINE static void *set_by_plan(tern_world *world, tern_entity entity, tn_column *column,
                                        const void *value, tn_value_mode mode)
{
    void *target = tn_value_of(column, entity.slot);
    return tn_value_copy_planned(&column->layout, target, value, mode)
               ? settle(world, entity.slot, column, target)
               : set_carefully(world, entity, column->data_def, value, mode);
}

static TN_ALWAYS_INLINE void *set(tern_world *world, tern_entity entity, const tern_data_def *def,
                                  const void *value, tn_value_mode mode)
{
    tn_column *column = column_to_change(world, entity, def);
    const size_t page = entity.slot / TN_PAGE_SLOTS, row = entity.slot % TN_PAGE_SLOTS;
    if (TN_UNLIKELY(!column || page >= column->page_limit || !column->index[page].values ||
                    column->index[page].ready >> row & 1 ||
                    (column->has_shares &&
                     (column->pages[page]->linked | column->pages[page]->parked) >> row & 1)))
        return set_carefully(world, entity, def, value, mode);
    void *target = column->index[page].values + row * column->layout.size;
    return tn_value_copy_plain(&column->layout, target, value)
               ? settle(world, entity.slot, column, target)
               : set_by_plan(world, entity, column, value, mode);
}

void *tern_set_exact(tern_world *world, tern_entity entity, const tern_data_def *def,
                     const void *value)
{
    return set(world, entity, def, value, TN_VALUE_EXACT);
}

void *tern_set(tern_world *world, tern_entity entity, const tern_data_def *def, const void *value)
{
    return set(world, entity, def, value, TN_VALUE_ARGUMENT);
}

TN_OUT_OF_LINE static tern_status remove_carefully(tern_world *world, tern_entity entity,
                                                   const tern_data_def *def)
{
    tern_status status = tn_require_entity(world, entity, "remove data");
    if (status)
        return status;
    if (!def)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "unknown data type: its def is NULL");
    tn_column *column = tn_column_for(world, def);
    if (!tn_datum_was_added(column, entity.slot))
        return tern_world_fail(world, TERN_ERROR_NOT_FOUND,
                               "%s has no \"%s\" that was set or shared, so none to remove",
                               tn_label_of(world, entity.slot).text, def->type.name);
    tn_datum_remove(world, column, entity.slot);
    return TERN_OK;
}

tern_status tern_remove(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    const tn_column *column = column_to_change(world, entity, def);
    if (TN_LIKELY(column && tn_datum_remove_plain(world, column, entity.slot)))
        return TERN_OK;
    return remove_carefully(world, entity, def);
}

tern_status tern_share(tern_world *world, tern_entity entity, tern_data data)
{
    tern_status status = tn_require_entity(world, entity, "share data");
    if (status)
        return status;
    tn_column *column = tn_datum_require(world, data);
    if (!column)
        return TERN_ERROR_HANDLE;
    tn_runners_unbind(world, entity.slot);
    return tn_datum_share(world, column, entity.slot, data.slot);
}

tern_data tern_data_find(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    uint32_t home = find_home(world, entity, def);
    return home ? tn_datum_handle(tn_column_for(world, def), home) : (tern_data){0};
}

static tern_data create(tern_world *world, const tern_data_def *def, const void *value,
                        tn_value_mode mode)
{
    tn_column *column =
        tn_require_changeable(world, "create data") ? NULL : tn_column_to_take(world, def, value);
    return column ? tn_datum_handle(column, tn_datum_create(world, column, value, mode))
                  : (tern_data){0};
}

tern_data tern_data_create(tern_world *world, const tern_data_def *def, const void *value)
{
    return create(world, def, value, TN_VALUE_ARGUMENT);
}

tern_data tern_data_create_exact(tern_world *world, const tern_data_def *def, const void *value)
{
    return create(world, def, value, TN_VALUE_EXACT);
}

tern_status tern_data_retain(tern_world *world, tern_data data)
{
    tn_column *column =
        tn_require_changeable(world, "retain data") ? NULL : tn_datum_require(world, data);
    if (!column || tn_datum_reserve_share(world, column, data.slot))
        return tern_world_error(world)->status;
    uint32_t *retains = &tn_share_of(column, data.slot)->retains;
    if (*retains == UINT32_MAX)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "\"%s\" has been retained too many times",
                               column->layout.type->name);
    ++*retains;
    return TERN_OK;
}

tern_status tern_data_release(tern_world *world, tern_data data)
{
    tn_column *column =
        tn_require_changeable(world, "release data") ? NULL : tn_datum_require(world, data);
    if (!column)
        return tern_world_error(world)->status;
    if (!tn_page_of(column, data.slot)->shares || !tn_share_of(column, data.slot)->retains)
        return tern_world_fail(
            world, TERN_ERROR_STATE,
            "a release too many: \"%s\" has no retain left, only references from entities",
            column->layout.type->name);
    tn_share_of(column, data.slot)->retains--;
    tn_datum_collect(world, column, data.slot);
    return TERN_OK;
}

bool tern_data_alive(const tern_world *world, tern_data data)
{
    return tn_datum_column(world, data);
}

size_t tern_data_references(tern_world *world, tern_data data)
{
    const tn_column *column = tn_datum_require(world, data);
    return column ? tn_datum_references(column, data.slot) : 0;
}

static void *value_of(tern_world *world, tern_data data, const tern_data_def *def)
{
    const tn_column *column = tn_datum_require(world, data);
    if (column && column->data_def != def) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the datum is a \"%s\", not a \"%s\"",
                        column->layout.type->name, def ? def->type.name : "");
        return NULL;
    }
    return column ? tn_value_of(column, data.slot) : NULL;
}

const void *tern_data_get(tern_world *world, tern_data data, const tern_data_def *def)
{
    return value_of(world, data, def);
}

void *tern_data_edit(tern_world *world, tern_data data, const tern_data_def *def)
{
    return require_writable(world, def) ? NULL : value_of(world, data, def);
}
