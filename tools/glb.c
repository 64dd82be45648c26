#include "glb.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tern/math.h>

enum {
    BYTE = 5121,
    SHORT = 5123,
    FLOAT = 5126,
    LONGEST_TEXT = 1024
};

static const struct {
    const char *type;
    size_t size;
    int component;
    bool bounded, normalized;
} formats[] = {
    [GLB_TIME] = {"SCALAR", 4, FLOAT, .bounded = true},
    [GLB_POSITION] = {"VEC3", 12, FLOAT, .bounded = true},
    [GLB_VEC2] = {"VEC2", 8, FLOAT},
    [GLB_VEC3] = {"VEC3", 12, FLOAT},
    [GLB_QUAT] = {"VEC4", 16, FLOAT},
    [GLB_MATRIX] = {"MAT4", 64, FLOAT},
    [GLB_INDEX] = {"SCALAR", 2, SHORT},
    [GLB_BYTES] = {"VEC4", 4, BYTE},
    [GLB_FRACTIONS] = {"VEC4", 4, BYTE, .normalized = true},
};

static void append(Glb *glb, tern_bytes *to, const void *data, size_t size)
{
    uint8_t *added = size ? tern_bytes_extend(to, size) : NULL;
    if (added)
        memcpy(added, data, size);
    glb->failed |= size && !added;
}

static void pad(Glb *glb, tern_bytes *bytes, char filler)
{
    while (bytes->size % 4 && !glb->failed)
        append(glb, bytes, &filler, 1);
}

TERN_PRINTF(3, 0)
static void print_list(Glb *glb, tern_bytes *to, const char *format, va_list arguments)
{
    char text[LONGEST_TEXT];
    glb->failed |= vsnprintf(text, sizeof text, format, arguments) >= LONGEST_TEXT;
    for (const char *at = text; *at; at++) {
        if ((*at == ']' || *at == '}') && to->size && to->data[to->size - 1] == ',')
            to->size--;
        append(glb, to, *at == '\'' ? "\"" : at, 1);
    }
}

TERN_PRINTF(3, 4) static void print(Glb *glb, tern_bytes *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(glb, to, format, arguments);
    va_end(arguments);
}

void glb_describe(Glb *glb, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(glb, &glb->json, format, arguments);
    va_end(arguments);
}

/* The least of each part of some items, or with tern_max the greatest. */
static void print_bound(Glb *glb, const char *name, float (*pick)(float, float), size_t size,
                        const char *first, size_t stride, size_t count)
{
    print(glb, &glb->accessors, "'%s':[", name);
    for (size_t part = 0; part < size; part += sizeof(float)) {
        float bound = 0, value;
        for (size_t i = 0; i < count; i++) {
            memcpy(&value, first + i * stride + part, sizeof value);
            bound = i ? pick(bound, value) : value;
        }
        print(glb, &glb->accessors, "%.9g,", (double)bound);
    }
    print(glb, &glb->accessors, "],");
}

int glb_add(Glb *glb, GlbItem item, const void *first, size_t stride, size_t count)
{
    const size_t size = formats[item].size;
    print(glb, &glb->views, "{'buffer':0,");
    if (glb->binary.size)
        print(glb, &glb->views, "'byteOffset':%zu,", glb->binary.size);
    print(glb, &glb->views, "'byteLength':%zu},", size * count);
    for (size_t i = 0; i < count; i++)
        append(glb, &glb->binary, (const char *)first + i * stride, size);
    pad(glb, &glb->binary, 0);

    print(glb, &glb->accessors, "{'bufferView':%d,'componentType':%d,'type':'%s','count':%zu,%s",
          glb->count, formats[item].component, formats[item].type, count,
          formats[item].normalized ? "'normalized':true," : "");
    if (formats[item].bounded) {
        print_bound(glb, "min", tern_min, size, first, stride, count);
        print_bound(glb, "max", tern_max, size, first, stride, count);
    }
    print(glb, &glb->accessors, "},");
    return glb->count++;
}

/* GLB is little-endian, which this takes the machine to be. */
bool glb_write(Glb *glb, const char *path)
{
    enum {
        MAGIC = 0x46546c67,
        JSON_CHUNK = 0x4e4f534a,
        BINARY_CHUNK = 0x004e4942,
        HEADERS = 28
    };
    tern_bytes json = {0}, file = {0};
    print(glb, &json, "{'asset':{'version':'2.0'},");
    append(glb, &json, glb->json.data, glb->json.size);
    print(glb, &json, "'buffers':[{'byteLength':%zu}],'bufferViews':[", glb->binary.size);
    append(glb, &json, glb->views.data, glb->views.size);
    print(glb, &json, "],'accessors':[");
    append(glb, &json, glb->accessors.data, glb->accessors.size);
    print(glb, &json, "]}");
    pad(glb, &json, ' ');

    const uint32_t head[] = {MAGIC, 2, (uint32_t)(HEADERS + json.size + glb->binary.size),
                             (uint32_t)json.size, JSON_CHUNK};
    const uint32_t binary_head[] = {(uint32_t)glb->binary.size, BINARY_CHUNK};
    append(glb, &file, head, sizeof head);
    append(glb, &file, json.data, json.size);
    append(glb, &file, binary_head, sizeof binary_head);
    append(glb, &file, glb->binary.data, glb->binary.size);
    bool written = !glb->failed && !tern_file_write(path, file.data, file.size, NULL);
    tern_bytes *all[] = {&json, &file, &glb->json, &glb->views, &glb->accessors, &glb->binary};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        tern_bytes_free(all[i]);
    return written;
}
