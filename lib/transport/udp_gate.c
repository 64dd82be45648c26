/* Left alone, ENet trusts its callers in three ways that an open port cannot afford.
 *
 * It gives a slot to any call, and repeats its answer for half a minute, so a forged call would
 * both use up the listener and aim several datagrams at a victim. Here a call must carry a cookie,
 * which a listener sends to the caller's address in a challenge that is shorter than the call. It
 * keeps nothing until the cookie comes back.
 *
 * It holds reliable, sequenced and fragmented data until the gaps in it are filled, at a cost that
 * its own limits do not count. Tern sends none of those, so a datagram that has one is refused.
 *
 * It knows a connection by little more than its address. With a checksum it also mixes in the
 * call's 32 random bits, which someone who cannot see the traffic would have to guess. */
#include "transport/udp_gate.h"

#include "base/codec.h"
#include "transport/link.h"

#include <string.h>
#include <zlib.h>

/* No ENet datagram starts so, since its first byte says that it is compressed. */
static const uint8_t challenge_mark[4] = {'T', 'e', 'r', 'n'};

/* Below this ENet would cut a message into fragments. */
#define LEAST_MTU (TN_MAX_MESSAGE + 64)

/* The size of a command with its data, or 0 for one that is refused or cut short. */
static size_t command_size(const uint8_t *bytes, size_t left)
{
    static const uint8_t sizes[ENET_PROTOCOL_COMMAND_MASK + 1] = {
        [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
        [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
        [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
        [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
        [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced),
        [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
        [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
    };
    const unsigned command = bytes[0] & ENET_PROTOCOL_COMMAND_MASK;
    size_t size = sizes[command];
    if (command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED && size <= left) {
        ENetProtocolSendUnsequenced message;
        memcpy(&message, bytes, sizeof message);
        if (!message.dataLength)
            return 0;
        size += ENET_NET_TO_HOST_16(message.dataLength);
    }
    if (command == ENET_PROTOCOL_COMMAND_VERIFY_CONNECT && size <= left) {
        ENetProtocolVerifyConnect answer;
        memcpy(&answer, bytes, sizeof answer);
        if (ENET_NET_TO_HOST_32(answer.mtu) < LEAST_MTU)
            return 0;
    }
    return size <= left ? size : 0;
}

static tn_datagram read_call(const uint8_t *bytes, size_t size)
{
    ENetProtocolConnect call;
    if (size != sizeof call)
        return (tn_datagram){TN_DATAGRAM_REFUSED};
    memcpy(&call, bytes, sizeof call);
    if ((call.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        ENET_NET_TO_HOST_32(call.mtu) < LEAST_MTU)
        return (tn_datagram){TN_DATAGRAM_REFUSED};
    return (tn_datagram){TN_DATAGRAM_CALL, .call_id = call.connectID,
                         .cookie = ENET_NET_TO_HOST_32(call.data)};
}

static tn_datagram read_challenge(const uint8_t *bytes, size_t size)
{
    tn_reader reader = tn_reader_of(bytes, size);
    tn_datagram challenge = {TN_DATAGRAM_CHALLENGE};
    tn_read_raw(&reader, &challenge.call_id, sizeof challenge.call_id);
    challenge.cookie = (uint32_t)tn_read_fixed(&reader, sizeof challenge.cookie);
    challenge.service = (uint8_t)tn_read_fixed(&reader, sizeof challenge.service);
    return challenge;
}

void tn_challenge_write(const tn_datagram *challenge, uint8_t bytes[TN_CHALLENGE_SIZE])
{
    tern_bytes written = {0};
    tn_writer writer = tn_writer_into(&written, bytes, TN_CHALLENGE_SIZE);
    tn_write_raw(&writer, challenge_mark, sizeof challenge_mark);
    tn_write_raw(&writer, &challenge->call_id, sizeof challenge->call_id);
    tn_write_fixed(&writer, challenge->cookie, sizeof challenge->cookie);
    tn_write_fixed(&writer, challenge->service, sizeof challenge->service);
}

tn_datagram tn_datagram_read(const uint8_t *bytes, size_t size)
{
    const tn_datagram refused = {TN_DATAGRAM_REFUSED};
    if (size == TN_CHALLENGE_SIZE && memcmp(bytes, challenge_mark, sizeof challenge_mark) == 0)
        return read_challenge(bytes + sizeof challenge_mark, size - sizeof challenge_mark);
    if (size < sizeof(ENetProtocolHeader))
        return refused;

    const unsigned header = (unsigned)bytes[0] << 8 | bytes[1];
    const uint32_t connection = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t at = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                    ? sizeof(ENetProtocolHeader)
                    : offsetof(ENetProtocolHeader, sentTime);
    at += sizeof(enet_uint32); /* The checksum. */
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED || at >= size)
        return refused;
    if (connection == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return read_call(bytes + at, size - at);

    while (at < size) {
        const size_t step = command_size(bytes + at, size - at);
        if (!step)
            return refused;
        at += step;
    }
    return (tn_datagram){TN_DATAGRAM_TRAFFIC, .connection = connection};
}

/* ENet's own fills a global table on first use, which two threads could do at once. */
enet_uint32 ENET_CALLBACK tn_datagram_checksum(const ENetBuffer *buffers, size_t count)
{
    uLong sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = crc32_z(sum, buffers[i].data, buffers[i].dataLength);
    return ENET_HOST_TO_NET_32((enet_uint32)sum);
}

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static void sip_rounds(uint64_t v[4], int count)
{
    for (int i = 0; i < count; i++) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate(v[1], 13) ^ v[0];
        v[3] = rotate(v[3], 16) ^ v[2];
        v[0] = rotate(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate(v[1], 17) ^ v[2];
        v[3] = rotate(v[3], 21) ^ v[0];
        v[2] = rotate(v[2], 32);
    }
}

/* SipHash-2-4 (Aumasson and Bernstein, 2012) of eight bytes. The hash in lib/base can be run
 * backwards, so a caller's own cookies could give its key away. */
uint32_t tn_cookie(const tn_cookie_key *key, const ENetAddress *caller, uint16_t period)
{
    const uint64_t blocks[] = {caller->host | (uint64_t)caller->port << 32 | (uint64_t)period << 48,
                               (uint64_t)sizeof(uint64_t) << 56};
    uint64_t v[4] = {key->words[0] ^ 0x736f6d6570736575U, key->words[1] ^ 0x646f72616e646f6dU,
                     key->words[0] ^ 0x6c7967656e657261U, key->words[1] ^ 0x7465646279746573U};
    for (size_t i = 0; i < TERN_COUNT(blocks); i++) {
        v[3] ^= blocks[i];
        sip_rounds(v, 2);
        v[0] ^= blocks[i];
    }
    v[2] ^= 0xff;
    sip_rounds(v, 4);
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}
