/* Writing saves. */
#include "save/save.h"

#include "asset/search_path.h"
#include "save/walk.h"

const tn_envelope tn_save_envelope = {"TERNSAVE", 2, "save"};

/* Its depth is bounded by TERN_MAX_NESTING. */
static void write_fields(tn_writer *out, const tern_type *type)
{
    size_t count = 0;
    TERN_EACH_FIELD (type, field)
        count += !field->transient;
    tn_write_number(out, count);
    TERN_EACH_FIELD (type, field) {
        if (field->transient)
            continue;
        bool is_double = field->kind == TERN_FIELD_FLOAT && field->size == sizeof(double);
        tn_write_name(out, field->name);
        tn_write_number(out, field->kind);
        tn_write_number(out, is_double);
        tn_write_number(out, field->count);
        if (field->kind == TERN_FIELD_STRUCT || field->kind == TERN_FIELD_LIST)
            write_fields(out, field->type);
    }
}

static void write_types(tn_walk *walk)
{
    tn_write_number(&walk->out, walk->memory->used.count);
    for (uint32_t i = 0; i < walk->memory->used.count; i++) {
        const tern_type *type = walk->memory->used.items[i].type;
        tn_write_number(&walk->out, walk->memory->used.items[i].sort);
        tn_write_name(&walk->out, type->name);
        tn_write_number(&walk->out, tn_trailer_of(type));
        write_fields(&walk->out, type);
    }
}

/* The unused ones too: their order matters as soon as they are attached. */
static void write_component_order(tn_walk *walk)
{
    const tern_type *const *types = tn_components_by_rank(walk->world);
    size_t count = 0;
    while (types[count])
        count++;
    tn_write_number(&walk->out, count);
    while (*types)
        tn_write_name(&walk->out, (*types++)->name);
}

/* They end the tables, and are left out if no scene is watched. */
static void write_scene_notes(tn_walk *walk)
{
    size_t size;
    const uint8_t *notes = tn_scene_notes_of(walk->world, &size);
    if (size)
        tn_write_blob(&walk->out, notes, size);
}

static void write_tables(tn_walk *walk)
{
    size_t start = walk->out.bytes->size;
    write_types(walk);
    write_component_order(walk);
    tn_content_write(&walk->content, &walk->out);
    tn_data_folders_write(walk->world, &walk->out);
    write_scene_notes(walk);
    tn_write_fixed(&walk->out, walk->out.bytes->size - start, TN_TABLES_SIZE_SIZE);
}

static tern_status write_save(tn_walk walk, bool compress)
{
    tern_world *world = walk.world;
    const tern_bytes *bytes = walk.out.bytes;
    tn_envelope_begin(&walk.out, &tn_save_envelope);
    tern_status status = tn_walk_world(&walk);
    if (!status)
        write_tables(&walk);
    tn_content_free(world, &walk.content);
    if (status)
        return status;
    if (bytes->size > TERN_MAX_SAVE_SIZE - TN_CHECKSUM_SIZE)
        return tern_world_fail(world, TERN_ERROR_LIMIT,
                               "cannot save: %zu bytes are more than the limit of %zu",
                               bytes->size + TN_CHECKSUM_SIZE, TERN_MAX_SAVE_SIZE);
    if (compress)
        tn_envelope_compress(&walk.out);
    tn_envelope_seal(&walk.out);
    if (walk.out.failed)
        return tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory writing a save");
    return TERN_OK;
}

static tern_status save(tn_walk walk, bool compress)
{
    tern_status status = tn_require_idle(walk.world, "save");
    if (!status)
        status = tern_world_sweep(walk.world);
    if (!status)
        status = write_save(walk, compress);
    if (status)
        walk.out.bytes->size = 0;
    return status;
}

tern_status tn_world_save(tern_world *world, tern_bytes *bytes, bool compress)
{
    return save((tn_walk){world, {bytes}, .saving = true}, compress);
}

tern_status tn_world_save_for_itself(tern_world *world, tern_bytes *bytes)
{
    return save((tn_walk){world, {bytes}, .saving = true, .for_itself = true}, false);
}

tern_status tern_world_save_bytes(tern_world *world, tern_bytes *bytes)
{
    if (!bytes)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "cannot save: the bytes are NULL");
    return tn_world_save(world, bytes, true);
}

tern_status tern_world_save(tern_world *world, const char *path)
{
    if (!world || !path)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "cannot save: the path is NULL");
    tern_error error;
    tern_bytes bytes = {.allocator = tern_world_options(world)->allocator};
    tern_status status = tern_world_save_bytes(world, &bytes);
    if (!status && tern_file_write(path, bytes.data, bytes.size, &error))
        status = tern_world_fail(world, error.status, "%s", error.message);
    tern_bytes_free(&bytes);
    return status;
}
