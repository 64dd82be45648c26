/* Finding hooks that would go on calling old code. A hook has no name to find its successor by, so
 * only the game can renew it. */
#include "reload/reload.h"

#include "app/app.h"
#include "core/service.h"
#include "physics/index.h"

/* What sort of hook a world, or its local world, has in the old code; or NULL. */
static const char *old_hook_of(const tn_reload *reload, tern_world *world)
{
    for (; world; world = world->local) {
        for (uint32_t i = 0; i < world->hook_count; i++) {
            const tern_tick_hooks *hooks = world->hooks[i];
            if (hooks && (tn_is_old_code(reload, (uintptr_t)hooks->before) ||
                          tn_is_old_code(reload, (uintptr_t)hooks->after) ||
                          tn_is_old_code(reload, (uintptr_t)hooks->jumped)))
                return "tick hook";
        }
        tern_material_hook *const *hook = tn_service_find(world, &tn_material_hook_def);
        if (hook && tn_is_old_code(reload, (uintptr_t)*hook))
            return "material hook";
    }
    return NULL;
}

static bool has_old_handler(const tn_reload *reload)
{
    const tn_events *events = &reload->app->events;
    for (size_t i = 0; i < events->handler_count; i++) {
        const tern_event_handler *link = events->handlers[i];
        if (link && (tn_is_old_code(reload, (uintptr_t)link->handle) ||
                     tn_is_old_code(reload, (uintptr_t)link->adjust)))
            return true;
    }
    return false;
}

tern_status tn_hooks_check(tn_reload *reload)
{
    if (!reload->code->reloaded && has_old_handler(reload))
        return tern_error_set(&reload->error, TERN_ERROR_STATE,
                              "the chain of events has a handler in the old code: add it again "
                              "from .reloaded in TERN_LIVE_CODE");
    const tern_state *state;
    for (size_t depth = 0; (state = tern_app_state(reload->app, depth)); depth++) {
        const char *hook = reload->code->reloaded ? NULL : old_hook_of(reload, state->world);
        if (hook)
            return tern_error_set(&reload->error, TERN_ERROR_STATE,
                                  "the state \"%s\" has a %s in the old code: set it again from "
                                  ".reloaded in TERN_LIVE_CODE",
                                  state->def->name, hook);
    }
    return TERN_OK;
}
