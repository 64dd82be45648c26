/* Reading glTF: URIs, buffers, and accessors, which are typed views of them. */
#include "base/base64.h"
#include "base/codec.h"
#include "media/gltf.h"
#include "os/os.h"

enum component {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT
};

bool tn_gltf_follow_uri(tn_gltf *gltf, const char *uri, tern_bytes *bytes, tern_file_path *path)
{
    static const char scheme[] = "data:", encoding[] = ";base64,";
    path->text[0] = '\0';
    bytes->size = 0;
    if (strncmp(uri, scheme, strlen(scheme)) != 0) {
        tn_path_beside_model(gltf->path, uri, path);
        return true;
    }
    const char *text = strstr(uri, encoding);
    text = text ? text + strlen(encoding) : NULL;
    tern_status status = text ? tn_base64_decode(text, strlen(text), bytes) : TERN_ERROR_FORMAT;
    if (status == TERN_ERROR_MEMORY)
        return tn_gltf_no_memory(gltf);
    return !status || tn_gltf_fail(gltf, "a data URI is not base64");
}

static bool read_buffer_file(tn_gltf *gltf, const char *path, tern_bytes *bytes)
{
    tern_error error;
    const tn_stamp stamp = tn_file_stamp(path);
    if (stamp.kind != TN_FILE_ORDINARY)
        tern_error_set(&error, TERN_ERROR_NOT_FOUND, "its buffer %s is missing", path);
    if (stamp.kind != TN_FILE_ORDINARY ||
        tern_file_read(path, TN_MAX_MODEL_BYTES - (size_t)gltf->bytes_read, bytes, &error))
        return tn_gltf_fail_with(gltf, &error);
    gltf->bytes_read += bytes->size;
    return tn_model_add_source(gltf->model, gltf->sources, path, bytes, stamp.version) ||
           tn_gltf_no_memory(gltf);
}

static const tn_gltf_buffer *buffer_at(tn_gltf *gltf, const json_t *value)
{
    size_t index = tn_gltf_index(gltf, value, "buffers");
    if (!tn_gltf_good(gltf) ||
        (index == TN_GLTF_NONE && !tn_gltf_fail(gltf, "a view has no buffer")))
        return NULL;
    tn_gltf_buffer *buffer = &gltf->buffers[index];
    if (buffer->data)
        return buffer;
    const char *uri = tn_gltf_text(gltf, tn_gltf_item(gltf, value, "buffers"), "uri", NULL);
    tern_file_path path;
    buffer->own.allocator = gltf->model->allocator;
    if (!uri) {
        buffer->data = index == 0 ? gltf->binary : NULL;
        buffer->size = gltf->binary_size;
    } else if (tn_gltf_follow_uri(gltf, uri, &buffer->own, &path) &&
               (!path.text[0] || read_buffer_file(gltf, path.text, &buffer->own))) {
        buffer->data = buffer->own.data;
        buffer->size = buffer->own.size;
    }
    return buffer->data || tn_gltf_fail(gltf, "buffers[%zu] has no bytes", index) ? buffer : NULL;
}

const uint8_t *tn_gltf_view(tn_gltf *gltf, const json_t *value, size_t *size)
{
    const json_t *view = tn_gltf_item(gltf, value, "bufferViews");
    const tn_gltf_buffer *buffer = buffer_at(gltf, json_object_get(view, "buffer"));
    size_t offset = tn_gltf_whole(gltf, view, "byteOffset", 0);
    *size = tn_gltf_whole(gltf, view, "byteLength", 0);
    if (buffer && (uint64_t)offset + *size > buffer->size)
        tn_gltf_fail(gltf, "a view ends at byte %zu, and its buffer is cut short at %zu",
                     offset + *size, buffer->size);
    return buffer && tn_gltf_good(gltf) ? buffer->data + offset : NULL;
}

/* 0 if it is no type of component. */
static size_t size_of(size_t component)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component >= BYTE && component <= FLOAT ? sizes[component - BYTE] : 0;
}

static size_t width_of(const char *type)
{
    static const struct {
        const char *type;
        size_t width;
    } widths[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < TERN_COUNT(widths); i++)
        if (strcmp(type, widths[i].type) == 0)
            return widths[i].width;
    return 0;
}

