#include "bench/bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_SUBJECTS = 2,
    WARM_UP_RUNS = 3,
    FEWEST_RUNS = 15,
    MOST_RUNS = 1001
};

#define NANOSECONDS_PER_CASE 1e9

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_require(bool good, const char *cause)
{
    if (good)
        return;
    fprintf(stderr, "bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

void bench_measure(const char *name, const bench_subject *const *subjects, size_t subject_count,
                   size_t count, bench_time *times)
{
    void *selves[MOST_SUBJECTS];
    double samples[MOST_SUBJECTS][MOST_RUNS];
    for (size_t i = 0; i < subject_count; i++) {
        selves[i] = subjects[i]->create(count);
        for (int run = 0; run < WARM_UP_RUNS; run++)
            subjects[i]->run(selves[i]);
    }

    size_t runs = 0;
    for (double end = now() + NANOSECONDS_PER_CASE;
         runs < FEWEST_RUNS || (runs < MOST_RUNS && now() < end); runs++) {
        for (size_t i = 0; i < subject_count; i++) {
            double start = now();
            subjects[i]->run(selves[i]);
            samples[i][runs] = now() - start;
        }
    }

    uint64_t expected = subjects[0]->result(selves[0]);
    for (size_t i = 0; i < subject_count; i++) {
        if (expected == 0 || subjects[i]->result(selves[i]) != expected) {
            fprintf(stderr, "bench: %s did no work, or not the same work on both sides\n", name);
            exit(EXIT_FAILURE);
        }
        subjects[i]->destroy(selves[i]);
        qsort(samples[i], runs, sizeof(double), ascending);
        times[i] = (bench_time){samples[i][runs / 2], samples[i][runs - 1]};
    }
}
