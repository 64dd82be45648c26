/* Runs Tern beside its baselines. Arguments name the lines to run; with none, all are. */
#include "bench/bench.h"
#include <stdio.h>

static const struct {
    const char *name;
    const bench_subject *sides[2];
} cases[] = {
    {"create", {&tern_create_case, &entt_create_case}},
    {"add_remove", {&tern_add_remove_case, &entt_add_remove_case}},
    {"lookup", {&tern_lookup_case, &entt_lookup_case}},
    {"iterate", {&tern_iterate_case, &arrays_iterate_case}},
    {"mixed", {&tern_mixed_case, &entt_mixed_case}},
    {"holes", {&tern_holes_case, &arrays_holes_case}},
    {"messages", {&tern_messages_case, &entt_messages_case}},
    {"messages_each", {&tern_messages_each_case, &entt_messages_case}},
    {"behaviours", {&tern_behaviours_case, &objects_behaviours_case}},
    {"behaviours_block", {&tern_behaviours_block_case, &objects_behaviours_case}},
    {"hierarchy", {&tern_hierarchy_case, &entt_hierarchy_case}},
    {"snapshot", {&tern_snapshot_case, &entt_snapshot_case}},
    {"threads", {&tern_two_threads_case, &tern_one_thread_case}},
};

static char **wanted;
static bool matched;

bool bench_wanted(const char *name)
{
    bool found = !*wanted;
    for (char **word = wanted; *word; word++)
        found |= strcmp(*word, name) == 0;
    matched |= found;
    return found;
}

static void compare(const char *name, const bench_subject *const sides[2])
{
    if (!sides[1]->create) {
        printf("%s\tskipped: pkg-config did not find EnTT when Tern was configured\n", name);
        return;
    }
    bench_time times[2];
    bench_measure(name, sides, 2, BENCH_ENTITIES, times);
    printf("%s\t%.2f\t%.2f\t%.3f\n", name, times[0].median / BENCH_ENTITIES,
           times[1].median / BENCH_ENTITIES, times[0].median / times[1].median);
}

int main(int argc, char **argv)
{
    wanted = argv + (argc > 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("# case\tTern, ns an entity\tbaseline, ns an entity\tratio\n");
    for (size_t i = 0; i < TERN_COUNT(cases); i++)
        if (bench_wanted(cases[i].name))
            compare(cases[i].name, cases[i].sides);
    bench_report_figures();
    bench_report_scaling();
    bench_require(matched, "no line of the report has that name");
    return 0;
}
