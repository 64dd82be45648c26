/* Giving back the memory that a burst left.
 *
 * Every so often, whatever is large and has gone unused since the time before is freed. So memory
 * that is needed at least that often stays, and a steady tick allocates nothing. None of this is
 * state. What the hash covers stays for ever: each slot's generation, and the list of free timers.
 */
#include "core/entity.h"
#include "core/inbox.h"
#include "core/stamp.h"
#include "core/update.h"

enum {
    TRIM_TICKS = 256
};

/* Whether the nodes and names of a page can go. It says so the second time that it finds none. */
static bool check_idle(const tern_world *world, tn_slot_page *page)
{
    bool was_idle = page->idle;
    page->idle = !page->alive && !world->state.slots.kinds[page->kind].pooled;
    return was_idle && page->idle;
}

static void trim_slots(tern_world *world)
{
    const tn_slots *slots = &world->state.slots;
    size_t size = 0;
    for (tn_slot_page *page = slots->pages; page < slots->pages + slots->page_count; page++)
        size += check_idle(world, page) ? tn_heap_size(page->nodes) + tn_heap_size(page->names) : 0;
    if (!tn_worth_trimming(size, 0))
        return;
    for (tn_slot_page *page = slots->pages; page < slots->pages + slots->page_count; page++) {
        if (!page->idle)
            continue;
        tn_heap_free(world, page->nodes);
        tn_heap_free(world, page->names);
        page->nodes = NULL;
        page->names = NULL;
    }
}

static void trim_shutdowns(tern_world *world)
{
    const size_t needed = world->state.shutdown_count;
    TN_ARRAY(tn_shutdown) smaller = {0};
    if (!tn_worth_trimming(world->shutdowns.capacity * sizeof(tn_shutdown),
                           needed * sizeof(tn_shutdown)) ||
        !TN_RESERVE(world, smaller, needed))
        return;
    TN_RELEASE(world, world->shutdowns);
    world->shutdowns.items = smaller.items;
    world->shutdowns.capacity = smaller.capacity;
}

void tn_world_trim(tern_world *world)
{
    if (world->state.ticks % TRIM_TICKS != TRIM_TICKS - 1)
        return;
    tn_pools_mark_kinds(world);
    bool trimmed = false;
    tn_stamps_forget(world);
    /* Later lanes first, since a batch's first lane keeps every page that they have. */
    for (uint32_t id = world->state.column_count; id > 0; id--)
        trimmed |= tn_column_trim(world, world->state.columns[id]);
    /* The state that a trial goes back to may need them all. */
    if (trimmed && !tn_has_pools(world) && !world->in_trial)
        trim_shutdowns(world);
    if (tn_worth_trimming(world->values.capacity, world->values.count)) {
        TN_RELEASE(world, world->values);
        world->values.items = NULL;
        world->values.capacity = 0;
    }
    world->values.count = 0;
    trim_slots(world);
    tn_names_trim(world);
    tn_timers_trim(world);
    const bool fewer_commands = tn_commands_trim(world);
    if (!tn_channels_trim(world) && !fewer_commands)
        return;
    tn_workers_free(world);
    for (int depth = 0; depth < TN_MAX_DEPTH; depth++)
        tn_inbox_memory_free(world, &world->inboxes[depth]);
}
