/* A link: a connection that carries whole messages to one listener, and is made again by itself
 * whenever it is lost. A message may be lost, repeated or late. There is one kind over UDP and one
 * over a browser's WebSocket, and the relay's client works over either. */
#ifndef TN_TRANSPORT_LINK_H
#define TN_TRANSPORT_LINK_H

#include <tern/transport.h>

/* The most bytes in a message: a packet, and the relay's header. */
#define TN_MAX_MESSAGE (TERN_MAX_PACKET + 5)

/* How long a host's connection may be silent before either end gives it up. A guest has nothing to
 * lose by dialling again, and so waits less. */
#define TN_HOST_PATIENCE_SECONDS 10.0
#define TN_GUEST_PATIENCE_SECONDS 4.0
#define TN_REDIAL_SECONDS 0.25 /* From the end of a connection to the next try. */

/* Why a connection ended. These numbers are sent, and never change, whatever the version. */
typedef enum tn_close_reason {
    TN_CLOSE_LOST,          /* Nobody said why. */
    TN_CLOSE_DROPPED,       /* The host ended it. */
    TN_CLOSE_STOPPED,       /* The other end has shut down. */
    TN_CLOSE_WRONG_SERVICE, /* A host was dialled as a relay, or a relay as a host. */
    TN_CLOSE_VERSION,
    TN_CLOSE_BAD_MESSAGE,
    TN_CLOSE_IDLE,
    TN_CLOSE_RELAY_FULL,
    TN_CLOSE_ADDRESS_FULL,
    TN_CLOSE_WRONG_CODE,
    TN_CLOSE_TOO_MANY_CODES,
    TN_CLOSE_ROOM_FULL,
    TN_CLOSE_HOST_GONE,
    TN_CLOSE_REASON_COUNT
} tn_close_reason;

/* A reason from a later version counts as none. */
static inline tn_close_reason tn_close_reason_of(unsigned number)
{
    return number < TN_CLOSE_REASON_COUNT ? (tn_close_reason)number : TN_CLOSE_LOST;
}

typedef enum tn_link_event_kind {
    TN_LINK_OPENED,
    TN_LINK_MESSAGE,
    TN_LINK_CLOSED
} tn_link_event_kind;

typedef struct tn_link_event {
    tn_link_event_kind kind;
    uint32_t connection; /* Which of a listener's. */
    tn_close_reason reason;
    const uint8_t *bytes; /* Good until the next event is asked for. */
    size_t size;
} tn_link_event;

typedef struct tn_link tn_link;
struct tn_link {
    /* Gives the next event, and returns whether there was one. `now` is in seconds, from 0. */
    bool (*next)(tn_link *link, double now, tn_link_event *event);
    void (*send)(tn_link *link, const uint8_t *bytes, size_t size);
    void (*flush)(tn_link *link);
    void (*destroy)(tn_link *link);
};

/* Counts the seconds for which a transport has been listening. A long gap between two readings, as
 * when a game loads a level, counts for little: the silence in it was not the other end's. */
typedef struct tn_link_clock {
    bool started;
    double last_reading, seconds;
} tn_link_clock;

double tn_link_clock_read(tn_link_clock *clock, tern_transport *transport);

static inline bool tn_packet_is_sendable(const tern_packet *packet)
{
    return packet && packet->size >= 1 && packet->size <= TERN_MAX_PACKET;
}

#endif
