#include "support/test.h"
#include <float.h>
#include <tern/math.h>
#include <tern/random.h>

static void assert_nearest(const char *name, float input, float got, double exact)
{
    double last_place = fabs(exact) * (double)FLT_EPSILON + 1e-12;
    if (!(fabs((double)got - exact) <= last_place))
        ck_abort_msg("%s(%.9g) gave %.9g, not %.9g", name, (double)input, (double)got, exact);
}

static void assert_near(tern_vec3 got, tern_vec3 wanted)
{
    ck_assert_float_lt(tern_vec3_distance(got, wanted), 1e-5F);
}

static tern_vec3 any_direction(tern_random *random)
{
    tern_vec3 v;
    v.x = tern_random_normal(random);
    v.y = tern_random_normal(random);
    v.z = tern_random_normal(random);
    return tern_vec3_normalize(v);
}

TEST(functions_are_within_one_place_of_the_c_library)
{
    tern_random random = {1};
    for (int i = 0; i < 50000; i++) {
        float wide = tern_random_range(&random, -1, 1) * (i % 2 ? 7 : 1e5F);
        float unit = tern_random_range(&random, -1, 1);
        assert_nearest("sin", wide, tern_sin(wide), sin((double)wide));
        assert_nearest("cos", wide, tern_cos(wide), cos((double)wide));
        assert_nearest("tan", unit, tern_tan(unit), tan((double)unit));
        assert_nearest("atan2", unit, tern_atan2(unit, wide), atan2((double)unit, (double)wide));
        assert_nearest("asin", unit, tern_asin(unit), asin((double)unit));
        assert_nearest("acos", unit, tern_acos(unit), acos((double)unit));
        assert_nearest("exp", unit * 80, tern_exp(unit * 80), exp((double)(unit * 80)));
        assert_nearest("ln", fabsf(wide), tern_ln(fabsf(wide)), log(fabs((double)wide)));
    }
}

TEST(functions_take_any_float)
{
    ck_assert_float_nan(tern_sin(INFINITY));
    ck_assert_float_nan(tern_cos(NAN));
    ck_assert_float_le(fabsf(tern_sin(FLT_MAX)), 1);
    ck_assert_float_eq(tern_atan2(0, 0), 0);
    ck_assert_float_eq(tern_atan2(0, -1), TERN_PI);
    ck_assert_float_eq(tern_acos(2), 0);
    ck_assert_float_eq(tern_exp(-INFINITY), 0);
    ck_assert_float_infinite(tern_exp(1000));
    ck_assert_float_nan(tern_exp(NAN));
    ck_assert_float_nan(tern_ln(-1));
    ck_assert_float_eq(tern_ln(0), -INFINITY);
    ck_assert_float_eq(tern_ln(INFINITY), INFINITY);
}

TEST(a_quarter_turn_about_up_takes_right_to_forward)
{
    assert_near(tern_quat_rotate(tern_quat_axis_angle(TERN_UP, TERN_DEGREES(90)), TERN_RIGHT),
                TERN_FORWARD);
}

TEST(euler_angles_pitch_before_they_yaw)
{
    tern_quat q = tern_quat_euler(tern_vec3_make(TERN_DEGREES(30), TERN_DEGREES(90), 0));
    assert_near(tern_quat_rotate(q, TERN_FORWARD), tern_vec3_make(-tern_sqrt(0.75F), 0.5F, 0));
}

TEST(rotations_do_what_they_were_built_to)
{
    tern_random random = {2};
    for (int i = 0; i < 200; i++) {
        tern_vec3 from = any_direction(&random);
        tern_vec3 to = any_direction(&random);
        tern_quat look = tern_quat_look(to, TERN_UP);
        assert_near(tern_quat_rotate(look, TERN_FORWARD), to);
        ck_assert_float_eq_tol(tern_quat_rotate(look, TERN_RIGHT).y, 0, 1e-5F);
        ck_assert_float_lt(
            tern_vec3_distance(tern_quat_rotate(tern_quat_between(from, to), from), to), 1e-4F);

        tern_quat q = tern_quat_axis_angle(from, tern_random_range(&random, -4, 4));
        tern_quat rebuilt =
            tern_quat_from_axes(tern_quat_rotate(q, TERN_RIGHT), tern_quat_rotate(q, TERN_UP),
                                tern_quat_rotate(q, tern_vec3_make(0, 0, 1)));
        assert_near(tern_quat_rotate(rebuilt, to), tern_quat_rotate(q, to));
    }
}

TEST(degenerate_directions_still_give_rotations)
{
    tern_vec3 left = {-1, 0, 0};
    tern_vec3 none = {0, 0, 0};
    assert_near(tern_quat_rotate(tern_quat_between(TERN_RIGHT, left), TERN_RIGHT), left);
    assert_near(tern_quat_rotate(tern_quat_look(TERN_UP, TERN_UP), TERN_FORWARD), TERN_UP);
    ck_assert_float_eq(tern_quat_look(none, TERN_UP).w, 1);
    ck_assert_float_eq(tern_quat_axis_angle(none, 1).w, 1);
    ck_assert_float_eq(tern_quat_normalize(tern_quat_make(NAN, 0, 0, 0)).w, 1);
}

TEST(slerp_turns_evenly_by_the_short_way)
{
    tern_quat end = tern_quat_axis_angle(TERN_UP, TERN_DEGREES(240));
    tern_quat expected = tern_quat_axis_angle(TERN_UP, TERN_DEGREES(-30));
    assert_near(tern_quat_rotate(tern_quat_slerp(TERN_NO_ROTATION, end, 0.25F), TERN_RIGHT),
                tern_quat_rotate(expected, TERN_RIGHT));
    assert_near(tern_quat_rotate(tern_quat_slerp(end, end, 0.5F), TERN_RIGHT),
                tern_quat_rotate(end, TERN_RIGHT));
}

TEST(the_generator_is_splitmix64)
{
    tern_random random = {0};
    ck_assert_uint_eq(tern_random_next(&random), 0xe220a8397b1dcdafU);
    ck_assert_uint_eq(tern_random_next(&random), 0x6e789e6aa1b965f4U);
}

TEST(random_numbers_have_their_stated_distributions)
{
    enum {
        DRAWS = 60000,
        FACES = 6
    };
    tern_random random = {3};
    int faces[FACES] = {0};
    float sum = 0;
    float squares = 0;
    for (int i = 0; i < DRAWS; i++) {
        faces[tern_random_below(&random, FACES)]++;
        float normal = tern_random_normal(&random);
        sum += normal;
        squares += normal * normal;
    }
    for (int face = 0; face < FACES; face++)
        ck_assert_float_eq_tol((float)faces[face] / DRAWS, 1.0F / FACES, 0.01F);
    ck_assert_float_eq_tol(sum / DRAWS, 0, 0.02F);
    ck_assert_float_eq_tol(squares / DRAWS, 1, 0.02F);
    ck_assert_uint_eq(tern_random_below(&random, 0), 0);
    ck_assert_float_eq(tern_random_range(NULL, 1, 2), 0);
}
