/* Trigonometry, exp and ln from operations that IEEE 754 defines exactly, so that every platform
 * gives the same bits. Each brings its argument near zero and sums a series in double precision,
 * with enough terms that only the last rounding to float is left as error. */
#include <tern/math.h>

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942

/* A quarter turn in two parts. The first has few enough bits to be multiplied exactly. */
#define QUARTER_TURN_HIGH 0x1.921fb544p0
#define QUARTER_TURN_LOW 6.0771005065061926e-11
#define LARGEST_EXACT_ANGLE 1e6

/* terms[0] + terms[1] x + terms[2] x^2 + ... */
static double series(const double *terms, size_t count, double x)
{
    double sum = 0;
    while (count--)
        sum = sum * x + terms[count];
    return sum;
}

/* x + sign x^3 / 3 + x^5 / 5 + ...: the arc tangent for a sign of -1, its hyperbolic twin for 1. */
static double odd_series(double x, double sign)
{
    static const double terms[] = {1,       1. / 3,  1. / 5,  1. / 7,  1. / 9,  1. / 11,
                                   1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21, 1. / 23};
    return x * series(terms, TERN_COUNT(terms), sign * x * x);
}

/* The sine of an angle plus some quarter turns. */
static double sine(double angle, unsigned quarters)
{
    static const double sine_terms[] = {1,          -1. / 6,     1. / 120,
                                        -1. / 5040, 1. / 362880, -1. / 39916800};
    static const double cosine_terms[] = {1,         -1. / 2,    1. / 24,
                                          -1. / 720, 1. / 40320, -1. / 3628800};
    if (!isfinite(angle))
        return (double)NAN;
    if (fabs(angle) > LARGEST_EXACT_ANGLE)
        angle = fmod(angle, 2 * PI);

    int turns = (int)(angle * (2 / PI) + (angle < 0 ? -0.5 : 0.5));
    double rest = angle - turns * QUARTER_TURN_HIGH - turns * QUARTER_TURN_LOW;
    quarters += (unsigned)turns;
    double value = quarters & 1 ? series(cosine_terms, TERN_COUNT(cosine_terms), rest * rest)
                                : rest * series(sine_terms, TERN_COUNT(sine_terms), rest * rest);
    return quarters & 2 ? -value : value;
}

/* For a ratio from 0 to 1. */
static double arc_tangent(double ratio)
{
    const double tangent_of_sixteenth_turn = 0.41421356237309503;
    return ratio > tangent_of_sixteenth_turn ? PI / 4 + odd_series((ratio - 1) / (ratio + 1), -1)
                                             : odd_series(ratio, -1);
}

static double angle_of(double y, double x)
{
    if (x == 0 && y == 0)
        return 0;
    double angle =
        fabs(y) <= fabs(x) ? arc_tangent(fabs(y / x)) : PI / 2 - arc_tangent(fabs(x / y));
    if (x < 0)
        angle = PI - angle;
    return y < 0 ? -angle : angle;
}

float tern_sin(float angle)
{
    return (float)sine((double)angle, 0);
}

float tern_cos(float angle)
{
    return (float)sine((double)angle, 1);
}

float tern_tan(float angle)
{
    return (float)(sine((double)angle, 0) / sine((double)angle, 1));
}

float tern_atan2(float y, float x)
{
    return (float)angle_of((double)y, (double)x);
}

float tern_asin(float value)
{
    double y = (double)tern_clamp(value, -1, 1);
    return (float)angle_of(y, sqrt(1 - y * y));
}

float tern_acos(float value)
{
    double x = (double)tern_clamp(value, -1, 1);
    return (float)angle_of(sqrt(1 - x * x), x);
}

float tern_exp(float value)
{
    static const double terms[] = {1,        1,        1. / 2,    1. / 6,     1. / 24,
                                   1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880};
    const float largest = 88.7228F;
    const float smallest = -110;
    if (isnan(value))
        return value;
    if (value > largest)
        return INFINITY;
    double power = (double)tern_max(value, smallest);
    int doublings = (int)floor(power / LN_2 + 0.5);
    return (float)ldexp(series(terms, TERN_COUNT(terms), power - doublings * LN_2), doublings);
}

float tern_ln(float value)
{
    const double root_of_half = 0.70710678118654752;
    if (value == 0)
        return -INFINITY;
    if (value < 0)
        return NAN;
    if (!isfinite(value))
        return value;
    int doublings;
    double rest = frexp((double)value, &doublings);
    if (rest < root_of_half) {
        rest *= 2;
        doublings--;
    }
    return (float)(doublings * LN_2 + 2 * odd_series((rest - 1) / (rest + 1), 1));
}
