/* Tilesets, and the numbers by which layers and objects name their tiles. */
#include "base/sort.h"
#include "tiled/tiled.h"

#include <stdlib.h>

enum {
    MOST_TILESETS = 1024,
    MOST_FRAMES = 1024,
    LONGEST_FRAME = 3600000 /* Milliseconds. */
};

#define FLIPS (TN_FLIP_X | TN_FLIP_Y | TN_FLIP_DIAGONAL)

/* What the tiles of a set have in common. */
typedef struct tile_style {
    tn_tile tile;
    bool fits_grid, keeps_aspect;
} tile_style;

static tern_vec2 anchor_of(tn_tiled *in, const json_t *root)
{
    const int choice =
        tn_tiled_choice(in, root, "objectalignment",
                        TERN_NAMES("unspecified", "topleft", "top", "topright", "left", "center",
                                   "right", "bottomleft", "bottom", "bottomright"));
    const int column = (choice - 1) % 3, row = (choice - 1) / 3;
    return choice ? tern_vec2_make((float)column / 2, (float)row / 2) : tern_vec2_make(0, 1);
}

static tile_style style_of(tn_tiled *in, const json_t *root)
{
    tile_style style = {.tile.class_name = ""};
    style.tile.tileset = tn_tiled_keep_text(in, tn_tiled_text(in, root, "name"));
    style.tile.offset = tn_tiled_pair(in, json_object_get(root, "tileoffset"), "x", "y", 0);
    style.tile.anchor = anchor_of(in, root);
    style.fits_grid = tn_tiled_choice(in, root, "tilerendersize", TERN_NAMES("tile", "grid"));
    style.keeps_aspect =
        tn_tiled_choice(in, root, "fillmode", TERN_NAMES("stretch", "preserve-aspect-fit"));
    return style;
}

static void fit(tn_tile *tile, const tile_style *style, tern_vec2 cell)
{
    const tern_vec2 box = style->fits_grid ? cell : tile->size;
    tern_vec2 scale = {box.x / tile->size.x, box.y / tile->size.y};
    tile->drawn_size = box;
    if (style->keeps_aspect) {
        scale.x = scale.y = tern_min(scale.x, scale.y);
        tile->drawn_size = tern_vec2_make(tile->size.x * scale.x, tile->size.y * scale.y);
    }
    tile->drawn_offset =
        tern_vec2_make(tile->offset.x * scale.x + (box.x - tile->drawn_size.x) / 2,
                       tile->offset.y * scale.y - (box.y - tile->drawn_size.y) / 2);
    tile->reach =
        tern_max(box.x, box.y) + tern_max(fabsf(tile->drawn_offset.x), fabsf(tile->drawn_offset.y));
}

static bool reserve_tiles(tn_tiled *in, size_t more)
{
    if (more > TERN_MAX_MAP_TILES - in->map->tiles.count)
        return tn_tiled_too_many(in, "tiles", TERN_MAX_MAP_TILES);
    return tn_tiled_good(in) &&
           (TN_ARRAY_RESERVE(in->allocator, in->map->tiles, in->map->tiles.count + more) ||
            tn_tiled_no_memory(in));
}

static void add_tile(tn_tiled *in, const tile_style *style, uint32_t id, tn_tiled_picture picture,
                     tern_vec2 corner, tern_vec2 size)
{
    if (!reserve_tiles(in, 1))
        return;
    tn_tile *tile = &in->map->tiles.items[in->map->tiles.count++];
    *tile = style->tile;
    tile->id = id;
    tile->image = picture.image;
    tile->size = size;
    tile->uv = tern_vec2_make(corner.x / picture.real_size.x, corner.y / picture.real_size.y);
    tile->uv_size = tern_vec2_make(size.x / picture.real_size.x, size.y / picture.real_size.y);
    fit(tile, style, in->map->cell_size);
}

static void cut_sheet(tn_tiled *in, const json_t *root, const tile_style *style)
{
    const int64_t width = tn_tiled_required(in, root, "tilewidth", TERN_MAX_IMAGE_SIDE);
    const int64_t height = tn_tiled_required(in, root, "tileheight", TERN_MAX_IMAGE_SIDE);
    const int64_t margin = tn_tiled_whole(in, root, "margin", 0, TERN_MAX_IMAGE_SIDE, 0);
    const int64_t spacing = tn_tiled_whole(in, root, "spacing", 0, TERN_MAX_IMAGE_SIDE, 0);
    const tn_tiled_picture picture = tn_tiled_picture_of(in, root);
    const int64_t columns = ((int64_t)picture.size.x - margin + spacing) / (width + spacing);
    const int64_t rows = ((int64_t)picture.size.y - margin + spacing) / (height + spacing);
    if (columns <= 0 || rows <= 0 || !reserve_tiles(in, (size_t)(columns * rows)))
        return;
    for (int64_t id = 0; id < columns * rows; id++) {
        const int64_t x = margin + id % columns * (width + spacing);
        const int64_t y = margin + id / columns * (height + spacing);
        add_tile(in, style, (uint32_t)id, picture, tern_vec2_make((float)x, (float)y),
                 tern_vec2_make((float)width, (float)height));
    }
}

