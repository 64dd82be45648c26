/* `make bench-relay`: rooms of two at a real relay, each player sending 60 packets a second.
 * docs/relay.md explains the method.   Usage: relay-bench [ROOMS [SECONDS-A-ROW]] */
#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#define TICKS_PER_SECOND 60
#define PACKET_SIZE 100
#define STEADY_ROWS 3
#define CHURN_ROWS 6
#define ROOM_LIFE_SECONDS 10.0 /* While rooms come and go. */
#define SETTLE_SECONDS 0.25    /* For the last packets to arrive, before a room closes. */
#define BUCKET_SECONDS 5e-6
#define BUCKETS 200000
#define MAX_LOSS 0.001
#define MAX_GROWTH_KIB 256

typedef struct player {
    tern_transport *transport;
    struct pair *pair;
    tern_peer partner;
    bool has_heard;
} player;

typedef struct pair {
    player host, guest;
    double closes; /* Or 0. */
} pair;

/* Only what is sent once both have heard each other is counted. */
typedef struct stamp {
    double sent;
    bool counted;
} stamp;

static struct {
    relay_process relay; /* With no id, the pairs are joined directly. */
    pair *pairs;
    size_t pair_count, opened;
    int events;
    bool sending;
    size_t sent, received, delays[BUCKETS];
} bench;

static void fail(const char *cause)
{
    fprintf(stderr, "relay-bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static double relay_cpu_seconds(void)
{
    clockid_t clock;
    return bench.relay.id && !clock_getcpuclockid(bench.relay.id, &clock) ? read_clock(clock) : 0;
}

static long relay_resident_kib(void)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)bench.relay.id);
    FILE *file = fopen(text, "r");
    if (!file || !fgets(text, sizeof text, file))
        fail("cannot read the relay's memory");
    fclose(file);
    return strtol(strchr(text, ' '), NULL, 10) * sysconf(_SC_PAGESIZE) / 1024;
}

/* A transport does not show its socket, but that takes the lowest free number. Waiting on it lets a
 * packet be timed as it arrives, and not at its reader's next tick. */
static void open_player(player *self, pair *owner, const tern_transport_desc *desc)
{
    const int socket = dup(bench.events);
    close(socket);
    tern_error error;
    *self = (player){tern_transport_open(desc, &error), owner};
    if (!self->transport)
        fail(error.message);
    if (epoll_ctl(bench.events, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {self}}))
        fail("cannot wait on a transport's socket");
}

static void close_pair(pair *self)
{
    tern_transport_destroy(self->guest.transport);
    tern_transport_destroy(self->host.transport);
    *self = (pair){0};
}

static void read_packets(player *self)
{
    for (tern_packet packet; self->transport->receive(self->transport, &packet);) {
        stamp it;
        memcpy(&it, packet.bytes, sizeof it);
        self->partner = packet.peer;
        self->has_heard = true;
        const size_t bucket = (size_t)((now() - it.sent) / BUCKET_SECONDS);
        bench.received += it.counted;
        bench.delays[bucket < BUCKETS ? bucket : BUCKETS - 1] += it.counted;
    }
    if (self->transport->error.status)
        fail(self->transport->error.message);
}

static void tick(player *self)
{
    pair *owner = self->pair;
    read_packets(self);
    if (!bench.sending || (owner->closes && now() > owner->closes - SETTLE_SECONDS))
        return;
    const stamp it = {now(), owner->host.has_heard && owner->guest.has_heard};
    tern_packet packet = {self->partner, PACKET_SIZE};
    memcpy(packet.bytes, &it, sizeof it);
    self->transport->send(self->transport, &packet);
    self->transport->flush(self->transport);
    bench.sent += it.counted;
}

static void take_turn(pair *self, bool of_host)
{
    const char *relay = bench.relay.id ? bench.relay.address : NULL;
    if (bench.sending && self->closes && now() > self->closes) {
        close_pair(self);
        self->closes = now() + ROOM_LIFE_SECONDS;
    }
    if (!self->host.transport) {
        open_player(&self->host, self,
                    &(tern_transport_desc){relay ? NULL : "127.0.0.1:0", .relay = relay});
        bench.opened++;
    }
    const char *address = self->host.transport->address;
    if (!self->guest.transport && address[0])
        open_player(&self->guest, self, &(tern_transport_desc){.join = address, .relay = relay});
    if (of_host || self->guest.transport)
        tick(of_host ? &self->host : &self->guest);
}

