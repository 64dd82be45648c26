#include "core/world.h"
#include <string.h>

tern_status tn_command_push(tern_world *world, const tn_channel *channel, const void *payload)
{
    tn_commands *commands = &world->state.commands;
    if (commands->count >= world->options.max_messages)
        return tern_world_fail(
            world, TERN_ERROR_LIMIT,
            "cannot queue \"%s\": the limit of %u commands (max_messages) is reached",
            channel->def->type.name, world->options.max_messages);
    size_t size = (1 + (channel->layout.size + sizeof(tn_command) - 1) / sizeof(tn_command)) *
                  sizeof(tn_command);
    if (!TN_HEAP_RESERVE(world, commands->queued, commands->size + size))
        return TERN_ERROR_MEMORY;

    tn_command *command = (void *)(commands->queued + commands->size);
    *command = (tn_command){channel, size};
    memcpy(command + 1, payload, channel->layout.size);
    commands->size += size;
    commands->count++;
    return TERN_OK;
}

void tn_commands_apply(tern_world *world)
{
    const tn_commands due = world->state.commands;
    if (!due.count)
        return;
    world->state.commands = (tn_commands){.queued = due.spare,
                                          .spare = due.queued,
                                          .peak = due.size > due.peak ? due.size : due.peak};
    for (size_t at = 0; at < due.size;) {
        const tn_command *command = (const void *)(due.queued + at);
        command->channel->def->apply(world, command + 1);
        at += command->size;
    }
}

bool tn_commands_trim(tern_world *world)
{
    tn_commands *commands = &world->state.commands;
    const size_t size = tn_heap_size(commands->queued) + tn_heap_size(commands->spare);
    const bool unused = !commands->count && tn_worth_trimming(size, commands->peak);
    commands->peak = 0;
    if (unused) {
        tn_heap_free(world, commands->queued);
        tn_heap_free(world, commands->spare);
        *commands = (tn_commands){0};
    }
    return unused;
}
