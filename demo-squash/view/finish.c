#include "view/finish.h"

#include "sim/court.h"

#define BOARD_WIDTH 0.08f
#define BOARD_LENGTH 1.9f

/* From 0 to 1, and always the same for one cell. */
static float cell_random(int x, int y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 8) / (1 << 24);
}

static float smooth(float from, float to, float value)
{
    float t = tern_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* From -0.5 to 0.5, with features one unit apart. Coordinates are not negative. */
static float noise(float x, float y)
{
    int column = (int)x, row = (int)y;
    float across = smooth(0, 1, x - (float)column), down = smooth(0, 1, y - (float)row);
    float top = tern_lerp(cell_random(column, row), cell_random(column + 1, row), across);
    float bottom =
        tern_lerp(cell_random(column, row + 1), cell_random(column + 1, row + 1), across);
    return tern_lerp(top, bottom, down) - 0.5f;
}

/* 1 at `offset` 0, and falling away over about `width`. */
static float bell(float offset, float width)
{
    float spread = 1 + offset * offset / (2 * width * width);
    return 1 / (spread * spread);
}

/* Less light reaches into a corner that is `distance` metres away. */
static float corner_light(float distance)
{
    return 1 - 0.1f * bell(distance, 0.7f) - 0.07f * bell(distance, 0.09f);
}

static tern_color grey(float level)
{
    return (tern_color){level, level, level, 1};
}

static tern_color veil(float opacity)
{
    return (tern_color){1, 1, 1, opacity};
}

static tern_color floor_pixel(float u, float v)
{
    float x = u * 2 * COURT_HALF_WIDTH, z = v * COURT_LENGTH;
    int strip = (int)(x / BOARD_WIDTH);
    float along = z / BOARD_LENGTH + cell_random(strip, -1);
    float board = cell_random(strip, (int)along);
    float across = x / BOARD_WIDTH - (float)strip;

    float grain =
        noise(x * 90, z * 2.2f + board * 40) + 0.7f * noise(x * 24, z * 1.1f + board * 90);
    float seam = tern_max(smooth(0.12f, 0, across), smooth(0.007f, 0, along - floorf(along)));
    float dark = 0.11f * board * board + 0.06f * (grain + 0.5f) + 0.09f * seam;
    float light = corner_light(tern_min(x, 2 * COURT_HALF_WIDTH - x)) * corner_light(z);
    light *= 0.9f + 0.1f * bell(x - COURT_HALF_WIDTH, 3) * bell(z - 4.5f, 5);
    /* Darker wood is also redder. */
    return (tern_color){light * (1 - 0.75f * dark), light * (1 - 1.1f * dark),
                        light * (1 - 1.55f * dark), 1};
}

/* The rubber that balls leave: at most one smudge in each cell, in a share `density` of them. */
static float ball_marks(float x, float y, float stretch, float density)
{
    const float cell = 0.11f, radius = 0.22f; /* metres; cells */
    float across = x / (cell * stretch), up = y / cell;
    int column = (int)across, row = (int)up;
    if (cell_random(column, row) > density)
        return 0;
    tern_vec2 offset = {across - (float)column - 0.25f - 0.5f * cell_random(column + 71, row),
                        up - (float)row - 0.25f - 0.5f * cell_random(column, row + 137)};
    return smooth(radius, radius / 3, tern_vec2_length(offset)) *
           (0.04f + 0.16f * cell_random(column + 5, row + 311));
}

static float plaster(float x, float y)
{
    return 0.99f + 0.012f * noise(x * 1.3f, y * 1.3f) + 0.008f * noise(x * 14, y * 14);
}

/* The floor throws warm light onto the foot of a wall. */
static tern_color wall_color(float level, float y)
{
    float warmth = bell(y, 1.3f);
    return (tern_color){level, level * (1 - 0.022f * warmth), level * (1 - 0.065f * warmth), 1};
}

static tern_color front_wall_pixel(float u, float v)
{
    float x = u * 2 * COURT_HALF_WIDTH, y = (1 - v) * COURT_HEIGHT;
    float from_side = tern_min(x, 2 * COURT_HALF_WIDTH - x);
    float marks = ball_marks(x, y, 1, 0.6f * bell(y - 1.7f, 0.9f) * bell(from_side - 1.3f, 1.6f));
    float light =
        (0.35f + 0.65f * corner_light(from_side)) * (0.93f + 0.07f * bell(y - 3.4f, 2.4f));
    return wall_color(plaster(x, y) * light * (1 - marks), y);
}

static tern_color side_wall_pixel(float u, float v)
{
    const float lamp_spacing = COURT_LENGTH / 3;
    float z = u * COURT_LENGTH, y = (1 - v) * COURT_HEIGHT;
    float marks = ball_marks(z, y, 2.6f, 0.42f * bell(y - 1.1f, 0.7f) * bell(z - 6, 5));
    float from_lamp = fmodf(z, lamp_spacing) - lamp_spacing / 2;
    float pool = bell(y - 3.6f + 0.25f * from_lamp * from_lamp, 1.7f) *
                 (0.75f + 0.25f * cosf(2 * TERN_PI * from_lamp / lamp_spacing));
    float light = corner_light(z) * corner_light(y) * (0.9f + 0.12f * pool - 0.05f * u);
    return wall_color(plaster(z, y) * light * (1 - 0.7f * marks), y);
}

static tern_color panels_pixel(float u, float v)
{
    const float lamps = 3;
    float from_lamp = fmodf(u * lamps, 1) - 0.5f;
    float beam = bell(from_lamp, 0.1f + 0.35f * v) * (1 - 0.55f * v);
    return grey(0.5f + 0.5f * beam);
}

static float from_middle(float u, float v)
{
    return tern_vec2_length(tern_vec2_make(2 * u - 1, 2 * v - 1));
}

static tern_color stripe_pixel(float u, float v)
{
    (void)u;
    return veil(fabsf(2 * v - 1) < FINISH_STRIPE_SHARE ? 1 : 0);
}

static tern_color spot_pixel(float u, float v)
{
    return veil(smooth(1, 0.1f, from_middle(u, v)));
}

static tern_color disc_pixel(float u, float v)
{
    return veil(smooth(0.98f, 0.86f, from_middle(u, v)));
}

static tern_color torso_pixel(float u, float v)
{
    const float shoulders = 0.14f;
    tern_color color = grey(1 - 0.75f * smooth(shoulders, 0.6f, v));
    color.a = disc_pixel(u, tern_min(v / shoulders, 1) / 2).a * smooth(0.97f, 0.85f, v);
    return color;
}

static tern_color ring_pixel(float u, float v)
{
    float radius = from_middle(u, v);
    return veil(smooth(0.98f, 0.95f, radius) * (0.18f + 0.82f * smooth(0.79f, 0.82f, radius)));
}

static tern_color strings_pixel(float u, float v)
{
    const float strings = 8;
    bool string = fmodf(u * strings, 1) < 0.25f || fmodf(v * strings, 1) < 0.25f;
    return veil(string && from_middle(u, v) < 1 ? 1 : 0);
}

static const struct {
    int size;
    tern_color (*pixel)(float u, float v);
} finishes[FINISH_COUNT] = {
    [FINISH_FLOOR] = {1024, floor_pixel},
    [FINISH_FRONT_WALL] = {512, front_wall_pixel},
    [FINISH_SIDE_WALL] = {512, side_wall_pixel},
    [FINISH_PANELS] = {256, panels_pixel},
    [FINISH_STRIPE] = {16, stripe_pixel},
    [FINISH_SPOT] = {64, spot_pixel},
    [FINISH_DISC] = {64, disc_pixel},
    [FINISH_TORSO] = {64, torso_pixel},
    [FINISH_RING] = {128, ring_pixel},
    [FINISH_STRINGS] = {64, strings_pixel},
};

int finish_size(Finish finish)
{
    return finishes[finish].size;
}

static uint8_t to_byte(float part)
{
    return (uint8_t)(tern_clamp(part, 0, 1) * 255 + 0.5f);
}

void finish_render(Finish finish, uint8_t *pixels)
{
    int size = finish_size(finish);
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            tern_color color = finishes[finish].pixel(((float)column + 0.5f) / (float)size,
                                                      ((float)row + 0.5f) / (float)size);
            *pixels++ = to_byte(color.r);
            *pixels++ = to_byte(color.g);
            *pixels++ = to_byte(color.b);
            *pixels++ = to_byte(color.a);
        }
    }
}
