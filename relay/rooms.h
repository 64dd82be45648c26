/* The relay's rooms, and all of its rules. There are no sockets here, and no clock. */
#ifndef RELAY_ROOMS_H
#define RELAY_ROOMS_H

#include "transport/relay_protocol.h"

#define RELAY_GUESTS_PER_ROOM 15
#define RELAY_ASK_SECONDS 5.0 /* For a new connection to ask for a room or a seat. */

/* A packet counts for this much more than its size, which limits how many small ones go by. */
#define RELAY_PACKET_OVERHEAD 64
#define RELAY_BURST_SECONDS 16.0 /* This much of a seat's rate may be used at once. */

#define RELAY_WRONG_CODES 10         /* From one address, at once. */
#define RELAY_WRONG_CODE_SECONDS 6.0 /* For each one after those. */
#define RELAY_REQUESTS_PER_SECOND 10 /* That one connection gets answers to. */

typedef struct relay_limits {
    uint32_t connections, connections_per_address;
    uint32_t rooms, rooms_per_address;
    uint32_t bytes_per_second; /* Each way, between a host and one seat. */
    uint32_t idle_seconds;     /* Without a packet, before a room is closed. */
} relay_limits;

/* Who is behind a connection, as far as limits go. */
typedef struct relay_origin {
    uint64_t number;
} relay_origin;

/* A proxy, before it has said whom it speaks for. It has no limit on connections. */
#define RELAY_PROXY ((relay_origin){UINT64_MAX})

static inline relay_origin relay_origin_of_ipv4(uint32_t address)
{
    return (relay_origin){address};
}

/* A connection, as the rooms use it. Neither function may call back into them. */
typedef struct relay_line relay_line;
struct relay_line {
    void (*send)(relay_line *line, const uint8_t *bytes, size_t size);
    /* Ends it after what was sent. This is called at most once, and is the last call. */
    void (*close)(relay_line *line, tn_close_reason reason);
};

typedef struct relay_rooms relay_rooms;
typedef struct relay_member relay_member;

/* Takes all the memory that it will ever use. `entropy` is as tn_entropy(). NULL without memory. */
relay_rooms *relay_rooms_create(const relay_limits *limits, bool (*entropy)(void *, size_t));
void relay_rooms_destroy(relay_rooms *rooms);

/* Sets the time, in seconds from 0, and closes what has waited too long. */
void relay_rooms_advance(relay_rooms *rooms, double now);
/* Closes every line, and admits no more. */
void relay_rooms_stop(relay_rooms *rooms);
bool relay_rooms_are_empty(const relay_rooms *rooms);

/* Takes a new connection, or closes it and returns NULL. A member counts against the limits until
 * it leaves, which it must do once, when its connection is gone, whoever closed that. */
relay_member *relay_admit(relay_rooms *rooms, relay_line *line, relay_origin origin);
void relay_leave(relay_rooms *rooms, relay_member *member);
/* Gives a proxy's connection its true origin, before its first message. */
void relay_identify(relay_rooms *rooms, relay_member *member, relay_origin origin);
void relay_receive(relay_rooms *rooms, relay_member *member, const uint8_t *bytes, size_t size);

#endif
