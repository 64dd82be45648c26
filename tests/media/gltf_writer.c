#include "media/gltf_writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ROOM = 8192
};

static struct {
    uint8_t bytes[ROOM];
    size_t size;
    char accessors[ROOM], views[ROOM];
    int count;
} file;

static void append(char *text, const char *format, ...) TERN_PRINTF(2, 3);
static void append(char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(text);
    ck_assert_int_lt(vsnprintf(text + length, ROOM - length, format, arguments),
                     (int)(ROOM - length));
    va_end(arguments);
}

int gltf_accessor(const char *type, enum gltf_component component, const void *data, size_t size,
                  const char *more)
{
    const size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const size_t each = component == GLTF_FLOAT ? 4 : component >= GLTF_SHORT ? 2 : 1;
    const char *comma = file.count ? "," : "";
    memcpy(file.bytes + file.size, data, size);
    append(file.views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, file.size, size);
    append(file.accessors, "%s{'bufferView':%d,'componentType':%d,'count':%zu,'type':'%s'%s}",
           comma, file.count, component, size / (width * each), type, more);
    file.size += (size + 3) / 4 * 4;
    return file.count++;
}

void gltf_quad(float repeats)
{
    FLOATS("VEC3", -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
    FLOATS("VEC2", 0, repeats, repeats, repeats, repeats, 0, 0, 0);
    BYTES("SCALAR", 0, 1, 2, 0, 2, 3);
}

static void write_glb(const char *name, char *json)
{
    static uint8_t whole[3 * ROOM];
    while (strlen(json) % 4)
        append(json, " ");
    const uint32_t length = (uint32_t)strlen(json), size = (uint32_t)file.size;
    const uint32_t head[] = {0x46546c67, 2, 28 + length + size, length, 0x4e4f534a};
    const uint32_t middle[] = {size, 0x004e4942};
    memcpy(whole, head, sizeof head);
    memcpy(whole + sizeof head, json, length + 1);
    memcpy(whole + sizeof head + length, middle, sizeof middle);
    memcpy(whole + sizeof head + length + sizeof middle, file.bytes, size);
    write_file(name, whole, head[2]);
}

void write_gltf(const char *name, const char *format, ...)
{
    const bool binary = strstr(name, ".glb");
    char members[ROOM], json[ROOM] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    append(json,
           "{'asset':{'version':'2.0'},'accessors':[%s],'bufferViews':[%s],'buffers':[{%s'"
           "byteLength':%zu}],%s}",
           file.accessors, file.views, binary ? "" : "'uri':'the%20data.bin',", file.size, members);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (binary) {
        write_glb(name, json);
    } else {
        write_text(name, json);
        write_file("the data.bin", file.bytes, file.size);
    }
    memset(&file, 0, sizeof file);
}

void write_row(const char *name, const uint32_t *pixels, uint32_t count)
{
    uint8_t bytes[64];
    for (uint32_t i = 0; i < 4 * count; i++)
        bytes[i] = (uint8_t)(pixels[i / 4] >> (24 - 8 * (i % 4)));
    tern_image *image = tern_image_create(&(tern_image_desc){count, 1, bytes}, NULL, NULL);
    ck_assert_int_eq(tern_image_write(image, name, NULL), TERN_OK);
    tern_image_release(image);
}
