/* Reads a Tiled map. What is read must spawn, draw and save. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/sdl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char scene[] =
    "version: 1\n"
    "prefabs: {guard: {chase: , sprite: , texture: , collider: {radius: 1}}}\n"
    "entities: {eye: {matrix: {position: [2, -2, 9]}, camera: }}\n";

static tern_tile_map map;

static void remove_file(void)
{
    (void)remove(map.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!map.file[0]) {
        (void)snprintf(map.file, sizeof map.file, "/tmp/tern-fuzz-%ld.tmx", (long)getpid());
        (void)atexit(remove_file);
    }
    FILE *file = fopen(map.file, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
    tern_world *world = tern_world_create(NULL, NULL);
    if (tern_world_register(world, &tern_stock_types) ||
        tern_world_register(world, &tern_sdl_types) ||
        tern_scene_load_text(world, scene, strlen(scene), NULL))
        abort();
    const tern_entity level = tern_spawn(world, "level");
    tern_attach(world, level, &tern_tile_map_def, &map);
    tern_bytes save = {0};
    if (!tern_tile_map_load(world, level) &&
        (tern_world_tick(world) || !tern_world_draw_list(world, NULL) ||
         tern_world_save_bytes(world, &save)))
        abort();
    tern_bytes_free(&save);
    tern_world_destroy(world);
    return 0;
}
