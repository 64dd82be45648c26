/* A window on a scene or a model. One with no camera gets one that orbits it. */
#include "sdl/scene_view.h"
#include "base/floats.h"
#include "media/model.h"

#include <tern/canvas.h>
#include <tern/entity.h>
#include <tern/model.h>
#include <tern/query.h>
#include <tern/render.h>
#include <tern/scene_file.h>
#include <tern/sky.h>
#include <tern/tree.h>
#include <tern/window.h>

#define TURN_SPEED TERN_DEGREES(100) /* A second. */
#define DRAG_TURN TERN_DEGREES(360)  /* Across the window. */
#define STEEPEST TERN_DEGREES(85)
#define ZOOM_RATE 1.5f     /* Powers of e a second. */
#define WHEEL_ZOOM 0.15f   /* Powers of e a notch. */
#define ZOOM_RANGE 4.0f    /* Powers of e each way. */
#define FRAMING_RADII 2.6f /* From where a sphere just fits the default lens. */
#define SCENE_ZOOM 0.4f    /* A scene is flat, and fills little of the sphere around it. */
#define NOTICE_SECONDS 2.0

enum {
    QUIT,
    RESTART,
    DRAG,
    WHEEL_IN,
    WHEEL_OUT
};
enum {
    TURN,
    TILT,
    ZOOM
};

static const tern_binding bindings[] = {
    {"quit", QUIT, "escape"},
    {"restart", RESTART, "r"},
    {"drag", DRAG, "mouse:right"},
    {"wheel_in", WHEEL_IN, "mouse:wheel_up"},
    {"wheel_out", WHEEL_OUT, "mouse:wheel_down"},
    {"turn", TURN, "j/l", TERN_BINDING_AXIS},
    {"tilt", TILT, "k/i", TERN_BINDING_AXIS},
    {"zoom", ZOOM, "o/u", TERN_BINDING_AXIS},
    {NULL},
};

typedef struct box {
    tern_vec3 low, high;
} box;

typedef struct orbit {
    tern_entity camera; /* Null if the scene has its own. */
    tern_vec3 center;
    float radius, yaw, pitch, zoom;
    tern_vec2 pointer;
} orbit;

typedef struct viewer {
    const tern_scene_tool *tool;
    const char *path;
    orbit orbit;
    double notice_until;
} viewer;

static void enclose(box *around, tern_vec3 point)
{
    *around = (box){tn_vec3_min(around->low, point), tn_vec3_max(around->high, point)};
}

static box box_around_meshes(tern_world *world)
{
    box around = {{-1, -1, -1}, {1, 1, 1}};
    TERN_EACH_BLOCK (world, block, .with = {&tern_mesh_def}) {
        for (size_t row = 0; row < block.count; row++) {
            tern_transform place = tern_entity_transform(world, tern_block_entity(&block, row));
            tern_vec3 half = tern_vec3_scale(TERN_COLUMN(&block, tern_mesh)[row].size, 0.5f);
            if (TERN_COLUMN(&block, tern_mesh)[row].shape == TERN_MESH_PLANE)
                half.y = 0;
            enclose(&around, tern_transform_point(place, half));
            enclose(&around, tern_transform_point(place, tern_vec3_scale(half, -1)));
        }
    }
    return around;
}

static bool has_own_camera(tern_world *world, tern_entity except)
{
    TERN_EACH_ENTITY (world, entity)
        if (!tern_entity_equal(entity, except) && tern_entity_enabled(world, entity) &&
            !TERN_IS_NULL(tern_component_find(world, entity, &tern_camera_def)))
            return true;
    return false;
}

static void place_camera(tern_world *world, const orbit *o)
{
    tern_matrix *matrix = TERN_EDIT(world, o->camera, tern_matrix);
    if (!matrix)
        return;
    matrix->rotation = tern_quat_euler(tern_vec3_make(-o->pitch, o->yaw, 0));
    float distance = o->radius * FRAMING_RADII * tern_exp(-o->zoom);
    matrix->position = tern_vec3_add_scaled(
        o->center, tern_quat_rotate(matrix->rotation, TERN_FORWARD), -distance);
}

/* Adds or removes the orbiting camera, as the scene now needs. */
static void choose_camera(tern_world *world, orbit *o, box around)
{
    bool orbiting = tern_entity_alive(world, o->camera);
    if (has_own_camera(world, o->camera)) {
        if (orbiting)
            tern_destroy(world, o->camera);
    } else if (!orbiting) {
        o->center = tern_vec3_lerp(around.low, around.high, 0.5f);
        o->radius = tern_vec3_distance(around.low, o->center);
        o->radius = o->radius > 0 ? o->radius : 1;
        tern_camera lens = {.near_clip = o->radius / 50, .far_clip = o->radius * 200};
        o->camera =
            tern_camera_spawn(world, tern_vec3_make(0, 0, 1), tern_vec3_make(0, 0, 0), &lens);
        place_camera(world, o);
    }
}

