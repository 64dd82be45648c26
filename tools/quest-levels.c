/* The parts of the two levels that never move. The scene files place all the rest. */
#include "quest-art.h"

enum {
    WALL = 0xe2d3bc,
    TRIM = 0xb9ab9c,
    PAVING = 0xcfc4b2,
    GRASS = 0x7fae4c,
    LEAF = 0x4c8c48,
    BARK = 0x7a5236,
    ROOF = 0xc0503c,
    CLOTH = 0x3a62b8,
    ROCK = 0x8d93a8,
    SNOW = 0xf0f4ff
};

static const float terrace = 2.4f, riser = 0.2f, tread = 0.35f;

/* A wall along x or z, whichever is longer, with battlements. */
static void rampart(Shape *shape, tern_vec3 at, tern_vec3 size, uint32_t color)
{
    PRISM(at, size, color, STONE);
    const bool along_x = size.x > size.z;
    const float length = tern_max(size.x, size.z), width = tern_min(size.x, size.z);
    const int count = (int)(length / 2);
    for (int i = 0; i < count; i++) {
        const float along = length * (((float)i + 0.5f) / (float)count - 0.5f);
        PRISM({at.x + (along_x ? along : 0), at.y + size.y, at.z + (along_x ? 0 : along)},
              {along_x ? 1 : width, 0.6f, along_x ? width : 1}, TRIM);
    }
}

/* They climb towards -z from the middle of their foot. */
static void stairs(Shape *shape, float z, int steps, uint32_t color)
{
    for (int i = 0; i < steps; i++)
        PRISM({0, 0, z - tread * ((float)i + 0.5f)}, {4, riser * (float)(i + 1), tread}, color,
              STONE);
}

static void tower(Shape *shape, float x, float z, float height)
{
    PRISM({x, 0, z}, {3.6f, height, 3.6f}, WALL, STONE, 8);
    PRISM({x, height, z}, {4.4f, 0.6f, 4.4f}, TRIM, .sides = 8, .taper = -0.18f);
    PRISM({x, height + 0.6f, z}, {4.8f, 3.6f, 4.8f}, ROOF, .sides = 8, .taper = 1);
}

static void tree(Shape *shape, float x, float z, float size)
{
    PRISM({x, 0, z}, {0.4f * size, 2 * size, 0.4f * size}, BARK, .sides = 6, .taper = 0.3f);
    for (int i = 0; i < 3; i++) {
        const float width = size * (2.8f - 0.65f * (float)i);
        PRISM({x, size * (2 + 0.85f * (float)i), z}, {width, 1.6f * size, width},
              LEAF + 0x0a0c00U * (uint32_t)i, .sides = 7, .taper = 1);
    }
}

static void mountains(Shape *shape, float foot)
{
    enum {
        PEAKS = 13
    };
    for (int i = 0; i < PEAKS; i++) {
        const float angle = 2 * TERN_PI * (float)i / PEAKS, odd = tern_sin(5.3f * (float)i);
        const float x = 105 * tern_sin(angle), z = 105 * tern_cos(angle), height = 30 + 9 * odd;
        PRISM({x, foot, z}, {64, height, 64}, ROCK, .sides = 5, .taper = 0.75f);
        PRISM({x, foot + height, z}, {16, height / 3, 16}, SNOW, .sides = 5, .taper = 1);
    }
}

static void arch(Shape *shape, tern_vec3 at, uint32_t color)
{
    for (int side = -1; side <= 1; side += 2)
        PRISM({at.x + 1.2f * (float)side, at.y, at.z}, {0.6f, 2.8f, 1}, color, STONE);
    PRISM({at.x, at.y + 2.8f, at.z}, {3.4f, 0.6f, 1.1f}, color, STONE, .taper = -0.1f);
}

