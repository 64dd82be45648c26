/* Skinned meshes, sprites and particles. */
#include "render/fixture.h"

TEST_FIXTURE(create_world, destroy_world)

#define SECOND 60 /* Ticks. */

/* An arm along y with an elbow at 1. "bend" turns the elbow a quarter about z in a second, and
 * "slide" holds the whole arm 2 m to the right. */
static tern_entity spawn_arm(const char *clip, bool once)
{
    const tern_joint joints[] = {{-1}, {0, .rest.position = {0, 1, 0}}};
    const tern_quat quarter = tern_quat_axis_angle(VEC(0, 0, 1), TERN_PI / 2);
    const tern_quat eighth = tern_quat_axis_angle(VEC(0, 0, 1), TERN_PI / 4);
    const tern_pose_key bend[] = {
        {1, 0, {{0, 1, 0}}}, {1, 0.5F, {{0, 1, 0}, eighth}}, {1, 1, {{0, 1, 0}, quarter}}};
    const tern_pose_key slide[] = {{0, 0, {{2, 0, 0}}}};
    const tern_clip clips[] = {{"rest"}, {"bend", bend, 3, once}, {"slide", slide, 1}};
    const tern_skin_weights skin[] = {{{0}, {1}}, {{0}, {1}}, {{1}, {1}}};
    tern_rig *rig = tern_rig_create(&(tern_rig_desc){joints, 2, clips, 3}, &memory.allocator, NULL);
    tern_entity arm = tern_spawn(world, "arm");
    TERN_SET(world, arm, tern_skeleton, .rig = rig);
    tern_rig_release(rig);
    tern_mesh_set_vertices(world, arm, &(tern_geometry_desc){triangle.vertices, 3, .skin = skin});
    tern_attach(world, arm, &tern_skinned_def, NULL);
    tern_animation_play(TERN_EDIT(world, arm, tern_animation), clip);
    return arm;
}

static tern_vec3 fingertip(float lag)
{
    const tern_batch *batch = frame_at(lag)->batches;
    ck_assert_uint_eq(batch->joint_count, 2);
    return tern_transform_point(batch->joints[1], VEC(0, 2, 0));
}

static tern_vec3 bent_by(float degrees)
{
    return VEC(-tern_sin(TERN_DEGREES(degrees)), 1 + tern_cos(TERN_DEGREES(degrees)), 0);
}

TEST(a_clip_bends_its_joint_and_loops)
{
    spawn_arm("bend", false);
    run_ticks(SECOND / 3);
    assert_near(fingertip(0), bent_by(30));
    assert_near(fingertip(1), bent_by(28.5F));
    run_ticks(SECOND + SECOND / 3);
    assert_near(fingertip(0), bent_by(60));
}

TEST(a_clip_that_plays_once_holds_its_end)
{
    spawn_arm("bend", true);
    run_ticks(SECOND + SECOND / 2);
    assert_near(fingertip(0), bent_by(90));
}

TEST(changing_clip_fades_and_changing_back_does_not_jump)
{
    tern_animation *animation = TERN_EDIT(world, spawn_arm("rest", false), tern_animation);
    animation->fade = 1;
    run_ticks(5);
    tern_animation_play(animation, "slide");
    run_ticks(SECOND / 2);
    assert_near(fingertip(0), VEC(1, 2, 0));
    tern_animation_play(animation, "rest");
    run_ticks(SECOND / 4);
    assert_near(fingertip(0), VEC(0.5F, 2, 0));
    tern_animation_play(animation, "unknown");
    run_ticks(2 * SECOND);
    assert_near(fingertip(0), VEC(0, 2, 0));
}

TEST(a_redraw_shows_a_clip_and_leaves_its_state)
{
    tern_entity arm = spawn_arm("slide", false);
    tern_world_redraw(world);
    assert_near(fingertip(0), VEC(2, 2, 0));
    ck_assert_str_eq(TERN_COMPONENT(world, arm, tern_skinned)->playing.clip, "");
}

