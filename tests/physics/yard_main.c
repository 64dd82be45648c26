/* Prints the hash of each tick of a yard, for builds and processes to compare:
 *
 *     yard SEED TICKS [FILE]    runs a new one, and then saves it
 *     yard FILE TICKS           goes on from a save */
#include "physics/yard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: yard SEED TICKS [FILE] | yard FILE TICKS\n", stderr);
        return 2;
    }
    char *end;
    const uint64_t seed = strtoull(argv[1], &end, 10), ticks = strtoull(argv[2], NULL, 10);
    tern_world *world = yard_create(NULL);
    tern_status status = TERN_OK;
    if (*end)
        status = tern_world_load(world, argv[1]);
    else
        yard_furnish(world, seed);
    for (uint64_t i = 0; i < ticks && !status && !(status = tern_world_tick(world)); i++)
        printf("%" PRIu64 " %016" PRIx64 "\n", tern_world_ticks(world), tern_world_digest(world));
    if (status || (argc > 3 && (status = tern_world_save(world, argv[3]))))
        fprintf(stderr, "yard: %s\n", tern_world_error(world)->message);
    tern_world_destroy(world);
    return status != TERN_OK;
}
