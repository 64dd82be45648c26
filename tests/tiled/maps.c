#include "tiled/maps.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utime.h>

enum {
    SIDE = 16,
    TILES = 4
};

tern_entity level;

static uint32_t color_of(int tile, int x, int y)
{
    static const uint32_t corners[2][2] = {{0xff0000, 0x00ff00}, {0x0000ff, 0xffffff}};
    static const uint32_t plain[] = {[ROCK] = 0xffff00, [LEDGE] = 0x00ffff, [BLINKING] = 0xff00ff};
    return tile == CORNERS ? corners[y >= SIDE / 2][x >= SIDE / 2] : plain[tile];
}

void create_app_with_tiles(void)
{
    create_app();
    level = TERN_NO_ENTITY;
    assert_works(world, tern_world_register(world, &tern_stock_types));
    uint8_t pixels[SIDE][TILES * SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < TILES * SIDE; x++) {
            const uint32_t color = color_of(1 + x / SIDE, x % SIDE, y);
            memcpy(pixels[y][x],
                   (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255},
                   4);
        }
    tern_image *image = tern_image_create(
        &(tern_image_desc){TILES * SIDE, SIDE, .pixels = (const uint8_t *)pixels}, NULL, NULL);
    ck_assert(!tern_image_write(image, "set.png", NULL));
    tern_image_release(image);
    write_typed("set.tsx",
                "<tileset name='set' tilewidth='16' tileheight='16'>"
                "<image source='set.png' width='64' height='16'/>"
                "<tile id='1' type='rock'><properties>"
                "<property name='solid' type='bool' value='true'/>"
                "<property name='harm' type='int' value='3'/></properties></tile>"
                "<tile id='2'><objectgroup><object width='16' height='4'/></objectgroup></tile>"
                "<tile id='3'><animation><frame tileid='1' duration='100'/>"
                "<frame tileid='2' duration='100'/></animation></tile></tileset>");
}

void write_typed(const char *name, const char *format, ...)
{
    static time_t clock = 1000000000;
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_lt(vsnprintf(text, sizeof text, format, arguments), sizeof text);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text(name, text);
    clock += 10;
    ck_assert(!utime(name, &(struct utimbuf){clock, clock}));
}

void write_map(int columns, int rows, const char *layers)
{
    write_typed("a.tmx",
                "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                "tileheight='16'>\n<tileset firstgid='1' source='set.tsx'/>\n%s</map>",
                columns, rows, layers);
}

tern_status load_map(const char *file)
{
    if (tern_entity_alive(world, level))
        tern_destroy(world, level);
    tern_world_sweep(world);
    tern_tile_map map = {0};
    snprintf(map.file, sizeof map.file, "%s", file);
    tern_attach(world, level = tern_spawn(world, "level"), &tern_tile_map_def, &map);
    return tern_tile_map_load(world, level);
}

void load_prefabs(const char *yaml)
{
    write_typed("prefabs.yaml", "version: 1\nprefabs:\n%s\n", yaml);
    assert_works(world, tern_scene_load(world, "prefabs.yaml", &(tern_scene_desc){.watch = true}));
}

tern_entity object_named(const char *name)
{
    const tern_entity map = TERN_COMPONENT(world, level, tern_tile_map)->spawned;
    for (tern_entity at = map; !TERN_IS_NULL(at); at = tern_entity_next_within(world, map, at))
        if (!strcmp(tern_entity_name(world, at), name))
            return at;
    return TERN_NO_ENTITY;
}

float clearance(tern_world *in, tern_vec3 from, tern_vec3 way)
{
    const tern_hit hit =
        tern_space_ray(tern_space_capture(in), from, tern_vec3_add_scaled(from, way, 10), NULL);
    return TERN_IS_NULL(hit.entity) ? -1 : hit.distance;
}
