/* Transports on loopback, run together on a clock that the test moves. Nothing here is timed: a
 * wait ends when its condition holds, and fails after a number of rounds that is far more than it
 * needs. */
#ifndef TESTS_TRANSPORT_ENDS_H
#define TESTS_TRANSPORT_ENDS_H

#include "support/test.h"

#include <tern/transport.h>

#define INBOX_SIZE 64

typedef struct end {
    tern_transport *transport;
    bool paused;                   /* It is not run, as if its game had hung. */
    size_t received;               /* Packets so far. */
    tern_packet inbox[INBOX_SIZE]; /* The last few, at `received` modulo the size. */
} end;

end *open_end(tern_transport_desc desc);
void close_end(end *it);
void close_ends(void);

/* Has each end read all that it can, and flush. */
void run_ends(void);
/* Runs them while their clock moves on, in steps that leave time for answers. */
void pass_seconds(double seconds);
/* One round of a wait. */
void run_round(int round, const char *awaited);
#define RUN_UNTIL(condition)                     \
    for (int round_ = 0; !(condition); round_++) \
    run_round(round_, #condition)

void send_text(end *from, tern_peer to, const char *text);
const tern_packet *last_packet(const end *it);
bool last_says(const end *it, const char *text);
/* Has the guest call until the host hears it, and returns the guest as the host knows it. */
tern_peer introduce(end *guest, end *host);
/* Waits for the end to fail, and checks how. */
void expect_failure(end *it, tern_status status, const char *part);

/* What every pair of a host and a guest must do, however they are joined. */
void check_every_size_crosses(end *host, end *guest);
void check_bursts_cross_whole(end *host, end *guest);
void check_a_drop_follows_what_was_sent(end *host, end *guest);

#endif
