#include "core/message.h"
#include "core/bulk.h"
#include "core/runner.h"
#include "core/tree.h"
#include "core/update.h"

/* About 31 years, which keeps tick numbers far from overflowing. */
#define LONGEST_DELAY_SECONDS 1e9F

const tern_message_def tern_wake_def = {
    TERN_TYPE(tern_wake, "wake", TERN_FIELD(tern_wake, enabled)),
    .type.gives_way = true,
};

static inline tn_route route_to(const tern_world *world, tern_entity receiver)
{
    const tn_runner *runner = world->runner;
    if (!runner)
        return (tn_route){.receiver = receiver};
    return (tn_route){runner->step.entity, receiver, tn_runner_generation(runner)};
}

static TN_ALWAYS_INLINE void send_one(tern_world *world, tn_channel *channel, const void *payload,
                                      tn_route route, const tern_type *from)
{
    const uint32_t order = world->state.next_order++;
    void *stored = tn_channel_append(channel, route, order);
    tn_copy_bytes(stored, payload, channel->layout.size);
    world->state.sent++;
    if (world->observer.sent)
        world->observer.sent(
            world->observer.user,
            &(tern_message){channel->def, stored, route.sender, route.receiver, 0, order}, from);
}

static inline tern_status reserve(tern_world *world, tn_channel *channel, size_t count)
{
    if (count > world->options.max_messages ||
        world->state.sent + count > world->options.max_messages)
        return tern_world_fail(
            world, TERN_ERROR_LIMIT,
            "cannot send \"%s\": the limit of %u messages in a tick (max_messages) is reached",
            channel->def->type.name, world->options.max_messages);
    return TN_LIKELY(tn_channel_has_room(channel, (uint32_t)count, world->state.slots.page_count))
               ? TERN_OK
               : tn_channel_reserve(world, channel, (uint32_t)count);
}

static uint32_t next_enabled(const tern_world *world, uint32_t root, uint32_t slot)
{
    slot = tn_tree_next(world, root, slot);
    while (slot && !tn_slot_active(world, slot))
        slot = tn_tree_skip(world, root, slot);
    return slot;
}

TN_OUT_OF_LINE static tern_status send_to_subtree(tern_world *world, tn_channel *channel,
                                                  const void *payload, tn_route route,
                                                  const tern_type *from)
{
    uint32_t root = route.receiver.slot;
    uint32_t count = 1;
    for (uint32_t slot = root; (slot = next_enabled(world, root, slot));)
        count++;
    tern_status status = reserve(world, channel, count);
    if (status)
        return status;

    send_one(world, channel, payload, route, from);
    while (--count > 0) {
        route.receiver = tn_entity_at(world, next_enabled(world, root, route.receiver.slot));
        send_one(world, channel, payload, route, from);
    }
    return TERN_OK;
}

tern_status tn_message_send(tern_world *world, tn_channel *channel, const void *payload,
                            const tn_route *route, tern_audience audience, const tern_type *from)
{
    if (audience == TERN_TO_SUBTREE)
        return send_to_subtree(world, channel, payload, *route, from);
    const tern_status status = reserve(world, channel, 1);
    if (!status)
        send_one(world, channel, payload, *route, from);
    return status;
}

static TN_ALWAYS_INLINE tern_status delay(tern_world *world, tn_channel *channel,
                                          const void *payload, const tern_send_desc *desc,
                                          tn_route route)
{
    const int64_t ticks = (int64_t)((double)desc->delay * world->options.tick_rate + 0.5);
    tn_timer *timer =
        tn_timer_start(world, channel, payload, world->state.ticks + (uint64_t)(ticks ? ticks : 1));
    if (!timer)
        return world->error.status;
    timer->route.sender = route.sender;
    timer->route.receiver = route.receiver;
    timer->route.skip = route.skip;
    timer->audience = desc->audience;
    if (desc->timer)
        *desc->timer = (tern_timer){timer->slot, timer->generation};
    return TERN_OK;
}

static TN_ALWAYS_INLINE tern_status run_request(tern_world *world, const tn_send_request *request,
                                                const tern_send_desc *desc)
{
    tn_channel *channel = tn_registry_find(&world->state.registry, request->def)->known.message;
    if (!channel && !(channel = tn_register_message(world, request->def)))
        return world->error.status;
    const void *payload =
        tn_value_copy_plain(&channel->layout, world->value.items, request->payload)
            ? world->value.items
            : tn_value_prepare(world, &channel->layout, request->payload,
                               tn_argument_mode(desc->exact));
    if (!payload)
        return world->error.status;
    if (request->is_command)
        return tn_command_push(world, channel, payload);
    if (desc->delay > 0)
        return delay(world, channel, payload, desc, request->route);
    const tn_route route = request->route;
    return tn_message_send(world, channel, payload, &route, desc->audience, request->from);
}

