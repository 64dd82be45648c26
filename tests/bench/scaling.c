/* Cost for each item as the number of items grows. A row that rises tenfold from one column to the
 * next is a quadratic corner. */
#include "bench/crowd.h"
#include <stdio.h>

enum {
    MOST_TYPES = 500,
    TYPE_NAME_SIZE = 8
};

typedef struct Note {
    uint32_t value;
} Note;

static const tern_message_def Note_def = {TERN_TYPE(Note, "note", TERN_FIELD(Note, value))};

static void count_notes(const tern_step *step, void *state)
{
    ((Note *)state)->value += (uint32_t)step->inbox_count;
}

static const tern_component_def reader_def = {TERN_TYPE(Note, "reader", TERN_FIELD(Note, value)),
                                              .listens = {&Note_def}, .update = count_notes};

static void *create_empty(size_t count)
{
    return crowd_create(count, (tern_world_desc){0});
}

static void many_children(void *self)
{
    crowd *all = self;
    tern_entity parent = tern_spawn(all->world, NULL);
    for (size_t i = 0; i < all->count; i++)
        all->entities[i] = tern_spawn_with(all->world, &(tern_spawn_desc){.parent = parent});
    for (size_t i = 1; i < all->count; i += 2)
        tern_destroy(all->world, all->entities[i]);
    all->total += tern_entity_child_count(all->world, parent);
    tern_destroy(all->world, parent);
    tern_world_sweep(all->world);
}

static void many_holders(void *self)
{
    crowd *all = self;
    tern_data mesh = tern_data_create(all->world, &tern_mesh_def, NULL);
    for (size_t i = 0; i < all->count; i++)
        tern_share(all->world, all->entities[i], mesh);
    all->total += tern_data_references(all->world, mesh);
    tern_data_release(all->world, mesh);
    for (size_t i = 0; i < all->count; i++)
        tern_remove(all->world, all->entities[i], &tern_mesh_def);
}

static void *create_reader(size_t count)
{
    crowd *all = create_empty(count);
    all->entities[0] = tern_spawn(all->world, NULL);
    tern_attach(all->world, all->entities[0], &reader_def, NULL);
    return all;
}

static uint64_t notes_read(void *self)
{
    const crowd *all = self;
    tern_component reader = tern_component_find(all->world, all->entities[0], &reader_def);
    return ((const Note *)tern_component_state(all->world, reader, &reader_def))->value;
}

static void one_inbox(void *self)
{
    crowd *all = self;
    for (size_t i = 0; i < all->count; i++)
        TERN_SEND(all->world, all->entities[0], Note, 1);
    tern_world_tick(all->world);
}

static void many_delays(void *self)
{
    const uint32_t ticks = 8;
    crowd *all = self;
    for (size_t i = 0; i < all->count; i++)
        tern_send_with(all->world, &Note_def, &(Note){1},
                       &(tern_send_desc){.receiver = all->entities[0],
                                         .delay = (float)(1 + bench_scatter(i, ticks)) * BENCH_DT});
    for (uint32_t tick = 0; tick <= ticks; tick++)
        tern_world_tick(all->world);
}

const bench_subject tern_immediate_case = {"sent at once", create_reader, one_inbox, notes_read,
                                           crowd_destroy};
const bench_subject tern_delayed_case = {"delayed by up to eight ticks", create_reader, many_delays,
                                         notes_read, crowd_destroy};

static uint64_t ticks_run(void *self)
{
    return tern_world_ticks(((crowd *)self)->world);
}

static void drift(const tern_step *step, void *state)
{
    (void)state;
    TERN_WRITE(step, Position)->value.x += step->dt;
}

/* As many entities as the other cases, in `types` kinds that each have a component of their own. */
static void *create_many_types(size_t types)
{
    static char names[MOST_TYPES][TYPE_NAME_SIZE];
    static tern_component_def defs[MOST_TYPES];
    crowd *all = create_empty(BENCH_ENTITIES);
    for (size_t i = 0; i < all->count; i++) {
        size_t type = i % types;
        snprintf(names[type], TYPE_NAME_SIZE, "t%zu", type % MOST_TYPES);
        defs[type] = (tern_component_def){TERN_TAG(names[type]), .needs = {TERN_WRITES(Position)},
                                          .update = drift};
        tern_attach(all->world, crowd_spawn(all, i, names[type]), &defs[type], NULL);
    }
    return all;
}

enum {
    COLUMNS = 3
};

static void report(const char *name, bench_subject subject, const size_t counts[COLUMNS])
{
    if (!bench_wanted(name))
        return;
    printf("%s", name);
    for (int i = 0; i < COLUMNS; i++) {
        bench_time time;
        bench_measure(name, (const bench_subject *[]){&subject}, 1, counts[i], &time);
        printf("\t%.3g", time.median / (double)(subject.items ? subject.items : counts[i]));
    }
    printf("\n");
}

void bench_report_scaling(void)
{
    static const size_t sizes[COLUMNS] = {10000, 100000, 1000000};
    static const size_t type_counts[COLUMNS] = {10, 100, MOST_TYPES};
    printf("# ns an item\t10,000\t100,000\t1,000,000\n");
    report("children_of_one",
           (bench_subject){"", create_empty, many_children, crowd_total, crowd_destroy}, sizes);
    report("holders_of_one",
           (bench_subject){"", crowd_create_full, many_holders, crowd_total, crowd_destroy}, sizes);
    printf("# ns a tick\t10,000\t100,000\t1,000,000\n");
    report("idle_entities",
           (bench_subject){"", crowd_create_full, crowd_tick, ticks_run, crowd_destroy, .items = 1},
           sizes);
    printf("# ns an entity\t10 types\t100\t500\n");
    report("scale_types",
           (bench_subject){"", create_many_types, crowd_tick, crowd_positions, crowd_destroy,
                           .items = BENCH_ENTITIES},
           type_counts);
}
