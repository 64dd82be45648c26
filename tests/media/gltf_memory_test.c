/* What a glTF model does when an allocation fails. */
#include "media/gltf_fixture.h"

#include <stdio.h>

TEST_FIXTURE(create_app, destroy_app)

TEST(each_allocation_for_a_rich_model_can_fail_with_an_error_and_no_leak)
{
    write_rich_model();
    tern_model *model = NULL;
    for (size_t successes = 0; !model; successes++) {
        tern_error error;
        size_t failures = app_memory.failures;
        test_allocator_fail_after(&app_memory, successes);
        model = tern_model_read("a.gltf", &app_memory.allocator, &error);
        ck_assert(model ? app_memory.failures == failures : error.status == TERN_ERROR_MEMORY);
    }
    test_allocator_never_fail(&app_memory);
    tern_model_destroy(model);
}

static tern_world *world_without_app(void)
{
    tern_world *made = create_stock_world();
    ck_assert(!tern_world_set_loader(made, &tern_file_loader));
    return made;
}

TEST(a_joint_in_a_file_is_found_again_after_any_allocation_fails)
{
    write_rich_model();
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const tern_entity mover = tern_spawn(fresh, "mover");
        TERN_SET(fresh, mover, tern_skeleton, .file = "a.gltf");
        tern_set(fresh, mover, &tern_playback_def, NULL);
        tern_transform joint;
        test_allocator_fail_after(&app_memory, refused);
        const tern_status status = tern_animator_joint_transform(fresh, mover, "a", &joint);
        test_allocator_never_fail(&app_memory);
        const tern_status reported = tern_world_error(fresh)->status;
        ck_assert_int_eq(tern_animator_joint_transform(fresh, mover, "a", &joint), TERN_OK);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
        ck_assert(reported == TERN_ERROR_MEMORY && (!status || status == reported));
    }
    ck_assert_uint_gt(refused, 20);
}

static const tern_draw_list *show(tern_world *shown)
{
    tern_world_tick(shown);
    return tern_world_draw_list(shown, &(tern_draw_list_desc){.posed_each = true});
}

TEST(files_are_drawn_as_they_are_after_any_allocation_fails)
{
    write_rich_model();
    tern_image *flat = tern_image_create(&(tern_image_desc){3, 3}, NULL, NULL);
    ck_assert(!tern_image_write(flat, "hill.png", NULL));
    tern_image_release(flat);
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const tern_entity part = tern_spawn(fresh, NULL), whole = tern_spawn(fresh, NULL),
                          hill =
                              tern_rigid_spawn(fresh, &(tern_rigid_desc){.mesh.file = "hill.png",
                                                                         .texture.file = "a.png"});
        TERN_SET(fresh, part, tern_mesh, .file = "a.gltf", .part = 1);
        TERN_SET(fresh, part, tern_skeleton, .file = "a.gltf");
        TERN_SET(fresh, part, tern_morph, {0.5F});
        tern_attach(fresh, part, &tern_skinned_def, NULL);
        TERN_SET(fresh, whole, tern_mesh, .file = "a.gltf");
        tern_attach(fresh, whole, &tern_rigid_def, NULL);
        tern_attach(fresh, whole, &tern_sky_def, NULL);
        tern_attach(fresh, whole, &tern_fog_def, NULL);
        test_allocator_fail_after(&app_memory, refused);
        const tern_draw_list *list = show(fresh);
        test_allocator_never_fail(&app_memory);
        if (tern_world_error(fresh)->status == TERN_ERROR_MEMORY)
            list = show(fresh);
        ck_assert(list->instance_count == 3 && list->joint_count && list->fog.end > 0);
        ck_assert(TERN_GET(fresh, part, tern_mesh)->geometry &&
                  TERN_GET(fresh, whole, tern_mesh)->geometry &&
                  TERN_GET(fresh, hill, tern_mesh)->geometry &&
                  TERN_GET(fresh, hill, tern_texture)->image);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
    }
    ck_assert_uint_gt(refused, 40);
}

