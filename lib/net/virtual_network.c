/* A network in memory. Each end has a list of the packets that are on their way to it. */
#include "base/array.h"

#include <math.h>
#include <tern/random.h>
#include <tern/transport.h>

/* As a socket's buffer would, an end that is not read loses the rest. */
enum {
    MOST_ON_THE_WAY = 4096
};

typedef struct flight {
    double lands;
    tern_packet packet;
} flight;

typedef struct network_end {
    tern_transport transport;
    tern_virtual_network *network;
    struct network_end *next;
    tern_peer peer;            /* Null for the host. */
    TN_ARRAY(flight) incoming; /* The last to land comes first. */
} network_end;

struct tern_virtual_network {
    tern_allocator allocator;
    tern_network_conditions conditions;
    tern_random random;
    double now;
    uint32_t guests; /* Ever. */
    network_end *ends;
};

tern_virtual_network *tern_virtual_network_create(uint64_t seed, const tern_allocator *allocator,
                                                  tern_error *error)
{
    tern_virtual_network *network = tern_allocate(allocator, sizeof *network);
    if (!network)
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a virtual network");
    else
        *network =
            (tern_virtual_network){allocator ? *allocator : (tern_allocator){0}, .random = {seed}};
    return network;
}

void tern_virtual_network_destroy(tern_virtual_network *network)
{
    if (!network)
        return;
    tern_allocator allocator = network->allocator;
    tern_free(&allocator, network, sizeof *network);
}

tern_status tern_virtual_network_set(tern_virtual_network *network,
                                     const tern_network_conditions *conditions, tern_error *error)
{
    if (!network || !conditions || !(conditions->delay >= 0 && conditions->jitter >= 0) ||
        !isfinite(conditions->delay + conditions->jitter) ||
        !(conditions->loss >= 0 && conditions->loss <= 1) ||
        !(conditions->duplicates >= 0 && conditions->duplicates <= 1))
        return tern_error_set(
            error, TERN_ERROR_ARGUMENT,
            "a network's conditions are times from zero, and chances from 0 to 1");
    network->conditions = *conditions;
    return TERN_OK;
}

void tern_virtual_network_advance(tern_virtual_network *network, double seconds)
{
    if (network && seconds > 0 && isfinite(seconds))
        network->now += seconds;
}

static network_end *end_of(const tern_virtual_network *network, tern_peer peer)
{
    network_end *end = network->ends;
    while (end && end->peer.slot != peer.slot)
        end = end->next;
    return end;
}

static void launch(network_end *to, const tern_packet *packet, tern_peer from)
{
    tern_virtual_network *network = to->network;
    const tern_network_conditions *conditions = &network->conditions;
    float jitter = conditions->jitter * tern_random_range(&network->random, -1, 1);
    double lands = network->now + conditions->delay + jitter;
    if (tern_random_range(&network->random, 0, 1) < conditions->loss ||
        to->incoming.count == MOST_ON_THE_WAY ||
        !TN_ARRAY_RESERVE(&network->allocator, to->incoming, to->incoming.count + 1))
        return;
    flight *place = to->incoming.items + to->incoming.count++;
    for (; place > to->incoming.items && place[-1].lands <= lands; place--)
        *place = place[-1];
    place->lands = lands;
    place->packet.peer = from;
    place->packet.size = packet->size;
    memcpy(place->packet.bytes, packet->bytes, packet->size);
}

static void send_packet(tern_transport *transport, const tern_packet *packet)
{
    const network_end *from = (const network_end *)transport;
    tern_virtual_network *network = from->network;
    network_end *to = end_of(network, transport->hosts ? packet->peer : (tern_peer){0});
    if (!to || to == from || packet->size == 0 || packet->size > TERN_MAX_PACKET)
        return;
    launch(to, packet, from->peer);
    if (tern_random_range(&network->random, 0, 1) < network->conditions.duplicates)
        launch(to, packet, from->peer);
}

static bool receive_packet(tern_transport *transport, tern_packet *packet)
{
    network_end *end = (network_end *)transport;
    if (!end->incoming.count ||
        end->incoming.items[end->incoming.count - 1].lands > end->network->now)
        return false;
    *packet = end->incoming.items[--end->incoming.count].packet;
    return true;
}

/* A guest connects again at once, as another peer. */
static void drop_peer(tern_transport *transport, tern_peer peer)
{
    tern_virtual_network *network = ((network_end *)transport)->network;
    network_end *guest = transport->hosts && peer.slot ? end_of(network, peer) : NULL;
    if (guest)
        guest->peer.slot = ++network->guests;
}

static double read_clock(tern_transport *transport)
{
    return ((network_end *)transport)->network->now;
}

static void close_end(tern_transport *transport)
{
    network_end *end = (network_end *)transport, **link = &end->network->ends;
    const tern_allocator *allocator = &end->network->allocator;
    while (*link != end)
        link = &(*link)->next;
    *link = end->next;
    TN_ARRAY_FREE(allocator, end->incoming);
    tern_free(allocator, end, sizeof *end);
}

tern_transport *tern_virtual_network_open(tern_virtual_network *network, bool hosts,
                                          tern_error *error)
{
    if (!network || (hosts && end_of(network, (tern_peer){0}))) {
        tern_error_set(error, TERN_ERROR_ARGUMENT, "the network is NULL, or has a host");
        return NULL;
    }
    network_end *end = tern_allocate(&network->allocator, sizeof *end);
    if (!end) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for an end of a virtual network");
        return NULL;
    }
    *end =
        (network_end){{hosts, receive_packet, send_packet, NULL, drop_peer, read_clock, close_end},
                      network,
                      network->ends,
                      {hosts ? 0 : ++network->guests}};
    network->ends = end;
    return &end->transport;
}