TEST(bad_rigs_are_refused_with_the_cause)
{
    const tern_joint root = {-1};
    const tern_pose_key backwards[] = {{0, 1}, {0, 0.5F}};
    const struct {
        tern_rig_desc desc;
        const char *cause;
    } cases[] = {
        {{0}, "needs joints"},
        {{&root, TERN_MAX_JOINTS + 1}, "limit"},
        {{&(tern_joint){0}, 1}, "not an earlier joint"},
        {{&(tern_joint){-1, .rest.scale.x = NAN}, 1}, "not finite"},
        {{&root, 1, NULL, 1}, "NULL"},
        {{&root, 1, &(tern_clip){NULL}, 1}, "needs a name"},
        {{&root, 1, &(tern_clip){"a", backwards, SIZE_MAX}, 1}, "at most"},
        {{&root, 1, &(tern_clip){"a", &(tern_pose_key){1}, 1}, 1}, "the rig lacks"},
        {{&root, 1, &(tern_clip){"a", backwards, 2}, 1}, "key 1 of clip 'a' goes back"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        tern_error error;
        ck_assert_ptr_null(tern_rig_create(&cases[i].desc, NULL, &error));
        assert_contains(error.message, cases[i].cause);
    }
    ck_assert_int_eq(tern_animation_play(NULL, "walk"), TERN_ERROR_ARGUMENT);
}

static tern_vec3 sprite_corner(void)
{
    tern_rect uv = frame_at(0)->instances[0].uv;
    return VEC(uv.x, uv.y, uv.width);
}

TEST(a_sprite_steps_through_its_named_clips)
{
    tern_entity ship = tern_spawn(world, "ship");
    TERN_SET(world, ship, tern_sprite_sheet, 4, 2, {{"fly", 1, 2}, {"burst", 3, 3, 20, true}});
    tern_attach(world, ship, &tern_sprite_def, NULL);
    run_ticks(5);
    assert_near(sprite_corner(), VEC(0.25F, 0, 0.25F));
    run_ticks(1);
    assert_near(sprite_corner(), VEC(0.5F, 0, 0.25F));
    run_ticks(6);
    assert_near(sprite_corner(), VEC(0.25F, 0, 0.25F));

    tern_animation_play(TERN_EDIT(world, ship, tern_animation), "burst");
    run_ticks(1);
    assert_near(sprite_corner(), VEC(0.75F, 0, 0.25F));
    TERN_COMPONENT(world, ship, tern_sprite)->size.x = -1;
    run_ticks(SECOND);
    assert_near(sprite_corner(), VEC(0.5F, 0.5F, -0.25F));
    const tern_draw_list *list = frame_at(0);
    assert_near(list->instances[0].transform.z, list->view.pose.z);

    ck_assert_ptr_null(TERN_SET(world, ship, tern_sprite_sheet, 2, 2, {{"long", 3, 2}}));
    assert_error("past the sheet's last frame");
}

TEST(a_burst_flies_under_gravity_outlives_its_entity_and_ends)
{
    tern_entity bomb = spawn_at(TERN_NO_ENTITY, (tern_matrix){.position = {1, 0, 0}});
    TERN_ATTACH(world, bomb, tern_particles, .burst = 50, .life = 2, .velocity = {0, 3, 0},
                .spread = TERN_ZERO, .gravity = {0, -4, 0});
    run_ticks(1);
    tern_destroy(world, bomb);
    run_ticks(SECOND - 1);
    const tern_draw_list *list = frame_at(0);
    ck_assert_uint_eq(list->batch_count, 1);
    ck_assert_uint_eq(list->instance_count, 50);
    assert_near(list->instances[0].transform.position, VEC(1, 1, 0));
    ck_assert_float_lt(list->instances[0].color[3], 0.51F);
    run_ticks(SECOND + 1);
    ck_assert_uint_eq(frame_at(0)->instance_count, 0);
}

TEST(drag_brings_a_particle_to_rest)
{
    tern_particles dust = {
        .burst = 1, .life = 9, .velocity = {10, 0, 0}, .spread = TERN_ZERO, .drag = 10};
    ck_assert_int_eq(tern_particles_burst(world, TERN_UP, &dust), TERN_OK);
    run_ticks(SECOND);
    assert_near(frame_at(0)->instances[0].transform.position, VEC(1, 1, 0));
}

TEST(a_stream_keeps_its_rate_and_a_rewind_takes_it_back)
{
    TERN_ATTACH(world, tern_spawn(world, NULL), tern_particles, .rate = 90, .life = 100,
                .spread = 0.1F);
    uint64_t generator = tern_world_random(world)->state;
    run_ticks(SECOND);
    tern_snapshot *snapshot = tern_snapshot_create(world);
    run_ticks(SECOND);
    ck_assert_uint_eq(frame_at(0)->instance_count, 180);
    ck_assert_uint_eq(tern_world_random(world)->state, generator);
    tern_snapshot_restore(snapshot);
    run_ticks(SECOND / 3);
    ck_assert_uint_eq(frame_at(0)->instance_count, 120);
}

TEST(particles_have_a_limit_and_refuse_bad_values)
{
    tern_particles_burst(world, TERN_UP, &(tern_particles){.burst = UINT32_MAX});
    ck_assert_uint_eq(frame_at(0)->instance_count, TERN_MAX_PARTICLES);
    ck_assert(tern_particles_burst(world, TERN_UP, &(tern_particles){.life = -1}));
    assert_error("negative");
    ck_assert(tern_particles_burst(world, TERN_UP, &(tern_particles){.size = NAN}));
    assert_error("size");
    ck_assert(tern_particles_burst(world, TERN_UP, NULL));
    ck_assert(tern_particles_burst(NULL, TERN_UP, NULL));
}