tern_status tn_send_request_run(tern_world *world, const tn_send_request *request,
                                const tern_send_desc *desc)
{
    return run_request(world, request, desc);
}

static const tern_type *sending_type(const tern_world *world)
{
    const tn_runner *runner = world->runner;
    if (!runner)
        return NULL;
    return runner->type ? runner->type->layout.type : runner->system->layout.type;
}

static TN_ALWAYS_INLINE tern_status submit(tern_world *world, tn_send_request *request,
                                           const tern_send_desc *desc)
{
    request->from = sending_type(world);
    if (world->lock == TN_IN_HOOK)
        return tn_require_changeable(world, "send");
    /* A redraw must leave the world's state as it was. */
    if (world->redrawing)
        return TERN_OK;
    if (world->lock != TN_PARALLEL)
        return run_request(world, request, desc);
    /* A copy, so that the request itself can stay in registers. */
    const tn_send_request deferred = *request;
    return tn_worker_defer(world, &deferred, desc);
}

static inline tern_status check_send(tern_world *world, const tern_message_def *def,
                                     const tern_send_desc *desc)
{
    if (!world || !def || !desc)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot send: the message's def or desc is NULL");
    if (desc->audience != TERN_TO_ENTITY && desc->audience != TERN_TO_SUBTREE &&
        desc->audience != TERN_TO_EVERYONE)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot send \"%s\": there is no audience %d", def->type.name,
                               desc->audience);
    if (!(desc->delay >= 0 && desc->delay <= LONGEST_DELAY_SECONDS))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot send \"%s\": its delay must be from 0 to 10^9 seconds",
                               def->type.name);
    if (desc->audience == TERN_TO_EVERYONE)
        return TERN_OK;
    if (!tn_alive(world, desc->receiver))
        return tn_fail_handle(world, "receiver's", desc->receiver.slot);
    if (!tn_slot_active(world, desc->receiver.slot))
        return tern_world_fail(world, TERN_ERROR_DISABLED,
                               "cannot send \"%s\" to %s, which is disabled", def->type.name,
                               tn_label_of(world, desc->receiver.slot).text);
    return TERN_OK;
}

tern_status tern_send_with(tern_world *world, const tern_message_def *def, const void *payload,
                           const tern_send_desc *desc)
{
    tern_status status = check_send(world, def, desc);
    if (status)
        return status;
    tn_send_request request = {
        def, payload,
        route_to(world, desc->audience == TERN_TO_EVERYONE ? TERN_NO_ENTITY : desc->receiver), NULL,
        false};
    if (desc->echo)
        request.route.skip = 0;
    if (desc->timer)
        *desc->timer = (tern_timer){0};
    return submit(world, &request, desc);
}

TN_OUT_OF_LINE static tern_status send_carefully(tern_world *world, tern_entity receiver,
                                                 const tern_message_def *def, const void *payload)
{
    return tern_send_with(world, def, payload, &(tern_send_desc){.receiver = receiver});
}

/* A message is written in its place and checked there, and only then added to the log. */
tern_status tern_send(tern_world *world, tern_entity receiver, const tern_message_def *def,
                      const void *payload)
{
    if (TN_UNLIKELY(!world || world->lock || world->observer.sent || !tn_alive(world, receiver) ||
                    !tn_slot_active(world, receiver.slot)))
        return send_carefully(world, receiver, def, payload);
    tn_channel *channel = tn_registry_find(&world->state.registry, def)->known.message;
    const uint32_t page = receiver.slot / TN_PAGE_SLOTS;
    if (TN_UNLIKELY(!channel || channel->logs[TN_THIS_TICK].count == channel->capacity ||
                    page >= channel->page_limit ||
                    world->state.sent >= world->options.max_messages))
        return send_carefully(world, receiver, def, payload);
    const uint32_t place = tn_channel_next_place(channel, page + TN_FIRST_PAGE_BUCKET);
    tn_record *record = tn_record_at(channel, &channel->logs[TN_THIS_TICK], place);
    if (!tn_value_copy_plain(&channel->layout, record + 1, payload))
        return send_carefully(world, receiver, def, payload);
    *record = (tn_record){route_to(world, receiver), world->state.next_order++};
    tn_channel_commit(channel, page + TN_FIRST_PAGE_BUCKET, place);
    world->state.sent++;
    return TERN_OK;
}

