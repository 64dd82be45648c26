#include "core/runner.h"
#include "core/component.h"
#include "core/datum.h"

void tn_runner_enter(tern_world *world, tn_runner *runner, const tn_component_type *type,
                     const tn_system *system)
{
    /* An empty inbox still points somewhere, so that loops may add zero to it. */
    static const tern_message no_messages[1];
    const tn_listens *listens = type ? &type->listens : &system->listens;
    *runner = (tn_runner){
        .step = {.world = world,
                 .dt = world->redrawing ? 0 : world->dt,
                 .tick = world->state.ticks,
                 .inbox = no_messages},
        .type = type,
        .system = system,
        .read_limit = world->state.next_order,
        .reads_messages = listens->count && !world->redrawing,
        .outer = world->runner,
    };
    for (uint32_t i = 0; runner->reads_messages && i < listens->count * TN_LOGS; i++)
        runner->has_messages |= listens->channels[i / TN_LOGS]->logs[i % TN_LOGS].count > 0;
    world->runner = runner;
    world->depth++;
}

void tn_runner_leave(tn_runner *runner)
{
    runner->step.world->runner = runner->outer;
    runner->step.world->depth--;
}

/* Those of `rows` that come before the first whose datum is not where the first row's is. */
static uint64_t rows_alike(const tn_page *page, uint64_t rows)
{
    const uint32_t first = tn_lowest_bit(rows);
    const bool linked = tn_has_bit(page->linked, first);
    const uint64_t unlike = rows & (linked ? ~page->linked : page->linked);
    rows &= (unlike - 1) & ~unlike;
    TN_EACH_BIT (linked && !page->common_home ? rows : 0, row)
        if (page->shares[row].home != page->shares[first].home)
            return rows & ~tn_bits_from((uint32_t)row);
    return rows;
}

uint64_t tn_runner_bind_run(tn_runner *runner, uint32_t base, uint64_t rows)
{
    const uint32_t first = base + tn_lowest_bit(rows);
    const tn_component_type *type = runner->type;
    runner->shares = false;
    for (uint32_t i = 0; i < type->need_count; i++) {
        const tn_column *column = type->needs[i];
        const tern_need *need = &type->def->needs[i];
        tn_binding binding = {tn_value_of(column, base), column->layout.size};
        tn_prefetch_pages_after(column, base);
        if (column->has_shares && tn_page_of(column, base)->linked & rows) {
            const uint32_t home = tn_datum_home(column, first);
            rows = rows_alike(tn_page_of(column, base), rows);
            runner->shares |= home != first;
            binding = home != first ? (tn_binding){tn_value_of(column, home), 0} : binding;
        }
        runner->bindings[i] = binding;
        runner->step.columns_[i] = binding.values;
        runner->step.readable_[i] = need->def;
        runner->step.writable_[i] = need->access == TERN_ACCESS_READ ? NULL : need->def;
    }
    runner->step.row_ = 0;
    runner->taken = 0;
    return runner->run = rows;
}

uint64_t tn_runner_take_run(tn_runner *runner)
{
    runner->taken = runner->run & tn_bits_from(runner->step.entity.slot);
    runner->run = 0;
    return runner->taken;
}

void tn_runner_call(tern_world *world, const tn_column *lane, uint32_t slot,
                    void (*callback)(const tern_step *step, void *state))
{
    if (!callback)
        return;
    tn_runner runner;
    tn_runner_enter(world, &runner, lane->batch->type, NULL);
    tn_runner_bind_run(&runner, slot - slot % TN_PAGE_SLOTS, tn_bit(slot));
    tn_runner_bind_row(&runner, slot % TN_PAGE_SLOTS);
    runner.lane = lane;
    runner.page = tn_page_of(lane, slot);
    runner.step.entity = tn_entity_at(world, slot);
    callback(&runner.step, tn_value_of(lane, slot));
    tn_runner_leave(&runner);
}

void tn_runners_interrupt(tern_world *world)
{
    for (tn_runner *runner = world->runner; runner; runner = runner->outer)
        runner->run = 0;
}

void tn_runners_unbind(tern_world *world, uint32_t slot)
{
    for (tn_runner *runner = world->runner; runner; runner = runner->outer) {
        if (runner->step.entity.slot != slot)
            continue;
        for (int i = 0; i < TERN_MAX_NEEDS; i++)
            runner->step.readable_[i] = runner->step.writable_[i] = NULL;
        runner->run = 0;
    }
}

static const tn_runner *runner_of(const tern_step *step)
{
    return (const tn_runner *)step;
}

tern_component tern_step_component(const tern_step *step)
{
    const tn_column *lane = step ? runner_of(step)->lane : NULL;
    return lane ? tn_component_handle(lane, step->entity.slot) : (tern_component){0};
}

tern_entity tern_step_entity(const tern_step *step, size_t row)
{
    if (!step || row >= runner_of(step)->block_count)
        return TERN_NO_ENTITY;
    return tn_entity_at(step->world, runner_of(step)->block_first + (uint32_t)row);
}

void *tern_step_data(const tern_step *step, const tern_data_def *def, bool write)
{
    if (!step)
        return NULL;
    const tn_runner *runner = runner_of(step);
    const tn_component_type *type = runner->type;
    for (uint32_t i = 0; type && i < type->need_count; i++) {
        const tn_column *column = type->needs[i];
        if (column->data_def == def && (!write || type->def->needs[i].access != TERN_ACCESS_READ))
            return tn_value_of(column, tn_datum_home(column, runner->lane ? step->entity.slot
                                                                          : runner->block_first));
    }
    tern_world_fail(step->world, TERN_ERROR_STATE,
                    "\"%s\" did not declare that it %s \"%s\": add it to the needs of a component",
                    (type ? &type->layout : &runner->system->layout)->type->name,
                    write ? "writes" : "reads", def ? def->type.name : "");
    return NULL;
}
