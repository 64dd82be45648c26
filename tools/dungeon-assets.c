/* Writes the pictures and the sounds of the dungeon example into the current folder.
 *
 * Figures and furniture are drawn below as text, a letter to a pixel. Floors, walls and light are
 * computed. A sheet is eight cells wide, and its cells count from 0 along each row. */
#include <tern/sdl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CELL = 16,
    COLUMNS = 8,
    SIDE = CELL * COLUMNS,
    OUTLINE = 0x17121f,
    RIM = 0x8c86a4,
    RIM_SHADE = 0x544e6c
};

typedef struct {
    uint8_t pixels[SIDE][SIDE][4];
} Sheet;

/* Rows of letters, ending with NULL. A space is clear. */
typedef const char *const Art[];

// clang-format off
static Art knight = {
    "    BBb   ", "   BwwwS  ", "  wwwwssS ", "  wsSSSSS ", "  wsfkfkf ", "  sSfffff ",
    " wsBBBBBs ", " sSBByBbS ", " ffBBBBbf ", "  nnnynn  ", "  BBBBbb  ", NULL};
static Art ranger = {
    " Rr       ", "  RRRRr   ", "  RRRRRRr ", " RRyyyyyr ", " Ryyfkfkf ", " ryyfffff ",
    " rRRRRRRr ", " rRnRRRrr ", " ffRnRRrf ", "  nnnynn  ", "  RRRRrr  ", NULL};
static Art skeleton = {
    "   wwwww  ", "  wwwwwws ", "  wwkRwkR ", "  wwkkwkk ", "   wwwwws ", "    wkwk  ",
    "  wwwwwww ", " w kwwwk s", " w wkwkw s", "   kwwwk  ", "   wwsww  ", NULL};
static Art slime = {
    "    GGGG    ", "  GGllGGGG  ", " GGlGGGGGGg ", " GGGGwkGwkg ", "GGGGGkkGkkGg", "GGGGGGGGGGGg",
    "gGGGGGGkkGgg", " gggggggggg ", NULL};
static Art ogre = {
    " w        w ", " wwPPPPPPww ", "  PPPPPPPPp ", "  PPPykPykp ", "  PPPPPPPPp ", " pPPPwkkkwp ",
    "PPpPPPPPPpPP", "PPpPPPPPPpPp", "PPpPPPPPppPp", "pp nnnynn pp", "   NNNNnn   ", NULL};
static Art coin_face = {" yyyy ", "ywwyyo", "ywyoyo", "yyyoyo", "yyooyo", " oooo ", NULL};
static Art coin_turning = {" yy ", "ywyo", "ywoo", "yyoo", "yyoo", " oo ", NULL};
static Art coin_edge = {"wy", "wy", "yo", "yo", "yo", "oo", NULL};
static Art key = {" yyy        ", "yw yy       ", "y   yyyyyyyy", "yy yo   o yo", " ooo    o  o", NULL};
static Art crown = {
    "w    ww    w", "y    yy    o", "yy  yyyy  yo", "yyyyywyyyyyo", "yRyyyBByyyRo", "yyyyyBByyyyo",
    "oooooooooooo", NULL};
static Art heart = {
    " RRR RRR ", "RwwRRRRRr", "RwRRRRRRr", "RRRRRRRRr", " RRRRRRr ", "  RRRRr  ", "   RRr   ",
    "    r    ", NULL};
static Art chest = {
    " NNyNNNNyNN ", "NNNyNNNNyNNn", "NNNyNNNNyNNn", "nnnoonnoonnn", "yyyyywwyyyyo", "NNNyNyoNyNNn",
    "NNNyNNNNyNNn", "nnnonnnnonnn", NULL};
static Art sword = {"  y        ", "  ywwwwwww ", "nnysssssssw", "  y        ", NULL};
static Art bones = {" sss      ", "sksks   s ", "sssss  s  ", " s s  s   ", "    ss  ss", NULL};
static Art banner = {
    "nNNNNNNNNn", " rRRRRRRr ", " rRRyyRRr ", " rRyRRyRr ", " rRyRRyRr ", " rRRyyRRr ", " rRRRRRRr ",
    " rRRRRRRr ", " rRr  rRr ", " rr    rr ", NULL};
static Art barrel = {
    "  nnnnnn  ", " nNNNNNNn ", "nNNNNNNNNn", "NnNNNNNNnn", "NNnnnnnnNn", "SsssssSSSS", "NNNnNNnNnn",
    "NNNnNNnNnn", "SsssssSSSS", "NNNnNNnNnn", " NNnNNnnn ", NULL};
