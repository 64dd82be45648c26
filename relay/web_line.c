/* Each of the relay's messages is one binary WebSocket message. A browser answers pings even while
 * its page is hidden and runs no frames, so a host may look at another tab without losing its room.
 */
#include "web_line.h"

#include <arpa/inet.h>
#include <string.h>

#define PING_SECONDS 3.0
#define CLOSE_SECONDS 2.0 /* To take what is queued, and the reason. */

struct web_message {
    web_message *next;
    size_t size;
    uint8_t bytes[]; /* After LWS_PRE more, in which libwebsockets puts its header. */
};

static size_t footprint(size_t size)
{
    return sizeof(web_message) + LWS_PRE + size;
}

static void line_send(relay_line *line, const uint8_t *bytes, size_t size)
{
    web_line *self = (web_line *)line;
    const bool fits = self->queued_bytes + footprint(size) <= WEB_QUEUE_BYTES;
    web_message *message = fits ? tern_allocate(NULL, footprint(size)) : NULL;
    if (!message)
        return;
    message->size = size;
    memcpy(message->bytes + LWS_PRE, bytes, size);
    *(self->first ? &self->last->next : &self->first) = message;
    self->last = message;
    self->queued_bytes += footprint(size);
    lws_callback_on_writable(self->socket);
}

static void drop_first(web_line *self)
{
    web_message *message = self->first;
    self->first = message->next;
    self->queued_bytes -= footprint(message->size);
    tern_free(NULL, message, footprint(message->size));
}

static void line_close(relay_line *line, tn_close_reason reason)
{
    web_line *self = (web_line *)line;
    self->closing = true;
    self->reason = reason;
    self->closed = self->now;
    if (self->upgraded)
        lws_callback_on_writable(self->socket);
}

bool web_line_admit(web_line *self, relay_rooms *rooms, relay_origin origin, double now)
{
    *self = (web_line){{line_send, line_close}, rooms, .now = now, .heard = now};
    self->proxied = origin.number == RELAY_PROXY.number;
    self->member = relay_admit(rooms, &self->line, origin);
    return self->member;
}

void web_line_release(web_line *self)
{
    if (self->member)
        relay_leave(self->rooms, self->member);
    self->member = NULL;
    while (self->first)
        drop_first(self);
}

void web_line_watch(web_line *self, double now)
{
    self->now = now;
    if (now - self->heard >= TN_HOST_PATIENCE_SECONDS ||
        (self->closing && (!self->upgraded || now - self->closed >= CLOSE_SECONDS))) {
        lws_set_timeout(self->socket, PENDING_TIMEOUT_KILLED_BY_PARENT, LWS_TO_KILL_ASYNC);
    } else if (self->upgraded && now - self->heard >= PING_SECONDS &&
               now - self->pinged >= PING_SECONDS) {
        self->pinged = now;
        self->ping_due = true;
        lws_callback_on_writable(self->socket);
    }
}

/* Only the last address in the header is the proxy's own word: the client may have sent the others.
 * An IPv6 user has a whole /64. Those for whom the proxy names nobody share one origin. */
static relay_origin forwarded_origin(struct lws *socket)
{
    char header[512];
    relay_origin origin = {0};
    if (lws_hdr_copy(socket, header, sizeof header, WSI_TOKEN_X_FORWARDED_FOR) <= 0)
        return origin;
    const char *last = strrchr(header, ',') ? strrchr(header, ',') + 1 : header;
    last += strspn(last, " ");

    uint32_t v4;
    struct in6_addr v6;
    if (inet_pton(AF_INET, last, &v4) == 1)
        return relay_origin_of_ipv4(v4);
    if (inet_pton(AF_INET6, last, &v6) != 1)
        return origin;
    memcpy(&v4, v6.s6_addr + sizeof v6 - sizeof v4, sizeof v4);
    if (IN6_IS_ADDR_V4MAPPED(&v6))
        return relay_origin_of_ipv4(v4);
    for (size_t i = 0; i < sizeof origin.number; i++)
        origin.number = origin.number << 8 | v6.s6_addr[i];
    return origin;
}

static void read_part(web_line *self, const uint8_t *bytes, size_t size)
{
    self->heard = self->now;
    if (!lws_frame_is_binary(self->socket) || size > TN_MAX_MESSAGE - self->incoming_size) {
        relay_receive(self->rooms, self->member, NULL, 0); /* Which is no message, and ends it. */
        return;
    }
    if (size)
        memcpy(self->incoming + self->incoming_size, bytes, size);
    self->incoming_size += size;
    if (lws_is_final_fragment(self->socket) && !lws_remaining_packet_payload(self->socket)) {
        relay_receive(self->rooms, self->member, self->incoming, self->incoming_size);
        self->incoming_size = 0;
    }
}

/* Returns whether the connection goes on. */
static bool write_queued(web_line *self)
{
    do {
        if (self->ping_due) {
            uint8_t header[LWS_PRE];
            self->ping_due = false;
            if (lws_write(self->socket, header + LWS_PRE, 0, LWS_WRITE_PING) < 0)
                return false;
        } else if (self->first) {
            web_message *message = self->first;
            if (lws_write(self->socket, message->bytes + LWS_PRE, message->size, LWS_WRITE_BINARY) <
                0)
                return false;
            drop_first(self);
        } else if (self->closing) {
            lws_close_reason(self->socket, TN_RELAY_FIRST_CLOSE_CODE + self->reason, NULL, 0);
            return false;
        }
        if (!self->first && !self->closing)
            return true;
    } while (!lws_send_pipe_choked(self->socket));
    lws_callback_on_writable(self->socket);
    return true;
}

int web_line_handle(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    web_line *self = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!self)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP: /* There are no pages here. */
        return -1;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return strcasecmp(in, "websocket") == 0 ? 0 : -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        if (self->proxied)
            relay_identify(self->rooms, self->member, forwarded_origin(socket));
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
        self->upgraded = true;
        lws_callback_on_writable(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        read_part(self, in, size);
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
        self->heard = self->now;
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_queued(self) ? 0 : -1;
    case LWS_CALLBACK_WSI_DESTROY:
        web_line_release(self);
        return 0;
    default:
        return 0;
    }
}
