/* Watching files, and applying their edits.
 *
 * A watch is no part of the state, and knows only the files. Which text the world holds, and as
 * which entities, is in the state: see loaded.c. */
#include "scenefile/watch.h"

#include "core/service.h"
#include "scenefile/follower.h"
#include "scenefile/loaded.h"

#include <tern/entity.h>
#include <tern/tree.h>

typedef struct watch {
    struct watch *next;
    tn_plan *accepted;  /* The files as they were when last they made sense. */
    tn_plan *refused;   /* The latest edit, if it was broken: its files are the ones to watch. */
    tern_error ignored; /* Why the latest edit had no effect. */
    bool only;
    bool retry;
    /* Where to look for the scene in a state that does not say. */
    tern_entity parent;
    char parent_name[TERN_NAME_SIZE];
    char name[];
} watch;

typedef struct watches {
    watch *first;
    tn_follower *followers;
} watches;

static void watch_destroy(tern_world *world, watch *ended)
{
    tn_plan_destroy(ended->accepted);
    tn_plan_destroy(ended->refused);
    tern_free(&world->options.allocator, ended, sizeof *ended + strlen(ended->name) + 1);
}

static void end_watches(tern_world *world, void *service)
{
    for (watch *next, *each = ((watches *)service)->first; each; each = next) {
        next = each->next;
        watch_destroy(world, each);
    }
}

static const tern_service_def watches_def = {"scene watches", sizeof(watches), end_watches};

static const char *path_of(const tn_plan *plan)
{
    return plan->last_finished->path;
}

static tn_reader sources_of(const tn_plan *plan)
{
    return tn_reader_of(plan->sources.data, plan->sources.size);
}

/* A new plan from kept text, or NULL with the cause in `error`. */
static tn_plan *plan_again(const tn_plan *like, tn_reader sources, bool is_old, tern_error *error)
{
    tn_plan *plan = tn_plan_create(like->world);
    if (plan)
        plan->is_old = is_old;
    if (plan && tn_plan_prepare_again(plan, path_of(like), sources))
        return plan;
    *error = plan ? plan->reader.error : like->world->error;
    tn_plan_destroy(plan);
    return NULL;
}

/* The accepted text, with the entities under `parent` that seem to be its own. */
static tn_plan *plan_by_search(const watch *watched, tern_entity parent, tern_error *error)
{
    tn_plan *plan = plan_again(watched->accepted, sources_of(watched->accepted), true, error);
    if (!plan)
        return NULL;
    plan->root.entity = parent;
    if (tn_plan_adopt(plan))
        return plan;
    *error = plan->reader.error;
    tn_plan_destroy(plan);
    return NULL;
}

/* After a load of another run's save, only its name can find the parent. */
static bool find_parent(tern_world *world, const watch *watched, tern_entity *parent)
{
    *parent = watched->parent;
    if (TERN_IS_NULL(*parent) || (tn_alive(world, *parent) &&
                                  !strcmp(tern_entity_name(world, *parent), watched->parent_name)))
        return true;
    *parent = tern_entity_find(world, TERN_NO_ENTITY, watched->parent_name);
    return !TERN_IS_NULL(*parent);
}

static bool has_entities(const tn_plan *plan)
{
    const tn_entry *entry = plan->root.first_child;
    while (entry && entry->gone)
        entry = entry->next;
    return entry || !plan->root.first_child;
}

/* Looks for a scene that the state has no note of, and notes it if it is there. */
static bool adopt(tern_world *world, const watch *watched, tern_error *error)
{
    tern_entity parent;
    if (!find_parent(world, watched, &parent))
        return true;
    for (tn_loaded_scene scene = {0}; tn_loaded_next(world, watched->name, &scene);)
        if (tern_entity_equal(scene.parent, parent))
            return true;
    tn_plan *plan = plan_by_search(watched, parent, error);
    bool done = plan && (!has_entities(plan) || tn_loaded_note(plan, watched->name));
    if (plan && !done)
        *error = plan->reader.error;
    tn_plan_destroy(plan);
    return done;
}

/* A scene that is loaded again takes over the watch, unless it is a second copy elsewhere. */
static void enlist(tern_world *world, watches *list, watch *added)
{
    watch **link = &list->first;
    while (*link) {
        watch *each = *link;
        bool elsewhere =
            tn_alive(world, each->parent) && !tern_entity_equal(each->parent, added->parent);
        if (elsewhere || strcmp(path_of(each->accepted), path_of(added->accepted)) != 0) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        watch_destroy(world, each);
    }
    *link = added;
}

bool tn_watch_begin(tn_plan *plan, const char *name, bool only)
{
    tern_world *world = plan->world;
    watches *list = TERN_SERVICE(world, watches);
    size_t size = strlen(name) + 1;
    watch *added = list ? tern_allocate(&world->options.allocator, sizeof *added + size) : NULL;
    if (!added)
        return tn_plan_out_of_memory(plan);
    *added = (watch){.accepted = plan, .only = only, .parent = plan->root.entity};
    memcpy(added->name, name, size);
    const char *parent_name =
        TERN_IS_NULL(added->parent) ? "" : tern_entity_name(world, added->parent);
    memcpy(added->parent_name, parent_name, strlen(parent_name));
    if (only ? adopt(world, added, &plan->reader.error) : tn_plan_commit(plan, NULL, name)) {
        enlist(world, list, added);
        return true;
    }
    added->accepted = NULL;
    watch_destroy(world, added);
    return false;
}