static const char *const torches[][9] = {
    {"  o  ", " oo  ", " oyo ", "oyyo ", "oywyo", " SSS ", "  n  ", "  n  ", NULL},
    {"     ", "  o  ", " ooo ", "oyyoo", "oywyo", " SSS ", "  n  ", "  n  ", NULL},
    {"   o ", "  oo ", " oyo ", " oyyo", "oywyo", " SSS ", "  n  ", "  n  ", NULL}};

static const uint32_t palette[128] = {
    ['k'] = OUTLINE,  ['w'] = 0xf4f0e6, ['s'] = 0xb4b8c8, ['S'] = 0x6f748c, ['f'] = 0xf2b88c,
    ['B'] = 0x4aa3f0, ['b'] = 0x2c62b0, ['R'] = 0xe8484c, ['r'] = 0x9c2842, ['y'] = 0xffd54a,
    ['o'] = 0xe08428, ['N'] = 0xa86a3c, ['n'] = 0x66402c, ['G'] = 0x6cd05a, ['g'] = 0x358a4a,
    ['l'] = 0xd0f8a8, ['P'] = 0xa868d8, ['p'] = 0x6a3c9c};
// clang-format on

static void put(Sheet *sheet, int cell, int x, int y, uint32_t rgb, float opacity)
{
    const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb,
                             (uint8_t)(UINT8_MAX * tern_clamp(opacity, 0, 1))};
    memcpy(sheet->pixels[cell / COLUMNS * CELL + y][cell % COLUMNS * CELL + x], pixel,
           sizeof pixel);
}

static void fill(Sheet *sheet, int cell, int x, int y, int width, int height, uint32_t rgb)
{
    for (int i = 0; i < width * height; i++)
        put(sheet, cell, x + i % width, y + i / width, rgb, 1);
}

/* Draws with an outline, centred across the cell, and with its last row just above `bottom`. */
static void stamp(Sheet *sheet, int cell, Art art, int bottom)
{
    int height = 0, width = (int)strlen(art[0]);
    while (art[height])
        height++;
    for (int outlining = 1; outlining >= 0; outlining--) {
        for (int i = 0; i < width * height; i++) {
            int x = (CELL - width) / 2 + i % width, y = bottom - height + i / width;
            unsigned char letter = (unsigned char)art[i / width][i % width];
            if (letter != ' ' && outlining) {
                fill(sheet, cell, x - 1, y, 3, 1, OUTLINE);
                fill(sheet, cell, x, y - 1, 1, 3, OUTLINE);
            } else if (letter != ' ') {
                put(sheet, cell, x, y, palette[letter], 1);
            }
        }
    }
}

static float distance_from(float x, float y, int column, int row)
{
    return tern_vec2_length((tern_vec2){(float)column + 0.5f - x, (float)row + 0.5f - y});
}

static void draw_shadow(Sheet *sheet, int cell)
{
    for (int x = 2; x < CELL - 2; x++)
        for (int y = CELL - 3; y < CELL; y++)
            if (y == CELL - 2 || (x > 3 && x < CELL - 4))
                put(sheet, cell, x, y, OUTLINE, 0.5f);
}

/* Four cells of a walk, of which the first stands still. */
static void draw_walker(Sheet *sheet, int first, Art body, char boots)
{
    static const int feet[][2] = {{5, 9}, {4, 10}, {5, 9}, {6, 8}};
    for (int frame = 0; frame < 4; frame++) {
        int cell = first + frame, hips = CELL - 3 - frame % 2;
        draw_shadow(sheet, cell);
        for (int foot = 0; boots && foot < 2; foot++) {
            fill(sheet, cell, feet[frame][foot] - 1, hips, 4, CELL - hips, OUTLINE);
            fill(sheet, cell, feet[frame][foot], hips, 2, CELL - 1 - hips, palette[(int)boots]);
        }
        stamp(sheet, cell, body, boots ? hips : hips + 2);
    }
}

/* A cell of the first row, turned on its back. */
static void draw_fallen(Sheet *sheet, int cell, int standing)
{
    for (int i = 0; i < CELL * CELL; i++) {
        int x = i % CELL, y = i / CELL;
        const uint8_t *from = sheet->pixels[x][standing * CELL + CELL - 1 - y];
        put(sheet, cell, x, y, (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]),
            from[3] == UINT8_MAX);
    }
}

/* Three cells: a blade, and the arc that it leaves, which thins. */
static void draw_slash(Sheet *sheet, int first)
{
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < CELL * CELL; i++) {
            int x = i % CELL, y = i / CELL;
            if (distance_from(7, 8, x, y) < 8.5f &&
                distance_from(2.5f + 1.5f * (float)frame, 8, x, y) > 8.5f)
                put(sheet, first + frame, x, y, 0xe4f4ff, 0.9f - 0.2f * (float)frame);
        }
        stamp(sheet, first + frame, sword, 6 + 4 * frame);
    }
}

