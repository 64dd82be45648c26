/* Writes a scene, a save and a replay that use every stock type, or opens one and prints it.
 *
 *     stock write SCENE       writes stock.yaml, stock.save and stock.replay, starting from SCENE
 *     stock scene|save|replay prints each value in that file, then a hash for each tick of play
 *
 * Any error that the world reports ends it, so that a missing model cannot pass as a placeholder.
 */
#include "compat/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/sdl.h>

enum {
    TICKS = 180,
    SAVE_TICK = 45,
    MAX_DATA = 64,
    MAX_SYSTEMS = 64,
    PATH_SIZE = 256,
    BYTES_IN_A_LINE = 32
};

/* Seconds: after the save is made, and before the replay ends. */
#define MESSAGE_DELAY 1.5f

static void stop_at_error(void *user, tern_log_level level, const char *line)
{
    (void)user;
    fprintf(stderr, "stock: %s\n", line);
    if (level == TERN_LOG_ERROR)
        exit(EXIT_FAILURE);
}

static void require(bool condition, const char *complaint)
{
    if (!condition)
        stop_at_error(NULL, TERN_LOG_ERROR, complaint);
}

static tern_input input_at(int tick)
{
    tern_input input = {0};
    tern_controls *controls = &input.players[1];
    tern_controls_set_axis(controls, 0, tick % 60 < 30 ? 0.75f : -0.5f);
    tern_controls_set_axis(controls, 3, 1);
    tern_controls_hold(controls, 2, tick % 20 < 10);
    return input;
}

/* Writing. */

static bool has_data(tern_world *world, const tern_data_def *def)
{
    TERN_EACH_ENTITY (world, entity)
        if (!TERN_IS_NULL(tern_data_find(world, entity, def)))
            return true;
    return false;
}

static bool has_component(tern_world *world, const tern_component_def *def)
{
    TERN_EACH_ENTITY (world, entity)
        if (!TERN_IS_NULL(tern_component_find(world, entity, def)))
            return true;
    return false;
}

/* The starting scene must load in the first release, so later types are added with defaults. */
static void add_missing_types(tern_world *world)
{
    const tern_types types = tern_world_types(world);
    for (const tern_component_def *const *def = types.components; *def; def++)
        if (!has_component(world, *def))
            tern_attach(world, tern_spawn(world, (*def)->type.name), *def, NULL);
    for (const tern_data_def *const *def = types.data; *def; def++)
        if (!has_data(world, *def))
            tern_set(world, tern_spawn(world, (*def)->type.name), *def, NULL);
    for (const tern_system_def *const *def = types.systems; *def; def++)
        if (!tern_system_state(world, *def))
            tern_system_add(world, *def, NULL);
}

/* What no scene file can hold: vertices, a rig and pixels. */
static void add_outside_memory(tern_world *world)
{
    const tern_joint joints[] = {{.parent = -1}, {.parent = 0, .rest.position = {0, 1, 0}}};
    const tern_pose_key keys[] = {{1, 0, {.position = {0, 1, 0}}}, {1, 2, {.position = {1, 2, 3}}}};
    const tern_clip clip = {"wave", keys, TERN_COUNT(keys)};
    const tern_vertex vertices[] = {{{0, 0, 0}}, {{2, 0, 0}, .uv = {1, 0}}, {{0, 3, 0}}};
    const tern_skin_weights skin[] = {{{0}, {1}}, {{0, 1}, {0.25f, 0.75f}}, {{1}, {1}}};
    const uint8_t pixels[] = {255, 128, 0, 255, 10, 20, 30, 40};

    tern_entity puppet = tern_entity_find(world, TERN_NO_ENTITY, "/puppet");
    tern_rig *rig =
        tern_rig_create(&(tern_rig_desc){joints, TERN_COUNT(joints), &clip, 1}, NULL, NULL);
    require(rig, "the rig was refused");
    TERN_SET(world, puppet, tern_skeleton, .rig = rig);
    tern_rig_release(rig);
    TERN_SET(world, puppet, tern_animation, .clip = "wave");
    tern_mesh_set_vertices(world, puppet,
                           &(tern_geometry_desc){vertices, TERN_COUNT(vertices), .skin = skin});
    tern_texture_set_pixels(world, puppet, &(tern_image_desc){2, 1, pixels, .pixelated = true});
}

/* A message that waits is in a save. Each field gets a value other than its default if it can. */
static void send_every_message(tern_world *world)
{
    static _Alignas(max_align_t) unsigned char payload[TERN_MAX_VALUE_SIZE];
    const tern_send_desc later = {tern_entity_find(world, TERN_NO_ENTITY, "/ship"),
                                  .delay = MESSAGE_DELAY};
    for (const tern_message_def *const *def = tern_world_types(world).messages; *def; def++) {
        tern_type_defaults(&(*def)->type, payload);
        TERN_EACH_FIELD (&(*def)->type, field)
            tern_field_parse(world, field, payload,
                             field->kind == TERN_FIELD_ENTITY ? "/ball" : "2", NULL);
        tern_send_with(world, *def, payload, &later);
    }
}

/* The model starts inside the replay, and so has started in the save and not in the scene. */
static void write_files(tern_world *world, const char *scene)
{
    tern_scene_load(world, scene, NULL);
    add_missing_types(world);
    tern_scene_save(world, "stock.yaml");

    add_outside_memory(world);
    send_every_message(world);
    tern_recorder *recorder = tern_recorder_create(world, "stock.replay", NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == SAVE_TICK)
            tern_world_save(world, "stock.save");
        tern_input input = input_at(tick);
        tern_recorder_tick(recorder, &input);
    }
    tern_recorder_finish(recorder);
}

/* Reading. */

