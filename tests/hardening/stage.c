#include "stage.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

stage_set stage;

static char folder[32];

static void ignore_command(tern_world *world, const void *command)
{
    (void)world, (void)command;
}

const tern_state_def stage_state_def = {.name = "stage"};
const tern_message_def stage_command_def = {TERN_TAG("command"), .apply = ignore_command};

void stage_enter_folder(void)
{
    snprintf(folder, sizeof folder, "/tmp/tern-stage-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("XDG_CONFIG_HOME", folder, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void stage_leave_folder(void)
{
    ck_assert(chdir("/") == 0 && nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
}

static tern_timer start_timer(tern_world *world)
{
    tern_timer timer = {0};
    tern_send_with(world, &tern_damage_def, NULL,
                   &(tern_send_desc){.audience = TERN_TO_EVERYONE, .delay = 9, .timer = &timer});
    return timer;
}

static stage_remains make_remains(tern_world *world)
{
    stage_remains remains = {.entity = tern_spawn(world, "gone")};
    remains.component = tern_attach(world, remains.entity, &tern_spin_def, NULL);
    remains.data = tern_data_create(world, &tern_material_def, NULL);
    remains.timer = start_timer(world);
    tern_timer_cancel(world, remains.timer);
    tern_data_release(world, remains.data);
    tern_destroy(world, remains.entity);
    return remains;
}

static stage_cast make_cast(tern_world *world, stage_remains *stale)
{
    stage_cast cast;
    tern_world_register(world, &tern_stock_types);
    tern_system_add(world, &tern_physics_def, NULL);
    *stale = make_remains(world);
    tern_world_sweep(world);

    cast.ball = tern_rigid_spawn(world, &(tern_rigid_desc){"ball", .matrix.position.y = 0.5F});
    TERN_SET(world, cast.ball, tern_collider, .radius = 0.5F, .friction = 0.5F);
    TERN_SET(world, cast.ball, tern_body, .velocity = {1, -1, 0});
    cast.spin = tern_attach(world, cast.ball, &tern_spin_def, NULL);
    cast.data = tern_data_create(world, &tern_material_def, NULL);
    cast.timer = start_timer(world);
    cast.child = tern_rigid_spawn(world, &(tern_rigid_desc){"child", .parent = cast.ball});
    cast.sibling = tern_spawn_with(world, &(tern_spawn_desc){.parent = cast.ball});
    cast.floor = tern_spawn(world, "floor");
    TERN_SET(world, cast.floor, tern_collider, .shape = TERN_SHAPE_PLANE);
    cast.prototype = tern_spawn(world, "shot");
    TERN_SET(world, cast.prototype, tern_body, .mass = 1);
    cast.pool = tern_pool_spawn(world, "pool", &(tern_pool){cast.prototype, 2, TERN_POOL_REUSE});
    cast.camera = tern_camera_spawn(world, tern_vec3_make(0, 2, 9), TERN_UP, NULL);
    cast.crate = tern_spawn(world, "crate");
    TERN_SET(world, cast.crate, tern_matrix, .position = {0, 0.5F, 1});
    TERN_SET(world, cast.crate, tern_collider, .shape = TERN_SHAPE_BOX, .size = {1, 1, 1});
    tern_set(world, cast.crate, &tern_rigid_body_def, NULL);
    return cast;
}

static void make_assets(const tern_allocator *allocator)
{
    static const tern_vertex corners[] = {
        {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    static const tern_skin_weights skin[] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}};
    static const tern_pose_key keys[] = {{.time = 0}, {.time = 1, .pose.position = {1, 0, 0}}};
    stage.canvas = tern_canvas_create(&(tern_canvas_desc){.allocator = *allocator}, NULL);
    stage.image = tern_image_create(&(tern_image_desc){2, 2, .dynamic = true}, allocator, NULL);
    stage.geometry =
        tern_geometry_create(&(tern_geometry_desc){corners, 3, .skin = skin}, allocator, NULL);
    stage.rig = tern_rig_create(
        &(tern_rig_desc){&(tern_joint){.parent = -1}, 1, &(tern_clip){"walk", keys, 2}, 1},
        allocator, NULL);
    stage.bytes.allocator = *allocator;
}

void stage_build(void)
{
    static const tern_binding bindings[] = {{"fire", 0, "space"}, {NULL}};
    stage = (stage_set){0};
    test_allocator_init(&stage.memory);
    tern_world_desc options = {.allocator = stage.memory.allocator, .max_entities = 1000};
    stage.app = tern_app_create(&(tern_app_desc){bindings, .world = options}, NULL);
    tern_app_push(stage.app, &stage_state_def, NULL);
    tern_app_frame(stage.app, 0);
    stage.world = tern_app_state(stage.app, 0)->world;
    stage.other_world = tern_world_create(&options, NULL);
    stage.other = make_cast(stage.other_world, &stage.stale);
    stage.own = make_cast(stage.world, &stage.stale);
    tern_app_tick(stage.app);
    stage.dying = make_remains(stage.world);
    make_assets(&stage.memory.allocator);
    if (stage_has_error())
        ck_abort_msg("the stage could not be built: %s", stage_message());
}

void stage_play(void)
{
    tern_world_tick(stage.world);
    tern_draw_list_desc picture = {.lag = 0.5F, .shadow_size = 64, .canvas = stage.canvas};
    tern_world_draw_list(stage.world, &picture);
}

bool stage_strike(void)
{
    tern_app_destroy(stage.app);
    tern_world_destroy(stage.other_world);
    tern_canvas_destroy(stage.canvas);
    tern_image_release(stage.image);
    tern_geometry_release(stage.geometry);
    tern_rig_release(stage.rig);
    tern_bytes_free(&stage.bytes);
    return stage.memory.live_blocks == 0;
}

const char *stage_message(void)
{
    const tern_error *errors[] = {&stage.error, tern_world_error(stage.world),
                                  tern_app_error(stage.app), tern_canvas_error(stage.canvas)};
    for (size_t i = 0; i < TERN_COUNT(errors); i++)
        if (errors[i]->status)
            return errors[i]->message;
    return "";
}

bool stage_has_error(void)
{
    return stage_message()[0] != '\0';
}
