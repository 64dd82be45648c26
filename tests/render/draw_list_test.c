#include "render/fixture.h"

TEST_FIXTURE(create_world, destroy_world)

static const tern_color glass = {1, 1, 1, 0.5F};

static tern_vec3 first_position(const tern_draw_list *list)
{
    ck_assert_uint_gt(list->instance_count, 0);
    return list->instances[0].transform.position;
}

TEST(primitives_of_one_shape_batch_whatever_their_size_and_colour)
{
    for (int i = 0; i < 100; i++)
        RIGID(.mesh = {i % 2 ? TERN_MESH_SPHERE : TERN_MESH_BOX, {1, (float)i + 1, 1}},
              .material.color = tern_color_hex((uint32_t)i));
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->batch_count, 2);
    ck_assert_uint_eq(list->caster_count, 2);
    ck_assert_uint_eq(list->batches[1].count, 50);
    ck_assert_float_eq(list->instances[list->batches[1].first + 49].transform.y.y, 100);
}

TEST(many_geometries_each_get_one_batch)
{
    tern_entity originals[150];
    for (size_t i = 0; i < TERN_COUNT(originals); i++) {
        originals[i] = RIGID(.name = "original");
        tern_mesh_set_vertices(world, originals[i], &triangle);
    }
    for (size_t i = 0; i < TERN_COUNT(originals); i++)
        tern_spawn_with(world, &(tern_spawn_desc){.prototype = originals[i]});
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->batch_count, TERN_COUNT(originals));
    ck_assert_uint_eq(list->instance_count, 2 * TERN_COUNT(originals));
}

TEST(colours_become_linear)
{
    RIGID(.material = {.color = {0.5F, 0.02F, 1, 1}, .emission = {0.75F, -1, 2}});
    const tern_instance *instance = next_frame()->instances;
    assert_near(VEC(instance->color[0], instance->color[1], instance->color[2]),
                VEC(0.2140F, 0.0015F, 1));
    assert_near(VEC(instance->emission[0], instance->emission[1], instance->emission[2]),
                VEC(0.5225F, 0, 1));
}

TEST(what_is_hidden_disabled_or_detached_is_not_drawn)
{
    tern_entity box = RIGID(.name = "box");
    ck_assert_uint_eq(next_frame()->instance_count, 1);
    tern_entity_set_enabled(world, box, false);
    ck_assert_uint_eq(next_frame()->instance_count, 0);
    tern_entity_set_enabled(world, box, true);
    TERN_EDIT(world, box, tern_material)->hidden = true;
    ck_assert_uint_eq(next_frame()->instance_count, 0);
    TERN_EDIT(world, box, tern_material)->hidden = false;
    ck_assert_uint_eq(next_frame()->instance_count, 1);
    tern_detach(world, tern_component_find(world, box, &tern_rigid_def));
    ck_assert_uint_eq(next_frame()->instance_count, 0);
}

TEST(what_the_camera_cannot_see_is_culled_and_may_still_cast)
{
    tern_camera_spawn(world, VEC(0, 0, 5), VEC(0, 0, 0), NULL);
    RIGID(.matrix.position = {0, 12, 0});
    RIGID(.matrix.position = {0, 0, 900});
    RIGID(.matrix.position = {1, 0, 0});
    TERN_EDIT(world, RIGID(.name = "lost"), tern_matrix)->position.x = NAN;
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->culled, 3);
    ck_assert_uint_eq(list->batches[0].count, 1);
    ck_assert_uint_eq(list->casters[0].count, 2);
    assert_near(first_position(list), VEC(1, 0, 0));
    assert_near(list->instances[1].transform.position, VEC(0, 12, 0));
}

TEST_LOOP(nothing_on_screen_is_culled, 4)
{
    tern_random dice = {(uint64_t)_i};
    tern_entity camera = tern_camera_spawn(world, VEC(3, 2, 1), VEC(-1, 0, (float)_i),
                                           &(tern_camera){.projection = _i % 2});
    tern_view view = tern_camera_view(world, camera, tern_vec2_make(1280, 720));
    size_t on_screen = 0;
    for (int i = 0; i < 2000; i++) {
        tern_vec3 at;
        tern_vec2 point;
        at.x = tern_random_range(&dice, -20, 20);
        at.y = tern_random_range(&dice, -20, 20);
        at.z = tern_random_range(&dice, -20, 20);
        RIGID(.matrix.position = at, .mesh.size = {1e-3F, 1e-3F, 1e-3F});
        on_screen += tern_view_project(view, at, &point) &&
                     tern_rect_contains(tern_rect_make(0, 0, 1280, 720), point);
    }
    ck_assert_uint_gt(on_screen, 50);
    ck_assert_float_eq_tol(next_frame()->batches[0].count, on_screen, 3);
}

