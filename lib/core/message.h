/* Sending. */
#ifndef TN_MESSAGE_H
#define TN_MESSAGE_H

#include "core/world.h"

/* A send or a command, as the caller asked for it. */
typedef struct tn_post {
    const tern_message_def *def;
    const void *payload;
    tern_send_desc desc;
    tn_route route;
    const tern_type *from;
    bool is_command;
} tn_post;

/* Checks a post's payload, and sends, delays or queues it. */
tern_status tn_post_deliver(tern_world *world, const tn_post *post);

/* Sends a prepared payload now, to all of an audience or to none. Its receiver is enabled. */
tern_status tn_message_send(tern_world *world, tn_channel *channel, const void *payload,
                            tn_route route, tern_audience audience, const tern_type *from);

#endif
