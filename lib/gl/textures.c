/* Images that OpenGL holds, the ways of reading them, and tables of numbers in textures. */
#include "gl/renderer.h"

#include <math.h>

#define ANISOTROPY 8

enum {
    PIXEL_BYTES = 4,
    /* Linear light is counted in this many steps, which tell the darkest sRGB values apart. */
    LINEAR_STEPS = 4096
};

static bool has_mipmaps(const tern_image_desc *image)
{
    return (!image->dynamic || image->drawn) && !image->pixelated;
}

static void make_texture(tern_renderer *renderer, tn_resident *entry, const tern_image_desc *image)
{
    bool coverage = image->format == TERN_PIXELS_COVERAGE;
    GLint largest = 0, format = entry->use == TN_AS_NUMBERS ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glGenTextures(1, &entry->name);
    glBindTexture(GL_TEXTURE_2D, entry->name);
    if ((GLint)image->width > largest || (GLint)image->height > largest) {
        tn_renderer_refused(renderer, TERN_ERROR_LIMIT,
                            "an image of %u by %u is drawn black: this driver's limit is %d a side",
                            image->width, image->height, largest);
        entry->too_large = true;
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, coverage ? GL_R8 : format, (GLsizei)image->width,
                 (GLsizei)image->height, 0, coverage ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

static bool is_opaque(const uint8_t *pixels, size_t size)
{
    uint8_t all = UINT8_MAX;
    for (size_t at = PIXEL_BYTES - 1; at < size; at += PIXEL_BYTES)
        all &= pixels[at];
    return all == UINT8_MAX;
}

/* In linear light. */
static void multiply_by_opacity(const uint8_t *from, uint8_t *to, size_t size)
{
    float linear[UINT8_MAX + 1];
    uint8_t encoded[LINEAR_STEPS + 1];
    for (int i = 0; i <= UINT8_MAX; i++) {
        float part = (float)i / UINT8_MAX;
        linear[i] = LINEAR_STEPS *
                    (part <= 0.04045F ? part / 12.92F : powf((part + 0.055F) / 1.055F, 2.4F));
    }
    for (int step = 0, code = 0; step <= LINEAR_STEPS; encoded[step++] = (uint8_t)code)
        while (code < UINT8_MAX && linear[code] + linear[code + 1] < 2.0F * (float)step)
            code++;
    for (size_t at = 0; at < size; at++) {
        const uint8_t opacity = from[at | (PIXEL_BYTES - 1)];
        to[at] = at % PIXEL_BYTES == PIXEL_BYTES - 1 || opacity == UINT8_MAX
                     ? from[at]
                     : encoded[(int)(linear[from[at]] * (float)opacity / UINT8_MAX + 0.5F)];
    }
}

static bool upload_pixels(tern_renderer *renderer, const tern_image_desc *image, tn_image_use use)
{
    const bool rgba = image->format == TERN_PIXELS_RGBA;
    const size_t size = (size_t)image->width * image->height * PIXEL_BYTES;
    uint8_t *multiplied = NULL;
    if (rgba && use == TN_AS_SEE_THROUGH && !is_opaque(image->pixels, size)) {
        if (!(multiplied = tern_allocate(&renderer->allocator, size)))
            return !tn_renderer_fail(renderer, TERN_ERROR_MEMORY,
                                     "out of memory to upload an image");
        multiply_by_opacity(image->pixels, multiplied, size);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)image->width, (GLsizei)image->height,
                    rgba ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE,
                    multiplied ? multiplied : image->pixels);
    tern_free(&renderer->allocator, multiplied, size);
    if (has_mipmaps(image))
        glGenerateMipmap(GL_TEXTURE_2D);
    renderer->stats.uploads++;
    return true;
}

static GLuint make_sampler(tn_sampler how, bool finely)
{
    static const GLint wraps[TN_EDGE_COUNT] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const GLint plain = how.pixelated_far ? GL_NEAREST : GL_LINEAR;
    const GLint mipmapped = how.pixelated_far ? GL_NEAREST_MIPMAP_NEAREST
                            : finely          ? GL_LINEAR_MIPMAP_LINEAR
                                              : GL_LINEAR_MIPMAP_NEAREST;
    GLuint sampler;
    glGenSamplers(1, &sampler);
    if (!sampler)
        return 0; /* The context is lost, and Emscripten would throw an exception. */
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[how.across]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[how.down]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        how.pixelated_near ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, how.no_mipmaps ? plain : mipmapped);
    return sampler;
}

