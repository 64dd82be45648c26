#include "bench/bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    WARM_UP_RUNS = 3,
    FEWEST_RUNS = 11,
    MOST_RUNS = 1001,
    ITEMS_PER_SAMPLE = 100000, /* Fewer would be lost in the cost of reading the clock. */
    CLOCK_TRIALS = 101
};

#define NANOSECONDS_PER_CASE 5e8

static double now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_of(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}

void bench_require(bool good, const char *cause)
{
    if (good)
        return;
    fprintf(stderr, "bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

static double cost_of_reading(clockid_t clock)
{
    double samples[CLOCK_TRIALS];
    for (size_t i = 0; i < CLOCK_TRIALS; i++) {
        double start = now(clock);
        samples[i] = now(clock) - start;
    }
    return median_of(samples, CLOCK_TRIALS);
}

/* Nanoseconds for a run, from `repeats` of them. */
static double sample(const bench_subject *subject, void *self, size_t repeats, clockid_t clock,
                     double clock_cost)
{
    size_t together = subject->before || subject->after ? 1 : repeats;
    double sum = 0;
    for (size_t done = 0; done < repeats; done += together) {
        if (subject->before)
            subject->before(self);
        double start = now(clock);
        for (size_t i = 0; i < together; i++)
            subject->run(self);
        sum += now(clock) - start - clock_cost;
        if (subject->after)
            subject->after(self);
    }
    return sum / (double)repeats;
}

void bench_measure(const char *name, const bench_subject *const *subjects, size_t subject_count,
                   size_t count, bench_time *times)
{
    const clockid_t clock = subjects[0]->threaded ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;
    const double clock_cost = cost_of_reading(clock);
    const size_t items = subjects[0]->items ? subjects[0]->items : count;
    /* A lone subject that works on each entity is timed run by run, so that its worst shows. */
    const bool batched = subject_count > 1 || subjects[0]->items;
    const size_t repeats = batched ? (ITEMS_PER_SAMPLE + items - 1) / items : 1;
    void *selves[BENCH_MOST_SIDES];
    double samples[BENCH_MOST_SIDES][MOST_RUNS];
    for (size_t i = 0; i < subject_count; i++) {
        selves[i] = subjects[i]->create(count);
        sample(subjects[i], selves[i], WARM_UP_RUNS, clock, clock_cost);
    }

    size_t runs = 0;
    for (double end = now(clock) + NANOSECONDS_PER_CASE;
         runs < FEWEST_RUNS || (runs < MOST_RUNS && now(clock) < end); runs++)
        for (size_t i = 0; i < subject_count; i++)
            samples[i][runs] = sample(subjects[i], selves[i], repeats, clock, clock_cost);

    uint64_t expected = subjects[0]->result(selves[0]);
    for (size_t i = 0; i < subject_count; i++) {
        if (expected == 0 || subjects[i]->result(selves[i]) != expected) {
            fprintf(stderr, "bench: %s did no work, or not the same work on each side\n", name);
            exit(EXIT_FAILURE);
        }
        subjects[i]->destroy(selves[i]);
        times[i].median = median_of(samples[i], runs);
        times[i].worst = samples[i][runs - 1];
    }
}
