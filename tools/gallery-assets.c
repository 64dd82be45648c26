/* Writes the model, the video and the picture of the gallery example into the current folder. */
#include "glb.h"

#include <tern/sdl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <theora/theoraenc.h>

static bool write_tiles(const char *path)
{
    enum {
        SIDE = 64,
        TILE = SIDE / 2,
        GROUT = 110,
        DARK = 190,
        LIGHT = 255
    };
    uint8_t pixels[SIDE][SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int tile = x / TILE == y / TILE ? DARK : LIGHT;
            memset(pixels[y][x], x % TILE == 0 || y % TILE == 0 ? GROUT : tile, 3);
        }
    }
    tern_image *image = tern_image_create(&(tern_image_desc){SIDE, SIDE, pixels[0][0]}, NULL, NULL);
    bool written = image && tern_image_write(image, path, NULL) == TERN_OK;
    tern_image_release(image);
    return written;
}

enum {
    RINGS = 96,
    SLICES = 10,
    VERTICES = RINGS * SLICES,
    INDICES = VERTICES * 6
};

typedef struct {
    tern_vec3 positions[VERTICES], normals[VERTICES];
    uint16_t indices[VERTICES][6];
} Knot;

static tern_vec3 trefoil(float angle)
{
    tern_vec3 point = {tern_sin(angle) + 2 * tern_sin(2 * angle),
                       2 * tern_cos(2 * angle) - tern_cos(angle), tern_sin(3 * angle)};
    return tern_vec3_scale(point, 0.3f);
}

static void shape_knot(Knot *knot)
{
    const float thickness = 0.17f, step = 2 * TERN_PI / RINGS;
    for (int i = 0; i < VERTICES; i++) {
        int ring = i / SLICES, slice = i % SLICES;
        float angle = step * (float)ring;
        tern_vec3 along = tern_vec3_subtract(trefoil(angle + step), trefoil(angle - step));
        tern_vec3 side = tern_vec3_normalize(tern_vec3_cross(along, TERN_FORWARD));
        tern_quat turn = tern_quat_axis_angle(along, 2 * TERN_PI * (float)slice / SLICES);
        knot->normals[i] = tern_quat_rotate(turn, side);
        knot->positions[i] = tern_vec3_add_scaled(trefoil(angle), knot->normals[i], thickness);
        int next = i - slice + (slice + 1) % SLICES;
        int quad[] = {i, next, next + SLICES, i, next + SLICES, i + SLICES};
        for (int corner = 0; corner < 6; corner++)
            knot->indices[i][corner] = (uint16_t)(quad[corner] % VERTICES);
    }
}

static bool write_knot(const char *path)
{
    Knot knot;
    shape_knot(&knot);
    Glb glb = {0};
    int positions = glb_add(&glb, GLB_POSITION, knot.positions, sizeof(tern_vec3), VERTICES);
    int normals = glb_add(&glb, GLB_VEC3, knot.normals, sizeof(tern_vec3), VERTICES);
    int indices = glb_add(&glb, GLB_INDEX, knot.indices, sizeof(uint16_t), INDICES);
    glb_describe(&glb,
                 "'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'name':'knot','mesh':0}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d},'indices':%d,"
                 "'material':0}]}],"
                 "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.9,0.5,0.08,1],"
                 "'roughnessFactor':0.25}}],",
                 positions, normals, indices);
    return glb_write(&glb, path);
}

enum {
    WIDTH = 256,
    HEIGHT = 144,
    PICTURES = 48,
    PICTURE_RATE = 24
};

/* Ripples from two sources that circle each other, in Y'CbCr. They loop without a jump. */
static void paint_ripples(uint8_t planes[3][HEIGHT][WIDTH], int picture)
{
    const float wavelength = 0.2f;
    float phase = 2 * TERN_PI * (float)picture / PICTURES;
    tern_vec3 source = {0.4f * tern_cos(phase / 2), 0.25f * tern_sin(phase / 2), 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            tern_vec3 at = {((float)x - WIDTH / 2.0f) / HEIGHT, (float)y / HEIGHT - 0.5f, 0};
            float near = tern_vec3_distance(at, source);
            float far = tern_vec3_length(tern_vec3_add(at, source));
            float wave = tern_sin(2 * TERN_PI * near / wavelength - phase) +
                         tern_sin(2 * TERN_PI * far / wavelength - phase);
            planes[0][y][x] = (uint8_t)(115 + 34 * wave);
            planes[1][y][x] = (uint8_t)(160 - 14 * wave);
            planes[2][y][x] = (uint8_t)(120 + 55 * at.x);
        }
    }
}

static void write_packet(FILE *file, ogg_stream_state *stream, ogg_packet *packet)
{
    ogg_page page;
    ogg_stream_packetin(stream, packet);
    while (ogg_stream_flush(stream, &page)) {
        fwrite(page.header, (size_t)page.header_len, 1, file);
        fwrite(page.body, (size_t)page.body_len, 1, file);
    }
}

static bool write_rings(FILE *file)
{
    th_info info;
    th_info_init(&info);
    info.frame_width = info.pic_width = WIDTH;
    info.frame_height = info.pic_height = HEIGHT;
    info.fps_numerator = PICTURE_RATE;
    info.fps_denominator = 1;
    info.pixel_fmt = TH_PF_444;
    info.quality = 36;
    th_enc_ctx *encoder = th_encode_alloc(&info);
    ogg_stream_state stream;
    bool good = encoder && ogg_stream_init(&stream, 1) == 0;
    if (!good) {
        th_encode_free(encoder);
        return false;
    }
    ogg_packet packet;
    th_comment comment;
    th_comment_init(&comment);
    while (th_encode_flushheader(encoder, &comment, &packet) > 0)
        write_packet(file, &stream, &packet);
    for (int picture = 0; good && picture < PICTURES; picture++) {
        uint8_t planes[3][HEIGHT][WIDTH];
        paint_ripples(planes, picture);
        th_ycbcr_buffer buffer;
        for (int i = 0; i < 3; i++)
            buffer[i] = (th_img_plane){WIDTH, HEIGHT, WIDTH, planes[i][0]};
        good = th_encode_ycbcr_in(encoder, buffer) == 0;
        while (th_encode_packetout(encoder, picture == PICTURES - 1, &packet) > 0)
            write_packet(file, &stream, &packet);
    }
    ogg_stream_clear(&stream);
    th_encode_free(encoder);
    return good && !ferror(file);
}

static bool write_file(const char *path, bool (*write)(FILE *file))
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = write(file);
    return fclose(file) == 0 && written;
}

int main(void)
{
    if (write_tiles("tiles.png") && write_knot("knot.glb") && write_file("rings.ogv", write_rings))
        return EXIT_SUCCESS;
    fputs("gallery-assets: cannot write the assets into this folder\n", stderr);
    return EXIT_FAILURE;
}
