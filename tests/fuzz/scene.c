/* Loads a scene. What follows a line "#edit" is then saved over it and reloaded. A failure must
 * change nothing, and whatever loads must be written as text that loads too. */
#include "scenefile/types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const tern_world *world, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", what, tern_world_error(world)->message);
    abort();
}

static tern_world *new_world(void)
{
    tern_world *world = tern_world_create(&(tern_world_desc){.max_entities = 4096}, NULL);
    require(!tern_world_register(world, &scene_test_types), world, "register");
    return world;
}

static size_t find(const uint8_t *data, size_t size, const char *word)
{
    for (size_t at = 0; at + strlen(word) <= size; at++)
        if (!memcmp(data + at, word, strlen(word)))
            return at;
    return size;
}

static void check_written_text(tern_world *world)
{
    static char text[1 << 20];
    size_t length = tern_scene_text(world, text, sizeof text);
    if (!length || length >= sizeof text)
        return;
    tern_world *copy = new_world();
    require(!tern_scene_load_text(copy, text, length, NULL), copy, text);
    require(tern_entity_count(copy) == tern_entity_count(world), copy, text);
    tern_world_destroy(copy);
}

static void load_and_edit(tern_world *world, const uint8_t *data, size_t size, size_t split)
{
    char path[] = "/tmp/tern-fuzz-XXXXXX";
    int file = mkstemp(path);
    require(file >= 0 && write(file, data, split) == (ssize_t)split, world, "write");
    if (!tern_scene_load(world, path, &(tern_scene_desc){.watch = true})) {
        tern_world_tick(world);
        uint64_t before = tern_world_hash(world);
        require(!ftruncate(file, 0) && pwrite(file, data + split, size - split, 0) >= 0, world,
                "edit");
        require(tern_scene_poll(world) || tern_world_hash(world) == before, world, "broken edit");
    }
    close(file);
    unlink(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_world *world = new_world();
    size_t split = find(data, size, "\n#edit");
    /* Text in memory can include nothing, and a file is kept from naming others. */
    if (split < size && find(data, size, "include") == size && !memchr(data, '\\', size) &&
        !memchr(data, 0, size))
        load_and_edit(world, data, size, split);
    else if (tern_scene_load_text(world, (const char *)data, size, NULL))
        require(tern_entity_count(world) == 0, world, "failed load");
    tern_world_tick(world);
    check_written_text(world);
    tern_world_destroy(world);
    return 0;
}
