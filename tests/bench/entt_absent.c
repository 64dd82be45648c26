/* Takes the place of the EnTT baselines when it is not installed, so that they are skipped. */
#include "bench/bench.h"

const bench_subject entt_create_case, entt_add_remove_case, entt_lookup_case, entt_mixed_case,
    entt_messages_case, entt_hierarchy_case, entt_snapshot_case, entt_bulk_spawn_case,
    entt_bulk_destroy_case, entt_bulk_add_case, entt_bulk_remove_case;
