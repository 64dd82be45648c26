/* Reads a glTF or GLB file. What is read must spawn, animate, draw and save. */
#include <stdio.h>
#include <stdlib.h>
#include <tern/sdl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char path[64];

static void remove_file(void)
{
    (void)remove(path);
}

static void use(const tern_model *model)
{
    tern_world *world = tern_world_create(NULL, NULL);
    tern_entity root = tern_model_spawn(world, model, TERN_NO_ENTITY);
    tern_rig_desc rig = tern_rig_contents(model->rig);
    if (!TERN_IS_NULL(root) && rig.clip_count) {
        tern_attach(world, root, &tern_animator_def, NULL);
        TERN_SET(world, root, tern_animation, .speed = 20);
    }
    for (int tick = 0; tick < 3; tick++)
        if (tern_world_tick(world) ||
            !tern_world_draw_list(
                world,
                &(tern_draw_list_desc){.lag = 0.5F, .shadow_size = 64, .posed_each = tick % 2}))
            abort();
    tern_bytes save = {0};
    if (tern_world_save_bytes(world, &save))
        abort();
    tern_bytes_free(&save);
    tern_world_destroy(world);
}

/* Assimp is not ours to fuzz: it is given only glTF 1.0 and Draco, in a build that has it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!path[0]) {
        (void)snprintf(path, sizeof path, "/tmp/tern-fuzz-%ld.gltf", (long)getpid());
        (void)atexit(remove_file);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
    tern_error error = {0};
    tern_model *model = tern_model_read(path, NULL, &error);
    if (model)
        use(model);
    else if (!error.status)
        abort();
    tern_model_destroy(model);
    return 0;
}
