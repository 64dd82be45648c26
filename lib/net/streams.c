/* The packet that a link sends in each tick.
 *
 * It has the time, for the ping; how much of each stream the sender knows; and the newest controls
 * that the other end has not acknowledged, each as a change from the one before. Every few packets
 * hold all that is unacknowledged, and a hash. So a lost packet costs no round trip. */
#include "net/net.h"

#include <stddef.h>

enum {
    HAS_ECHO = 1,
    HAS_STREAMS = 2,
    HAS_CHECK = 4,
    HAS_STARTED = 8,

    REPEATS = 5,       /* Packets that each tick's controls are in, at the least. */
    FULL_EVERY = 4,    /* Packets. */
    LONGEST_RUN = 128, /* Ticks of one stream in a packet. */
    LARGEST_CONTROLS = 48,
    FARTHEST_AHEAD = 512, /* Ticks beyond the confirmed that are taken. */
    STAMP_SIZE = 2,
    CHECK_SIZE = 4,
    MILLISECONDS = 1000,
    LAG_STEPS = 4, /* In a tick. */
    WORDS = 3,
    SHORTS = TERN_MAX_AXES + 2
};

static const float ping_weight = 0.1f, longest_ping = 5;

/* Controls as numbers: the three of bits, and then the axes and the pointer. */
typedef struct numbers {
    uint32_t words[WORDS];
    int16_t shorts[SHORTS];
} numbers;

_Static_assert(sizeof(numbers) == sizeof(tern_controls) &&
                   offsetof(numbers, shorts) == offsetof(tern_controls, axes),
               "controls are read as numbers");

static numbers numbers_of(tern_controls controls)
{
    numbers all;
    memcpy(&all, &controls, sizeof all);
    return all;
}

static void write_controls(tn_writer *out, tern_controls before, tern_controls after)
{
    tern_controls_advance(&before);
    numbers from = numbers_of(before), to = numbers_of(after);
    uint32_t changed = 0;
    for (int i = 0; i < WORDS; i++)
        changed |= (uint32_t)(from.words[i] != to.words[i]) << i;
    for (int i = 0; i < SHORTS; i++)
        changed |= (uint32_t)(from.shorts[i] != to.shorts[i]) << (WORDS + i);
    tn_write_number(out, changed);
    for (int i = 0; i < WORDS; i++)
        if (changed >> i & 1)
            tn_write_number(out, from.words[i] ^ to.words[i]);
    for (int i = 0; i < SHORTS; i++)
        if (changed >> (WORDS + i) & 1)
            tn_write_number(out, tn_fold_sign((uint64_t)(int64_t)(to.shorts[i] - from.shorts[i])));
}

static void read_controls(tn_reader *in, tern_controls *controls)
{
    tern_controls_advance(controls);
    numbers all = numbers_of(*controls);
    uint64_t changed = tn_read_number(in, (1U << (WORDS + SHORTS)) - 1);
    for (int i = 0; i < WORDS; i++)
        if (changed >> i & 1)
            all.words[i] ^= tn_read_u32(in);
    for (int i = 0; i < SHORTS; i++)
        if (changed >> (WORDS + i) & 1)
            all.shorts[i] =
                (int16_t)(uint16_t)((uint64_t)all.shorts[i] + tn_unfold_sign(tn_read_u32(in)));
    memcpy(controls, &all, sizeof all);
}

/* Ticks are written as their distance from the sender's confirmed one. */
static void write_tick(tn_writer *out, uint32_t origin, uint32_t tick)
{
    tn_write_number(out, tn_fold_sign((uint64_t)tick - origin));
}

static uint32_t read_tick(tn_reader *in, uint32_t origin)
{
    return (uint32_t)(origin + tn_unfold_sign(tn_read_number(in, UINT64_MAX)));
}

/* How much of a stream this end is to send. */
static uint32_t end_to_send(const tern_net *net, const tn_link *link, int seat)
{
    if (!tn_net_hosts(net))
        return seat == net->info.player && net->writes ? net->streams[seat].known : 0;
    return seat == link->seat && link->handover ? link->handover - 1 : net->streams[seat].known;
}

static void write_run(const tern_net *net, tn_link *link, int seat, bool full, tn_writer *out)
{
    const tn_stream *stream = &net->streams[seat];
    uint32_t end = end_to_send(net, link, seat), first = link->acked[seat];
    if (!full && end > first + REPEATS && link->sent[seat] + REPEATS >= end)
        first = end - REPEATS;
    size_t room = (TERN_MAX_PACKET - out->bytes->size) / (size_t)(net->info.players - seat);
    uint8_t bytes[TERN_MAX_PACKET];
    tern_bytes counter = {0};
    tn_writer run = tn_writer_into(&counter, bytes, sizeof bytes);
    tern_controls before = {0};
    uint32_t tick = first;
    for (; tick < end && tick - first < LONGEST_RUN &&
           counter.size + 2 * (size_t)LARGEST_CONTROLS < room;
         tick++) {
        write_controls(&run, before, stream->controls[tick % TN_STREAM_TICKS]);
        before = stream->controls[tick % TN_STREAM_TICKS];
    }
    link->sent[seat] = tick;
    tn_write_number(out, tick - first);
    if (tick == first)
        return;
    write_tick(out, net->confirmed, first);
    tn_write_raw(out, bytes, counter.size);
}

