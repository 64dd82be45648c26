/* One browser's connection, from the moment that it is accepted. */
#ifndef RELAY_WEB_LINE_H
#define RELAY_WEB_LINE_H

#include "rooms.h"

#include <libwebsockets.h>

/* What may wait for a slow reader, with its bookkeeping. Packets that do not fit are lost. */
#define WEB_QUEUE_BYTES ((size_t)128 * 1024)

typedef struct web_message web_message;

typedef struct web_line {
    relay_line line;
    relay_rooms *rooms;
    relay_member *member; /* NULL if the line is not in use. */
    struct lws *socket;
    bool proxied, upgraded, closing, ping_due;
    tn_close_reason reason;
    double now, heard, pinged, closed;

    web_message *first, *last;
    size_t queued_bytes;

    size_t incoming_size;
    uint8_t incoming[TN_MAX_MESSAGE];
} web_line;

/* Asks the rooms to take a connection, and returns whether they did. The caller then gives it a
 * `socket`, whose opaque data is the line, or else releases it. */
bool web_line_admit(web_line *self, relay_rooms *rooms, relay_origin origin, double now);
void web_line_release(web_line *self);

/* Pings a quiet connection, and cuts one that is dead or slow to close. */
void web_line_watch(web_line *self, double now);

/* libwebsockets' callback for every connection. */
int web_line_handle(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size);

#endif
