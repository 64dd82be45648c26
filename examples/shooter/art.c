/* Sprites and sounds, made in code. A game would name files in level.yaml instead. */
#include "shooter.h"

#include <string.h>

/* The sheet has a row of frames for each kind of thing. Each frame is its left half, mirrored. */
enum {
    SIDE = 12,
    HALF = SIDE / 2,
    COLUMNS = 4,
    ROWS = 3
};
enum {
    WIDTH = COLUMNS * SIDE,
    HEIGHT = ROWS * SIDE
};

static const char inks[] = ".#+bcoy";
static const uint32_t ink_colors[] = {0x00000000, 0xffffffff, 0x9aa4c0ff, 0x3a6cf0ff,
                                      0x7ce8ffff, 0xff7a28ff, 0xffe060ff};

static const char *const halves[HEIGHT] = {
    /* The ship, its flame flickering. */
    ".....# .....# .....# .....#",
    ".....# .....# .....# .....#",
    "....## ....## ....## ....##",
    "....#c ....#c ....#c ....#c",
    ".b..#c .b..#c .b..#c .b..#c",
    ".b.+## .b.+## .b.+## .b.+##",
    ".#+### .#+### .#+### .#+###",
    "b###b# b###b# b###b# b###b#",
    "b#.+++ b#.+++ b#.+++ b#.+++",
    "b...oy b...oy b...yy b...oy",
    ".....o ....oy ....oy .....y",
    "...... .....o .....y .....o",
    /* The enemy: two frames of prowling, and two of panic. */
    "...#.. ....#. .#.... #.....",
    "..#... ...#.. ..#... .##...",
    "..#.++ ...#++ ...+++ ...+++",
    "...### ...### ..#### ..####",
    "..#.y# ..#.y# .#...# .#.y.#",
    "+.#### ..#### .#.y.# .#...#",
    ".+#### ++#### ..#### ..####",
    "..+##+ ..+##+ +++##+ ..+##+",
    ".+.##+ ++.##+ ...##+ +++##+",
    "+..+## ...+## .++.## ....##",
    "..+.+# .++.+# +....+ ..++.+",
    ".+.... ...... ...... .+....",
    /* The blast. */
    "...... ...... ....oo ...o..",
    "...... ....oo ..ooyy .o...+",
    "...... ...oyy .oyy.. ......",
    "....oy ..oy## .oy... o.....",
    "...oy# .oy### oy.... ......",
    "...y## .oy### oy.... .+....",
    "...y## .oy### oy.... .+....",
    "...oy# .oy### oy.... ......",
    "....oy ..oy## .oy... o.....",
    "...... ...oyy .oyy.. ......",
    "...... ....oo ..ooyy .o...+",
    "...... ...... ....oo ...o..",
};

tern_status art_paint_sprites(tern_world *world)
{
    uint8_t pixels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int across = x % SIDE < HALF ? x % SIDE : SIDE - 1 - x % SIDE;
            char ink = halves[y][x / SIDE * (HALF + 1) + across];
            uint32_t color = ink_colors[strchr(inks, ink) - inks];
            for (int part = 0; part < 4; part++)
                pixels[y][x][part] = (uint8_t)(color >> (24 - 8 * part));
        }
    }
    /* Every sprite shares the texture of this one entity. */
    return tern_texture_set_pixels(
        world, tern_entity_find(world, TERN_NO_ENTITY, "shared/sheet"),
        &(tern_image_desc){WIDTH, HEIGHT, (const uint8_t *)pixels, .pixelated = true});
}

enum {
    SAMPLE_RATE = 22050,
    MAX_SAMPLES = SAMPLE_RATE / 2
};

/* A tone that slides from one pitch to another as it dies away, with a share of noise. */
typedef struct {
    const char *name;
    int samples;
    float from_hertz, to_hertz, noise;
} Tone;

static tern_status define_sound(tern_app *app, Tone tone)
{
    float samples[MAX_SAMPLES];
    tern_random random = {1};
    float phase = 0, hiss = 0;
    for (int i = 0; i < tone.samples; i++) {
        float age = (float)i / (float)tone.samples;
        phase += 2 * TERN_PI * tern_lerp(tone.from_hertz, tone.to_hertz, age) / SAMPLE_RATE;
        hiss = tern_lerp(hiss, tern_random_range(&random, -2, 2), 0.2f);
        samples[i] = tern_lerp(tern_sin(phase), hiss, tone.noise) * (1 - age) * (1 - age);
    }
    return tern_sound_define(app, tone.name,
                             &(tern_samples){samples, (size_t)tone.samples, SAMPLE_RATE});
}

tern_status art_define_sounds(tern_app *app)
{
    tern_status status = define_sound(app, (Tone){"pew", SAMPLE_RATE / 10, 1400, 300, 0.05f});
    return status ? status : define_sound(app, (Tone){"boom", MAX_SAMPLES, 110, 30, 0.6f});
}
