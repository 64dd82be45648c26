/* Starting and updating the components of a batch.
 *
 * A page's due rows are cut into runs of neighbours whose data is in that page, and each run is one
 * tight loop with the step bound once. An update may change anything, so a change ends the run by
 * zeroing its `end_slot`, and the masks are read again. Rows with shared data, or with several
 * components of the batch, take slower paths. */
#include "core/update.h"
#include "core/component.h"
#include "core/inbox.h"

static uint64_t active_rows(const tern_world *world, uint32_t page)
{
    return world->state.slots.active[page];
}

static void start_slot(tern_world *world, tn_batch *batch, uint32_t slot, uint32_t serial)
{
    for (tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot)) {
        if (lane->batch != batch || !tn_has_bit(tn_page_of(lane, slot)->fresh, slot) ||
            !tn_slot_active(world, slot))
            continue;
        bool too_new =
            tn_cell_of(lane, slot)->generation - serial - 1 < world->state.serial - serial;
        if (too_new) {
            batch->has_fresh = true;
            continue;
        }
        tn_component_mark_started(lane, slot);
        tn_runner_call(world, lane, slot, tn_def_of(lane)->startup);
    }
}

static void start_batch(tern_world *world, tn_batch *batch, uint32_t serial)
{
    const tn_column *first_lane = batch->lanes[0];
    batch->has_fresh = false;
    for (uint32_t page = 0; (page = tn_column_next_page(first_lane, page)) < first_lane->page_limit;
         page++) {
        uint32_t base = page * TN_PAGE_SLOTS;
        uint64_t fresh = 0;
        for (uint32_t i = 0; i < batch->lane_count; i++)
            if (tn_column_covers(batch->lanes[i], base))
                fresh |= batch->lanes[i]->pages[page]->fresh;
        TN_EACH_BIT (fresh &active_rows(world, page), row)
            start_slot(world, batch, base + (uint32_t)row, serial);
    }
}

void tn_batches_start(tern_world *world, uint32_t serial)
{
    for (tn_batch *batch = world->state.batches; batch; batch = batch->next)
        if (batch->has_fresh)
            start_batch(world, batch, serial);
}

/* The rows of a page in which a lane has a component to update. */
static uint64_t due_rows(const tern_world *world, const tn_column *lane, uint32_t page)
{
    if (!tn_column_covers(lane, page * TN_PAGE_SLOTS))
        return 0;
    uint64_t due = lane->index[page].ready;
    if (world->redrawing && !tn_def_of(lane)->startup)
        due |= lane->pages[page]->fresh;
    return due & active_rows(world, page);
}

/* Calls update_block for neighbouring slots, to whose data the step is bound. */
static void update_block(tn_runner *runner, const tn_column *lane, uint32_t first, uint32_t count)
{
    runner->block_first = first;
    runner->block_count = count;
    if (runner->reads_messages)
        tn_inbox_fill_block(runner, lane, first, count);
    runner->type->def->update_block(&runner->step, tn_value_of(lane, first), count);
}

/* Updates one component, wherever its data is stored. */
static void update_one(tn_runner *runner, const tn_column *lane, uint32_t slot)
{
    const tern_component_def *def = runner->type->def;
    tn_runner_bind_slot(runner, slot);
    if (def->update_block) {
        update_block(runner, lane, slot, 1);
        return;
    }
    runner->lane = lane;
    runner->step.entity = tn_entity_at(runner->step.world, slot);
    if (runner->reads_messages)
        tn_inbox_fill(runner, lane, slot);
    def->update(&runner->step, tn_value_of(lane, slot));
}

/* Updates an entity's components of one batch, in attach order. */
static void update_slot(tn_runner *runner, const tn_batch *batch, uint32_t slot)
{
    const tern_world *world = runner->step.world;
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        if (lane->batch == batch && tn_has_bit(due_rows(world, lane, slot / TN_PAGE_SLOTS), slot))
            update_one(runner, lane, slot);
}

/* The hot loop, for neighbouring rows whose data is in their own page. It stops early if an update
 * changes the world, since its pointers may then be out of date. Returns the rows that it did. */
static inline uint32_t update_rows(tn_runner *runner, const tn_column *lane, uint32_t first,
                                   uint32_t count, bool reads_messages)
{
    tern_step *step = &runner->step;
    void (*const update)(const tern_step *, void *) = runner->type->def->update;
    const uint32_t *generations = step->world->state.slots.generations;
    const size_t size = lane->layout.size;
    char *state = tn_value_of(lane, first);
    size_t slot = first;
    runner->end_slot = first + count;
    do {
        step->entity.slot = (uint32_t)slot;
        step->row_ = slot % TN_PAGE_SLOTS;
        step->entity.generation = generations[slot];
        if (reads_messages)
            tn_inbox_fill(runner, lane, (uint32_t)slot);
        update(step, state);
        state += size;
    } while (++slot < runner->end_slot);
    return (uint32_t)slot - first;
}

/* Updates a run of neighbours, and returns how many it did. */
static uint32_t update_run(tn_runner *runner, const tn_column *lane, uint32_t first, uint32_t count)
{
    if (runner->type->def->update_block) {
        runner->step.row_ = first % TN_PAGE_SLOTS;
        runner->end_slot = first + count;
        update_block(runner, lane, first, count);
        return count;
    }
    runner->lane = lane;
    /* Written twice so that the compiler makes a loop for each. */
    return runner->reads_messages ? update_rows(runner, lane, first, count, true)
                                  : update_rows(runner, lane, first, count, false);
}