/* Points an accessor at the view and offset that `holder` gives, if its elements fit there. */
static bool place_in_view(tn_gltf *gltf, const json_t *holder, tn_gltf_accessor *accessor)
{
    const json_t *index = json_object_get(holder, "bufferView");
    const size_t element = accessor->width * size_of(accessor->component);
    size_t size, offset = tn_gltf_whole(gltf, holder, "byteOffset", 0);
    const uint8_t *bytes = tn_gltf_view(gltf, index, &size);
    size_t stride = tn_gltf_whole(gltf, tn_gltf_item(gltf, index, "bufferViews"), "byteStride", 0);
    accessor->stride = stride ? stride : element;
    if (!bytes || offset + (uint64_t)(accessor->count - 1) * accessor->stride + element > size)
        return tn_gltf_fail(gltf, "an accessor runs past the end of its view");
    accessor->data = bytes + offset;
    return tn_gltf_good(gltf);
}

static uint32_t bits_at(const uint8_t *bytes, size_t size)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes[i] << (8 * i);
    return bits;
}

/* Copies the elements, or zeros if there is no view, and puts any sparse ones in their places. */
static bool write_out(tn_gltf *gltf, const json_t *sparse, tn_gltf_accessor *accessor)
{
    const size_t element = accessor->width * size_of(accessor->component);
    uint8_t *all = tn_gltf_spend(gltf, (uint64_t)accessor->count * (1 + element / 16))
                       ? tn_gltf_scratch(gltf, accessor->count, element)
                       : NULL;
    if (!all)
        return false;
    for (size_t i = 0; accessor->data && i < accessor->count; i++)
        memcpy(all + i * element, accessor->data + i * accessor->stride, element);
    accessor->data = all;
    accessor->stride = element;

    const json_t *where = tn_gltf_object(gltf, sparse, "indices");
    tn_gltf_accessor values = *accessor;
    tn_gltf_accessor places = {.count = values.count = tn_gltf_whole(gltf, sparse, "count", 0),
                               .width = 1,
                               .component =
                                   (uint32_t)tn_gltf_whole(gltf, where, "componentType", 0)};
    if (places.count == 0)
        return true;
    if (!size_of(places.component) || !tn_gltf_spend(gltf, places.count) ||
        !place_in_view(gltf, where, &places) ||
        !place_in_view(gltf, tn_gltf_object(gltf, sparse, "values"), &values))
        return tn_gltf_fail(gltf, "a sparse accessor's indices have no type");
    for (size_t i = 0; i < places.count; i++) {
        uint32_t place = bits_at(places.data + i * places.stride, size_of(places.component));
        if (place >= accessor->count)
            return tn_gltf_fail(gltf, "a sparse accessor changes an element that it lacks");
        memcpy(all + place * element, values.data + i * values.stride, element);
    }
    return true;
}

tn_gltf_accessor tn_gltf_accessor_at(tn_gltf *gltf, const json_t *value, size_t least, size_t most)
{
    const json_t *source = tn_gltf_item(gltf, value, "accessors");
    const json_t *sparse = tn_gltf_object(gltf, source, "sparse");
    const bool has_view = json_object_get(source, "bufferView");
    tn_gltf_accessor accessor = {
        .count = tn_gltf_whole(gltf, source, "count", 0),
        .width = width_of(tn_gltf_text(gltf, source, "type", "")),
        .component = (uint32_t)tn_gltf_whole(gltf, source, "componentType", 0),
        .normalized = json_is_true(json_object_get(source, "normalized")),
    };
    if (source && (accessor.width < least || accessor.width > most || !size_of(accessor.component)))
        tn_gltf_fail(gltf, "accessors[%zu] has the wrong type for its use",
                     tn_gltf_index(gltf, value, "accessors"));
    bool good = tn_gltf_good(gltf) && accessor.count > 0 &&
                (!has_view || place_in_view(gltf, source, &accessor)) &&
                ((has_view && !sparse) || write_out(gltf, sparse, &accessor));
    return good ? accessor : (tn_gltf_accessor){0};
}

static float number_from(uint32_t bits, uint32_t component, bool normalized)
{
    const uint32_t top = size_of(component) == 1 ? UINT8_MAX : UINT16_MAX, half = top / 2;
    float number = (float)bits;
    if (component == FLOAT)
        memcpy(&number, &bits, sizeof number);
    if (component == FLOAT || component == UNSIGNED_INT)
        return number;
    if (component == UNSIGNED_BYTE || component == UNSIGNED_SHORT)
        return normalized ? number / (float)top : number;
    number -= bits > half ? (float)top + 1 : 0;
    return normalized ? tern_max(number / (float)half, -1) : number;
}

void tn_gltf_element(const tn_gltf_accessor *accessor, size_t index, float *numbers)
{
    const size_t size = size_of(accessor->component);
    const uint8_t *bytes = accessor->data + index * accessor->stride;
    for (size_t i = 0; i < accessor->width; i++, bytes += size)
        numbers[i] = number_from(bits_at(bytes, size), accessor->component, accessor->normalized);
}
