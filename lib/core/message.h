/* Sending. */
#ifndef TN_CORE_MESSAGE_H
#define TN_CORE_MESSAGE_H

#include "core/slot_access.h"

/* A send or a command, as the caller asked for it, but for its options. */
typedef struct tn_send_request {
    const tern_message_def *def;
    const void *payload;
    tn_route route;
    const tern_type *from;
    bool is_command;
} tn_send_request;

/* Checks a request's payload, and sends, delays or queues it. */
tern_status tn_send_request_run(tern_world *world, const tn_send_request *request,
                                const tern_send_desc *desc);

/* Sends a prepared payload now, to all of an audience or to none. Its receiver is enabled. */
tern_status tn_message_send(tern_world *world, tn_channel *channel, const void *payload,
                            const tn_route *route, tern_audience audience, const tern_type *from);

#endif
