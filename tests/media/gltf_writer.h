/* Writes small glTF files for tests. Their JSON is typed with ' for ". */
#ifndef TESTS_MEDIA_GLTF_WRITER_H
#define TESTS_MEDIA_GLTF_WRITER_H

#include "sdl/fixture.h"

enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UBYTE,
    GLTF_SHORT,
    GLTF_USHORT,
    GLTF_FLOAT = 5126
};

/* Adds an accessor, with a view of the same index, and gives that index. `more` is any further
 * members, such as ",'normalized':true". */
int gltf_accessor(const char *type, enum gltf_component component, const void *data, size_t size,
                  const char *more);

#define FLOATS(type, ...)                                         \
    gltf_accessor(type, GLTF_FLOAT, (const float[]){__VA_ARGS__}, \
                  sizeof(const float[]){__VA_ARGS__}, "")
#define BYTES(type, ...)                                            \
    gltf_accessor(type, GLTF_UBYTE, (const uint8_t[]){__VA_ARGS__}, \
                  sizeof(const uint8_t[]){__VA_ARGS__}, "")

/* Adds accessors 0 to 2, which QUAD names: a square of 2 m that faces +z, with coordinates from 0
 * to `repeats`. Its corners go anticlockwise from the bottom left. */
void gltf_quad(float repeats);
#define QUAD "'indices':2,'attributes':{'POSITION':0,'TEXCOORD_0':1"
#define ONE_ROOT "'scenes':[{'nodes':[0]}],"

/* Writes a file with these members and the accessors so far, which it then forgets. A .gltf gets
 * its buffer beside it, as "the data.bin". */
void write_gltf(const char *name, const char *format, ...) TERN_PRINTF(2, 3);

/* Writes a PNG file of one row. Each pixel is 0xRRGGBBAA. */
void write_row(const char *name, const uint32_t *pixels, uint32_t count);
#define WRITE_ROW(name, ...) \
    write_row(name, (const uint32_t[]){__VA_ARGS__}, TERN_COUNT(((const uint32_t[]){__VA_ARGS__})))

#endif
