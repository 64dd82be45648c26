#include "support/test.h"
#include "view/limb.h"
#include "view/pose.h"

#include <tern/random.h>

static Motion random_stroke(tern_random *random)
{
    Motion motion = {.prepared = 1, .planted = 1, .alert = 1, .position = {1, 0, 6}};
    float direction = tern_random_range(random, -TERN_PI, TERN_PI);
    float distance = tern_random_range(random, 0.2f, 2.1f);
    float height = tern_random_range(random, 0.05f, 2.7f);
    motion.contact =
        tern_vec3_make(1 + distance * cosf(direction), height, 6 + distance * sinf(direction));
    motion.backhand = motion.contact.x < 1;
    motion.effort = tern_random_range(random, 0, 1);
    motion.stride = tern_random_range(random, 0, 1);
    motion.velocity.z = tern_random_range(random, -4, 4);
    return motion;
}

TEST(the_strings_meet_the_ball_wherever_it_can_be_reached)
{
    tern_random random = {1};
    for (int i = 0; i < 5000; i++) {
        BonePose bones[BONE_COUNT];
        Motion motion = random_stroke(&random);
        pose_solve(&motion, bones);
        float miss = tern_vec3_distance(pose_strings(bones), motion.contact);
        if (!(miss < 0.01f))
            ck_abort_msg("stroke %d misses by %g m", i, miss);
    }
}

TEST(a_swing_has_no_jumps)
{
    tern_random random = {2};
    for (int i = 0; i < 200; i++) {
        BonePose bones[BONE_COUNT];
        Motion motion = random_stroke(&random);
        tern_vec3 last = {0};
        for (int step = -100; step <= 100; step++) {
            motion.swing = (float)step / 100;
            pose_solve(&motion, bones);
            float jump = tern_vec3_distance(pose_strings(bones), last);
            if (step > -100 && !(jump < 0.15f))
                ck_abort_msg("stroke %d jumps %g m at %g", i, jump, motion.swing);
            last = pose_strings(bones);
        }
    }
}

TEST(a_foot_that_bears_weight_does_not_slide)
{
    const float speed = 3, dt = 0.01f;
    BonePose before[BONE_COUNT], after[BONE_COUNT];
    Motion motion = {.velocity = {0, 0, -speed}, .stride = 0.15f};
    pose_solve(&motion, before);
    motion.position.z -= speed * dt;
    motion.stride += speed * dt / pose_stride_length(speed);
    pose_solve(&motion, after);
    ck_assert_float_lt(
        tern_vec3_distance(before[BONE_LEFT_FOOT].position, after[BONE_LEFT_FOOT].position),
        0.002f);
}

TEST(a_limb_keeps_its_lengths_whatever_it_reaches_for)
{
    static const tern_vec3 goals[] = {{0, 0, 0}, {0, -0.5f, 0}, {0, -9, 0}, {0, 0, -0.3f}};
    for (size_t i = 0; i < TERN_COUNT(goals); i++) {
        Limb limb = limb_reach((tern_vec3){0}, goals[i], 0.45f, 0.4f, TERN_FORWARD);
        ck_assert_float_eq_tol(tern_vec3_distance(limb.root, limb.joint), 0.45f, 1e-4f);
        ck_assert_float_eq_tol(tern_vec3_distance(limb.joint, limb.end), 0.4f, 1e-4f);
    }
}