/* The plan that a copy was made from. Its text may no longer suit the game's types. */
static tn_plan *old_plan(const watch *watched, const tn_loaded_scene *scene, tern_error *error)
{
    tn_plan *old = plan_again(watched->accepted, scene->sources, true, error);
    if (old)
        tn_loaded_bind(*scene, old);
    return old || error->status == TERN_ERROR_MEMORY
               ? old
               : plan_by_search(watched, scene->parent, error);
}

/* Brings one copy up to date, and adds the outcome to that of `edit`. */
static bool reload_copy(const watch *watched, const tn_loaded_scene *scene, tn_plan *edit)
{
    tern_error *error = &edit->reader.error;
    tn_plan *old = old_plan(watched, scene, error);
    tn_plan *plan = old ? plan_again(edit, sources_of(edit), false, error) : NULL;
    bool done = plan && tn_plan_commit(plan, old, watched->name);
    if (done) {
        edit->changed |= plan->changed;
        edit->ignored = edit->ignored.status ? edit->ignored : plan->ignored;
    } else if (plan) {
        *error = plan->reader.error;
    }
    tn_plan_destroy(plan);
    tn_plan_destroy(old);
    return done;
}

static bool reload_copies(tern_world *world, const watch *watched, tn_plan *edit)
{
    if (watched->only && !adopt(world, watched, &edit->reader.error))
        return false;
    bool found = false;
    for (tn_loaded_scene scene = {0}; tn_loaded_next(world, watched->name, &scene); found = true) {
        if (tn_loaded_is_current(&scene, edit))
            continue;
        if (!reload_copy(watched, &scene, edit))
            return false;
        /* That has rewritten the notes. */
        scene = (tn_loaded_scene){0};
    }
    if (!found)
        tern_error_set(&edit->ignored, TERN_ERROR_STATE,
                       "%s: the edit has no effect, since the world does not hold this scene",
                       path_of(edit));
    return true;
}

static void accept(tern_world *world, watch *watched, tn_plan *edit)
{
    tn_plan_destroy(watched->accepted);
    watched->accepted = edit;
    if (edit->changed)
        tern_log_write(&world->options.log, TERN_LOG_INFO, "reloaded %s", path_of(edit));
    else
        watched->ignored = edit->ignored;
    if (edit->ignored.status)
        tern_log_write(&world->options.log, TERN_LOG_WARNING, "%s", edit->ignored.message);
}

/* Returns whether the world changed. */
static bool reload(tern_world *world, watch *watched)
{
    tn_plan *edit = tn_plan_create(world);
    if (!edit)
        return false;
    tn_plan_destroy(watched->refused);
    watched->refused = NULL;
    watched->retry = false;
    watched->ignored.status = TERN_OK;
    edit->watched = true;
    bool done = tn_plan_prepare(edit, path_of(watched->accepted), NULL, 0) &&
                reload_copies(world, watched, edit);
    bool changed = edit->changed;
    if (done)
        accept(world, watched, edit);
    else if (tn_plan_report(edit) != TERN_ERROR_MEMORY)
        watched->refused = edit;
    else /* It is tried again at the next poll. */
        tn_plan_destroy(edit);
    return changed;
}

/* This is done at once, before the game spawns, moves and destroys more. */
static bool search_loaded_state(tern_world *world, const watches *list)
{
    tern_error error;
    for (const watch *each = list->first; each; each = each->next)
        if (!adopt(world, each, &error) &&
            tern_world_fail(world, error.status, "%s", error.message) == TERN_ERROR_MEMORY)
            return false;
    world->state.scenes.unknown = false;
    return true;
}

bool tn_follower_add(tern_world *world, tn_follower *follower, tn_follower_poll *poll)
{
    watches *list = TERN_SERVICE(world, watches);
    if (list) {
        *follower = (tn_follower){list->followers, poll};
        list->followers = follower;
    }
    return list;
}

void tn_watches_retry(tern_world *world)
{
    const watches *list = tn_service_find(world, &watches_def);
    for (watch *each = list ? list->first : NULL; each; each = each->next)
        each->retry = each->refused;
}

bool tern_scene_poll(tern_world *world)
{
    const watches *list =
        tn_require_idle(world, "reload scenes") ? NULL : TERN_SERVICE(world, watches);
    if (!list || world->online ||
        (world->state.scenes.unknown && !search_loaded_state(world, list)))
        return false;
    bool changed = false;
    for (watch *each = list->first; each; each = each->next)
        if (each->retry || tn_plan_is_outdated(each->refused ? each->refused : each->accepted))
            changed |= reload(world, each);
    for (const tn_follower *each = list->followers; each; each = each->next)
        changed |= each->poll(world, changed);
    return changed;
}

const tern_error *tern_scene_edit_error(tern_world *world)
{
    const watches *list = world ? TERN_SERVICE(world, watches) : NULL;
    for (const watch *each = list ? list->first : NULL; each; each = each->next)
        if (each->refused || each->ignored.status)
            return each->refused ? &each->refused->reader.error : &each->ignored;
    for (const tn_follower *each = list ? list->followers : NULL; each; each = each->next)
        if (each->error && each->error->status)
            return each->error;
    return NULL;
}
