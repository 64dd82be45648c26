/* Several cameras, as the draw lists show them. */
#include "render/fixture.h"
#include <string.h>

TEST_FIXTURE(create_world, destroy_world)

#define SCREEN tern_vec2_make(1000, 500)

static const char split_screen[] = "version: 1\n"
                                   "entities:\n"
                                   "  map:\n"
                                   "    matrix: {position: [50, 0, 10]}\n"
                                   "    camera: {projection: orthographic, height: 200}\n"
                                   "    viewport: {position: [0.7, 0], size: [0.3, 0.4],\n"
                                   "               aspect: 1, order: 1, mask: 3}\n"
                                   "  left:\n"
                                   "    matrix: {position: [0, 0, 10]}\n"
                                   "    camera:\n"
                                   "    viewport: {size: [50%, 100%]}\n"
                                   "  right:\n"
                                   "    matrix: {position: [100, 0, 10]}\n"
                                   "    camera:\n"
                                   "    viewport: {position: [0.5, 0], size: [0.5, 1]}\n"
                                   "  hero:\n"
                                   "    rigid:\n"
                                   "    children:\n"
                                   "      marker: {rigid: , draw_layers: {layers: 2}}\n";

static const char monitor[] = "version: 1\n"
                              "entities:\n"
                              "  screen: {rigid: , camera_feed: {camera: guard}}\n"
                              "  guard:\n"
                              "    matrix: {position: [0, 0, 5]}\n"
                              "    camera:\n"
                              "    camera_texture: {width: 64, height: 32}\n";

static void load(const char *scene)
{
    ck_assert_msg(!tern_scene_load_text(world, scene, strlen(scene), NULL), "%s",
                  tern_world_error(world)->message);
}

static tern_entity named(const char *name)
{
    return tern_entity_find(world, TERN_NO_ENTITY, name);
}

static const tern_draw_list_desc every_camera = {{1000, 500}, .every_camera = true};

static const tern_draw_list *lists_now(void)
{
    const tern_draw_list *list = tern_world_draw_list(world, &every_camera);
    ck_assert_msg(list, "%s", tern_world_error(world)->message);
    return list;
}

static const tern_draw_list *next_lists(void)
{
    run_ticks(1);
    return lists_now();
}

#define assert_rect(rect, left, top, wide, high)                                         \
    ck_assert_msg(fabsf((rect).x - (left)) + fabsf((rect).y - (top)) +                   \
                          fabsf((rect).width - (wide)) + fabsf((rect).height - (high)) < \
                      1e-3F,                                                             \
                  "%s is (%g, %g, %g, %g)", #rect, (rect).x, (rect).y, (rect).width,     \
                  (rect).height)
#define assert_camera(list, name) ck_assert(tern_entity_equal((list)->camera, named(name)))

TEST(each_viewport_has_its_own_list_in_order)
{
    load(split_screen);
    const tern_draw_list *left = next_lists(), *right = left->next, *map = right->next;
    assert_camera(left, "left");
    assert_camera(map, "map");
    ck_assert_ptr_null(map->next);
    assert_rect(left->area, 0, 0, 500, 500);
    assert_rect(right->area, 500, 0, 500, 500);
    assert_rect(map->area, 800, 0, 200, 200);
    ck_assert_float_eq(left->view_projection[0], left->view_projection[5]);
    ck_assert_uint_eq(left->instance_count, 1);
    ck_assert_uint_eq(right->instance_count, 0);
    ck_assert_uint_eq(right->culled, 1);
    ck_assert_uint_eq(map->instance_count, 2);
}

TEST(a_renderer_that_knows_one_camera_gets_the_lowest_viewport_over_the_whole_screen)
{
    load(split_screen);
    load(monitor);
    const tern_draw_list *list = next_frame();
    assert_camera(list, "left");
    assert_rect(list->area, 0, 0, 1280, 720);
    ck_assert_ptr_null(list->next);
    assert_near(tern_camera_view(world, TERN_NO_ENTITY, SCREEN).pose.position, VEC(0, 0, 10));
}

TEST(neighbours_meet_and_a_shape_is_kept_on_any_screen)
{
    load(split_screen);
    run_ticks(1);
    for (int width = 101; width < 900; width += 37) {
        const tern_draw_list *left = tern_world_draw_list(
            world, &(tern_draw_list_desc){{(float)width, 333}, .every_camera = true});
        const tern_rect right = left->next->area, map = left->next->next->area;
        ck_assert_float_eq(left->area.width, right.x);
        ck_assert_float_eq(right.x + right.width, width);
        ck_assert_float_eq(map.width, map.height);
        ck_assert_float_eq(map.x + map.width, width);
        ck_assert_float_eq(map.y, 0);
    }
}

