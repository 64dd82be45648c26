/* What a relay and its clients say to each other. A message starts with a byte for its kind.
 *
 *     OPEN     version, 6 zeros    A host asks for a room.
 *     JOIN     version, code       A guest asks for a seat.
 *     WELCOME  version, code       The relay's answer to either.
 *     DATA     peer, packet        The peer is four bytes, lowest first: a guest's number as its
 *                                  host knows it, and 0 to or from a guest.
 *     DROP     peer                A host ends a guest's connection.
 *
 * Any of them may be lost. A client repeats its request for as long as it is connected, and the
 * answers show that the relay is still there. The relay refuses by closing the connection with a
 * tn_close_reason. Every version keeps the first two bytes of a request as they are. */
#ifndef TN_TRANSPORT_RELAY_PROTOCOL_H
#define TN_TRANSPORT_RELAY_PROTOCOL_H

#include "transport/link.h"

#define TN_RELAY_VERSION 1
#define TN_RELAY_SUBPROTOCOL "tern-relay"
#define TN_RELAY_FIRST_CLOSE_CODE 4000 /* A WebSocket closes with this plus the reason. */

#define TN_CODE_LENGTH 6

typedef struct tn_room_code {
    char text[TN_CODE_LENGTH + 1];
} tn_room_code;

/* Takes five bits of `bits` for each character. */
tn_room_code tn_room_code_of(uint32_t bits);
/* Reads a code as someone typed it: in either case, with any spaces and hyphens, and with a letter
 * for the character that it looks like. */
tern_status tn_room_code_parse(const char *text, tn_room_code *code, tern_error *error);

typedef enum tn_relay_kind {
    TN_RELAY_MALFORMED,
    TN_RELAY_OPEN,
    TN_RELAY_JOIN,
    TN_RELAY_WELCOME,
    TN_RELAY_DATA,
    TN_RELAY_DROP,
    TN_RELAY_OTHER_VERSION, /* Never sent: what a request or an answer of one is read as. */
} tn_relay_kind;

typedef struct tn_relay_message {
    tn_relay_kind kind;
    tn_room_code code;
    tern_peer peer;
    const uint8_t *packet; /* Points into what was read. */
    size_t size;
} tn_relay_message;

tn_relay_message tn_relay_read(const uint8_t *bytes, size_t size);
/* Returns the size. */
size_t tn_relay_write(const tn_relay_message *message, uint8_t bytes[TN_MAX_MESSAGE]);

#endif