static void read_run(tern_net *net, const tn_link *link, int seat, uint32_t origin, tn_reader *in)
{
    tn_stream *stream = &net->streams[seat];
    bool theirs = tn_net_hosts(net) ? seat == link->seat && link->handover
                                    : seat != net->info.player || !net->writes;
    uint32_t count = (uint32_t)tn_read_number(in, LONGEST_RUN);
    uint32_t tick = count ? read_tick(in, origin) : 0;
    tern_controls controls = {0};
    for (; count > 0; count--, tick++) {
        read_controls(in, &controls);
        if (theirs && !in->failed && tick == stream->known &&
            tick - net->confirmed < FARTHEST_AHEAD)
            stream->controls[stream->known++ % TN_STREAM_TICKS] = controls;
    }
}

static uint16_t stamp_at(double seconds)
{
    return (uint16_t)(uint64_t)(seconds * MILLISECONDS);
}

void tn_streams_send(tern_net *net, tn_link *link)
{
    bool full = link->packets % FULL_EVERY == 0;
    bool last = net->confirmed == net->desc.last_tick;
    uint32_t checked = net->confirmed - (last ? 0 : net->confirmed % net->desc.check_interval);
    bool has_check = link->in_match && (full || last) && checked > net->first;
    tn_draft draft;
    tn_writer *out = &draft.out;
    tn_draft_begin(&draft, TN_PACKET_STREAMS, link->peer, link->key);
    tn_write_fixed(out,
                   (link->has_stamp ? HAS_ECHO : 0) | (link->in_match ? HAS_STREAMS : 0) |
                       (has_check ? HAS_CHECK : 0) | (net->starts_at > 0 ? HAS_STARTED : 0),
                   1);
    tn_write_fixed(out, stamp_at(net->time), STAMP_SIZE);
    if (link->has_stamp)
        tn_write_fixed(out, (uint16_t)(link->stamp + stamp_at(net->time - link->stamp_heard)),
                       STAMP_SIZE);
    if (link->in_match) {
        tn_write_fixed(out, link->epoch, 1);
        tn_write_fixed(out, (uint8_t)(int8_t)tern_clamp(link->lag * LAG_STEPS, INT8_MIN, INT8_MAX),
                       1);
        tn_write_number(out, net->confirmed);
        tn_write_number(out, tn_net_hosts(net) ? link->handover : 0);
        if (has_check) {
            write_tick(out, net->confirmed, checked);
            tn_write_fixed(out, (uint32_t)net->digests[checked % TN_STREAM_TICKS], CHECK_SIZE);
        }
        for (int seat = 0; seat < net->info.players; seat++)
            write_tick(out, net->confirmed, net->streams[seat].known);
        for (int seat = 0; seat < net->info.players; seat++)
            write_run(net, link, seat, full, out);
    }
    tn_draft_send(net, &draft, NULL);
}

/* Returns whether the packet is the newest so far. */
static bool take_time(const tern_net *net, tn_link *link, uint64_t flags, tn_reader *in)
{
    uint16_t stamp = (uint16_t)tn_read_fixed(in, STAMP_SIZE);
    uint16_t echo = flags & HAS_ECHO ? (uint16_t)tn_read_fixed(in, STAMP_SIZE) : 0;
    float ping = (float)(uint16_t)(stamp_at(net->time) - echo) / MILLISECONDS;
    if (in->failed)
        return false;
    if (flags & HAS_ECHO && ping < longest_ping)
        link->ping = link->ping > 0 ? tern_lerp(link->ping, ping, ping_weight) : ping;
    if (link->has_stamp && (uint16_t)(stamp - link->stamp) > INT16_MAX &&
        net->time - link->stamp_heard < TN_MISSING_AFTER)
        return false;
    link->has_stamp = true;
    link->stamp = stamp;
    link->stamp_heard = net->time;
    return true;
}

void tn_streams_take(tern_net *net, tn_link *link, tn_reader *in)
{
    uint64_t flags = tn_read_fixed(in, 1);
    bool newest = take_time(net, link, flags, in);
    if (!(flags & HAS_STREAMS) || !link->in_match || tn_read_fixed(in, 1) != link->epoch)
        return;
    int8_t lag = (int8_t)(uint8_t)tn_read_fixed(in, 1);
    uint32_t origin = tn_read_u32(in), handover = tn_read_u32(in), known[TERN_MAX_PLAYERS];
    uint32_t check_tick = flags & HAS_CHECK ? read_tick(in, origin) : 0;
    uint32_t check = flags & HAS_CHECK ? (uint32_t)tn_read_fixed(in, CHECK_SIZE) : 0;
    for (int seat = 0; seat < net->info.players; seat++)
        known[seat] = read_tick(in, origin);
    for (int seat = 0; seat < net->info.players; seat++)
        read_run(net, link, seat, origin, in);
    if (in->failed)
        return;

    link->loaded = true;
    link->their_lag = newest ? (float)lag / LAG_STEPS : link->their_lag;
    link->confirmed = origin > link->confirmed ? origin : link->confirmed;
    for (int seat = 0; seat < net->info.players; seat++)
        if (tn_least(known[seat], net->streams[seat].known) > link->acked[seat])
            link->acked[seat] = tn_least(known[seat], net->streams[seat].known);
    if (!link->check_tick) {
        link->check_tick = check_tick;
        link->check = check;
    }
    if (tn_net_hosts(net))
        return;
    link->handover = link->handover ? link->handover : handover;
    if (flags & HAS_STARTED && net->starts_at == 0)
        net->starts_at = net->time;
}