TEST(see_through_things_come_last_and_from_the_back)
{
    tern_random dice = {1};
    tern_camera_spawn(world, VEC(0, 0, 0), TERN_FORWARD,
                      &(tern_camera){TERN_ORTHOGRAPHIC, .near_clip = -100});
    for (int i = 0; i < 300; i++)
        RIGID(.matrix.position = {0, 0, tern_random_range(&dice, -50, 50)},
              .mesh.shape = i % 2 ? TERN_MESH_BOX : TERN_MESH_QUAD, .material.color = glass);
    RIGID(.name = "solid");
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->batches[0].flags & TERN_BATCH_BLENDED, 0);
    ck_assert_uint_eq(list->caster_count, 1);
    ck_assert_uint_eq(list->instance_count, 301);
    for (size_t i = 2; i < list->instance_count; i++)
        ck_assert(list->instances[i - 1].transform.position.z <=
                  list->instances[i].transform.position.z);
    const tern_batch *last = &list->batches[list->batch_count - 1];
    ck_assert_uint_eq(last->first + last->count, 301);
}

TEST(a_frame_lies_between_the_last_two_ticks)
{
    tern_matrix *matrix = TERN_EDIT(world, RIGID(.name = "mover"), tern_matrix);
    run_ticks(1);
    matrix->position.x = 2;
    tern_matrix_turn(matrix, TERN_UP, TERN_DEGREES(90));
    run_ticks(1);
    assert_near(first_position(frame_at(0.25F)), VEC(1.5F, 0, 0));
    assert_near(frame_at(0.5F)->instances[0].transform.x, VEC(0.7071F, 0, -0.7071F));
    run_ticks(1);
    assert_near(first_position(frame_at(1)), VEC(2, 0, 0));
}

TEST(a_teleport_does_not_slide_and_nor_do_its_children)
{
    tern_entity parent = tern_spawn(world, NULL);
    RIGID(.parent = parent, .matrix.position = {0, 1, 0});
    run_ticks(2);
    tern_teleport(world, parent, VEC(3, 0, 0));
    run_ticks(1);
    assert_near(first_position(frame_at(1)), VEC(3, 1, 0));
    TERN_EDIT(world, parent, tern_matrix)->position.x = 4;
    run_ticks(1);
    assert_near(first_position(frame_at(0.5F)), VEC(3.5F, 1, 0));
}

TEST(a_reused_slot_and_a_return_to_the_scene_do_not_slide)
{
    tern_entity first = RIGID(.name = "first");
    run_ticks(1);
    tern_destroy(world, first);
    tern_world_sweep(world);
    tern_entity second = RIGID(.matrix.position = {2, 0, 0});
    ck_assert_uint_eq(second.slot, first.slot);
    run_ticks(1);
    assert_near(first_position(frame_at(1)), VEC(2, 0, 0));

    tern_entity_set_enabled(world, second, false);
    run_ticks(1);
    TERN_EDIT(world, second, tern_matrix)->position.x = 3;
    tern_entity_set_enabled(world, second, true);
    run_ticks(1);
    assert_near(first_position(frame_at(1)), VEC(3, 0, 0));
}

TEST(a_redraw_shows_a_restored_world_at_rest)
{
    tern_matrix *matrix = TERN_EDIT(world, RIGID(.name = "mover"), tern_matrix);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    matrix->position.x = 2;
    RIGID(.name = "later");
    run_ticks(3);
    tern_snapshot_restore(snapshot);
    tern_world_redraw(world);
    ck_assert_uint_eq(frame_at(0)->instance_count, 1);
    assert_near(first_position(frame_at(0.7F)), VEC(0, 0, 0));
    matrix->position.x = 1;
    run_ticks(1);
    assert_near(first_position(frame_at(0.5F)), VEC(0.5F, 0, 0));
}

TEST(a_ray_through_a_point_reaches_what_is_seen_there)
{
    const tern_vec2 screen = {800, 400};
    const tern_vec3 thing = {1, 0.5F, -2};
    for (tern_projection lens = TERN_PERSPECTIVE; lens <= TERN_ORTHOGRAPHIC; lens++) {
        tern_camera_spawn(world, VEC(2, 3, 6), VEC(0, 0, 0), &(tern_camera){lens});
        run_ticks(1);
        tern_view view = tern_camera_view(world, TERN_NO_ENTITY, screen);
        tern_vec2 point;
        ck_assert(tern_view_project(view, VEC(0, 0, 0), &point));
        assert_near(VEC(point.x, point.y, 0), VEC(400, 200, 0));
        ck_assert(tern_view_project(view, thing, &point));
        ck_assert_float_gt(point.x, 400);
        tern_ray ray = tern_view_ray(view, point);
        assert_near(tern_vec3_normalize(tern_vec3_subtract(thing, ray.origin)), ray.direction);
        ck_assert(!tern_view_project(view, VEC(4, 6, 12), &point));
        ck_assert(tern_vec3_is_finite(tern_view_ray(view, tern_vec2_make(NAN, 0)).direction));
    }
}