TEST(a_camera_with_no_viewport_lies_under_the_rest)
{
    load(split_screen);
    tern_entity plain = tern_camera_spawn(world, VEC(0, 0, 3), VEC(0, 0, 0), NULL);
    tern_entity_set_enabled(world, named("left"), false);
    TERN_EDIT(world, named("right"), tern_viewport)->position.x = 1;
    const tern_draw_list *list = next_lists();
    ck_assert(tern_entity_equal(list->camera, plain));
    ck_assert_int_eq(list->shows_background, TERN_BACKGROUND_IF_FIRST);
    assert_camera(list->next, "map");
    ck_assert_int_eq(list->next->shows_background, TERN_BACKGROUND_ALWAYS);
}

TEST(a_peer_sees_its_own_camera_over_the_whole_screen_and_keeps_the_minimap)
{
    load(split_screen);
    const uint64_t hash = tern_world_hash(world);
    tern_world_set_camera(world, named("right"));
    tern_world_redraw(world);
    const tern_draw_list *list = lists_now();
    assert_camera(list, "right");
    assert_rect(list->area, 0, 0, 1000, 500);
    assert_camera(list->next, "map");
    ck_assert_ptr_null(list->next->next);
    ck_assert(TERN_IS_NULL(tern_screen_view_of(world, named("left"), SCREEN).camera));
    ck_assert_uint_eq(tern_world_hash(world), hash);

    tern_world_set_camera(world, TERN_NO_ENTITY);
    assert_rect(next_lists()->area, 0, 0, 500, 500);
}

TEST(a_local_camera_adds_its_viewport_or_else_takes_the_screen)
{
    load(split_screen);
    tern_world *local = tern_world_local(world);
    tern_entity eye = tern_camera_spawn(local, VEC(0, 0, 3), VEC(0, 0, 0), NULL);
    const tern_draw_list *list = next_lists();
    ck_assert(tern_entity_equal(list->camera, eye));
    assert_camera(list->next, "map");

    TERN_SET(local, eye, tern_viewport, .size = {0.1F, 0.1F});
    list = next_lists();
    assert_camera(list, "left");
    ck_assert(tern_entity_equal(list->next->next->camera, eye));
    assert_rect(tern_screen_view_of(local, eye, SCREEN).area, 0, 0, 100, 50);
}

TEST(layers_pass_down_the_tree_to_all_that_is_drawn)
{
    load(split_screen);
    tern_entity marker = named("hero/marker");
    tern_entity child = spawn_at(marker, (tern_matrix){0});
    tern_attach(world, child, &tern_sprite_def, NULL);
    TERN_ATTACH(world, child, tern_text, .text = "P1");
    TERN_ATTACH(world, child, tern_particles, .burst = 3);
    tern_attach(world, child, &tern_sky_def, NULL);
    tern_attach(world, child, &tern_fog_def, NULL);
    TERN_SET(world, RIGID(.parent = child), tern_draw_layers, 1);
    run_ticks(2);
    tern_draw_mesh(world, &(tern_draw_desc){.entity = child});
    tern_draw_line(world, VEC(0, 0, 0), VEC(1, 0, 0), (tern_color){0});
    tern_draw_list_desc desc = every_camera;
    desc.canvas = tern_canvas_create(NULL, NULL);
    const tern_draw_list *left = tern_world_draw_list(world, &desc), *map = left->next->next;
    ck_assert_uint_eq(left->instance_count, 2);
    ck_assert_uint_eq(map->instance_count, 2 + 1 + 1 + 2 + 3 + 1);
    ck_assert(!left->sky.shown && left->fog.end == 0 && map->sky.shown && map->fog.end > 0);
    ck_assert(left->line_count == 1 && map->line_count == 1);
    tern_canvas_destroy(desc.canvas);
}

TEST(each_of_a_crowd_keeps_its_own_layers)
{
    tern_entity first = RIGID(.name = "box");
    for (int i = 1; i < 200; i++) {
        tern_entity box = tern_spawn_with(world, &(tern_spawn_desc){.prototype = first});
        if (i % 10 > 6)
            TERN_SET(world, box, tern_draw_layers, 4);
    }
    run_ticks(1);
    const tern_draw_list *list = next_frame();
    ck_assert_uint_eq(list->instance_count, 140);
    ck_assert_uint_eq(list->casters[0].count, 140);
    ck_assert_uint_eq(list->caster_count, 1);
}

