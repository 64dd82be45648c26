/* The cells of a tile layer, whole or in chunks, from each of Tiled's encodings. */
#include "base/base64.h"
#include "base/text.h"
#include "tiled/tiled.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    FARTHEST_CELL = 1 << 20,
    BYTES_PER_CELL = 4,
    /* Added to zlib's window bits, this has it tell zlib from gzip. */
    EITHER_HEADER = 32
};

#define SPACE " \t\r\n"

/* A rectangle of a layer that is being filled, row by row. */
typedef struct chunk {
    tn_tiled *in;
    const json_t *source;
    tn_map_layer *layer;
    tern_cell first;
    int32_t columns, rows;
    size_t filled;
} chunk;

static size_t size_of(const chunk *part)
{
    return (size_t)part->columns * (size_t)part->rows;
}

static bool put(chunk *part, uint32_t number)
{
    tn_tiled *in = part->in;
    tn_map_layer *layer = part->layer;
    if (part->filled == size_of(part))
        return tn_tiled_fail(in, part->source, "its data has more than its %d by %d cells",
                             part->columns, part->rows);
    const uint32_t at = (uint32_t)part->filled++, columns = (uint32_t)part->columns;
    const uint32_t cell = number ? tn_tiled_cell(in, part->source, number) : 0;
    if (!cell)
        return tn_tiled_good(in);
    const uint32_t x = (uint32_t)(part->first.x - layer->first.x) + at % columns;
    const uint32_t y = (uint32_t)(part->first.y - layer->first.y) + at / columns;
    uint32_t **block = tn_block_at(layer, x, y);
    if (!*block && !(*block = tn_tiled_keep(in, TN_BLOCK_SIDE * TN_BLOCK_SIDE, sizeof **block)))
        return false;
    (*block)[tn_place_in_block(x, y)] = cell;
    layer->reach = tern_max(layer->reach, tn_tile_of(in->map, cell)->reach);
    return true;
}

static bool not_a_tile(const chunk *part)
{
    return tn_tiled_fail(part->in, part->source, "item %zu of its data is not a tile's number",
                         part->filled + 1);
}

static void read_array(chunk *part, const json_t *array)
{
    for (size_t i = 0; tn_tiled_good(part->in) && i < json_array_size(array); i++) {
        double number;
        if (tn_tiled_as_number(json_array_get(array, i), &number) && number >= 0 &&
            number <= UINT32_MAX && number == floor(number))
            put(part, (uint32_t)number);
        else
            not_a_tile(part);
    }
}

static void read_csv(chunk *part, const char *text)
{
    for (text += strspn(text, SPACE); *text && tn_tiled_good(part->in);) {
        const char *start = text;
        uint64_t number = 0;
        while (tn_is_digit(*text) && number <= UINT32_MAX)
            number = number * 10 + (uint64_t)(*text++ - '0');
        const bool whole = text > start && number <= UINT32_MAX;
        text += *text == ',' ? 0 : strspn(text, SPACE);
        if (!whole || (*text && *text++ != ','))
            not_a_tile(part);
        else
            put(part, (uint32_t)number);
        text += tn_is_digit(*text) ? 0 : strspn(text, SPACE);
    }
}

static void read_words(chunk *part, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + BYTES_PER_CELL <= size; at += BYTES_PER_CELL)
        if (!put(part, bytes[at] | (uint32_t)bytes[at + 1] << 8 | (uint32_t)bytes[at + 2] << 16 |
                           (uint32_t)bytes[at + 3] << 24))
            return;
    if (size % BYTES_PER_CELL)
        tn_tiled_fail(part->in, part->source, "its data ends in the middle of a cell");
}

/* It expands a little at a time, and stops at the first cell too many. */
static void read_deflated(chunk *part, const tern_bytes *packed)
{
    z_stream stream = {.next_in = packed->data, .avail_in = (uInt)packed->size};
    int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    while (result == Z_OK && tn_tiled_good(part->in)) {
        uint8_t plain[1024 * BYTES_PER_CELL];
        stream.next_out = plain;
        stream.avail_out = sizeof plain;
        result = inflate(&stream, Z_NO_FLUSH);
        if (result == Z_OK && stream.avail_out)
            result = Z_BUF_ERROR;
        if (result == Z_OK || result == Z_STREAM_END)
            read_words(part, plain, sizeof plain - stream.avail_out);
    }
    if (result == Z_MEM_ERROR)
        tn_tiled_no_memory(part->in);
    else if (result != Z_STREAM_END)
        tn_tiled_fail(part->in, part->source, "its compressed data is damaged: %s",
                      stream.msg ? stream.msg : "it is cut short");
    inflateEnd(&stream);
}