TEST(the_shadow_caster_and_then_the_nearest_lights_are_kept)
{
    tern_camera_spawn(world, VEC(0, 0, 0), TERN_FORWARD, NULL);
    for (int i = 20; i > 0; i--)
        tern_light_spawn(world, VEC(0, 0, (float)-i), TERN_UP, &(tern_light){TERN_LIGHT_POINT});
    tern_light_spawn(world, VEC(0, 9, -40), TERN_UP,
                     &(tern_light){TERN_LIGHT_SPOT, .shadows = true});
    for (int i = 0; i < 2; i++)
        tern_light_spawn(world, TERN_UP, TERN_UP,
                         &(tern_light){TERN_LIGHT_AMBIENT, .intensity = 0.25F});
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->light_count, TERN_MAX_LIGHTS);
    ck_assert_int_eq(list->lights[0].kind, TERN_LIGHT_SPOT);
    for (int i = 1; i < TERN_MAX_LIGHTS; i++)
        ck_assert_float_eq(list->lights[i].position.z, -i);
    assert_near(list->ambient, VEC(0.5F, 0.5F, 0.5F));
}

TEST(bad_settings_are_refused_with_the_cause)
{
    const tern_vec3 origin = {0, 0, 0};
    ck_assert(TERN_IS_NULL(tern_camera_spawn(world, TERN_UP, VEC(NAN, 0, 0), NULL)));
    assert_error("not finite");
    tern_camera_spawn(world, TERN_UP, origin, &(tern_camera){.field_of_view = 60});
    assert_error("field_of_view");
    tern_camera_spawn(world, TERN_UP, origin, &(tern_camera){.near_clip = 600});
    assert_error("far_clip");
    tern_light_spawn(world, TERN_UP, origin, &(tern_light){.range = -1});
    assert_error("range");
    RIGID(.material.gloss = 2);
    assert_error("gloss");
    ck_assert_uint_eq(tern_entity_count(world), 0);
    tern_camera_view(world, TERN_NO_ENTITY, tern_vec2_make(0, 1));
    assert_error("screen");
    ck_assert_ptr_null(tern_world_draw_list(world, &(tern_draw_list_desc){.lag = NAN}));
    assert_error("lag");
    ck_assert_ptr_null(tern_world_draw_list(NULL, NULL));
    ck_assert(TERN_IS_NULL(tern_rigid_spawn(NULL, NULL)));
    ck_assert_int_eq(tern_world_set_loader(NULL, NULL), TERN_ERROR_ARGUMENT);
}

static void draw_guides(const tern_step *step, void *state)
{
    (void)state;
    tern_draw_line(step->world, TERN_UP, TERN_RIGHT, glass);
    tern_draw_mesh(step->world, &(tern_draw_desc){step->entity, .matrix.position = {0, 1, 0}});
}

TEST(a_tick_draws_until_the_next_and_a_frame_draws_once)
{
    static const tern_component_def guides = {TERN_TAG("guides"), .update = draw_guides};
    tern_entity entity = spawn_at(TERN_NO_ENTITY, (tern_matrix){0});
    tern_attach(world, entity, &guides, NULL);
    run_ticks(1);
    TERN_EDIT(world, entity, tern_matrix)->position.x = 2;
    run_ticks(1);
    tern_draw_axes(world, tern_transform_identity(), 1);
    tern_draw_mesh(world, NULL);
    const tern_draw_list *list = frame_at(0.5F);
    ck_assert_uint_eq(list->line_count, 4);
    ck_assert_uint_eq(list->instance_count, 2);
    list = frame_at(0.5F);
    ck_assert_uint_eq(list->line_count, 1);
    ck_assert_uint_eq(list->instance_count, 1);
    assert_near(first_position(list), VEC(1, 1, 0));
}

static void draw_in_update(tern_state *state)
{
    tern_draw_line(state->world, TERN_UP, TERN_RIGHT, glass);
    tern_draw_mesh(state->world,
                   &(tern_draw_desc){.matrix.position = {0, 1, 0}, .shape = TERN_MESH_SPHERE});
}

