/* The queue of commands. */
#ifndef TN_CORE_COMMAND_H
#define TN_CORE_COMMAND_H

#include "core/channel.h"

/* A command in a queue. Its payload follows it. */
typedef struct tn_command {
    _Alignas(max_align_t) const tn_channel *channel;
    size_t size; /* Bytes from it to the next. */
} tn_command;

typedef struct tn_commands {
    char *queued;
    char *spare; /* Swapped with `queued` while commands are applied, since they may queue more. */
    size_t size;
    size_t peak; /* The largest size since the last trim. */
    uint32_t count;
} tn_commands;

/* Queues a prepared payload. */
tern_status tn_command_push(tern_world *world, const tn_channel *channel, const void *payload);
void tn_commands_apply(tern_world *world);

/* Gives back what a burst left, and says whether there was any. */
bool tn_commands_trim(tern_world *world);

#endif
