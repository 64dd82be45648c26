/* Takes the place of the flecs baselines when it is not installed, so that they are skipped. */
#include "bench/bench.h"

const bench_subject flecs_seven_case, flecs_churn_case, flecs_scattered_case,
    flecs_scattered_churn_case, flecs_spawn_case, flecs_destroy_case, flecs_bulk_spawn_case,
    flecs_bulk_destroy_case;