static uint32_t id_of(tn_tiled *in, const json_t *source, const char *key)
{
    return (uint32_t)tn_tiled_whole(in, source, key, 0, TN_TILE_BITS, 0);
}

/* A tile that is all of a picture is all of it as it is now, even if that has been resized. */
static void collect(tn_tiled *in, const json_t *source, const tile_style *style)
{
    tn_tiled_picture picture = tn_tiled_picture_of(in, source);
    const tern_vec2 corner = tn_tiled_pair(in, source, "x", "y", 0);
    tern_vec2 size = tn_tiled_pair(in, source, "width", "height", 0);
    if (size.x < 1 || size.y < 1)
        size = picture.real_size = picture.size;
    add_tile(in, style, id_of(in, source, "id"), picture, corner, size);
}

static int compare_id(const void *id, const void *tile)
{
    const uint32_t a = *(const uint32_t *)id, b = ((const tn_tile *)tile)->id;
    return (a > b) - (a < b);
}

static bool has_lower_id(const void *a, const void *b)
{
    return ((const tn_tile *)a)->id < ((const tn_tile *)b)->id;
}

static tn_tile *find_tile(const tn_tiled *in, const tn_tileset *set, uint32_t id)
{
    tn_tile *tiles = set->count ? in->map->tiles.items + set->first : NULL;
    if (id < set->count && tiles[id].id == id)
        return &tiles[id];
    return tiles ? bsearch(&id, tiles, set->count, sizeof *tiles, compare_id) : NULL;
}

static void read_animation(tn_tiled *in, const tn_tileset *set, const json_t *source, tn_tile *tile)
{
    const json_t *list = tn_tiled_array(in, source, "animation");
    const size_t count = json_array_size(list);
    if (count > MOST_FRAMES)
        tn_tiled_too_many(in, "frames in an animation", MOST_FRAMES);
    tn_tile_frame *frames = count ? tn_tiled_keep(in, count, sizeof *frames) : NULL;
    uint32_t end = 0;
    for (size_t i = 0; frames && i < count; i++) {
        const json_t *frame = json_array_get(list, i);
        const uint32_t id = id_of(in, frame, "tileid");
        const tn_tile *shown = find_tile(in, set, id);
        if (!shown) {
            tn_tiled_fail(in, frame, "its animation shows tile %u, which the tileset lacks", id);
            return;
        }
        end += (uint32_t)tn_tiled_whole(in, frame, "duration", 0, LONGEST_FRAME, 0);
        frames[i] = (tn_tile_frame){(uint32_t)(shown - in->map->tiles.items), end};
        tile->reach = tern_max(tile->reach, shown->reach);
    }
    tile->frames = frames;
    tile->frame_count = end ? count : 0;
}

static void read_outlines(tn_tiled *in, const json_t *source, tn_tile *tile)
{
    const json_t *list = tn_tiled_array(in, json_object_get(source, "objectgroup"), "objects");
    tn_outline *outlines = list ? tn_tiled_keep(in, json_array_size(list), sizeof *outlines) : NULL;
    tile->outlines = outlines;
    tile->outline_count = 0;
    for (size_t i = 0; outlines && i < json_array_size(list); i++) {
        const tn_outline outline = tn_tiled_outline(in, json_array_get(list, i));
        if (outline.kind != TN_OUTLINE_POINT)
            outlines[tile->outline_count++] = outline;
    }
}

/* Tiled keeps what it knew of tiles that a smaller picture no longer has. */
static void describe_tile(tn_tiled *in, const tn_tileset *set, const json_t *source)
{
    tn_tile *tile = find_tile(in, set, id_of(in, source, "id"));
    if (!tile)
        return;
    tn_tiled_enter(in, "tile %u of \"%.40s\"", tile->id, tile->tileset);
    tile->class_name = tn_tiled_keep_text(in, tn_tiled_class(in, source));
    tile->properties = tn_tiled_properties(in, source, (tern_map_properties){0});
    read_animation(in, set, source, tile);
    read_outlines(in, source, tile);
    const tn_solidity unsaid = tile->outline_count ? TN_SOLID_YES : TN_SOLID_NO;
    tile->solid = tn_tiled_solidity(in, tile->properties, unsaid) == TN_SOLID_YES;
    tile->outline_count = tile->solid ? tile->outline_count : 0;
}

static bool has_picture(tn_tiled *in, const json_t *owner)
{
    return *tn_tiled_text(in, owner, "image") || json_object_get(owner, "embeddedimage");
}

