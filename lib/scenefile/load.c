/* Loading scenes all or nothing, and watching their files. */
#include "asset/loader.h"
#include "scenefile/plan.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/snapshot.h>

typedef struct watch {
    struct watch *next;
    tn_plan *applied;
    tn_plan *refused; /* The latest edit, if it was broken: its files are the ones to watch. */
} watch;

typedef struct watches {
    watch *first;
} watches;

static void plan_destroy(tn_plan *plan)
{
    if (!plan)
        return;
    tern_allocator allocator = plan->reader.allocator;
    tn_reader_free(&plan->reader);
    tern_free(&allocator, plan, sizeof *plan);
}

static void watch_destroy(tern_world *world, watch *ended)
{
    plan_destroy(ended->applied);
    plan_destroy(ended->refused);
    tern_free(&world->options.allocator, ended, sizeof *ended);
}

static void end_watches(tern_world *world, void *service)
{
    for (watch *next, *each = ((watches *)service)->first; each; each = next) {
        next = each->next;
        watch_destroy(world, each);
    }
}

static const tern_service_def watches_def = {"scene watches", sizeof(watches), end_watches};

static tn_plan *plan_create(tern_world *world)
{
    tn_plan *plan = tn_world_allocate(world, sizeof *plan);
    if (plan)
        *plan = (tn_plan){.reader.allocator = world->options.allocator, .world = world};
    return plan;
}

static const char *path_of(const tn_plan *plan)
{
    return plan->last_finished->path;
}

static bool out_of_memory(tn_plan *plan)
{
    tern_error_set(&plan->reader.error, TERN_ERROR_MEMORY, "out of memory reading a scene");
    return false;
}

static bool prepare(tn_plan *plan, const char *path, const char *text, size_t size)
{
    if (!tn_plan_read(plan, path, text, size) || !tn_plan_build(plan) || !tn_plan_evaluate(plan))
        return false;
    for (const tn_plan_file *file = plan->first_finished; path && file; file = file->next_finished)
        if (!tn_data_folders_add(plan->world, file->path))
            return out_of_memory(plan);
    return true;
}

static bool place_under(tn_plan *plan, tern_entity parent, const char *name)
{
    plan->root.entity = parent;
    return (plan->root.name = tn_reader_copy(&plan->reader, name, strlen(name)));
}

/* A first load can do without a snapshot, as it must in a callback. An edit cannot. */
static bool apply_or_undo(tn_plan *plan, tn_plan *old)
{
    tern_world *world = plan->world;
    tern_snapshot *undo = tern_snapshot_create(world);
    if (!undo && (old || world->error.status == TERN_ERROR_MEMORY))
        return tn_plan_blame(plan, plan->root.place);
    bool applied = tn_plan_apply(plan, old);
    if (!applied && (!undo || tern_snapshot_restore(undo)) && !old)
        tn_plan_withdraw(plan);
    tern_snapshot_destroy(undo);
    return applied;
}

/* The world's own reports would repeat the one error, without its place in the file. */
static bool apply_quietly(tn_plan *plan, tn_plan *old)
{
    tern_world *world = plan->world;
    tern_log log = world->options.log;
    tern_error error = world->error;
    world->options.log = (tern_log){0};
    bool applied = apply_or_undo(plan, old);
    world->options.log = log;
    world->error = error;
    return applied;
}

static tern_status report(const tn_plan *plan)
{
    return tern_world_fail(plan->world, plan->reader.error.status, "%s",
                           plan->reader.error.message);
}

/* A scene that is loaded again takes over the watch, unless it is a second copy elsewhere. */
static void start_watching(tern_world *world, watches *list, watch *added)
{
    watch **link = &list->first;
    while (*link) {
        watch *each = *link;
        tern_entity parent = each->applied->root.entity;
        bool elsewhere =
            tn_alive(world, parent) && !tern_entity_equal(parent, added->applied->root.entity);
        if (elsewhere || strcmp(path_of(each->applied), path_of(added->applied)) != 0) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        watch_destroy(world, each);
    }
    *link = added;
}

