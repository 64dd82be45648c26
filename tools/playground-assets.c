/* Writes the terrain of the playground example into the current folder. */
#include <tern/sdl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 65
};

static float smooth_step(float from, float to, float value)
{
    float share = tern_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* From 0 to 1, where x and z are from -1 to 1: a level clearing, with hills all around it. */
static float height_at(float x, float z)
{
    const float clearing = 0.36f, hilltops = 0.75f, oval = 1.3f;
    float distance = tern_vec2_length((tern_vec2){x, z * oval});
    float swells = tern_sin(9 * x + 1) * tern_cos(8 * z), knolls = tern_sin(17 * x - 13 * z);
    return smooth_step(clearing, hilltops, distance) * (0.65f + 0.27f * swells + 0.08f * knolls);
}

int main(void)
{
    uint8_t pixels[SIDE][SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = 2 * (float)column / (SIDE - 1) - 1, z = 2 * (float)row / (SIDE - 1) - 1;
            memset(pixels[row][column], (int)(UINT8_MAX * height_at(x, z) + 0.5f), 3);
        }
    }
    tern_image *image = tern_image_create(&(tern_image_desc){SIDE, SIDE, pixels[0][0]}, NULL, NULL);
    bool written = image && tern_image_write(image, "hills.png", NULL) == TERN_OK;
    tern_image_release(image);
    if (written)
        return EXIT_SUCCESS;
    fputs("playground-assets: cannot write hills.png into this folder\n", stderr);
    return EXIT_FAILURE;
}