static void read_tiles(tn_tiled *in, tn_tileset *set)
{
    tn_tiled_enter(in, "tileset \"%.40s\"", tn_tiled_text(in, set->root, "name"));
    const tile_style style = style_of(in, set->root);
    const json_t *list = tn_tiled_array(in, set->root, "tiles");
    const bool is_sheet = has_picture(in, set->root);
    set->first = (uint32_t)in->map->tiles.count;
    if (is_sheet)
        cut_sheet(in, set->root, &style);
    for (size_t i = 0; !is_sheet && i < json_array_size(list); i++)
        if (has_picture(in, json_array_get(list, i)))
            collect(in, json_array_get(list, i), &style);
    set->count = (uint32_t)in->map->tiles.count - set->first;
    if (set->count)
        tn_sort(in->map->tiles.items + set->first, set->count, sizeof(tn_tile), has_lower_id);
    for (size_t i = 0; tn_tiled_good(in) && i < json_array_size(list); i++)
        describe_tile(in, set, json_array_get(list, i));
}

/* The tileset that a map or a template holds or names. A file's tiles are read once. */
static tn_tileset tileset_of(tn_tiled *in, const json_t *reference, bool numbered)
{
    const tn_tiled_file outer = in->file;
    const char *source = tn_tiled_text(in, reference, "source");
    tn_tileset set = {reference,
                      (uint32_t)tn_tiled_required(in, reference, "firstgid", TN_TILE_BITS)};
    if (*source)
        set.root = (in->file = tn_tiled_open(in, source, "tileset")).root;
    const tn_tileset *known = NULL;
    for (size_t i = 0; i < in->tilesets.count && !known; i++)
        known = in->tilesets.items[i].root == set.root ? &in->tilesets.items[i] : NULL;
    if (known)
        set = (tn_tileset){set.root, set.first_id, known->first, known->count};
    else
        read_tiles(in, &set);
    in->file = outer;
    if (known && !numbered)
        return set;
    if (in->tilesets.count == MOST_TILESETS)
        tn_tiled_too_many(in, "tilesets", MOST_TILESETS);
    else if (TN_ARRAY_RESERVE(in->allocator, in->tilesets, in->tilesets.count + 1))
        in->tilesets.items[in->tilesets.count++] = set;
    else
        tn_tiled_no_memory(in);
    return set;
}

void tn_tiled_read_tilesets(tn_tiled *in, const json_t *root)
{
    const json_t *list = tn_tiled_array(in, root, "tilesets");
    uint32_t previous = 0;
    for (size_t i = 0; tn_tiled_good(in) && i < json_array_size(list); i++) {
        in->place[0] = '\0';
        const uint32_t first_id = tileset_of(in, json_array_get(list, i), true).first_id;
        in->place[0] = '\0';
        if (first_id < previous)
            tn_tiled_fail(in, json_array_get(list, i),
                          "the tilesets must be in the order of their \"firstgid\"");
        previous = first_id;
    }
    in->numbered_tilesets = in->tilesets.count;
}

static uint32_t cell_in(tn_tiled *in, const json_t *at, const tn_tileset *set, uint32_t number)
{
    const uint32_t id = number & TN_TILE_BITS;
    const tn_tile *tile =
        set && id >= set->first_id ? find_tile(in, set, id - set->first_id) : NULL;
    if (tile)
        return (uint32_t)(tile - in->map->tiles.items + 1) | (number & FLIPS);
    if (id)
        tn_tiled_fail(in, at, "it uses tile number %u, which no tileset has", id);
    return 0;
}

uint32_t tn_tiled_cell(tn_tiled *in, const json_t *at, uint32_t number)
{
    size_t low = 0;
    for (size_t high = in->numbered_tilesets; low < high;) {
        const size_t middle = (low + high) / 2;
        if (in->tilesets.items[middle].first_id <= (number & TN_TILE_BITS))
            low = middle + 1;
        else
            high = middle;
    }
    return cell_in(in, at, low ? &in->tilesets.items[low - 1] : NULL, number);
}

uint32_t tn_tiled_template_cell(tn_tiled *in, uint32_t number)
{
    const json_t *reference = json_object_get(in->file.root, "tileset");
    if (!reference)
        return cell_in(in, in->file.root, NULL, number);
    const tn_tileset set = tileset_of(in, reference, false);
    return tn_tiled_good(in) ? cell_in(in, reference, &set, number) : 0;
}

uint32_t tn_tiled_picture_cell(tn_tiled *in, const json_t *owner)
{
    if (!has_picture(in, owner))
        return 0;
    const tn_tiled_picture picture = tn_tiled_picture_of(in, owner);
    add_tile(in, &(tile_style){0}, 0, picture, tern_vec2_make(0, 0), picture.real_size);
    return tn_tiled_good(in) ? (uint32_t)in->map->tiles.count : 0;
}