static void read_base64(chunk *part, const char *text, bool deflated)
{
    tern_bytes bytes = {.allocator = *part->in->allocator};
    const tern_status status = tn_base64_decode(text, strlen(text), &bytes);
    if (status == TERN_ERROR_MEMORY)
        tn_tiled_no_memory(part->in);
    else if (status)
        tn_tiled_fail(part->in, part->source, "its data is not base64");
    else if (deflated)
        read_deflated(part, &bytes);
    else
        read_words(part, bytes.data, bytes.size);
    tern_bytes_free(&bytes);
}

static void fill(chunk part, bool base64, bool deflated)
{
    tn_tiled *in = part.in;
    const json_t *data = json_object_get(part.source, "data");
    if (json_is_array(data))
        read_array(&part, data);
    else if (base64)
        read_base64(&part, tn_tiled_text(in, part.source, "data"), deflated);
    else
        read_csv(&part, tn_tiled_text(in, part.source, "data"));
    if (part.filled < size_of(&part))
        tn_tiled_fail(in, part.source, "its data has %zu cells, and %d by %d needs %zu",
                      part.filled, part.columns, part.rows, size_of(&part));
}

static chunk chunk_of(tn_tiled *in, const json_t *source, tn_map_layer *layer)
{
    chunk part = {in, source, layer};
    part.first.x = (int32_t)tn_tiled_whole(in, source, "x", -FARTHEST_CELL, FARTHEST_CELL, 0);
    part.first.y = (int32_t)tn_tiled_whole(in, source, "y", -FARTHEST_CELL, FARTHEST_CELL, 0);
    part.columns = (int32_t)tn_tiled_required(in, source, "width", TERN_MAX_MAP_SIDE);
    part.rows = (int32_t)tn_tiled_required(in, source, "height", TERN_MAX_MAP_SIDE);
    return part;
}

/* Widens a run of cells, which may be empty, to take in another. */
static void widen(tn_tiled *in, int32_t *first, int32_t *count, int32_t from, int32_t more)
{
    const int32_t end = *count && *first + *count > from + more ? *first + *count : from + more;
    *first = *count && *first < from ? *first : from;
    *count = end - *first;
    if (*count > TERN_MAX_MAP_SIDE)
        tn_tiled_too_many(in, "cells along a side", TERN_MAX_MAP_SIDE);
}

static void measure(chunk part)
{
    tn_tiled *in = part.in;
    widen(in, &part.layer->first.x, &part.layer->columns, part.first.x, part.columns);
    widen(in, &part.layer->first.y, &part.layer->rows, part.first.y, part.rows);
    widen(in, &in->map->first.x, &in->map->columns, part.first.x, part.columns);
    widen(in, &in->map->first.y, &in->map->rows, part.first.y, part.rows);
    if ((in->cells += size_of(&part)) > TERN_MAX_MAP_CELLS)
        tn_tiled_too_many(in, "cells", TERN_MAX_MAP_CELLS);
}

void tn_tiled_read_cells(tn_tiled *in, const json_t *source, tn_map_layer *layer)
{
    if (!strcmp(tn_tiled_text(in, source, "compression"), "zstd"))
        tn_tiled_fail(in, source,
                      "zstd compression is not read; in the map's properties, set the tile layer "
                      "format to CSV, zlib or gzip");
    const bool deflated =
        tn_tiled_choice(in, source, "compression", TERN_NAMES("none", "zlib", "gzip"));
    const bool base64 = tn_tiled_choice(in, source, "encoding", TERN_NAMES("csv", "base64"));
    const json_t *chunks = tn_tiled_array(in, source, "chunks");
    const size_t count = chunks || in->infinite ? json_array_size(chunks) : 1;
    const char *text = json_string_value(json_object_get(source, "data"));
    if (!count && json_object_get(source, "data") && (!text || text[strspn(text, SPACE)]))
        tn_tiled_fail(in, source, "the map is infinite, so its data must be in chunks");
    for (size_t i = 0; tn_tiled_good(in) && i < count; i++)
        measure(chunk_of(in, chunks ? json_array_get(chunks, i) : source, layer));
    layer->blocks = tn_tiled_keep(in, tn_blocks_for(layer->columns) * tn_blocks_for(layer->rows),
                                  sizeof *layer->blocks);
    for (size_t i = 0; tn_tiled_good(in) && i < count; i++)
        fill(chunk_of(in, chunks ? json_array_get(chunks, i) : source, layer), base64, deflated);
}