TEST(what_a_state_draws_in_its_update_shows_once_with_the_tick)
{
    static const tern_state_def drawing = {.name = "drawing", .update = draw_in_update};
    tern_app *app = tern_app_create(&(tern_app_desc){.world.allocator = memory.allocator}, NULL);
    ck_assert(!tern_app_push(app, &drawing, NULL) && !tern_app_frame(app, 0));
    tern_world *drawn = tern_app_state(app, 0)->world;
    tern_rigid_spawn(drawn, NULL);
    ck_assert(!tern_app_frame(app, 3.5 / 60));
    for (int frame = 0; frame < 2; frame++) {
        const tern_draw_list *list = tern_world_draw_list(drawn, NULL);
        ck_assert(list->line_count == 1 && list->instance_count == 2 && list->batch_count == 2);
    }
    ck_assert(!tern_world_tick(drawn));
    const tern_draw_list *list = tern_world_draw_list(drawn, NULL);
    ck_assert(list->line_count == 0 && list->instance_count == 1);
    tern_app_destroy(app);
}

/* The range of distances from the y axis between 0 and `height` to the lines that were drawn. */
static tern_vec2 reach_of_lines(float height)
{
    const tern_draw_list *list = frame_at(0);
    tern_vec2 reach = {INFINITY, 0};
    for (size_t i = 0; i < 2 * list->line_count; i++) {
        tern_vec3 end = list->lines[i].position;
        float distance = tern_vec3_distance(end, VEC(0, tern_clamp(end.y, 0, height), 0));
        reach = tern_vec2_make(tern_min(reach.x, distance), tern_max(reach.y, distance));
    }
    return reach;
}

TEST(debug_shapes_lie_on_their_surfaces)
{
    const tern_vec3 origin = {0, 0, 0};
    tern_draw_sphere(world, origin, 3, glass);
    tern_draw_circle(world, origin, VEC(1, 1, 0), 3, glass);
    tern_draw_box(world, tern_transform_identity(), VEC(2, 4, 4), glass);
    tern_vec2 reach = reach_of_lines(0);
    assert_near(VEC(reach.x, reach.y, 0), VEC(3, 3, 0));
    tern_draw_capsule(world, origin, VEC(0, 5, 0), 2, glass);
    reach = reach_of_lines(5);
    assert_near(VEC(reach.x, reach.y, 0), VEC(2, 2, 0));
    tern_draw_arrow(world, origin, TERN_UP, glass);
    ck_assert_float_lt(reach_of_lines(1).y, 0.1F);
}

TEST(what_is_not_finite_is_not_drawn)
{
    tern_draw_sphere(world, TERN_UP, INFINITY, glass);
    assert_error("not finite");
    tern_draw_mesh(world, &(tern_draw_desc){.matrix.position.x = NAN});
    assert_error("position");
    tern_draw_line(NULL, TERN_UP, TERN_UP, glass);
    const tern_draw_list *list = frame_at(0);
    ck_assert_uint_eq(list->line_count + list->instance_count, 0);
}

/* One of everything that is drawn. Some of it may fail for want of memory. */
static void fill_scene(void)
{
    tern_entity parent = RIGID(.mesh.shape = TERN_MESH_CAPSULE, .texture.file = "none.png");
    tern_mesh_set_vertices(world, RIGID(.parent = parent, .material.color = glass), &triangle);
    TERN_SET(world, parent, tern_shader, .source = "void surface(inout Surface s) {}");
    TERN_ATTACH(world, parent, tern_text, .text = "hello");
    TERN_ATTACH(world, parent, tern_particles, .rate = 60, .life = 0.1F);
    tern_attach(world, parent, &tern_sprite_def, NULL);
    tern_light_spawn(world, TERN_UP, TERN_RIGHT, NULL);
}

static bool show_frame(tern_canvas *canvas)
{
    tern_world_tick(world);
    tern_draw_sphere(world, TERN_UP, 1, glass);
    return tern_world_draw_list(world,
                                &(tern_draw_list_desc){.shadow_size = 512, .canvas = canvas});
}

TEST(a_steady_frame_allocates_nothing)
{
    tern_canvas *canvas = tern_canvas_create(&(tern_canvas_desc){memory.allocator}, NULL);
    fill_scene();
    for (int i = 0; i < 60; i++)
        show_frame(canvas);
    size_t allocations = memory.allocations;
    for (int i = 0; i < 60; i++)
        ck_assert(show_frame(canvas));
    ck_assert_uint_eq(memory.allocations, allocations);
    tern_canvas_destroy(canvas);
}

TEST(each_allocation_can_fail_and_the_next_frame_is_built)
{
    tern_canvas *canvas = tern_canvas_create(NULL, NULL);
    size_t successes = 0;
    for (bool failed = true; failed; successes++) {
        test_allocator_fail_after(&memory, successes);
        fill_scene();
        show_frame(canvas);
        failed = memory.failures > 0;
        test_allocator_never_fail(&memory);
        ck_assert(show_frame(canvas));
        destroy_world();
        create_world();
    }
    ck_assert_uint_gt(successes, 20);
    tern_canvas_destroy(canvas);
}
