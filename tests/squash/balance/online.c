/* Plays seeded games over a rough virtual network, and holds what the players saw to the goals.
 *
 *     squash-balance-online DATA_FOLDER SCRATCH_FILE FIRST_SEED GAMES */
#include "duel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define TICKS_A_SECOND 60.0

typedef struct Totals {
    Experience sides[SIDES];
    int failures;
    double worst_stalls, worst_share, worst_rate; /* Of any one side in any one game. */
} Totals;

static double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static void add_game(Totals *totals, const Experience game[SIDES])
{
    for (int side = 0; side < SIDES; side++) {
        const Experience *one = &game[side];
        Experience *all = &totals->sides[side];
        all->frames += one->frames;
        all->stalls += one->stalls;
        all->rollbacks += one->rollbacks;
        all->bytes += one->bytes;
        all->guessed_calls += one->guessed_calls;
        all->false_calls += one->false_calls;
        all->extra_events += one->extra_events;
        all->lost_events += one->lost_events;
        all->worst_jump = tern_max(all->worst_jump, one->worst_jump);
        for (size_t kind = 0; kind < TERN_COUNT(all->events); kind++) {
            all->events[kind] += one->events[kind];
            all->lateness[kind] += one->lateness[kind];
        }
        totals->worst_stalls = fmax(totals->worst_stalls, ratio(one->stalls, one->frames));
        totals->worst_rate = fmax(totals->worst_rate, ratio(one->bytes, one->frames));
        totals->worst_share =
            fmax(totals->worst_share, ratio(one->rollbacks, game[0].rollbacks + game[1].rollbacks));
    }
}

/* Prints a figure for each side, and returns whether both are within the limit. */
static bool row(const char *name, double host, double guest, double limit)
{
    bool good = host <= limit && guest <= limit;
    printf("%-44s %10.3f %10.3f", name, host, guest);
    if (isfinite(limit))
        printf("   at most %g%s", limit, good ? "" : "   MISSED");
    printf("\n");
    return good;
}

static double delay_of(const Experience *side, EventKind kind)
{
    return 1000 * ratio(side->lateness[kind], side->events[kind]) / TICKS_A_SECOND;
}

static bool report(const Totals *totals)
{
    const Experience *host = &totals->sides[0], *guest = &totals->sides[1];
    const double kilobytes = TICKS_A_SECOND / 1000;
    uint64_t rollbacks = host->rollbacks + guest->rollbacks;
    printf("%-44s %10s %10s\n", "", "host", "guest");
    bool good = row("Desyncs, and games that failed", totals->failures, totals->failures, 0);
    good &= row("False calls and scores shown", host->false_calls, guest->false_calls, 0);
    good &= row("Sounds that were false, or twice", host->extra_events, guest->extra_events, 0);
    good &= row("Sounds that were lost", host->lost_events, guest->lost_events, 0);
    good &= row("Stalls, % of ticks", 100 * ratio(host->stalls, host->frames),
                100 * ratio(guest->stalls, guest->frames), 1);
    good &= row("Share of the rollbacks, %", 100 * ratio(host->rollbacks, rollbacks),
                100 * ratio(guest->rollbacks, rollbacks), 60);
    good &= row("Sent, kB a second", kilobytes * ratio(host->bytes, host->frames),
                kilobytes * ratio(guest->bytes, guest->frames), 6);
    good &=
        row("The ball's worst jump beyond its flight, m", host->worst_jump, guest->worst_jump, 0.5);
    row("A racket's sound after its picture, ms", delay_of(host, EVENT_SHOT),
        delay_of(guest, EVENT_SHOT), INFINITY);
    row("A bounce's sound after its picture, ms", delay_of(host, EVENT_BOUNCE),
        delay_of(guest, EVENT_BOUNCE), INFINITY);
    printf("%" PRIu64 " ticks, %" PRIu64 " shots, %" PRIu64 " calls and %" PRIu64 " rollbacks.\n",
           host->frames, host->events[EVENT_SHOT], host->events[EVENT_RULING], rollbacks);
    printf("In any one game, at worst: %.2f%% stalls, %.1f%% of the rollbacks, %.2f kB a second.\n",
           100 * totals->worst_stalls, 100 * totals->worst_share, kilobytes * totals->worst_rate);
    /* With nothing to correct or to hold back, the figures above would show nothing. */
    return good && rollbacks > 0 && host->guessed_calls > 0 && guest->guessed_calls > 0;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fprintf(stderr, "usage: %s DATA_FOLDER SCRATCH_FILE FIRST_SEED GAMES\n", argv[0]);
        return 2;
    }
    Totals totals = {0};
    uint64_t first = strtoull(argv[3], NULL, 10), games = strtoull(argv[4], NULL, 10);
    for (uint64_t seed = first; seed < first + games; seed++) {
        tern_error error;
        Experience game[SIDES];
        if (duel_play(seed, argv[1], argv[2], game, &error) == TERN_OK) {
            add_game(&totals, game);
        } else {
            printf("Seed %" PRIu64 ": %s\n", seed, error.message);
            totals.failures++;
        }
    }
    remove(argv[2]);
    return report(&totals) ? EXIT_SUCCESS : EXIT_FAILURE;
}
