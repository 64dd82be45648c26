/* The network of a native build: the direct transport, and the link to a relay, both over UDP. */
#include "transport/network.h"
#include "transport/udp.h"

#include <stdio.h>
#include <string.h>

/* A host has up to 15 guests, who may share an address, and whose lost connections linger. */
#define MAX_CONNECTIONS 64
#define MAX_CONNECTIONS_PER_ADDRESS 24

typedef struct direct {
    tern_transport transport;
    tern_allocator allocator;
    tn_udp *udp;
    tn_link_clock clock;
    tern_peer last_peer;
    tern_peer peers[MAX_CONNECTIONS]; /* By connection. A guest's one stays null. */
} direct;

static bool find_connection(const direct *self, tern_peer peer, uint32_t *connection)
{
    *connection = 0;
    if (!self->transport.hosts)
        return true;
    while (*connection < MAX_CONNECTIONS && self->peers[*connection].slot != peer.slot)
        ++*connection;
    return peer.slot && *connection < MAX_CONNECTIONS;
}

static bool direct_receive(tern_transport *transport, tern_packet *packet)
{
    direct *self = (direct *)transport;
    const double now = tn_link_clock_read(&self->clock, transport);
    tn_link_event event;
    while (!transport->error.status && tn_udp_next(self->udp, now, &event)) {
        tern_peer *peer = &self->peers[event.connection];
        if (event.kind == TN_LINK_OPENED && transport->hosts) {
            peer->slot = ++self->last_peer.slot;
        } else if (event.kind == TN_LINK_CLOSED) {
            peer->slot = 0;
            if (event.reason == TN_CLOSE_WRONG_SERVICE && !transport->hosts)
                tern_error_set(
                    &transport->error, TERN_ERROR_ARGUMENT,
                    "%s is a relay, not a host: give it as the relay, and join by a code",
                    transport->address);
        } else if (event.kind == TN_LINK_MESSAGE && event.size <= TERN_MAX_PACKET) {
            packet->peer = *peer;
            packet->size = event.size;
            memcpy(packet->bytes, event.bytes, event.size);
            return true;
        }
    }
    return false;
}

static void direct_send(tern_transport *transport, const tern_packet *packet)
{
    direct *self = (direct *)transport;
    uint32_t connection;
    if (tn_packet_is_sendable(packet) && find_connection(self, packet->peer, &connection))
        tn_udp_send(self->udp, connection, packet->bytes, packet->size);
}

static void direct_flush(tern_transport *transport)
{
    tn_udp_flush(((direct *)transport)->udp);
}

static void direct_drop(tern_transport *transport, tern_peer peer)
{
    direct *self = (direct *)transport;
    uint32_t connection;
    if (transport->hosts && find_connection(self, peer, &connection))
        tn_udp_close(self->udp, connection, TN_CLOSE_DROPPED);
}

static void direct_destroy(tern_transport *transport)
{
    direct *self = (direct *)transport;
    const tern_allocator allocator = self->allocator;
    tn_udp_destroy(self->udp);
    tern_free(&allocator, self, sizeof *self);
}

/* Opens a socket, and `size` zeroed bytes for what will own it. */
static void *open_with_owner(const char *address, tn_udp_desc *desc, size_t size, tn_udp **udp,
                             tern_error *error)
{
    if (tn_address_parse(address, desc->connections > 0, &desc->address, error))
        return NULL;
    *udp = tn_udp_open(desc, error);
    void *owner = *udp ? tern_allocate(&desc->allocator, size) : NULL;
    if (*udp && !owner) {
        tn_udp_destroy(*udp);
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a transport");
    }
    return owner;
}

tern_transport *tn_network_open_direct(const tern_transport_desc *desc, tern_error *error)
{
    const bool hosts = desc->host != NULL;
    tn_udp_desc wanted = {
        .service = TN_UDP_HOST,
        .connections = hosts ? MAX_CONNECTIONS : 0,
        .connections_per_address = MAX_CONNECTIONS_PER_ADDRESS,
        .patience = hosts ? TN_HOST_PATIENCE_SECONDS : TN_GUEST_PATIENCE_SECONDS,
        .allocator = desc->allocator,
    };
    tn_udp *udp;
    direct *self =
        open_with_owner(hosts ? desc->host : desc->join, &wanted, sizeof *self, &udp, error);
    if (!self)
        return NULL;
    self->transport = (tern_transport){.hosts = hosts,
                                       .receive = direct_receive,
                                       .send = direct_send,
                                       .flush = direct_flush,
                                       .drop = direct_drop,
                                       .destroy = direct_destroy};
    self->allocator = desc->allocator;
    self->udp = udp;
    snprintf(self->transport.address, sizeof self->transport.address, "%s:%u", wanted.address.name,
             hosts ? tn_udp_port(udp) : wanted.address.port);
    return &self->transport;
}

typedef struct udp_link {
    tn_link link;
    tern_allocator allocator;
    tn_udp *udp;
} udp_link;

static bool link_next(tn_link *link, double now, tn_link_event *event)
{
    return tn_udp_next(((udp_link *)link)->udp, now, event);
}

static void link_send(tn_link *link, const uint8_t *bytes, size_t size)
{
    tn_udp_send(((udp_link *)link)->udp, 0, bytes, size);
}

static void link_flush(tn_link *link)
{
    tn_udp_flush(((udp_link *)link)->udp);
}

static void link_destroy(tn_link *link)
{
    const udp_link self = *(udp_link *)link;
    tn_udp_destroy(self.udp);
    tern_free(&self.allocator, link, sizeof self);
}

tn_link *tn_network_dial_relay(const tern_transport_desc *desc, double patience, tern_error *error)
{
    tn_udp_desc wanted = {
        .service = TN_UDP_RELAY, .patience = patience, .allocator = desc->allocator};
    tn_udp *udp;
    udp_link *self = open_with_owner(desc->relay, &wanted, sizeof *self, &udp, error);
    if (!self)
        return NULL;
    *self = (udp_link){{link_next, link_send, link_flush, link_destroy}, desc->allocator, udp};
    return &self->link;
}