/* Updates a run of neighbours with linked data, such as a shared Mesh, stopping early as
 * update_rows does. Returns how many it did. */
static uint32_t update_linked(tn_runner *runner, const tn_column *lane, uint32_t first,
                              uint32_t count)
{
    uint32_t slot = first;
    runner->end_slot = first + count;
    do
        update_one(runner, lane, slot);
    while (++slot < runner->end_slot);
    return slot - first;
}

/* Updates some of a page, starting at its first due row from `from` on, and returns the row to go
 * on from. Rows with several components are taken one at a time. */
static uint32_t update_from(tn_runner *runner, const tn_batch *batch, uint32_t page, uint32_t from)
{
    const tern_world *world = runner->step.world;
    const tn_column *lane = batch->lanes[0];
    uint64_t several = 0;
    for (uint32_t i = 1; i < batch->lane_count; i++)
        several |= due_rows(world, batch->lanes[i], page);
    uint64_t due = (due_rows(world, lane, page) | several) & tn_bits_from(from);
    if (!due)
        return TN_PAGE_SLOTS;

    uint64_t special = (several | tn_runner_bind_page(runner, page)) & due;
    do {
        uint32_t row = tn_lowest_bit(due);
        uint32_t slot = page * TN_PAGE_SLOTS + row;
        if (tn_has_bit(several, row)) {
            update_slot(runner, batch, slot);
            return row + 1;
        }
        if (tn_has_bit(special, row))
            return row +
                   update_linked(runner, lane, slot, tn_lowest_bit(~((special & ~several) >> row)));
        from = row + update_run(runner, lane, slot, tn_lowest_bit(~((due & ~special) >> row)));
        due = from < TN_PAGE_SLOTS ? due & tn_bits_from(from) : 0;
    } while (due && runner->end_slot);
    return from;
}

void tn_batch_update_pages(tern_world *world, const tn_batch *batch, uint32_t first, uint32_t end)
{
    const tn_column *lane = batch->lanes[0];
    tn_runner runner;
    tn_page_inbox fetched;
    tn_runner_enter(world, &runner, batch->type, NULL);
    for (uint32_t page = first;
         (page = tn_column_next_page(lane, page)) < end && page < lane->page_limit; page++) {
        tn_inbox_open_page(&runner, &fetched, batch, page);
        for (uint32_t row = 0; row < TN_PAGE_SLOTS;)
            row = update_from(&runner, batch, page, row);
    }
    tn_runner_leave(&runner);
}

static bool has_update(const tern_component_def *def)
{
    return def->update || def->update_block;
}

void tn_batch_update(tern_world *world, const tn_batch *batch)
{
    const tern_component_def *def = batch->type->def;
    if (!has_update(def))
        return;
    TN_OBSERVE(world, begin, &def->type);
    if (def->parallel)
        tn_batch_update_parallel(world, batch);
    else
        tn_batch_update_pages(world, batch, 0, batch->lanes[0]->page_limit);
    TN_OBSERVE(world, end, &def->type);
}

static void update_entity(tern_world *world, const tn_batch *batch, uint32_t slot)
{
    tn_runner runner;
    tn_page_inbox fetched;
    tn_runner_enter(world, &runner, batch->type, NULL);
    tn_inbox_open_page(&runner, &fetched, batch, slot / TN_PAGE_SLOTS);
    update_slot(&runner, batch, slot);
    tn_runner_leave(&runner);
}

static tern_status check_on_demand(tern_world *world, tern_entity entity,
                                   const tern_component_def *def)
{
    const char *action = "update components";
    tern_status status = TERN_IS_NULL(entity) ? tn_require_changeable(world, action)
                                              : tn_require_entity(world, entity, action);
    if (status)
        return status;
    if (!def)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "unknown component type: its def is NULL");
    if (world->lock == TN_RENDERING)
        return tern_world_fail(world, TERN_ERROR_STATE,
                               "cannot update \"%s\" from the render phase", def->type.name);
    if (world->depth == TN_MAX_DEPTH)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "updates on demand nest more than %d deep",
                               TN_MAX_DEPTH - 1);
    for (const tn_runner *runner = world->runner; runner; runner = runner->outer)
        if (runner->type && runner->type->def == def)
            return tern_world_fail(world, TERN_ERROR_STATE,
                                   "cannot update \"%s\" from inside one of its own callbacks",
                                   def->type.name);
    return TERN_OK;
}

tern_status tern_component_update(tern_world *world, tern_entity entity,
                                  const tern_component_def *def)
{
    tern_status status = check_on_demand(world, entity, def);
    if (status || !has_update(def))
        return status;
    bool was_busy = world->busy;
    world->busy = true;
    world->lock = def->render ? TN_RENDERING : TN_UNLOCKED;
    world->render_epoch += def->render;
    for (const tn_batch *batch = world->state.batches; batch; batch = batch->next) {
        if (batch->type->def == def && TERN_IS_NULL(entity))
            tn_batch_update(world, batch);
        else if (batch->type->def == def)
            update_entity(world, batch, entity.slot);
    }
    world->lock = TN_UNLOCKED;
    world->busy = was_busy;
    return TERN_OK;
}