static void keep(Shape *shape)
{
    PRISM({0, 0, -14}, {24, terrace, 12}, WALL, STONE);
    stairs(shape, -3.8f, 12, PAVING);
    arch(shape, tern_vec3_make(0, terrace, -13), TRIM);
    PRISM({0, terrace + 3.4f, -13}, {3, 0.6f, 0.6f}, WALL, STONE);
    PRISM({0, 0, -20.4f}, {6, terrace + 5, 5.2f}, WALL, STONE);
    arch(shape, tern_vec3_make(0, terrace + 5, -21), TRIM);
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        rampart(shape, tern_vec3_make(6.75f * side, terrace, -13), tern_vec3_make(10.5f, 4, 0.6f),
                WALL);
        PRISM({3.6f * side, terrace + 1.4f, -12.66f}, {1.1f, 2.2f, 0.05f}, CLOTH);
        PRISM({3.6f * side, terrace + 2.2f, -12.62f}, {0.6f, 0.7f, 0.05f}, 0xf2c94c, .taper = 1);
        PRISM({7.3f * side, terrace, -8.2f}, {9.4f, 0.5f, 0.4f}, TRIM, STONE);
        PRISM({2.3f * side, 0, -8}, {0.6f, terrace + 1, 0.9f}, TRIM, STONE);
        PRISM({2.3f * side, 0, -5.7f}, {0.6f, 0.9f, 3.8f}, TRIM, STONE);
    }
}

static void courtyard(Shape *shape)
{
    PRISM({0, -1.02f, -4}, {240, 1, 240}, GRASS);
    PRISM({0, -1, 5}, {4, 1, 18}, PAVING, STONE);
    PRISM({-6, -1, 2}, {8, 1, 6}, PAVING, STONE);
    PRISM({-10, 0, 2}, {4, 2.3f, 6}, WALL, STONE); /* The ledge with the key. */
    keep(shape);
    rampart(shape, tern_vec3_make(0, 0, 14.5f), tern_vec3_make(24, 5, 1), WALL);
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        rampart(shape, tern_vec3_make(12.5f * side, 0, -3), tern_vec3_make(1, 6, 34), WALL);
        rampart(shape, tern_vec3_make(7.5f * side, 0, -20.5f), tern_vec3_make(9, 6, 1), WALL);
        tower(shape, 12.5f * side, 14.5f, 8);
        tower(shape, 12.5f * side, -13, 10);
    }
    PRISM({6, 0, 2}, {6, 1.3f, 1}, LEAF, .taper = 0.06f); /* Hedges, to find a way around. */
    PRISM({3.5f, 0, -0.2f}, {1, 1.3f, 3.4f}, LEAF, .taper = 0.06f);
    tree(shape, 9, 7, 1.2f);
    tree(shape, -8.5f, 10, 1.1f);
    tree(shape, -8, -5, 1.15f);
    tree(shape, 10, -5.5f, 1);
    mountains(shape, -1);
}

static void summit(Shape *shape)
{
    PRISM({0, -1, -3}, {22, 1, 28}, ROCK + 0x181818, STONE);
    PRISM({0, -41, -3}, {70, 40, 80}, ROCK, .sides = 7, .taper = 0.64f);
    stairs(shape, -6.9f, 6, PAVING);
    PRISM({0, 0, -12}, {9, 1.2f, 6}, TRIM, STONE);
    PRISM({0, 1.2f, -12.5f}, {1.2f, 0.8f, 1.2f}, WALL, STONE, 8, .taper = 0.3f);
    PRISM({0, 2, -12.5f}, {2, 0.5f, 2}, 0x54505c, .sides = 8, .taper = -0.55f);
    arch(shape, tern_vec3_make(0, 0, 10.4f), TRIM);
    PRISM({0, 0, 0}, {7, 1.4f, 0.8f}, TRIM, STONE);
    PRISM({0, 0, -16.7f}, {22, 0.8f, 0.6f}, TRIM, STONE);
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        PRISM({10.7f * side, 0, -3}, {0.6f, 0.8f, 26.8f}, TRIM, STONE);
        PRISM({6.25f * side, 0, 10.7f}, {9.5f, 0.8f, 0.6f}, TRIM, STONE);
        for (int row = 0; row < 5; row++) {
            const float z = 6 - 5 * (float)row, height = (row + i) % 3 ? 4.6f : 2;
            PRISM({7.5f * side, 0, z}, {1.3f, 0.4f, 1.3f}, TRIM);
            PRISM({7.5f * side, 0.4f, z}, {0.9f, height, 0.9f}, WALL, STONE, 8, .taper = 0.12f);
            PRISM({7.5f * side, 0.4f + height, z}, {1.2f, 0.3f, 1.2f}, TRIM, .taper = -0.3f);
        }
    }
    mountains(shape, -26);
}

bool write_levels(Shape *shape)
{
    courtyard(shape);
    if (!write_shape(shape, "courtyard.glb"))
        return false;
    summit(shape);
    return write_shape(shape, "summit.glb");
}
