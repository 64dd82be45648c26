/* Geometries and images that OpenGL holds. Each is uploaded when it is first drawn. The renderer
 * keeps a reference to it, and lets go when that is the only one left. */
#include "gl/renderer.h"

#define ANISOTROPY 8

enum {
    VERTICES,
    INDICES,
    WEIGHTS
};

enum sampling_flag {
    SAMPLING_SET = 1,
    SAMPLING_REPEAT = 2,
    SAMPLING_SMOOTH = 4
};

/* The entry for an asset. A new one has no name yet. NULL after reporting the error. */
static tn_resident *entry_for(tern_renderer *renderer, tn_residents *residents, void *asset)
{
    size_t at = 0;
    for (size_t end = residents->count; at < end;) {
        size_t middle = (at + end) / 2;
        if ((uintptr_t)residents->items[middle].asset < (uintptr_t)asset)
            at = middle + 1;
        else
            end = middle;
    }
    if (at < residents->count && residents->items[at].asset == asset)
        return &residents->items[at];
    if (!TN_ARRAY_RESERVE(&renderer->allocator, *residents, residents->count + 1)) {
        tn_renderer_fail(renderer, TERN_ERROR_MEMORY, "out of memory to upload an asset");
        return NULL;
    }
    tn_resident *entry = &residents->items[at];
    memmove(entry + 1, entry, (residents->count++ - at) * sizeof *entry);
    *entry = (tn_resident){.asset = asset};
    return entry;
}

static void fill_buffer(GLenum binding, GLuint buffer, const void *bytes, size_t size)
{
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

static void upload_geometry(tn_resident *entry, tern_geometry_desc mesh)
{
    glGenVertexArrays(1, &entry->name);
    glGenBuffers(TERN_COUNT(entry->buffers), entry->buffers);
    glBindVertexArray(entry->name);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, entry->buffers[INDICES], mesh.indices,
                mesh.index_count * sizeof *mesh.indices);
    fill_buffer(GL_ARRAY_BUFFER, entry->buffers[VERTICES], mesh.vertices,
                mesh.vertex_count * sizeof *mesh.vertices);
    tn_attribute(TN_AT_POSITION, 3, sizeof(tern_vertex), offsetof(tern_vertex, position), 0);
    tn_attribute(TN_AT_NORMAL, 3, sizeof(tern_vertex), offsetof(tern_vertex, normal), 0);
    tn_attribute(TN_AT_UV, 2, sizeof(tern_vertex), offsetof(tern_vertex, uv), 0);
    if (!mesh.skin)
        return;
    fill_buffer(GL_ARRAY_BUFFER, entry->buffers[WEIGHTS], mesh.skin,
                mesh.vertex_count * sizeof *mesh.skin);
    glEnableVertexAttribArray(TN_AT_JOINT_INDICES);
    glVertexAttribPointer(TN_AT_JOINT_INDICES, 4, GL_UNSIGNED_BYTE, GL_FALSE, sizeof *mesh.skin,
                          NULL);
    tn_attribute(TN_AT_JOINT_WEIGHTS, 4, sizeof *mesh.skin, offsetof(tern_skin_weights, weights),
                 0);
}

bool tn_bind_geometry(tern_renderer *renderer, tern_geometry *geometry)
{
    tn_resident *entry = entry_for(renderer, &renderer->geometries, geometry);
    if (!entry)
        return false;
    if (!entry->name) {
        upload_geometry(entry, tern_geometry_contents(tern_geometry_retain(geometry)));
        renderer->stats.uploads++;
    }
    glBindVertexArray(entry->name);
    return true;
}

static bool has_mipmaps(const tern_image_desc *image)
{
    return !image->dynamic && !image->pixelated;
}

static void make_texture(tern_renderer *renderer, tn_resident *entry, const tern_image_desc *image)
{
    static const GLint white_with_opacity[] = {GL_ONE, GL_ONE, GL_ONE, GL_RED};
    bool coverage = image->format == TERN_PIXELS_COVERAGE;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glGenTextures(1, &entry->name);
    glBindTexture(GL_TEXTURE_2D, entry->name);
    if ((GLint)image->width > largest || (GLint)image->height > largest) {
        tn_renderer_fail(renderer, TERN_ERROR_LIMIT,
                         "an image of %u by %u is drawn black: this driver's limit is %d a side",
                         image->width, image->height, largest);
        entry->too_large = true;
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, coverage ? GL_R8 : GL_SRGB8_ALPHA8, (GLsizei)image->width,
                 (GLsizei)image->height, 0, coverage ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (coverage)
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, white_with_opacity);
}

static void upload_pixels(const tern_image_desc *image)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)image->width, (GLsizei)image->height,
                    image->format == TERN_PIXELS_COVERAGE ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels);
    if (has_mipmaps(image))
        glGenerateMipmap(GL_TEXTURE_2D);
}

static void set_sampling(const tern_image_desc *image, uint32_t sampling)
{
    bool smooth = (sampling & SAMPLING_SMOOTH) && has_mipmaps(image);
    GLint wrap = sampling & SAMPLING_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLint near = image->pixelated ? GL_NEAREST : GL_LINEAR;
    GLint far = smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, near);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, has_mipmaps(image) ? far : near);
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, smooth ? ANISOTROPY : 1);
}

bool tn_bind_image(tern_renderer *renderer, tern_image *image, bool repeat)
{
    tern_image_desc contents = tern_image_contents(image);
    tn_resident *entry = entry_for(renderer, &renderer->images, image);
    if (!entry)
        return false;
    bool fresh = !entry->name;
    glActiveTexture(GL_TEXTURE0 + TN_IMAGE_UNIT);
    if (fresh) {
        tern_image_retain(image);
        make_texture(renderer, entry, &contents);
    }
    glBindTexture(GL_TEXTURE_2D, entry->name);
    if (!entry->too_large && (fresh || entry->version != tern_image_version(image))) {
        upload_pixels(&contents);
        entry->version = tern_image_version(image);
        renderer->stats.uploads++;
    }
    uint32_t sampling = SAMPLING_SET | (repeat ? SAMPLING_REPEAT : 0) |
                        (renderer->preset.smooth_textures ? SAMPLING_SMOOTH : 0);
    if (entry->sampling != sampling)
        set_sampling(&contents, entry->sampling = sampling);
    return true;
}

static bool evict_geometry(const tn_resident *entry, bool anyway)
{
    if (!anyway && tern_geometry_references(entry->asset) > 1)
        return false;
    glDeleteVertexArrays(1, &entry->name);
    glDeleteBuffers(TERN_COUNT(entry->buffers), entry->buffers);
    tern_geometry_release(entry->asset);
    return true;
}

static bool evict_image(const tn_resident *entry, bool anyway)
{
    if (!anyway && tern_image_references(entry->asset) > 1)
        return false;
    glDeleteTextures(1, &entry->name);
    tern_image_release(entry->asset);
    return true;
}

static void evict_from(tn_residents *residents, bool (*evict)(const tn_resident *, bool), bool all)
{
    size_t kept = 0;
    for (size_t i = 0; i < residents->count; i++)
        if (!evict(&residents->items[i], all))
            residents->items[kept++] = residents->items[i];
    residents->count = kept;
}

void tn_evict_residents(tern_renderer *renderer, bool all)
{
    evict_from(&renderer->geometries, evict_geometry, all);
    evict_from(&renderer->images, evict_image, all);
}
