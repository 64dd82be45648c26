/* Runs Tern beside its baselines. Arguments name the lines to run, and the numbers of entities for
 * those that have a baseline. With none of either, all are run. */
#include "bench/bench.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct bench_case {
    const char *name;
    const bench_subject *sides[BENCH_MOST_SIDES]; /* Tern, then baselines: the fastest counts. */
} bench_case;

static const bench_case cases[] = {
    {"seven_update", {&tern_seven_update_case, &flecs_seven_case}},
    {"seven_query", {&tern_seven_query_case, &flecs_seven_case}},
    {"seven_kinds", {&tern_seven_kinds_case, &flecs_seven_case}},
    {"churn", {&tern_churn_case, &flecs_churn_case}},
    {"churn_prototype", {&tern_churn_prototype_case, &flecs_churn_case}},
    {"scattered_update", {&tern_scattered_update_case, &flecs_scattered_case}},
    {"scattered_query", {&tern_scattered_query_case, &flecs_scattered_case}},
    {"scattered_churn", {&tern_scattered_churn_case, &flecs_scattered_churn_case}},
    {"spawn", {&tern_spawn_case, &flecs_spawn_case}},
    {"spawn_prototype", {&tern_prototype_case, &flecs_spawn_case}},
    {"destroy", {&tern_destroy_case, &flecs_destroy_case}},
    {"bulk_spawn", {&tern_bulk_spawn_case, &flecs_bulk_spawn_case, &entt_bulk_spawn_case}},
    {"bulk_add", {&tern_bulk_add_case, &entt_bulk_add_case}},
    {"bulk_remove", {&tern_bulk_remove_case, &entt_bulk_remove_case}},
    {"bulk_destroy", {&tern_bulk_destroy_case, &flecs_bulk_destroy_case, &entt_bulk_destroy_case}},
    {"create", {&tern_create_case, &entt_create_case}},
    {"add_remove", {&tern_add_remove_case, &entt_add_remove_case}},
    {"lookup", {&tern_lookup_case, &entt_lookup_case}},
    {"iterate", {&tern_iterate_case, &arrays_iterate_case}},
    {"mixed", {&tern_mixed_case, &entt_mixed_case}},
    {"holes", {&tern_holes_case, &arrays_holes_case}},
    {"holes_gaps", {&tern_holes_gaps_case, &arrays_holes_case}},
    {"messages_each", {&tern_messages_each_case, &entt_messages_case}},
    {"messages_bulk", {&tern_messages_block_case, &entt_messages_case}},
    {"wake", {&tern_wake_case, &tern_wake_few_case}},
    {"delayed", {&tern_delayed_case, &tern_immediate_case}},
    {"behaviours", {&tern_behaviours_case, &objects_behaviours_case}},
    {"behaviours_block", {&tern_behaviours_block_case, &objects_behaviours_case}},
    {"hierarchy", {&tern_hierarchy_case, &entt_hierarchy_case}},
    {"snapshot", {&tern_snapshot_case, &entt_snapshot_case}},
    {"threads", {&tern_two_threads_case, &tern_one_thread_case}},
};

enum {
    MOST_SIZES = 8
};

static char **arguments;
static bool matched;

static size_t as_count(const char *word)
{
    return strtoul(word, NULL, 10);
}

bool bench_wanted(const char *name)
{
    bool named = false, found = false;
    for (char **word = arguments; *word; word++) {
        named |= !as_count(*word);
        found |= strcmp(*word, name) == 0;
    }
    matched |= found || !named;
    return found || !named;
}

static void compare(const bench_case *which, size_t count)
{
    const bench_subject *sides[BENCH_MOST_SIDES];
    size_t side_count = 0;
    for (size_t i = 0; i < BENCH_MOST_SIDES; i++)
        if (which->sides[i] && which->sides[i]->create)
            sides[side_count++] = which->sides[i];
    if (side_count < 2) {
        printf("%s\tskipped: pkg-config did not find its baseline when Tern was configured\n",
               which->name);
        return;
    }
    bench_time times[BENCH_MOST_SIDES];
    bench_measure(which->name, sides, side_count, count, times);
    size_t best = 1;
    for (size_t i = 2; i < side_count; i++)
        best = times[i].median < times[best].median ? i : best;
    const double items = (double)(sides[0]->items ? sides[0]->items : count);
    printf("%s\t%zu\t%.2f\t%.2f\t%.3f\t%s\t%s\n", which->name, count, times[0].median / items,
           times[best].median / items, times[0].median / times[best].median, sides[0]->idiom,
           sides[best]->idiom);
}

int main(int argc, char **argv)
{
    const size_t fewest_entities = 100;
    size_t sizes[MOST_SIZES] = {1000, BENCH_ENTITIES, 1000000}, given = 0;
    arguments = argv + (argc > 0);
    for (char **word = arguments; *word && given < MOST_SIZES; word++)
        if (as_count(*word)) {
            bench_require(as_count(*word) >= fewest_entities, "it takes at least 100 entities");
            sizes[given++] = as_count(*word);
        }

    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("# case\tentities\tTern, ns an entity\tbaseline\tratio\tTern's idiom\tthe baseline's\n");
    for (size_t i = 0; i < TERN_COUNT(cases); i++)
        for (size_t size = 0;
             bench_wanted(cases[i].name) && (given ? size < given : sizes[size] > 0); size++)
            compare(&cases[i], sizes[size]);
    bench_report_figures();
    bench_report_scaling();
    bench_require(matched, "no line of the report has that name");
    return 0;
}
