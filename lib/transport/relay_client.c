/* The link keeps a connection up; this asks for a room or a seat on each one that opens, and
 * decides which endings are final. A host's room lasts only as long as its connection. A guest that
 * has once been seated keeps coming back, as a new peer, until it hears that the room is gone. */
#include "transport/relay_client.h"

#include <stdio.h>
#include <string.h>

#define ANSWER_SECONDS 8.0 /* For the first welcome. */
#define ASK_SECONDS 0.25   /* Between requests, until one is answered. */
#define REMIND_SECONDS 1.0 /* And after that. */
#define DROPS_REMEMBERED 32

typedef struct client {
    tern_transport transport;
    tern_allocator allocator;
    tn_link *link; /* NULL once it has failed. */
    tn_link_clock clock;
    char relay[TERN_ADDRESS_SIZE];
    tn_room_code code; /* Empty for a host. */
    bool connected, seated, was_seated;
    double next_request;
    /* The relay may not have heard of a drop, and packets may have crossed it. */
    tern_peer dropped[DROPS_REMEMBERED];
    uint32_t drop_count;
} client;

static void tell_relay(client *self, const tn_relay_message *message)
{
    uint8_t bytes[TN_MAX_MESSAGE];
    self->link->send(self->link, bytes, tn_relay_write(message, bytes));
}

static void fail(client *self, tern_status status, const char *what_happened)
{
    tern_error_set(&self->transport.error, status, "the relay at %s %s", self->relay,
                   what_happened);
}

/* Whether a guest that has had a seat may get one again, as when its old connection still has it.
 */
static bool may_pass(tn_close_reason reason)
{
    return reason == TN_CLOSE_ROOM_FULL || reason == TN_CLOSE_RELAY_FULL ||
           reason == TN_CLOSE_ADDRESS_FULL || reason == TN_CLOSE_TOO_MANY_CODES;
}

static void take_close(client *self, tn_close_reason reason)
{
    tern_error *error = &self->transport.error;
    const char *code = self->transport.address;
    const bool seated = self->seated;
    self->connected = self->seated = false;
    if (self->was_seated && !self->transport.hosts && may_pass(reason))
        return;
    if (self->was_seated && reason == TN_CLOSE_WRONG_CODE)
        reason = TN_CLOSE_HOST_GONE;

    switch (reason) {
    case TN_CLOSE_WRONG_CODE:
        tern_error_set(error, TERN_ERROR_NOT_FOUND, "there is no room with the code %s at %s", code,
                       self->relay);
        break;
    case TN_CLOSE_ROOM_FULL:
        tern_error_set(error, TERN_ERROR_LIMIT, "room %s is full", code);
        break;
    case TN_CLOSE_HOST_GONE:
        tern_error_set(error, TERN_ERROR_UNAVAILABLE, "the host of room %s has gone", code);
        break;
    case TN_CLOSE_WRONG_SERVICE:
        tern_error_set(error, TERN_ERROR_ARGUMENT,
                       "%s is a host, not a relay: join it by its address", self->relay);
        break;
    case TN_CLOSE_STOPPED:
        fail(self, TERN_ERROR_UNAVAILABLE, "has shut down");
        break;
    case TN_CLOSE_VERSION:
        fail(self, TERN_ERROR_VERSION, "speaks another version of the relay protocol");
        break;
    case TN_CLOSE_BAD_MESSAGE:
        fail(self, TERN_ERROR_FORMAT, "did not understand a message");
        break;
    case TN_CLOSE_RELAY_FULL:
        fail(self, TERN_ERROR_LIMIT, "is full");
        break;
    case TN_CLOSE_ADDRESS_FULL:
        fail(self, TERN_ERROR_LIMIT, "allows no more rooms or connections from this address");
        break;
    case TN_CLOSE_TOO_MANY_CODES:
        fail(self, TERN_ERROR_LIMIT,
             "has had too many wrong codes from this address: wait a minute");
        break;
    default:
        if (seated && reason == TN_CLOSE_IDLE)
            fail(self, TERN_ERROR_LIMIT,
                 "closed the room, since nothing was sent in it for too long");
        else if (seated && self->transport.hosts)
            fail(self, TERN_ERROR_UNAVAILABLE, "can no longer be reached, so the room is gone");
    }
}

static void take_welcome(client *self, const tn_room_code *code)
{
    if (self->transport.hosts && !self->was_seated)
        memcpy(self->transport.address, code->text, sizeof code->text);
    self->seated = self->was_seated = true;
}