TEST(only_the_one_in_a_crowd_that_has_a_feed_shows_it)
{
    tern_entity first = RIGID(.name = "box"), eye = tern_spawn(world, "eye");
    tern_set(world, eye, &tern_camera_texture_def, NULL);
    for (int i = 1; i < 20; i++) {
        tern_entity box = tern_spawn_with(world, &(tern_spawn_desc){.prototype = first});
        if (i == 10)
            TERN_SET(world, box, tern_camera_feed, eye);
    }
    run_ticks(1);
    const tern_batch *batches = next_frame()->batches;
    ck_assert(batches[0].count == 19 && !batches[0].image);
    ck_assert(batches[1].count == 1 && batches[1].image == tern_camera_image(world, eye));
}

TEST(sprites_face_each_camera_and_are_sorted_for_each)
{
    const tern_vec3 eyes[] = {{0, 0, 9}, {0, 0, -9}};
    for (int i = 0; i < 2; i++) {
        tern_entity eye = tern_camera_spawn(world, eyes[i], VEC(0, 0, 0), NULL);
        TERN_SET(world, eye, tern_viewport, {0, 0.5F * (float)i}, {1, 0.5F});
        tern_attach(world, spawn_at(TERN_NO_ENTITY, (tern_matrix){{0, 0, 2.0F * (float)i - 1}}),
                    &tern_sprite_def, NULL);
    }
    const tern_draw_list *front = next_lists(), *back = front->next;
    assert_near(front->instances[0].transform.position, VEC(0, 0, -1));
    assert_near(front->instances[0].transform.z, VEC(0, 0, 1));
    assert_near(back->instances[0].transform.position, VEC(0, 0, 1));
    assert_near(back->instances[0].transform.z, VEC(0, 0, -1));
}

TEST(a_pixel_grid_goes_by_its_viewports_pixels_in_any_units)
{
    tern_entity eye = tern_camera_spawn(world, VEC(0, 0, 9), VEC(0, 0, 0),
                                        &(tern_camera){TERN_ORTHOGRAPHIC, .height = 5});
    tern_set(world, eye, &tern_pixel_grid_def, NULL);
    TERN_SET(world, eye, tern_viewport, .size = {1, 0.5F});
    const float height = 250.0F / (3 * 16);
    ck_assert_float_eq_tol(next_lists()->view.camera.height, height, 1e-4F);
    const tern_screen_view view = tern_screen_view_of(world, eye, tern_vec2_make(1440, 720));
    ck_assert_float_eq_tol(view.view.camera.height, height, 1e-4F);
    assert_rect(view.area, 0, 0, 1440, 360);
}

TEST(a_click_finds_the_topmost_camera_and_its_place_in_the_world)
{
    const tern_vec2 shares = {1, 1}, click = {0.95F, 0.1F};
    load(split_screen);
    next_lists();
    tern_screen_view view = tern_screen_view_at(world, click, shares);
    assert_camera(&view, "map");
    assert_near(tern_screen_view_ray(view, click).origin, VEC(100, 50, 10));

    tern_vec2 point;
    view = tern_screen_view_at(world, tern_vec2_make(600, 400), SCREEN);
    ck_assert(tern_screen_view_project(view, VEC(100, 0, 0), &point));
    assert_near(VEC(point.x, point.y, 0), VEC(750, 250, 0));

    view = tern_screen_view_at(world, tern_vec2_make(-1, 0), SCREEN);
    ck_assert(TERN_IS_NULL(view.camera));
    ck_assert(!tern_screen_view_project(view, VEC(0, 0, 0), &point));
}

static tern_rect area_in_a_tick;

static void ask_for_the_area(const tern_step *step, void *state)
{
    (void)state;
    area_in_a_tick = tern_screen_view_of(step->world, step->entity, SCREEN).area;
}

TEST(a_component_is_told_of_the_last_picture)
{
    static const tern_component_def asker = {TERN_TAG("asker"), .update = ask_for_the_area};
    load(split_screen);
    tern_attach(world, named("right"), &asker, NULL);
    run_ticks(2);
    assert_rect(area_in_a_tick, 500, 0, 500, 500);
}

/* The guard's list comes first, and the default camera sees its image. */
static tern_image *assert_monitor_works(const tern_draw_list *list)
{
    assert_camera(list, "guard");
    assert_rect(list->area, 0, 0, 64, 32);
    ck_assert_ptr_eq(list->target, tern_camera_image(world, named("guard")));
    ck_assert(TERN_IS_NULL(list->next->camera) && !list->next->target);
    ck_assert_ptr_eq(list->next->batches[0].image, list->target);
    return list->target;
}