/* Anisotropic filtering would blur a pixelated texture, and reach outside a frame. */
static GLuint sampler_for(tern_renderer *renderer, tn_sampler how, bool framed)
{
    const bool finely = renderer->preset.smooth_textures;
    const bool anisotropic =
        finely && !framed && !how.pixelated_near && !how.pixelated_far && !how.no_mipmaps;
    GLuint *sampler =
        &renderer
             ->samplers[how.across][how.down][how.pixelated_near | how.pixelated_far << 1 |
                                              how.no_mipmaps << 2 | finely << 3 | anisotropic << 4];
    if (*sampler)
        return *sampler;
    *sampler = make_sampler(how, finely);
    if (*sampler && anisotropic && tn_driver_has_anisotropy())
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    return *sampler;
}

static tn_sampler overridden(tn_sampler how, const tern_image_desc *image, uint32_t flags)
{
    if (flags & TERN_BATCH_SMOOTH)
        how.pixelated_near = how.pixelated_far = false;
    else if (flags & TERN_BATCH_PIXELATED)
        how.pixelated_near = true;
    if (image->pixelated && !(flags & TERN_BATCH_SMOOTH))
        how.pixelated_near = how.pixelated_far = true;
    if (flags & (TERN_BATCH_CLAMPED | TERN_BATCH_REPEATED))
        how.across = how.down = flags & TERN_BATCH_CLAMPED ? TN_EDGE_CLAMP : TN_EDGE_REPEAT;
    how.no_mipmaps |= !has_mipmaps(image);
    return how;
}

/* Binds an image's texture, up to date. NULL after reporting the error. */
static const tn_resident *bind_texture(tern_renderer *renderer, tn_unit unit, tern_image *image,
                                       const tern_image_desc *contents, tn_image_use use)
{
    /* What is drawn is already times its opacity, so one texture serves every use. */
    use = contents->drawn ? TN_AS_SOLID : use;
    tn_resident *entry = tn_resident_for(renderer, &renderer->images, image, use);
    if (!entry)
        return NULL;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (!entry->name)
        make_texture(renderer, entry, contents);
    glBindTexture(GL_TEXTURE_2D, entry->name);
    if (!entry->too_large && entry->uploaded != tern_image_version(image) + 1) {
        if (!upload_pixels(renderer, contents, use))
            return NULL;
        entry->uploaded = tern_image_version(image) + 1;
    }
    return entry;
}

uint32_t tn_image_features(const tern_image *image)
{
    if (!image)
        return 0;
    const bool coverage = tern_image_contents(image).format == TERN_PIXELS_COVERAGE;
    return TN_TEXTURED | (coverage ? TN_COVERAGE_IMAGE : 0);
}

bool tn_bind_image(tern_renderer *renderer, tn_unit unit, tern_image *image, tn_image_use use,
                   tn_sampler sampler, uint32_t flags)
{
    const tern_image_desc contents = tern_image_contents(image);
    if (!bind_texture(renderer, unit, image, &contents, use))
        return false;
    glBindSampler(unit, sampler_for(renderer, overridden(sampler, &contents, flags),
                                    flags & TERN_BATCH_FRAMED));
    return true;
}

bool tn_fill_image(tern_renderer *renderer, tern_image *image, const tn_render_target *from)
{
    const tern_image_desc contents = tern_image_contents(image);
    const tn_resident *entry = bind_texture(renderer, TN_IMAGE_UNIT, image, &contents, TN_AS_SOLID);
    if (!entry || entry->too_large)
        return entry;
    tn_target_copy_to(from, entry->name, (int)contents.width, (int)contents.height);
    if (has_mipmaps(&contents))
        glGenerateMipmap(GL_TEXTURE_2D);
    return true;
}

void tn_samplers_unbind(void)
{
    for (GLuint unit = 0; unit < TN_UNIT_COUNT; unit++)
        glBindSampler(unit, 0);
    glActiveTexture(GL_TEXTURE0);
}

void tn_samplers_free(tern_renderer *renderer)
{
    glDeleteSamplers(sizeof renderer->samplers / sizeof(GLuint), &renderer->samplers[0][0][0]);
}

void tn_table_fill(tern_renderer *renderer, tn_unit unit, GLuint texture, const float *floats,
                   size_t count)
{
    const size_t texels = count / 4;
    const GLsizei rows = (GLsizei)(texels / TN_TABLE_WIDTH),
                  rest = (GLsizei)(texels % TN_TABLE_WIDTH);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    GLint largest = 1024; /* Every driver has this many, and asking can be slow. */
    if (rows >= largest)
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (rows >= largest) {
        tn_renderer_refused(
            renderer, TERN_ERROR_LIMIT,
            "joints or morph targets need a texture %d high: this driver's limit is %d", rows + 1,
            largest);
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TN_TABLE_WIDTH, rows + 1, 0, GL_RGBA, GL_FLOAT,
                 NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TN_TABLE_WIDTH, rows, GL_RGBA, GL_FLOAT, floats);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, GL_RGBA, GL_FLOAT,
                    floats + (size_t)rows * TN_TABLE_WIDTH * 4);
}
