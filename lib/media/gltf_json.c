/* Reading glTF: failures, working memory, and members whose types and ranges are checked. */
#include "media/gltf.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

/* A file can name the same bytes many times, so what is read is limited as well as its size. */
#define MOST_WORK (UINT64_C(1) << 26)

bool tn_gltf_fail_with(tn_gltf *gltf, const tern_error *error)
{
    if (tn_gltf_good(gltf))
        gltf->failure = *error;
    return false;
}

bool tn_gltf_fail(tn_gltf *gltf, const char *format, ...)
{
    char cause[TERN_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (tn_gltf_good(gltf))
        tern_error_set(&gltf->failure, TERN_ERROR_FORMAT, "%s%s%s", gltf->place,
                       gltf->place[0] ? ": " : "", cause);
    return false;
}

bool tn_gltf_no_memory(tn_gltf *gltf)
{
    return tn_gltf_fail_with(gltf, &(tern_error){TERN_ERROR_MEMORY, "there is no memory for it"});
}

void tn_gltf_enter(tn_gltf *gltf, const char *list, size_t index)
{
    (void)snprintf(gltf->place, sizeof gltf->place, "%s[%zu]", list, index);
}

bool tn_gltf_spend(tn_gltf *gltf, uint64_t items)
{
    if (items <= MOST_WORK && (gltf->work += items) <= MOST_WORK)
        return tn_gltf_good(gltf);
    tern_error error;
    tern_error_set(&error, TERN_ERROR_LIMIT,
                   "it has more than %u vertices, indices, morph offsets and keys in all",
                   (unsigned)MOST_WORK);
    return tn_gltf_fail_with(gltf, &error);
}

void *tn_gltf_scratch(tn_gltf *gltf, size_t count, size_t size)
{
    const tern_allocator *allocator = &gltf->model->allocator;
    if (!tn_gltf_good(gltf))
        return NULL;
    tn_gltf_block block = {NULL, count * size + 1};
    if (count < SIZE_MAX / size &&
        TN_ARRAY_RESERVE(allocator, gltf->scratch, gltf->scratch.count + 1))
        block.memory = tern_allocate(allocator, block.size);
    if (block.memory)
        gltf->scratch.items[gltf->scratch.count++] = block;
    else
        tn_gltf_no_memory(gltf);
    return block.memory;
}

void tn_gltf_cut_scratch(tn_gltf *gltf, size_t count)
{
    while (gltf->scratch.count > count) {
        tn_gltf_block block = gltf->scratch.items[--gltf->scratch.count];
        tern_free(&gltf->model->allocator, block.memory, block.size);
    }
}

static const json_t *member(tn_gltf *gltf, const json_t *object, const char *key, json_type type,
                            const char *noun)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    return json_typeof(value) == type || tn_gltf_fail(gltf, "\"%s\" must be %s", key, noun) ? value
                                                                                            : NULL;
}

const json_t *tn_gltf_object(tn_gltf *gltf, const json_t *object, const char *key)
{
    return member(gltf, object, key, JSON_OBJECT, "an object");
}

const json_t *tn_gltf_array(tn_gltf *gltf, const json_t *object, const char *key)
{
    return member(gltf, object, key, JSON_ARRAY, "an array");
}

const json_t *tn_gltf_extension(tn_gltf *gltf, const json_t *object, const char *name)
{
    return tn_gltf_object(gltf, tn_gltf_object(gltf, object, "extensions"), name);
}

const char *tn_gltf_text(tn_gltf *gltf, const json_t *object, const char *key, const char *fallback)
{
    const json_t *value = member(gltf, object, key, JSON_STRING, "a string");
    return value ? json_string_value(value) : fallback;
}

float tn_gltf_float(tn_gltf *gltf, const json_t *value, const char *key)
{
    double number = json_real_value(value);
    if (!value || (json_is_real(value) && fabs(number) <= FLT_MAX))
        return (float)number;
    tn_gltf_fail(gltf, "\"%s\" must hold numbers that fit a float", key);
    return 0;
}

float tn_gltf_number(tn_gltf *gltf, const json_t *object, const char *key, float fallback)
{
    const json_t *value = member(gltf, object, key, JSON_REAL, "a number");
    return value ? tn_gltf_float(gltf, value, key) : fallback;
}

static bool is_whole(const json_t *value)
{
    double number = json_real_value(value);
    return json_is_real(value) && number >= 0 && number <= INT32_MAX && number == floor(number);
}

size_t tn_gltf_whole(tn_gltf *gltf, const json_t *object, const char *key, size_t fallback)
{
    const json_t *value = json_object_get(object, key);
    return value && (is_whole(value) ||
                     tn_gltf_fail(gltf, "\"%s\" must be a whole number from 0 to 2^31", key))
               ? (size_t)json_real_value(value)
               : fallback;
}

bool tn_gltf_numbers(tn_gltf *gltf, const json_t *object, const char *key, float *numbers,
                     size_t count)
{
    const json_t *array = tn_gltf_array(gltf, object, key);
    if (array && json_array_size(array) != count)
        return tn_gltf_fail(gltf, "\"%s\" must have %zu numbers", key, count);
    for (size_t i = 0; array && i < count; i++)
        numbers[i] = tn_gltf_float(gltf, json_array_get(array, i), key);
    return array;
}

const json_t *tn_gltf_list(tn_gltf *gltf, const char *list)
{
    return tn_gltf_array(gltf, gltf->root, list);
}

size_t tn_gltf_index(tn_gltf *gltf, const json_t *value, const char *list)
{
    if (!value)
        return TN_GLTF_NONE;
    const json_t *items = tn_gltf_list(gltf, list);
    size_t index = is_whole(value) ? (size_t)json_real_value(value) : TN_GLTF_NONE;
    if (json_is_object(json_array_get(items, index)))
        return index;
    if (index == TN_GLTF_NONE)
        tn_gltf_fail(gltf, "an index into \"%s\" must be a whole number", list);
    else
        tn_gltf_fail(gltf, "it names %s[%zu], which the file lacks", list, index);
    return TN_GLTF_NONE;
}

const json_t *tn_gltf_item(tn_gltf *gltf, const json_t *value, const char *list)
{
    return json_array_get(tn_gltf_list(gltf, list), tn_gltf_index(gltf, value, list));
}
