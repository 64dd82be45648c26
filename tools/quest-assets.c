/* Writes the models, the picture and the sounds of the quest example into the current folder. */
#include "quest-art.h"

#include <tern/sdl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Courses of grey blocks, which the models tint. */
static bool write_stone(const char *path)
{
    enum {
        SIDE = 128,
        WIDE = SIDE / 2,
        HIGH = SIDE / 4,
        MORTAR = 165
    };
    uint8_t pixels[SIDE][SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const int course = y / HIGH, along = (x + course * 5 * WIDE / 8) % SIDE;
            const int edge = along % WIDE < y % HIGH ? along % WIDE : y % HIGH;
            const int grey = 216 + (course * 7 + along / WIDE * 3) % 5 * 7 + (edge < 4 ? 10 : 0);
            memset(pixels[y][x], edge < 2 ? MORTAR : grey, 3);
        }
    }
    tern_image *image = tern_image_create(&(tern_image_desc){SIDE, SIDE, pixels[0][0]}, NULL, NULL);
    bool written = image && tern_image_write(image, path, NULL) == TERN_OK;
    tern_image_release(image);
    return written;
}

int main(void)
{
    Shape *shape = calloc(1, sizeof *shape);
    const bool written = shape && write_stone("stone.png") && write_levels(shape) &&
                         write_props(shape) && write_figures(shape) && write_sounds();
    free(shape);
    if (!written)
        fputs("quest-assets: cannot write the assets into this folder\n", stderr);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