/* It works on a copy of the channel, which the compiler knows that no record overlaps. */
static void send_all(tern_world *world, tn_channel *channel, const tern_entity *receivers,
                     size_t count, const tern_values *payloads)
{
    tn_route route = route_to(world, TERN_NO_ENTITY);
    tn_channel own = {.logs[TN_THIS_TICK] = channel->logs[TN_THIS_TICK],
                      .page_limit = UINT32_MAX,
                      .stride = channel->stride,
                      .chunk_size = channel->chunk_size};
    const size_t size = channel->layout.size, stride = payloads->stride;
    const char *payload = payloads->first;
    const uint32_t order = world->state.next_order;
    for (size_t i = 0; i < count; i++, payload += stride) {
        route.receiver = receivers[i];
        tn_copy_bytes(tn_channel_append(&own, route, order + (uint32_t)i), payload, size);
    }
    channel->logs[TN_THIS_TICK].count = own.logs[TN_THIS_TICK].count;
    channel->logs[TN_THIS_TICK].spare = own.logs[TN_THIS_TICK].spare;
    world->state.next_order += (uint32_t)count;
    world->state.sent += (uint32_t)count;
}

static void send_all_observed(tern_world *world, tn_channel *channel, const tern_entity *receivers,
                              size_t count, const tern_values *payloads)
{
    for (size_t i = 0; i < count; i++)
        send_one(world, channel, tn_value_at(payloads, i), route_to(world, receivers[i]),
                 sending_type(world));
}

/* Where messages are not sent at once: in a parallel component, a hook or a redraw. */
static tern_status submit_each(tern_world *world, const tern_entity *receivers, size_t count,
                               const tern_message_def *def, const tern_values *payloads)
{
    const tern_values given = payloads ? *payloads : (tern_values){0};
    tern_status status = TERN_OK;
    for (size_t i = 0; !status && i < count; i++)
        status = tern_send_with(world, def, given.first ? tn_value_at(&given, i) : NULL,
                                &(tern_send_desc){.receiver = receivers[i], .exact = given.exact});
    return status;
}

tern_status tern_send_many(tern_world *world, const tern_entity *receivers, size_t count,
                           const tern_message_def *def, const tern_values *payloads)
{
    tern_status status = tn_require_list(world, receivers, count);
    if (status ||
        (status = check_send(world, def, &(tern_send_desc){.audience = TERN_TO_EVERYONE})))
        return status;
    for (size_t i = 0; i < count; i++)
        if (TN_UNLIKELY(!tn_alive(world, receivers[i]) ||
                        !tn_slot_active(world, receivers[i].slot)))
            return check_send(world, def, &(tern_send_desc){.receiver = receivers[i]});
    if (world->lock >= TN_IN_HOOK || world->redrawing)
        return submit_each(world, receivers, count, def, payloads);
    tn_channel *channel = tn_register_message(world, def);
    tern_values ready;
    if (!channel)
        return world->error.status;
    if (!(status = tn_values_prepare(world, &channel->layout, payloads, count, &ready)) &&
        !(status = reserve(world, channel, count)))
        (world->observer.sent ? send_all_observed : send_all)(world, channel, receivers, count,
                                                              &ready);
    return status;
}

tern_status tern_broadcast(tern_world *world, const tern_message_def *def, const void *payload)
{
    return tern_send_with(world, def, payload, &(tern_send_desc){.audience = TERN_TO_EVERYONE});
}

static tern_status queue(tern_world *world, const tern_message_def *def, const void *command,
                         bool exact)
{
    if (!world || !def || !def->apply)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot queue \"%s\": a command needs an apply function",
                               def ? def->type.name : "");
    return submit(world, &(tn_send_request){.def = def, .payload = command, .is_command = true},
                  &(tern_send_desc){.exact = exact});
}

tern_status tern_queue(tern_world *world, const tern_message_def *def, const void *command)
{
    return queue(world, def, command, false);
}

tern_status tern_queue_exact(tern_world *world, const tern_message_def *def, const void *command)
{
    return queue(world, def, command, true);
}