static bool load_plan(tn_plan *plan, const tern_scene_desc *desc)
{
    tern_world *world = plan->world;
    const char *parent_name =
        TERN_IS_NULL(desc->parent) ? "" : tern_entity_name(world, desc->parent);
    if (!place_under(plan, desc->parent, parent_name))
        return false;
    if (!desc->watch && !desc->watch_only)
        return apply_quietly(plan, NULL);

    watches *list = TERN_SERVICE(world, watches);
    watch *added = list ? tern_allocate(&world->options.allocator, sizeof *added) : NULL;
    if (!added)
        return out_of_memory(plan);
    if (!desc->watch_only && !apply_quietly(plan, NULL)) {
        watch_destroy(world, added);
        return false;
    }
    added->applied = plan;
    start_watching(world, list, added);
    return true;
}

static tern_status load(tern_world *world, const char *path, const char *text, size_t size,
                        const tern_scene_desc *options)
{
    tern_scene_desc desc = options ? *options : (tern_scene_desc){0};
    tern_status status = TERN_IS_NULL(desc.parent)
                             ? tn_require_changeable(world, "load a scene")
                             : tn_require_entity(world, desc.parent, "load a scene");
    if (status)
        return status;
    tn_plan *plan = plan_create(world);
    if (!plan)
        return TERN_ERROR_MEMORY;
    if (!prepare(plan, path, text, size) || !load_plan(plan, &desc))
        status = report(plan);
    if (status || !(desc.watch || desc.watch_only))
        plan_destroy(plan);
    return status;
}

tern_status tern_scene_load(tern_world *world, const char *path, const tern_scene_desc *desc)
{
    tern_file_path found;
    tern_error error;
    if (tern_file_find(NULL, path, &found, &error))
        return world ? tern_world_fail(world, error.status, "%s", error.message)
                     : TERN_ERROR_ARGUMENT;
    return load(world, found.text, NULL, 0, desc);
}

tern_status tern_scene_load_text(tern_world *world, const char *text, size_t size,
                                 const tern_scene_desc *desc)
{
    if (!text)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "the text of a scene is NULL");
    if (desc && (desc->watch || desc->watch_only))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "only a scene in a file can be watched");
    return load(world, NULL, text, size, desc);
}

static bool reload(tern_world *world, watch *watched)
{
    tn_plan *old = watched->applied, *plan = plan_create(world);
    if (!plan)
        return false;
    plan_destroy(watched->refused);
    watched->refused = NULL;
    if (prepare(plan, path_of(old), NULL, 0) &&
        place_under(plan, old->root.entity, old->root.name) && apply_quietly(plan, old)) {
        watched->applied = plan;
        plan_destroy(old);
        tern_log_write(&world->options.log, TERN_LOG_INFO, "reloaded %s", path_of(plan));
        return true;
    }
    /* For want of memory it is tried again at the next poll. */
    if (report(plan) == TERN_ERROR_MEMORY)
        plan_destroy(plan);
    else
        watched->refused = plan;
    return false;
}

bool tern_scene_poll(tern_world *world)
{
    if (tn_require_idle(world, "reload scenes"))
        return false;
    watches *list = TERN_SERVICE(world, watches);
    bool changed = false;
    for (watch *each = list ? list->first : NULL; each; each = each->next)
        if (tn_plan_is_outdated(each->refused ? each->refused : each->applied))
            changed |= reload(world, each);
    return changed;
}

const tern_error *tern_scene_edit_error(tern_world *world)
{
    const watches *list = world ? TERN_SERVICE(world, watches) : NULL;
    for (const watch *each = list ? list->first : NULL; each; each = each->next)
        if (each->refused)
            return &each->refused->reader.error;
    return NULL;
}
