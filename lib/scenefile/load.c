/* Loading scenes. */
#include "scenefile/watch.h"

#include <tern/files.h>

/* `name` is the path as the game gave it. */
static tern_status load(tern_world *world, const char *name, const char *path, const char *text,
                        size_t size, const tern_scene_desc *options)
{
    tern_scene_desc desc = options ? *options : (tern_scene_desc){0};
    tern_status status = TERN_IS_NULL(desc.parent)
                             ? tn_require_changeable(world, "load a scene")
                             : tn_require_entity(world, desc.parent, "load a scene");
    if (status)
        return status;
    tn_plan *plan = tn_plan_create(world);
    if (!plan)
        return TERN_ERROR_MEMORY;
    plan->root.entity = desc.parent;
    plan->watched = desc.watch || desc.watch_only;
    if (!tn_plan_prepare(plan, path, text, size) ||
        !(plan->watched ? tn_watch_begin(plan, name, desc.watch_only)
                        : tn_plan_commit(plan, NULL, NULL)))
        status = tn_plan_report(plan);
    if (status || !plan->watched)
        tn_plan_destroy(plan);
    return status;
}

tern_status tern_scene_load(tern_world *world, const char *path, const tern_scene_desc *desc)
{
    tern_file_path found;
    tern_error error;
    if (tern_file_find(NULL, path, &found, &error))
        return world ? tern_world_fail(world, error.status, "%s", error.message)
                     : TERN_ERROR_ARGUMENT;
    return load(world, path, found.text, NULL, 0, desc);
}

tern_status tern_scene_load_text(tern_world *world, const char *text, size_t size,
                                 const tern_scene_desc *desc)
{
    if (!text)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "the text of a scene is NULL");
    if (desc && (desc->watch || desc->watch_only))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "only a scene in a file can be watched");
    return load(world, NULL, NULL, text, size, desc);
}