TEST(a_model_is_spawned_whole_or_not_at_all_whichever_allocation_fails)
{
    write_rich_model();
    tern_error error;
    tern_model *model = tern_model_read("a.gltf", &app_memory.allocator, &error);
    ck_assert_msg(model, "%s", error.message);
    size_t refused = 0;
    for (bool failed = true; failed; refused += failed) {
        tern_world *fresh = world_without_app();
        const uint64_t empty = tern_world_hash(fresh);
        test_allocator_fail_after(&app_memory, refused);
        const tern_entity root = tern_model_spawn(fresh, model, TERN_NO_ENTITY);
        test_allocator_never_fail(&app_memory);
        failed = app_memory.failures > refused;
        ck_assert(TERN_IS_NULL(root) == failed);
        ck_assert(!failed || (tern_world_error(fresh)->status == TERN_ERROR_MEMORY &&
                              tern_world_hash(fresh) == empty));
        tern_world_destroy(fresh);
    }
    ck_assert_uint_gt(refused, 10);
    tern_model_destroy(model);
}

TEST(a_tick_in_which_a_model_lacks_memory_fails)
{
    write_rich_model();
    uint64_t whole = 0;
    for (size_t refused = 0; app_memory.failures + 1 >= refused; refused++) {
        tern_world *fresh = world_without_app();
        tern_world_set_watched(fresh, false);
        TERN_ATTACH(fresh, tern_spawn(fresh, NULL), tern_model_file, .file = "a.gltf");
        if (refused)
            test_allocator_fail_after(&app_memory, refused - 1);
        const tern_status status = tern_world_tick(fresh);
        test_allocator_never_fail(&app_memory);
        whole = refused ? whole : tern_world_hash(fresh);
        ck_assert_msg(status ? status == TERN_ERROR_MEMORY : tern_world_hash(fresh) == whole,
                      "refusal %zu: %s", refused, tern_world_error(fresh)->message);
        tern_world_destroy(fresh);
    }
    ck_assert_uint_gt(app_memory.failures, 30);
}

/* With the model's file there, missing, or changed since it was read. */
TEST_LOOP(a_save_with_a_model_loads_alike_after_any_allocation_fails, 3)
{
    write_rich_model();
    write_text("scene.yaml", "version: 1\n"); /* So that the save names a folder too. */
    ck_assert(!tern_scene_load(world, "scene.yaml", NULL));
    spawn_mover(world);
    run_frames(2);
    if (_i == 2)
        write_text("a.gltf", "changed");
    ck_assert(!tern_world_save(world, "save"));
    if (_i == 1)
        ck_assert(!remove("a.gltf"));
    tern_world *twin = world_without_app();
    ck_assert(!tern_world_load(twin, "save"));
    const uint64_t loaded = tern_world_hash(twin);
    tern_world_destroy(twin);
    size_t refused = 0;
    for (;; refused++) {
        tern_world *fresh = world_without_app();
        const uint64_t empty = tern_world_hash(fresh);
        test_allocator_fail_after(&app_memory, refused);
        const tern_status status = tern_world_load(fresh, "save");
        test_allocator_never_fail(&app_memory);
        if (status)
            ck_assert(status == TERN_ERROR_MEMORY && tern_world_hash(fresh) == empty &&
                      !tern_world_load(fresh, "save"));
        ck_assert_uint_eq(tern_world_hash(fresh), loaded);
        tern_world_destroy(fresh);
        if (app_memory.failures == refused)
            break;
    }
    ck_assert_uint_gt(refused, 20);
}

TEST(a_model_that_jansson_has_no_memory_for_is_not_taken_for_broken)
{
    write_rich_model();
    limit_jansson(0);
    ck_assert_ptr_null(tern_model_load(app, "a.gltf"));
    limit_jansson(SIZE_MAX);
    ck_assert_int_eq(tern_app_error(app)->status, TERN_ERROR_MEMORY);
    ck_assert_ptr_nonnull(tern_model_load(app, "a.gltf"));
}