/* The players' turns are spread evenly over a tick, which wakes the relay most often. */
static void run(double seconds)
{
    const size_t players = 2 * bench.pair_count;
    const double start = now(), gap = 1.0 / TICKS_PER_SECOND / (double)players;
    for (size_t turn = 0; now() < start + seconds;) {
        if (now() >= start + (double)turn * gap) {
            take_turn(&bench.pairs[turn % bench.pair_count], turn % players < bench.pair_count);
            turn++;
        }
        struct epoll_event ready[64];
        const int count = epoll_wait(bench.events, ready, TERN_COUNT(ready), 0);
        for (int i = 0; i < count; i++)
            read_packets(ready[i].data.ptr);
    }
}

static double delay_ms(double share)
{
    size_t bucket = 0;
    for (size_t seen = 0; bucket < BUCKETS - 1; bucket++)
        if ((double)(seen += bench.delays[bucket]) >= share * (double)bench.received)
            break;
    return (double)(bucket + 1) * BUCKET_SECONDS * 1000;
}

/* Prints a row, and returns the share of its packets that were lost. */
static double measure(const char *name, double seconds)
{
    memset(bench.delays, 0, sizeof bench.delays);
    bench.sent = bench.received = bench.opened = 0;
    const double cpu_before = relay_cpu_seconds();
    bench.sending = true;
    run(seconds);
    const double cpu = relay_cpu_seconds() - cpu_before;
    bench.sending = false;
    run(SETTLE_SECONDS);
    if (!bench.received)
        fail("no packet arrived");

    const long lost = (long)bench.sent - (long)bench.received;
    printf("%-8s %9zu %9.0f %6ld %9.3f %9.3f", name, bench.opened, (double)bench.sent / seconds,
           lost, delay_ms(0.5), delay_ms(0.99));
    if (bench.relay.id)
        printf(" %6.1f %9.1f %8ld", 100 * cpu / seconds, 1e6 * cpu / (double)bench.received,
               relay_resident_kib());
    putchar('\n');
    fflush(stdout);
    return (double)lost / (double)bench.sent;
}

static void close_pairs(void)
{
    for (size_t i = 0; i < bench.pair_count; i++)
        close_pair(&bench.pairs[i]);
}

int main(int argc, char **argv)
{
    bench.pair_count = argc > 1 ? strtoul(argv[1], NULL, 10) : 200;
    const double seconds = argc > 2 ? strtod(argv[2], NULL) : 10;
    if (bench.pair_count < 1 || bench.pair_count > 400 || !(seconds > 0))
        fail("usage: relay-bench [ROOMS [SECONDS-A-ROW]], with 1 to 400 rooms");
    bench.pairs = calloc(bench.pair_count, sizeof *bench.pairs);
    bench.events = epoll_create1(EPOLL_CLOEXEC);
    printf("%zu rooms, %g seconds a row\n%-8s %9s %9s %6s %9s %9s %6s %9s %8s\n", bench.pair_count,
           seconds, "", "new rooms", "packets/s", "lost", "median ms", "99% ms", "CPU %",
           "us/packet", "RSS KiB");

    measure("opening", 1);
    measure("direct", seconds);
    close_pairs();

    if (!start_relay(&bench.relay, (const char *[]){"--rooms", "500", "--rooms-per-address", "500",
                                                    "--connections-per-address", "1000", NULL}))
        fail("cannot start tern-relay");
    measure("opening", 1);
    double loss = 0;
    for (int row = 0; row < STEADY_ROWS; row++)
        loss += measure("steady", seconds) / (STEADY_ROWS + CHURN_ROWS);
    const long resident = relay_resident_kib();
    for (size_t i = 0; i < bench.pair_count; i++)
        bench.pairs[i].closes = now() + ROOM_LIFE_SECONDS * (double)i / (double)bench.pair_count;
    for (int row = 0; row < CHURN_ROWS; row++)
        loss += measure("churn", seconds) / (STEADY_ROWS + CHURN_ROWS);
    const long growth = relay_resident_kib() - resident;

    close_pairs();
    free(bench.pairs);
    if (stop_relay(&bench.relay, SIGTERM))
        fail("the relay did not stop cleanly");
    if (loss > MAX_LOSS || growth > MAX_GROWTH_KIB)
        fail(loss > MAX_LOSS ? "too many packets were lost" : "the relay's memory grew");
    return EXIT_SUCCESS;
}
