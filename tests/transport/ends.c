#include "ends.h"

#include "support/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ENDS 40
#define MAX_ROUNDS 5000
#define ROUND_SECONDS 0.001
#define STEP_SECONDS 0.25

static end *ends[MAX_ENDS];
static double clock_seconds;

static double read_clock(tern_transport *transport)
{
    (void)transport;
    return clock_seconds;
}

end *open_end(tern_transport_desc desc)
{
    size_t at = 0;
    while (at < MAX_ENDS && ends[at])
        at++;
    ck_assert_uint_lt(at, MAX_ENDS);
    tern_error error = {0};
    end *it = ends[at] = calloc(1, sizeof *it);
    it->transport = tern_transport_open(&desc, &error);
    ck_assert_msg(it->transport, "%s", error.message);
    it->transport->now = read_clock;
    return it;
}

void close_end(end *it)
{
    for (size_t i = 0; i < MAX_ENDS; i++)
        if (ends[i] == it)
            ends[i] = NULL;
    tern_transport_destroy(it->transport);
    free(it);
}

void close_ends(void)
{
    for (size_t i = 0; i < MAX_ENDS; i++)
        if (ends[i])
            close_end(ends[i]);
}

void run_ends(void)
{
    for (size_t i = 0; i < MAX_ENDS; i++) {
        end *it = ends[i];
        if (!it || it->paused)
            continue;
        for (tern_packet packet; it->transport->receive(it->transport, &packet);)
            it->inbox[it->received++ % INBOX_SIZE] = packet;
        it->transport->flush(it->transport);
    }
}

void pass_seconds(double seconds)
{
    for (int step = 0; step * STEP_SECONDS < seconds; step++) {
        clock_seconds += STEP_SECONDS;
        run_ends();
        test_nap(1);
    }
}

void run_round(int round, const char *awaited)
{
    if (round == MAX_ROUNDS)
        ck_abort_msg("this never came true: %s", awaited);
    if (round)
        test_nap(1);
    clock_seconds += ROUND_SECONDS;
    run_ends();
}

void send_text(end *from, tern_peer to, const char *text)
{
    tern_packet packet = {to, strlen(text)};
    memcpy(packet.bytes, text, packet.size);
    from->transport->send(from->transport, &packet);
}

const tern_packet *last_packet(const end *it)
{
    return &it->inbox[(it->received - 1) % INBOX_SIZE];
}

bool last_says(const end *it, const char *text)
{
    const tern_packet *packet = last_packet(it);
    return packet->size == strlen(text) && memcmp(packet->bytes, text, packet->size) == 0;
}

tern_peer introduce(end *guest, end *host)
{
    static int introductions;
    char hello[32];
    snprintf(hello, sizeof hello, "hello %d", ++introductions);
    RUN_UNTIL((send_text(guest, (tern_peer){0}, hello), last_says(host, hello)));
    const tern_peer peer = last_packet(host)->peer;
    ck_assert_uint_ne(peer.slot, 0);
    /* Loopback keeps the order, so no hello is still on its way after this. */
    send_text(guest, (tern_peer){0}, "done");
    RUN_UNTIL(last_says(host, "done"));
    return peer;
}

void expect_failure(end *it, tern_status status, const char *part)
{
    RUN_UNTIL(it->transport->error.status);
    assert_contains(it->transport->error.message, part);
    ck_assert_int_eq(it->transport->error.status, status);
}

/* Sends `count` packets of falling sizes in one tick, and checks that just those come. */
static void cross(end *from, tern_peer to, end *reader, tern_peer sender, size_t largest,
                  size_t count)
{
    const size_t before = reader->received;
    tern_packet packet = {to};
    for (size_t i = 0; i < TERN_MAX_PACKET; i++)
        packet.bytes[i] = (uint8_t)(i * 7 + before);
    for (size_t i = 0; i < count; i++) {
        packet.size = largest - i;
        from->transport->send(from->transport, &packet);
    }
    from->transport->flush(from->transport);
    RUN_UNTIL(reader->received >= before + count);
    ck_assert_uint_eq(reader->received, before + count);
    for (size_t i = 0; i < count; i++) {
        const tern_packet *got = &reader->inbox[(before + i) % INBOX_SIZE];
        if (got->size != largest - i || got->peer.slot != sender.slot ||
            memcmp(got->bytes, packet.bytes, got->size) != 0)
            ck_abort_msg("the packet of %zu bytes was changed", largest - i);
    }
}

void check_every_size_crosses(end *host, end *guest)
{
    const tern_peer peer = introduce(guest, host), none = {0};
    host->transport->send(host->transport, &(tern_packet){peer, 0});
    host->transport->send(host->transport, &(tern_packet){peer, TERN_MAX_PACKET + 1});
    for (size_t largest = TERN_MAX_PACKET; largest; largest -= 20) {
        cross(host, peer, guest, none, largest, 20);
        cross(guest, none, host, peer, largest, 20);
    }
}

void check_bursts_cross_whole(end *host, end *guest)
{
    const tern_peer peer = introduce(guest, host);
    for (int tick = 0; tick < 60; tick++)
        cross(host, peer, guest, (tern_peer){0}, TERN_MAX_PACKET, 32);
}

void check_a_drop_follows_what_was_sent(end *host, end *guest)
{
    const tern_peer peer = introduce(guest, host);
    send_text(host, peer, "go away");
    host->transport->drop(host->transport, peer);
    send_text(host, peer, "too late");
    send_text(guest, (tern_peer){0}, "but");
    guest->transport->flush(guest->transport);
    const size_t heard = host->received;
    RUN_UNTIL(guest->received);
    pass_seconds(1);
    ck_assert(last_says(guest, "go away"));
    ck_assert_uint_eq(host->received, heard);
    ck_assert_uint_gt(introduce(guest, host).slot, peer.slot);
}
