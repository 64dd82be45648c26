/* Prints what a yard does, for builds, processes and platforms to compare:
 *
 *     yard SEED TICKS [FILE]           the hash of each tick of a new one, which is then saved
 *     yard FILE TICKS                  the same, going on from a save
 *     yard --record SEED TICKS FILE    records a new one, and prints how it ends
 *     yard --replay FILE               checks each tick of a recording, and prints the same
 *     yard --fingerprint               that of every stock type */
#include "physics/yard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t number(const char *text)
{
    return strtoull(text, NULL, 10);
}

static tern_status run(tern_world *world, const char *start, uint64_t ticks, const char *save)
{
    tern_status status = TERN_OK;
    if (start[strspn(start, "0123456789")])
        status = tern_world_load(world, start);
    else
        yard_furnish(world, number(start));
    for (uint64_t i = 0; i < ticks && !status && !(status = tern_world_tick(world)); i++)
        printf("%" PRIu64 " %016" PRIx64 "\n", tern_world_ticks(world), tern_world_digest(world));
    return status || !save ? status : tern_world_save(world, save);
}

static size_t count_of(tern_world *world, const tern_data_def *def)
{
    size_t count = 0;
    for (tern_block block = tern_query_begin(world, &(tern_query){{def}}); tern_query_next(&block);)
        count += block.count;
    return count;
}

static tern_status print_ending(tern_world *world)
{
    printf("tick %" PRIu64 ", %zu rigid bodies, %zu joints, %zu mesh colliders, hash %016" PRIx64
           "\n",
           tern_world_ticks(world), count_of(world, &tern_rigid_body_def),
           count_of(world, &tern_body_joint_def), count_of(world, &tern_mesh_collider_def),
           tern_world_hash(world));
    return TERN_OK;
}

static tern_status record(tern_world *world, uint64_t seed, uint64_t ticks, const char *path)
{
    yard_furnish(world, seed);
    tern_recorder *recorder = tern_recorder_create(world, path, NULL);
    tern_status status = recorder ? TERN_OK : tern_world_error(world)->status;
    for (uint64_t i = 0; i < ticks && !status; i++)
        status = tern_recorder_tick(recorder, NULL);
    status = status ? status : tern_recorder_finish(recorder);
    return status ? status : print_ending(world);
}

static tern_status replay(tern_world *world, const char *path)
{
    tern_replay *played = tern_replay_open(world, path, NULL);
    tern_status status = played ? TERN_OK : tern_world_error(world)->status;
    while (!status && !tern_replay_describe(played).finished)
        status = tern_replay_tick(played);
    return status ? status : print_ending(world);
}

static tern_status print_fingerprint(tern_world *world)
{
    tern_bytes bytes = {0};
    const tern_status status = tern_world_fingerprint(world, &bytes);
    for (size_t i = 0; i < bytes.size; i++)
        printf("%02x\n", bytes.data[i]);
    tern_bytes_free(&bytes);
    return status;
}

int main(int argc, char **argv)
{
    tern_world *world = yard_create(NULL);
    tern_status status;
    if (argc == 5 && strcmp(argv[1], "--record") == 0)
        status = record(world, number(argv[2]), number(argv[3]), argv[4]);
    else if (argc == 3 && strcmp(argv[1], "--replay") == 0)
        status = replay(world, argv[2]);
    else if (argc == 2 && strcmp(argv[1], "--fingerprint") == 0)
        status = print_fingerprint(world);
    else if (argc >= 3 && argv[1][0] != '-')
        status = run(world, argv[1], number(argv[2]), argv[3]);
    else
        status = tern_world_fail(world, TERN_ERROR_ARGUMENT, "see yard_main.c for the arguments");
    if (status)
        fprintf(stderr, "yard: %s\n", tern_world_error(world)->message);
    tern_world_destroy(world);
    return status != TERN_OK;
}
