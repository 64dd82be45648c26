#include "yaml/value_read.h"
#include "yaml/value_write.h"

#include <string.h>
#include <tern/bytes.h>
#include <tern/settings.h>

static uint32_t version_of(const tern_settings_def *def)
{
    return def->version ? def->version : 1;
}

static const char *fault_in(const tern_type *type, const void *value)
{
    return type->hooks && type->hooks->check ? type->hooks->check(value) : NULL;
}

static tern_status check_arguments(const void *source, const tern_settings_def *def,
                                   const void *value, tern_error *error)
{
    if (!source || !def || !value || !def->type.name)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "settings need a file, a def and a value");
    if (tern_type_field(&def->type, "version"))
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "%s has a field \"version\", which is the file's own",
                              def->type.name);
    return TERN_OK;
}

static bool read_settings(tn_text_reader *reader, tn_source *source, const tern_settings_def *def,
                          void *value)
{
    uint32_t version;
    const tn_yaml *root = tn_yaml_parse(reader, source);
    void *fresh = root ? tn_reader_allocate(reader, def->type.size) : NULL;
    if (!fresh || !tn_read_version(reader, root, version_of(def), &version))
        return false;
    tern_type_defaults(&def->type, fresh);
    tn_value_reader with = {reader, .skip_unknown = version < version_of(def)};
    if (!tn_read_struct(&with, &def->type, root, tn_yaml_at(root, "version"), fresh))
        return false;
    const char *fault = fault_in(&def->type, fresh);
    if (fault)
        return tn_yaml_fail(reader, root, "%s", fault);
    memcpy(value, fresh, def->type.size);
    return true;
}

tern_status tern_settings_load(const char *path, const tern_settings_def *def, void *value,
                               tern_error *error)
{
    if (check_arguments(path, def, value, error))
        return TERN_ERROR_ARGUMENT;
    tn_text_reader reader = {.allocator = def->allocator};
    tn_source source = {.file = path};
    bool done = tn_source_read(&reader, &source) && read_settings(&reader, &source, def, value);
    return tn_reader_finish(&reader, done, error);
}

tern_status tern_settings_load_text(const char *text, size_t size, const tern_settings_def *def,
                                    void *value, tern_error *error)
{
    if (check_arguments(text, def, value, error))
        return TERN_ERROR_ARGUMENT;
    tn_text_reader reader = {.allocator = def->allocator};
    tn_source source = {.file = "<text>"};
    bool done =
        tn_source_copy(&reader, &source, text, size) && read_settings(&reader, &source, def, value);
    return tn_reader_finish(&reader, done, error);
}

static void write_settings(tn_yaml_writer *writer, const tern_settings_def *def, const void *value)
{
    tn_text_add(&writer->text, "version: %u", version_of(def));
    tn_write_fields(writer, &def->type, value, NULL, "\n", "\n");
    tn_text_add(&writer->text, "\n");
}

/* Reads its own text back, so that it never replaces a good file with one that will not load. The
 * reader owns the result. */
static const char *text_of(tn_text_reader *reader, const tern_settings_def *def, const void *value)
{
    tn_yaml_writer writer = {0};
    write_settings(&writer, def, value);
    size_t length = writer.text.length;
    char *text = tn_reader_allocate(reader, length + 1);
    void *read_back = text ? tn_reader_allocate(reader, def->type.size) : NULL;
    if (!read_back)
        return NULL;
    writer.text = tn_text_into(text, length + 1);
    write_settings(&writer, def, value);
    if (writer.bad_field) {
        tern_error_set(&reader->error, TERN_ERROR_ARGUMENT, "%s.%s is not finite, or out of range",
                       def->type.name, writer.bad_field);
        return NULL;
    }
    tn_source source = {0};
    if (tn_source_copy(reader, &source, text, length) &&
        read_settings(reader, &source, def, read_back))
        return text;
    if (reader->error.status == TERN_ERROR_FORMAT)
        reader->error.status = TERN_ERROR_ARGUMENT;
    return NULL;
}

tern_status tern_settings_save(const char *path, const tern_settings_def *def, const void *value,
                               tern_error *error)
{
    if (check_arguments(path, def, value, error))
        return TERN_ERROR_ARGUMENT;
    tn_text_reader reader = {.allocator = def->allocator};
    const char *text = text_of(&reader, def, value);
    bool done = text && !tern_file_write(path, text, strlen(text), &reader.error);
    return tn_reader_finish(&reader, done, error);
}

tern_status tern_settings_save_bytes(tern_bytes *bytes, const tern_settings_def *def,
                                     const void *value, tern_error *error)
{
    if (bytes)
        bytes->size = 0;
    if (check_arguments(bytes, def, value, error) || !bytes)
        return TERN_ERROR_ARGUMENT;
    tn_text_reader reader = {.allocator = def->allocator};
    const char *text = text_of(&reader, def, value);
    uint8_t *copy = text ? tern_bytes_extend(bytes, strlen(text)) : NULL;
    if (copy)
        memcpy(copy, text, bytes->size);
    else if (text)
        tern_error_set(&reader.error, TERN_ERROR_MEMORY, "out of memory for the settings");
    return tn_reader_finish(&reader, copy, error);
}