TEST(a_feed_survives_a_restore_a_save_and_a_scene_file)
{
    char text[2048];
    tern_bytes save = {0};
    load(monitor);
    assert_monitor_works(next_lists());
    const uint64_t hash = tern_world_hash(world);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    ck_assert_int_eq(tern_world_save_bytes(world, &save), TERN_OK);
    ck_assert_uint_lt(save.size, 64 * 32);
    ck_assert_uint_lt(tern_scene_text(world, text, sizeof text), sizeof text);

    tern_destroy(world, named("guard"));
    ck_assert_ptr_null(next_lists()->batches[0].image);
    ck_assert_int_eq(tern_snapshot_restore(snapshot), TERN_OK);
    assert_monitor_works(next_lists());
    tern_snapshot_destroy(snapshot);

    destroy_world();
    create_world();
    ck_assert_int_eq(tern_world_load_bytes(world, save.data, save.size), TERN_OK);
    tern_bytes_free(&save);
    tern_world_redraw(world);
    assert_monitor_works(lists_now());
    ck_assert_uint_eq(tern_world_hash(world), hash);

    destroy_world();
    create_world();
    load(text);
    assert_monitor_works(next_lists());
}

TEST(a_cameras_image_follows_its_datum_and_goes_with_it)
{
    load(monitor);
    tern_image *old = tern_image_retain(next_lists()->target);
    TERN_EDIT(world, named("guard"), tern_camera_texture)->width = 16;
    ck_assert_uint_eq(tern_image_contents(next_lists()->target).width, 16);
    ck_assert_uint_eq(tern_image_references(old), 1);
    tern_image_release(old);

    old = tern_image_retain(lists_now()->target);
    tern_remove(world, named("guard"), &tern_camera_texture_def);
    ck_assert_ptr_null(next_lists()->target);
    ck_assert_uint_eq(tern_image_references(old), 1);
    tern_image_release(old);
    ck_assert_ptr_null(tern_camera_image(world, named("guard")));
    assert_error("camera_texture");
}

TEST(each_copy_of_a_prefab_shows_its_own_camera_and_the_local_world_the_hosts)
{
    load("version: 1\n"
         "prefabs:\n"
         "  mirror:\n"
         "    sprite:\n"
         "    camera_feed: {camera: eye}\n"
         "    children: {eye: {camera: , camera_texture: {width: 8, height: 8}}}\n"
         "entities: {a: {prefab: mirror}, b: {prefab: mirror}}\n");
    tern_world *local = tern_world_local(world);
    TERN_SET(local, tern_rigid_spawn(local, NULL), tern_camera_feed, named("b/eye"));
    const tern_draw_list *a = next_lists(), *b = a->next, *screen = b->next;
    ck_assert_uint_eq(screen->batch_count, 3);
    ck_assert_ptr_ne(a->target, b->target);
    ck_assert_ptr_eq(screen->batches[0].image, b->target);
    ck_assert_ptr_eq(screen->batches[1].image, a->target);
    ck_assert_ptr_eq(screen->batches[2].image, b->target);
}

TEST(an_unwatched_world_makes_no_image_and_hashes_the_same)
{
    uint64_t hashes[2];
    size_t bytes[2];
    for (int watched = 0; watched < 2; watched++) {
        destroy_world();
        create_world();
        load(split_screen);
        load(monitor);
        TERN_SET(world, named("guard"), tern_camera_texture, 1024, 1024);
        tern_world_set_watched(world, watched);
        tern_checker *checker = tern_checker_create(world);
        for (int tick = 0; tick < 5; tick++)
            watched ? (void)next_lists() : run_ticks(1);
        ck_assert_int_eq(tern_checker_finish(checker), TERN_OK);
        hashes[watched] = tern_world_hash(world);
        bytes[watched] = memory.live_bytes;
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    ck_assert_uint_ge(bytes[1], bytes[0] + 4 * 1024 * 1024);
}

TEST(bad_viewports_and_textures_are_refused_with_the_cause)
{
    tern_entity eye = tern_spawn(world, "eye");
    ck_assert_ptr_null(TERN_SET(world, eye, tern_viewport, .size = {640, 720}));
    assert_error("shares of the screen");
    ck_assert_ptr_null(TERN_SET(world, eye, tern_viewport, .aspect = -1));
    assert_error("negative");
    ck_assert_ptr_null(TERN_SET(world, eye, tern_camera_texture, .width = 5000));
    assert_error("from 1 to 4096");
}

TEST(several_cameras_recover_from_each_allocation_that_fails)
{
    for (size_t successes = 0, failed = 1; failed; successes++) {
        destroy_world();
        create_world();
        load(split_screen);
        load(monitor);
        test_allocator_fail_after(&memory, successes);
        tern_world_tick(world);
        if (!tern_world_draw_list(world, &every_camera))
            assert_error("memory");
        failed = memory.failures;
        test_allocator_never_fail(&memory);
        const tern_draw_list *list = next_lists();
        ck_assert_ptr_nonnull(list->target);
        assert_camera(list->next->next->next, "map");
    }
}
