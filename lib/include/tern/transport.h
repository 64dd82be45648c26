/** @file
 * Transports: what carries a match's packets between its host and the others.
 *
 * A packet may be lost, repeated or late, but never changed. Tern has transports over UDP, through
 * a relay, and in memory. For another, such as a store's own service, fill in a tern_transport. */
#ifndef TERN_TRANSPORT_H
#define TERN_TRANSPORT_H

#include <tern/allocator.h>
#include <tern/error.h>

TERN_BEGIN_DECLS

#define TERN_MAX_PACKET 1100  /**< The most bytes in a packet. */
#define TERN_ADDRESS_SIZE 272 /**< Bytes in an address or a room's code, with its terminator. */

/** One connection to a host, as the host knows it. No two ever have the same number. */
typedef struct tern_peer {
    uint32_t slot; /**< 0 is null, and is how a guest knows its host. */
} tern_peer;

/** One packet. */
typedef struct tern_packet {
    tern_peer peer;                 /**< Whom it is from, or for. */
    size_t size;                    /**< From 1 to TERN_MAX_PACKET. */
    uint8_t bytes[TERN_MAX_PACKET]; /**< What it holds. */
} tern_packet;

/** A host's or a guest's end of a network. Put it first in a struct of your own. No call waits. A
 * guest's keeps its connection up, and makes another if that is lost. */
typedef struct tern_transport tern_transport;

/** See the typedef. */
struct tern_transport {
    bool hosts; /**< Others connect to it. */
    /** Gives the next packet that has come, and returns whether there was one. */
    bool (*receive)(tern_transport *transport, tern_packet *packet);
    /** Sends a packet, or loses it if there is no connection. */
    void (*send)(tern_transport *transport, const tern_packet *packet);
    void (*flush)(tern_transport *transport); /**< Optional: nothing more is sent in this tick. */
    /** Optional: a host ends a connection, after what was sent on it. */
    void (*drop)(tern_transport *transport, tern_peer peer);
    /** Optional: seconds on a clock that never goes back. Default: the system's. */
    double (*now)(tern_transport *transport);
    void (*destroy)(tern_transport *transport); /**< Optional: frees it. */
    /** What a guest gives to join: a room's code, or ADDRESS:PORT. Empty until that is known. */
    char address[TERN_ADDRESS_SIZE];
    tern_error error; /**< Set once it can never work again, as for a wrong code. */
    TERN_RESERVED;    /**< Zero. */
};

/** Where to host or to join. Set `host`, `join` or `relay`, or `relay` and `join`. */
typedef struct tern_transport_desc {
    /** Listens at ADDRESS:PORT, as in "127.0.0.1:7777". "0.0.0.0" is every address of this machine,
     * and port 0 is any that is free. An ADDRESS is a name or an IPv4 address. */
    const char *host;
    const char *join; /**< The ADDRESS:PORT of a host, or with `relay` a room's code. */
    /** The ADDRESS:PORT of a `tern-relay`. With no `join`, it opens a room there, and hosts. */
    const char *relay;
    tern_allocator allocator; /**< For Tern's own memory. */
    TERN_RESERVED;            /**< Zero. */
} tern_transport_desc;

/** Opens a transport, for the caller to destroy or to give to tern_net_create(). It may wait to
 * look up a name, and does not wait for an answer. It makes progress only in `receive`, so call
 * that every frame. Returns NULL for a bad address or code, or a port that is in use, or with
 * TERN_ERROR_UNAVAILABLE in a build without ENet, and in a browser without `relay`. */
TERN_API tern_transport *tern_transport_open(const tern_transport_desc *desc, tern_error *error);

/** Frees a transport. NULL is allowed. */
TERN_API void tern_transport_destroy(tern_transport *transport);

/** A network in memory, with a clock of its own, for tests. The same seed gives the same run. */
typedef struct tern_virtual_network tern_virtual_network;

/** How a virtual network treats each packet. All zeros is perfect. */
typedef struct tern_network_conditions {
    float delay;      /**< Seconds on its way, one way, on average. */
    float jitter;     /**< It takes up to this much more or less, so packets overtake each other. */
    float loss;       /**< The chance, from 0 to 1, that it is lost. */
    float duplicates; /**< The chance that it comes twice. */
    TERN_RESERVED;    /**< Zero. */
} tern_network_conditions;

/** Makes a perfect network, for the caller to destroy after its transports. `allocator` may be
 * NULL. Returns NULL without memory. */
TERN_API tern_virtual_network *
tern_virtual_network_create(uint64_t seed, const tern_allocator *allocator, tern_error *error);

/** Frees a virtual network. NULL is allowed. */
TERN_API void tern_virtual_network_destroy(tern_virtual_network *network);

/** Changes how packets are treated from here on. Fails for a time that is negative or not finite,
 * or a chance outside 0 to 1. */
TERN_API tern_status tern_virtual_network_set(tern_virtual_network *network,
                                              const tern_network_conditions *conditions,
                                              tern_error *error);

/** Moves its clock on. A time that is negative or not finite counts as none. */
TERN_API void tern_virtual_network_advance(tern_virtual_network *network, double seconds);

/** Opens the host's end, or a guest's, as tern_transport_open() does. Returns NULL for a second
 * host, or without memory. */
TERN_API tern_transport *tern_virtual_network_open(tern_virtual_network *network, bool hosts,
                                                   tern_error *error);

TERN_END_DECLS
#endif
