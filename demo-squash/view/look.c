#include "view/look.h"

static const Look sides[SIDES] = {{0xe3ab86, 0x4a2f1d, 0, 0x1d2738},
                                  {0x9c6744, 0x17120f, 0, 0xe9ebee}};

static const Look opponents[LADDER_RUNGS] = {
    {0xeab796, 0xb9b4ab, 0x9a7b4f, 0x3a3f47, HAIR_SHAVED, 0.24f, .beard = true},
    {0xf2c5a4, 0xb4481c, 0xee7a1c, 0x16181d, HAIR_PONYTAIL, 0.06f, .woman = true},
    {0xc48a5c, 0x2a1c12, 0xd9b420, 0x39404d, HAIR_CURLS, -0.1f},
    {0xe0b48a, 0x121216, 0x7a3fc4, 0xf0f0f2, HAIR_BUN, -0.06f, .woman = true, .left_handed = true},
    {0xefbf9c, 0xd8b45a, 0x12a39a, 0xf0f0f2, HAIR_SHORT, 0.12f},
    {0x7a4b2e, 0x15100d, 0x2f9e44, 0x1d2738, HAIR_CURLS, 0, .woman = true},
    {0x8f5c3a, 0x15100d, 0x2a2d35, 0x2a2d35, HAIR_SHAVED, 0.15f, .beard = true,
     .left_handed = true},
    {0xcf9a6c, 0x1c1512, 0xd42a3c, 0xf0f0f2, HAIR_PONYTAIL, -0.03f, .woman = true},
};

Look look_of(const Entrant *entrant, int side)
{
    int rung = ladder_rung_of(entrant);
    return rung < 0 ? sides[side] : opponents[rung];
}

tern_color look_shirt_against(tern_color own, tern_color other)
{
    const float alike = 0.45f;
    const tern_color choices[] = {own, tern_color_hex(0xee7a1c), tern_color_hex(0x1f74d6)};
    size_t i = 0;
    for (; i + 1 < TERN_COUNT(choices); i++)
        if (fabsf(choices[i].r - other.r) + fabsf(choices[i].g - other.g) +
                fabsf(choices[i].b - other.b) >
            alike)
            break;
    return choices[i];
}