static void print_use(tern_world *world, const char *sort, const char *holder,
                      const tern_type *type, const void *value)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", holder ? holder : "", type->name);
    printf("uses %s %s\n", sort, type->name);
    print_value(world, path, type, value);
}

static void print_bytes(const char *label, const void *bytes, size_t size)
{
    printf("%s =", label);
    for (size_t i = 0; bytes && i < size; i++)
        printf("%s%02x", i % BYTES_IN_A_LINE ? "" : "\n    ", ((const uint8_t *)bytes)[i]);
    putchar('\n');
}

static void print_geometry(tern_geometry_desc geometry)
{
    print_bytes("vertices", geometry.vertices, geometry.vertex_count * sizeof *geometry.vertices);
    print_bytes("indices", geometry.indices, geometry.index_count * sizeof *geometry.indices);
    print_bytes("skin", geometry.skin, geometry.vertex_count * sizeof *geometry.skin);
}

static void print_image(tern_image_desc image)
{
    size_t pixel_size = image.format == TERN_PIXELS_RGBA ? 4 : 1;
    printf("image = %u x %u, pixelated %d\n", image.width, image.height, image.pixelated);
    if (!image.dynamic)
        print_bytes("pixels", image.pixels, pixel_size * image.width * image.height);
}

static void print_rig(tern_rig_desc rig)
{
    for (const tern_joint *joint = rig.joints; joint < rig.joints + rig.joint_count; joint++) {
        printf("joint = child of %d\n", joint->parent);
        print_bytes("rest", &joint->rest, sizeof joint->rest);
        print_bytes("inverse bind", &joint->inverse_bind, sizeof joint->inverse_bind);
    }
    for (const tern_clip *clip = rig.clips; clip < rig.clips + rig.clip_count; clip++) {
        printf("clip = %s, once %d\n", clip->name, clip->once);
        print_bytes("keys", clip->keys, clip->key_count * sizeof *clip->keys);
    }
}

/* The hash sees this only as it is encoded, and so would miss a change that is made to both
 * reading and writing. What a datum names by its file is not in the files that are being checked.
 */
static void print_outside_memory(const tern_data_info *datum)
{
    const tern_mesh *mesh = datum->def == &tern_mesh_def ? datum->value : NULL;
    const tern_texture *texture = datum->def == &tern_texture_def ? datum->value : NULL;
    const tern_skeleton *skeleton = datum->def == &tern_skeleton_def ? datum->value : NULL;
    if (mesh && mesh->geometry && !mesh->file[0])
        print_geometry(tern_geometry_contents(mesh->geometry));
    if (texture && texture->image && !texture->file[0])
        print_image(tern_image_contents(texture->image));
    if (skeleton && skeleton->rig && !skeleton->file[0])
        print_rig(tern_rig_contents(skeleton->rig));
}

static void print_entity(tern_world *world, tern_entity entity)
{
    const char *name = tern_entity_name(world, entity);
    tern_data_info data[MAX_DATA];
    size_t count = tern_entity_data(world, entity, data, MAX_DATA);
    require(count <= MAX_DATA, "an entity has too many data");
    for (size_t i = 0; i < count; i++) {
        print_use(world, "data", name, &data[i].def->type, data[i].value);
        print_outside_memory(&data[i]);
    }

    tern_component_info components[TERN_MAX_COMPONENTS];
    count = tern_entity_components(world, entity, components, TERN_MAX_COMPONENTS);
    for (size_t i = 0; i < count; i++)
        print_use(world, "component", name, &components[i].def->type, components[i].state);
}

static void print_world(tern_world *world)
{
    const tern_system_def *systems[MAX_SYSTEMS];
    size_t count = tern_world_systems(world, systems, MAX_SYSTEMS);
    require(count <= MAX_SYSTEMS, "there are too many systems");
    for (size_t i = 0; i < count; i++)
        print_use(world, "system", NULL, &systems[i]->type, tern_system_state(world, systems[i]));
    TERN_EACH_ENTITY (world, entity)
        print_entity(world, entity);
    print_hash(world);
}

static void print_message(void *world, const tern_message *message, const tern_type *from)
{
    print_use(world, "message", from ? from->name : NULL, &message->def->type, message->payload);
}

static void play(tern_world *world, tern_replay *replay)
{
    print_world(world);
    tern_world_set_observer(world, &(tern_observer){.sent = print_message, .user = world});
    for (int tick = 0; tick < TICKS; tick++) {
        tern_input input = input_at(tick);
        if (replay)
            tern_replay_tick(replay);
        else if (!tern_input_feed(world, &input))
            tern_world_tick(world);
        print_hash(world);
    }
    require(!replay || tern_replay_describe(replay).finished, "the replay did not finish");
    print_world(world);
}

static void open_file(tern_world *world, const char *sort)
{
    tern_replay *replay = NULL;
    if (strcmp(sort, "scene") == 0)
        tern_scene_load(world, "stock.yaml", NULL);
    else if (strcmp(sort, "save") == 0)
        tern_world_load(world, "stock.save");
    else
        replay = tern_replay_open(world, "stock.replay", NULL);
    play(world, replay);
}

int main(int argc, char **argv)
{
    bool writes = argc == 3 && strcmp(argv[1], "write") == 0;
    require(writes || argc == 2, "usage: stock write SCENE | scene | save | replay");
    tern_world *world =
        tern_world_create(&(tern_world_desc){.seed = 7, .log = {stop_at_error}}, NULL);
    require(world, "there is no world");
    tern_world_register(world, &tern_stock_types);
    tern_world_register(world, &tern_sdl_types);
    if (writes)
        write_files(world, argv[2]);
    else
        open_file(world, argv[1]);
    tern_world_destroy(world);
    return EXIT_SUCCESS;
}