static void steer(orbit *o, const tern_controls *controls, float dt)
{
    tern_vec2 pointer = tern_pointer(controls);
    if (tern_held(controls, DRAG) && !tern_pressed(controls, DRAG)) {
        o->yaw -= (pointer.x - o->pointer.x) * DRAG_TURN;
        o->pitch += (pointer.y - o->pointer.y) * DRAG_TURN / 2;
    }
    o->pointer = pointer;
    o->yaw += tern_axis(controls, TURN) * TURN_SPEED * dt;
    o->pitch =
        tern_clamp(o->pitch + tern_axis(controls, TILT) * TURN_SPEED * dt, -STEEPEST, STEEPEST);
    int notches = tern_pressed(controls, WHEEL_IN) - tern_pressed(controls, WHEEL_OUT);
    o->zoom += tern_axis(controls, ZOOM) * ZOOM_RATE * dt + (float)notches * WHEEL_ZOOM;
    o->zoom = tern_clamp(o->zoom, -ZOOM_RANGE, ZOOM_RANGE);
}

static tern_status spawn_model(tern_world *world, const char *path, box *around)
{
    tern_error error;
    const tern_world_desc *options = tern_world_options(world);
    tern_model *model = tern_model_read(path, &options->allocator, &error);
    if (!model)
        return tern_world_fail(world, error.status, "%s", error.message);
    if (model->warning.status)
        tern_log_write(&options->log, TERN_LOG_WARNING, "%s", model->warning.message);
    *around = (box){model->low, model->high};
    tern_entity spawned = tern_model_spawn(world, model, TERN_NO_ENTITY);
    tern_model_destroy(model);
    return TERN_IS_NULL(spawned) ||
                   TERN_IS_NULL(TERN_ATTACH(world, spawned, tern_sky, .hidden = true))
               ? tern_world_error(world)->status
               : TERN_OK;
}

static tern_status enter(tern_state *state)
{
    viewer *view = state->data;
    tern_world *world = state->world;
    box around = {0};
    tern_status status = tern_scene_tool_register(world, view->tool);
    if (status)
        return status;
    if (tn_is_model_file(view->path)) {
        status = spawn_model(world, view->path, &around);
    } else {
        status = tern_scene_load(world, view->path, &(tern_scene_desc){.watch = true});
        around = box_around_meshes(world);
    }
    view->orbit.camera = TERN_NO_ENTITY;
    if (!status)
        choose_camera(world, &view->orbit, around);
    return status;
}

static void update(tern_state *state)
{
    viewer *view = state->data;
    if (tern_scene_poll(state->world)) {
        view->notice_until = tern_app_clock(state->app).seconds + NOTICE_SECONDS;
        choose_camera(state->world, &view->orbit, box_around_meshes(state->world));
    }
    if (tern_entity_alive(state->world, view->orbit.camera)) {
        steer(&view->orbit, state->controls, tern_world_dt(state->world));
        place_camera(state->world, &view->orbit);
    }
    if (tern_pressed(state->controls, QUIT))
        tern_app_quit(state->app);
    else if (tern_pressed(state->controls, RESTART) && !tern_scene_edit_error(state->world))
        tern_app_replace(state->app, state->def, view);
}

static void draw(tern_state *state, tern_canvas *canvas)
{
    const float margin = 16, text_size = 18;
    const viewer *view = state->data;
    tern_vec2 screen = tern_canvas_size(canvas);
    tern_text_style style = {.size = text_size, .shadow = true};
    bool orbiting = tern_entity_alive(state->world, view->orbit.camera);
    tern_canvas_text(canvas, tern_vec2_make(margin, screen.y - margin - text_size), &style,
                     "%sR restart    F12 inspect    Esc quit",
                     orbiting ? "Right-drag or IJKL orbit    Wheel or U/O zoom    " : "");

    style.wrap = screen.x - 2 * margin;
    const tern_error *broken = tern_scene_edit_error(state->world);
    if (broken) {
        float height = tern_canvas_measure(canvas, &style, broken->message).y + 2 * margin;
        tern_canvas_rect(canvas, tern_rect_make(0, 0, screen.x, height), tern_color_hex(0x9c2a24));
        tern_canvas_text(canvas, tern_vec2_make(margin, margin), &style, "%s", broken->message);
    } else if (tern_app_clock(state->app).seconds < view->notice_until) {
        tern_canvas_text(canvas, tern_vec2_make(margin, margin), &style, "Reloaded");
    }
}

static const tern_state_def viewing = {
    .name = "view", .size = sizeof(viewer), .enter = enter, .update = update, .draw = draw};

int tn_scene_view(const tern_scene_tool *tool, int argc, char **argv)
{
    if (argc < 2 || *argv[1] == '-')
        return TN_EXIT_MISUSE;
    viewer view = {tool, argv[1], {.yaw = TERN_DEGREES(30), .pitch = TERN_DEGREES(25)}};
    view.orbit.zoom = tn_is_model_file(view.path) ? 0 : SCENE_ZOOM;
    tern_program program = {.name = tool->name,
                            .title = view.path,
                            .state = &viewing,
                            .data = &view,
                            .app.bindings = bindings};
    return tern_main(argc - 1, argv + 1, &program);
}
