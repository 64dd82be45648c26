#include "core/parallel.h"
#include "core/datum.h"
#include "core/inbox.h"
#include "core/update.h"

enum {
    CHUNK_PAGES = 8
};

typedef struct tn_worker {
    tern_world world;
    tn_desk desk;
    tn_scratch outbox;
    size_t outbox_size;
} tn_worker;

/* A post in an outbox. Its payload follows it. */
typedef struct held_post {
    _Alignas(max_align_t) tn_post post;
    size_t size;
} held_post;

/* Where a chunk's posts are. */
typedef struct chunk {
    unsigned thread;
    size_t begin;
    size_t end;
} chunk;

typedef struct tn_workers {
    tn_scratch chunks;
    const tn_batch *batch;
    uint64_t seed;
    unsigned count;
    tn_worker each[];
} tn_workers;

static size_t workers_size(unsigned count)
{
    return sizeof(tn_workers) + count * sizeof(tn_worker);
}

void tn_workers_free(tern_world *world)
{
    tn_workers *workers = world->workers;
    if (!workers)
        return;
    for (unsigned i = 0; i < workers->count; i++) {
        tn_desk_free(world, &workers->each[i].desk);
        tn_scratch_free(world, &workers->each[i].outbox);
    }
    tn_scratch_free(world, &workers->chunks);
    tern_free(&world->options.allocator, workers, workers_size(workers->count));
}

tern_status tn_worker_defer(tern_world *copy, const tn_post *post)
{
    tn_worker *worker = copy->worker;
    size_t payload_size = post->payload ? post->def->type.size : 0;
    size_t size = sizeof(held_post) + (payload_size + sizeof(max_align_t) - 1) /
                                          sizeof(max_align_t) * sizeof(max_align_t);
    if (payload_size > TERN_MAX_VALUE_SIZE || ++copy->state.sent > copy->options.max_messages)
        return tern_world_fail(
            copy, TERN_ERROR_LIMIT,
            "a parallel component sent too much: the limit is %u messages a tick (max_messages)",
            copy->options.max_messages);
    if (tn_scratch_reserve(copy, &worker->outbox, worker->outbox_size + size))
        return TERN_ERROR_MEMORY;
    held_post *held = (void *)((char *)worker->outbox.bytes + worker->outbox_size);
    *held = (held_post){*post, size};
    held->post.desc.timer = NULL;
    if (payload_size)
        memcpy(held + 1, post->payload, payload_size);
    worker->outbox_size += size;
    return TERN_OK;
}

static void run_chunk(void *user, size_t index, unsigned thread)
{
    tn_workers *workers = user;
    tn_worker *worker = &workers->each[thread];
    chunk *place = (chunk *)workers->chunks.bytes + index;
    tern_random mixer = {workers->seed + index};
    worker->world.state.random.state = tern_random_next(&mixer);
    *place = (chunk){thread, worker->outbox_size, 0};
    uint32_t first = (uint32_t)index * CHUNK_PAGES;
    tn_batch_update_pages(&worker->world, workers->batch, first, first + CHUNK_PAGES);
    place->end = worker->outbox_size;
}

/* Two threads must not write one datum, so a batch that could is run on one. */
static bool writes_shared_data(const tn_batch *batch)
{
    const tn_column *lane = batch->lanes[0];
    for (uint32_t i = 0; i < batch->type->need_count; i++) {
        const tn_column *column = batch->type->needs[i];
        if (!column->has_shares || batch->type->def->needs[i].access == TERN_ACCESS_READ)
            continue;
        for (uint32_t page = 0; (page = tn_column_next_page(lane, page)) < lane->page_limit; page++)
            if (tn_column_covers(column, page * TN_PAGE_SLOTS) && column->pages[page]->linked)
                return true;
    }
    return false;
}

static tn_workers *reserve_workers(tern_world *world, size_t chunk_count)
{
    if (!world->workers) {
        unsigned count = tern_tasks_threads(world->options.tasks);
        world->workers = tern_allocate(&world->options.allocator, workers_size(count));
        if (!world->workers) {
            tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory to run a parallel component");
            return NULL;
        }
        world->workers->count = count;
    }
    return tn_scratch_reserve(world, &world->workers->chunks, chunk_count * sizeof(chunk))
               ? NULL
               : world->workers;
}

static void prepare_worker(const tern_world *world, tn_worker *worker)
{
    tern_world *copy = &worker->world;
    *copy = *world;
    copy->lock = TN_PARALLEL;
    copy->worker = worker;
    copy->runner = NULL;
    copy->depth = 0;
    copy->desks[0] = worker->desk;
    copy->options.log = (tern_log){0};
    copy->error.status = TERN_OK;
    worker->outbox_size = 0;
}

static void finish_worker(tern_world *world, tn_worker *worker)
{
    const tern_world *copy = &worker->world;
    worker->desk = copy->desks[0];
    world->starved |= copy->starved;
    if (copy->error.status)
        tern_world_fail(world, copy->error.status, "%s", copy->error.message);
}

static void send_held_posts(tern_world *world, const tn_workers *workers, const chunk *place)
{
    char *outbox = workers->each[place->thread].outbox.bytes;
    for (size_t at = place->begin; at < place->end;) {
        held_post *held = (void *)(outbox + at);
        if (held->post.payload)
            held->post.payload = held + 1;
        tn_post_deliver(world, &held->post);
        at += held->size;
    }
}

/* Pages that were once used and are now empty must not affect the generator. */
static bool has_work(const tern_world *world, const tn_batch *batch)
{
    for (uint32_t i = 0; i < batch->lane_count; i++) {
        const tn_column *lane = batch->lanes[i];
        for (uint32_t page = 0; (page = tn_column_next_page(lane, page)) < lane->page_limit; page++)
            if (lane->index[page].ready & world->state.slots.active[page])
                return true;
    }
    return false;
}

void tn_batch_update_parallel(tern_world *world, const tn_batch *batch)
{
    if (!has_work(world, batch))
        return;
    size_t chunk_count = (batch->lanes[0]->page_limit + CHUNK_PAGES - 1) / CHUNK_PAGES;
    tn_workers *workers = reserve_workers(world, chunk_count);
    if (!workers) {
        world->starved = true;
        return;
    }
    workers->batch = batch;
    workers->seed = tern_random_next(&world->state.random);
    for (unsigned i = 0; i < workers->count; i++)
        prepare_worker(world, &workers->each[i]);

    tern_tasks_for(writes_shared_data(batch) ? NULL : world->options.tasks, chunk_count, run_chunk,
                   workers);

    for (unsigned i = 0; i < workers->count; i++)
        finish_worker(world, &workers->each[i]);
    for (size_t i = 0; i < chunk_count; i++)
        send_held_posts(world, workers, (const chunk *)workers->chunks.bytes + i);
}
