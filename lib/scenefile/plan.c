/* The life of a plan, and its error. */
#include "scenefile/plan.h"

#include "asset/loader.h"
#include "asset/search_path.h"

tn_plan *tn_plan_create(tern_world *world)
{
    tn_plan *plan = tn_world_allocate(world, sizeof *plan);
    const tern_allocator allocator = world->options.allocator;
    if (plan)
        *plan = (tn_plan){
            .reader.allocator = allocator, .world = world, .sources.allocator = allocator};
    return plan;
}

void tn_plan_destroy(tn_plan *plan)
{
    if (!plan)
        return;
    tern_allocator allocator = plan->reader.allocator;
    tn_path_index_free(plan->world, &plan->outside);
    tern_bytes_free(&plan->sources);
    tn_reader_free(&plan->reader);
    tern_free(&allocator, plan, sizeof *plan);
}

bool tn_plan_prepare(tn_plan *plan, const char *path, const char *text, size_t size)
{
    if (!tn_plan_read(plan, path, text, size) || !tn_plan_build(plan) || !tn_plan_evaluate(plan))
        return false;
    for (const tn_plan_file *file = plan->first_finished; path && file; file = file->next_finished)
        if (!tn_data_folders_add(plan->world, file->path))
            return tn_plan_out_of_memory(plan);
    return true;
}

bool tn_plan_prepare_again(tn_plan *plan, const char *path, tn_reader sources)
{
    plan->watched = true;
    return tn_plan_read_sources(plan, path, sources) && tn_plan_build(plan) &&
           tn_plan_evaluate(plan);
}

bool tn_plan_blame(tn_plan *plan, const tn_yaml *place)
{
    plan->reader.error = plan->world->error;
    return tn_yaml_blame(&plan->reader, place, plan->world->error.status);
}

bool tn_plan_out_of_memory(tn_plan *plan)
{
    tern_error_set(&plan->reader.error, TERN_ERROR_MEMORY, "out of memory reading a scene");
    return false;
}

tern_status tn_plan_report(const tn_plan *plan)
{
    return tern_world_fail(plan->world, plan->reader.error.status, "%s",
                           plan->reader.error.message);
}