static void draw_sprites(Sheet *sheet)
{
    enum {
        KNIGHT = 0,
        RANGER = 4,
        SKELETON = 8,
        SLIME = 12,
        OGRE = 16,
        SLASH = 20,
        THINGS = 24,
        DOT = 32,
        GLOW = 33,
        FALLEN = 34
    };
    draw_walker(sheet, KNIGHT, knight, 'S');
    draw_walker(sheet, RANGER, ranger, 'n');
    draw_walker(sheet, SKELETON, skeleton, 'w');
    draw_walker(sheet, SLIME, slime, 0);
    draw_walker(sheet, OGRE, ogre, 'p');
    draw_slash(sheet, SLASH);
    draw_fallen(sheet, FALLEN + KNIGHT, KNIGHT);
    draw_fallen(sheet, FALLEN + RANGER, RANGER);
    const char *const *things[] = {coin_face, coin_turning, coin_edge, coin_turning,
                                   key,       crown,        heart,     chest};
    for (int i = 0; i < (int)TERN_COUNT(things); i++)
        stamp(sheet, THINGS + i, things[i], 12);
    for (int i = 0; i < CELL * CELL; i++) {
        int x = i % CELL, y = i / CELL;
        float out = distance_from(8, 8, x, y) / 8, glow = tern_max(1 - out, 0);
        put(sheet, DOT, x, y, out < 0.7f ? 0xffffff : OUTLINE, out < 1 ? 1 : 0);
        put(sheet, GLOW, x, y, 0xffffff, glow * glow);
    }
}

/* Adds to each of red, green and blue. */
static uint32_t lighten(uint32_t rgb, int amount)
{
    return rgb + (uint32_t)(amount * 0x010101);
}

/* Courses of stones, each with a lit top edge and a shade of its own. */
static void draw_stones(Sheet *sheet, int cell, int height, uint32_t rgb, int contrast,
                        tern_random *random)
{
    const int width = CELL / 2;
    for (int top = 0; top < CELL; top += height) {
        for (int left = top / height % 2 * width / 2; left < CELL; left += width) {
            uint32_t stone = lighten(rgb, (int)tern_random_below(random, 7));
            for (int i = 0; i < width * height; i++) {
                int x = i % width, y = i / width;
                int light = x == width - 1 || y == height - 1 ? -2 : y == 0 ? 1 : 0;
                if (tern_random_below(random, 24) == 0)
                    light--;
                put(sheet, cell, (left + x) % CELL, top + y, lighten(stone, light * contrast), 1);
            }
        }
    }
}

/* The top of a wall. `open` has a bit for each side with a rim: north, east, south and west. */
static void draw_wall_top(Sheet *sheet, int cell, int open)
{
    fill(sheet, cell, 0, 0, CELL, CELL, OUTLINE);
    for (int width = 4; width > 0; width -= 2) {
        uint32_t rgb = width == 4 ? RIM_SHADE : RIM;
        for (int side = 0; side < 4; side++)
            if (open >> side & 1)
                fill(sheet, cell, side == 1 ? CELL - width : 0, side == 2 ? CELL - width : 0,
                     side % 2 ? width : CELL, side % 2 ? CELL : width, rgb);
    }
}

static void draw_tiles(Sheet *sheet)
{
    enum {
        FLOOR = 0,
        CARPET = 4,
        SHADE = 5,
        BONES = 6,
        BARREL = 7,
        WALL = 8,
        BANNER = 10,
        TORCH = 11,
        CORNER = 14,
        WALL_TOP = 16
    };
    tern_random random = {0};
    for (int cell = FLOOR; cell < CARPET; cell++)
        draw_stones(sheet, cell, CELL / 2, 0x48445a, 6, &random);
    draw_stones(sheet, CARPET, 2, 0x7c2438, 2, &random);
    for (int i = 0; i < CELL * 6; i++)
        put(sheet, SHADE, i % CELL, i / CELL, OUTLINE, i < CELL * 3 ? 0.7f : 0.4f);
    stamp(sheet, BONES, bones, 12);
    draw_shadow(sheet, BARREL);
    stamp(sheet, BARREL, barrel, CELL - 2);
    for (int cell = WALL; cell < CORNER; cell++)
        draw_stones(sheet, cell, CELL / 4, 0x706078, 18, &random);
    stamp(sheet, BANNER, banner, 12);
    for (int frame = 0; frame < CORNER - TORCH; frame++)
        stamp(sheet, TORCH + frame, torches[frame], 12);
    fill(sheet, CORNER, CELL - 4, CELL - 4, 4, 4, RIM_SHADE);
    fill(sheet, CORNER, CELL - 2, CELL - 2, 2, 2, RIM);
    for (int open = 0; open < 16; open++)
        draw_wall_top(sheet, WALL_TOP + open, open);
}

