/* What is decided about a datagram before ENet sees it. */
#ifndef TN_TRANSPORT_UDP_GATE_H
#define TN_TRANSPORT_UDP_GATE_H

#include <enet/enet.h>
#include <tern/api.h>

typedef enum tn_datagram_kind {
    TN_DATAGRAM_REFUSED,
    TN_DATAGRAM_CALL,      /* Asks for a connection. */
    TN_DATAGRAM_CHALLENGE, /* Answers a call with the cookie that the next one must have. */
    TN_DATAGRAM_TRAFFIC,   /* Claims to belong to a connection. */
} tn_datagram_kind;

typedef struct tn_datagram {
    tn_datagram_kind kind;
    uint32_t connection; /* Of traffic. */
    uint32_t call_id;    /* ENet's connectID, of a call and of the challenge that answers it. */
    uint32_t cookie;
    uint8_t service; /* Of a challenge. */
} tn_datagram;

#define TN_CHALLENGE_SIZE 13

tn_datagram tn_datagram_read(const uint8_t *bytes, size_t size);
void tn_challenge_write(const tn_datagram *challenge, uint8_t bytes[TN_CHALLENGE_SIZE]);

typedef struct tn_cookie_key {
    uint64_t words[2];
} tn_cookie_key;

/* A number that only the key's holder can work out, for one caller in one period of time. */
uint32_t tn_cookie(const tn_cookie_key *key, const ENetAddress *caller, uint16_t period);

/* For ENetHost.checksum. */
enet_uint32 ENET_CALLBACK tn_datagram_checksum(const ENetBuffer *buffers, size_t count);

#endif