static bool was_dropped(const client *self, tern_peer peer)
{
    for (size_t i = 0; i < DROPS_REMEMBERED; i++)
        if (self->dropped[i].slot == peer.slot)
            return true;
    return false;
}

/* Returns whether the message was a packet for the caller. */
static bool take_message(client *self, const tn_link_event *event, tern_packet *packet)
{
    const tn_relay_message message = tn_relay_read(event->bytes, event->size);
    if (message.kind == TN_RELAY_WELCOME)
        take_welcome(self, &message.code);
    else if (message.kind == TN_RELAY_OTHER_VERSION)
        take_close(self, TN_CLOSE_VERSION);
    if (message.kind != TN_RELAY_DATA || self->transport.hosts != (message.peer.slot != 0))
        return false;
    if (self->transport.hosts && was_dropped(self, message.peer)) {
        tell_relay(self, &(tn_relay_message){TN_RELAY_DROP, .peer = message.peer});
        return false;
    }
    packet->peer = message.peer;
    packet->size = message.size;
    memcpy(packet->bytes, message.packet, message.size);
    return true;
}

static void keep_asking(client *self, double now)
{
    if (!self->was_seated && now >= ANSWER_SECONDS) {
        fail(self, TERN_ERROR_UNAVAILABLE, "does not answer");
    } else if (self->connected && now >= self->next_request) {
        const tn_relay_kind kind = self->transport.hosts ? TN_RELAY_OPEN : TN_RELAY_JOIN;
        tell_relay(self, &(tn_relay_message){kind, self->code});
        self->link->flush(self->link);
        self->next_request = now + (self->seated ? REMIND_SECONDS : ASK_SECONDS);
    }
}

static void hang_up(client *self)
{
    if (self->link)
        self->link->destroy(self->link);
    self->link = NULL;
    self->connected = self->seated = false;
}

static bool client_receive(tern_transport *transport, tern_packet *packet)
{
    client *self = (client *)transport;
    const double now = tn_link_clock_read(&self->clock, transport);
    tn_link_event event;
    while (self->link && !transport->error.status) {
        if (!self->link->next(self->link, now, &event)) {
            keep_asking(self, now);
            break;
        }
        if (event.kind == TN_LINK_OPENED) {
            self->connected = true;
            self->next_request = now;
        } else if (event.kind == TN_LINK_CLOSED) {
            take_close(self, event.reason);
        } else if (take_message(self, &event, packet)) {
            return true;
        }
    }
    if (transport->error.status)
        hang_up(self);
    return false;
}

static void client_send(tern_transport *transport, const tern_packet *packet)
{
    client *self = (client *)transport;
    if (self->seated && tn_packet_is_sendable(packet))
        tell_relay(self, &(tn_relay_message){TN_RELAY_DATA,
                                             .peer = {transport->hosts ? packet->peer.slot : 0},
                                             .packet = packet->bytes, .size = packet->size});
}

static void client_flush(tern_transport *transport)
{
    client *self = (client *)transport;
    if (self->link)
        self->link->flush(self->link);
}

static void client_drop(tern_transport *transport, tern_peer peer)
{
    client *self = (client *)transport;
    if (!transport->hosts || !self->seated || !peer.slot)
        return;
    self->dropped[self->drop_count++ % DROPS_REMEMBERED] = peer;
    tell_relay(self, &(tn_relay_message){TN_RELAY_DROP, .peer = peer});
}

static void client_destroy(tern_transport *transport)
{
    client *self = (client *)transport;
    const tern_allocator allocator = self->allocator;
    hang_up(self);
    tern_free(&allocator, self, sizeof *self);
}

tern_transport *tn_relay_client_create(const tern_transport_desc *desc, const tn_room_code *code,
                                       tn_link *link, tern_error *error)
{
    client *self = tern_allocate(&desc->allocator, sizeof *self);
    if (!self) {
        link->destroy(link);
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a relay's client");
        return NULL;
    }
    self->transport = (tern_transport){.hosts = !code,
                                       .receive = client_receive,
                                       .send = client_send,
                                       .flush = client_flush,
                                       .drop = client_drop,
                                       .destroy = client_destroy};
    self->allocator = desc->allocator;
    self->link = link;
    snprintf(self->relay, sizeof self->relay, "%s", desc->relay);
    if (code) {
        self->code = *code;
        memcpy(self->transport.address, code->text, sizeof code->text);
    }
    return &self->transport;
}