/* Two cells wide: planks, iron bands and a lock. */
static void draw_door(Sheet *sheet)
{
    for (int x = 0; x < 2 * CELL; x++)
        fill(sheet, 0, x, 0, 1, CELL, palette[x % 4 == 3 ? 'n' : 'N']);
    fill(sheet, 0, 0, 2, 2 * CELL, 2, palette['S']);
    fill(sheet, 0, 0, CELL - 4, 2 * CELL, 2, palette['S']);
    fill(sheet, 0, CELL - 3, 5, 6, 6, palette['y']);
    fill(sheet, 0, CELL - 1, 6, 2, 4, OUTLINE);
}

/* Darkness, with a clear middle. */
static void draw_gloom(Sheet *sheet)
{
    const float clear = 4, dark = 17; /* Pixels from the middle. */
    for (int i = 0; i < SIDE * SIDE; i++) {
        float out = distance_from(SIDE / 2.0f, SIDE / 2.0f, i % SIDE, i / SIDE);
        put(sheet, 0, i % SIDE, i / SIDE, 0x080610,
            0.88f * tern_ease(TERN_EASE_OUT_QUAD, (out - clear) / (dark - clear)));
    }
}

static tern_status write_picture(const char *file, void (*draw)(Sheet *), uint32_t columns,
                                 uint32_t rows, tern_error *error)
{
    Sheet sheet = {0};
    draw(&sheet);
    const uint32_t width = columns * CELL, height = rows * CELL;
    uint8_t packed[sizeof sheet];
    for (size_t y = 0; y < height; y++)
        memcpy(&packed[y * width * 4], sheet.pixels[y], (size_t)width * 4);
    tern_image *image = tern_image_create(&(tern_image_desc){width, height, packed}, NULL, error);
    tern_status status = image ? tern_image_write(image, file, error) : error->status;
    tern_image_release(image);
    return status;
}

enum {
    RATE = 11025, /* Samples a second, of one byte each. */
    WAV_HEADER = 44,
    MOST_NOTES = 6,
    LONGEST = 2 * RATE
};

/* Notes of equal length, each of which dies away. */
typedef struct {
    const char *file;
    float seconds;
    float noise; /* Its share, from 0 to 1. The rest is a square wave. */
    size_t count;
    float hertz[MOST_NOTES];
} Sound;

static void put_number(uint8_t *bytes, size_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static tern_status write_sound(const Sound *sound, tern_error *error)
{
    /* Mono PCM of 8 bits. The dots are sizes and rates. */
    uint8_t wav[WAV_HEADER + LONGEST] = "RIFF....WAVEfmt \20\0\0\0\1\0\1\0........\1\0\10\0data";
    const size_t length = (size_t)(sound->seconds * RATE) / 2 * 2;
    put_number(wav + 4, WAV_HEADER - 8 + length);
    put_number(wav + 24, RATE);
    put_number(wav + 28, RATE);
    put_number(wav + 40, length);
    tern_random random = {0};
    float phase = 0, noise = 0;
    for (size_t i = 0; i < length; i++) {
        const size_t note = i * sound->count / length;
        const float fade = 1 - (float)(i * sound->count % length) / (float)length;
        phase += sound->hertz[note] / RATE;
        if (phase >= 1) {
            phase -= 1;
            noise = tern_random_range(&random, -1, 1);
        }
        const float wave = tern_lerp(phase < 0.5f ? 1 : -1, noise, sound->noise);
        wav[WAV_HEADER + i] = (uint8_t)(128 + 40 * fade * wave);
    }
    return tern_file_write(sound->file, wav, WAV_HEADER + length, error);
}

int main(void)
{
    static const Sound sounds[] = {
        {"swing.wav", 0.12f, 1, 1, {5000}},
        {"hit.wav", 0.16f, 0.5f, 2, {220, 130}},
        {"coin.wav", 0.18f, 0, 2, {988, 1319}},
        {"door.wav", 1.5f, 0.7f, 6, {110, 120, 110, 130, 120, 70}},
        {"fanfare.wav", 0.8f, 0, 6, {523, 659, 784, 1047, 784, 1047}},
    };
    tern_error error = {0};
    bool failed = write_picture("tiles.png", draw_tiles, COLUMNS, 4, &error) ||
                  write_picture("sprites.png", draw_sprites, COLUMNS, 5, &error) ||
                  write_picture("door.png", draw_door, 2, 1, &error) ||
                  write_picture("gloom.png", draw_gloom, COLUMNS, COLUMNS, &error);
    for (size_t i = 0; i < TERN_COUNT(sounds) && !failed; i++)
        failed = write_sound(&sounds[i], &error) != TERN_OK;
    if (failed)
        fprintf(stderr, "dungeon-assets: %s\n", error.message);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
