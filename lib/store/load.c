/* Loading a save, all or nothing: a new state is built while the old one is set aside. */
#include "store/load.h"

#include "core/value.h"
#include "store/save.h"

/* A state that is not the world's just now. */
typedef struct aside {
    tn_state state;
    tn_block *blocks;
} aside;

static void exchange(tern_world *world, aside *other)
{
    const aside current = {world->state, world->blocks};
    world->state = other->state;
    world->blocks = other->blocks;
    *other = current;
    tn_note_change(world);
}

static void drop_cells(tern_world *world, const tn_column *column, uint32_t slot)
{
    for (; column; column = tn_next_column(world, column, slot))
        if (column->layout.needs_drop && tn_cell_of(column, slot)->flags & TN_STORED)
            tn_value_drop(world, &column->layout, tn_value_of(column, slot));
}

/* Runs the destructors of the world's state, and frees it. */
static void discard_state(tern_world *world)
{
    for (uint32_t slot = 1; world->state.columns && slot < world->state.slots.count; slot++) {
        drop_cells(world, tn_first_component(world, slot), slot);
        drop_cells(world, tn_first_data(world, slot), slot);
    }
    for (tn_system *system = world->state.systems; system; system = system->next)
        tn_value_drop(world, &system->layout, system->state);
    while (world->blocks)
        tn_block_unlink(world, world->blocks);
}

/* Components take the saved order, which decides between those of equal priority. */
static void register_types(tn_loader *loader, const tn_catalog known[TN_SORTS])
{
    tern_world *world = loader->world;
    for (uint32_t left = tn_read_count(&loader->in); left > 0 && tn_loading(loader); left--) {
        char name[TERN_NAME_SIZE];
        tn_read_name(&loader->in, name);
        const tern_type *type = tn_catalog_find(&known[TN_COMPONENT], name);
        if (type)
            tn_load_worked(loader, tn_register_component(world, (const tern_component_def *)type));
    }
    /* A list of types is also the list of their defs, since each def begins with its type. */
    const tern_types rest = {
        .data = (const void *)known[TN_DATA].types,
        .components = (const void *)known[TN_COMPONENT].types,
        .messages = (const void *)known[TN_MESSAGE].types,
        .systems = (const void *)known[TN_SYSTEM].types,
    };
    if (tn_loading(loader))
        tn_load_worked(loader, !tern_world_register(world, &rest));
}

static void read_counters(tn_loader *loader)
{
    tern_world *world = loader->world;
    uint32_t tick_rate = tn_read_u32(&loader->in);
    if (tick_rate != world->options.tick_rate)
        tn_load_fail(loader, TERN_ERROR_VERSION,
                     "it was made at %u ticks a second, and this world runs at %u", tick_rate,
                     world->options.tick_rate);
    world->state.ticks = tn_read_number(&loader->in, UINT64_MAX);
    world->state.random.state = tn_read_number(&loader->in, UINT64_MAX);
    world->state.serial = tn_load_generation(loader);
    tn_load_set_next_order(loader, tn_read_u32(&loader->in));
    world->state.sent = (uint32_t)tn_read_number(&loader->in, INT32_MAX);
}

static void require_end(tn_loader *loader)
{
    tn_load_require(loader, tn_reader_left(&loader->in) == 0, "a part has bytes left over");
}

static void check_hash(tn_loader *loader, uint64_t expected)
{
    if (!expected || !tn_loading(loader))
        return;
    uint64_t hash = tn_world_hash(loader->world);
    if (tn_load_worked(loader, hash) && hash != expected)
        tn_load_fail(loader, TERN_ERROR_VERSION,
                     "the game's types have changed since it was recorded");
}

/* Builds the new state, with the loader just past the schema. The world keeps it if that works. */
static void replace_state(tn_loader *loader, tn_reader walk, uint64_t hash)
{
    tern_world *world = loader->world;
    aside other = {0};
    world->busy = true;
    exchange(world, &other);
    if (tn_load_worked(loader, !tn_state_init(world))) {
        register_types(loader, other.state.registry.catalogs);
        require_end(loader);
    }
    if (tn_loading(loader)) {
        loader->in = walk;
        tn_load_slots(loader);
        tn_load_traffic(loader);
        read_counters(loader);
        require_end(loader);
        tn_load_finish_slots(loader);
        check_hash(loader, hash);
    }
    if (tn_loading(loader))
        exchange(world, &other);
    discard_state(world);
    exchange(world, &other);
    world->busy = false;
}

/* Checks the envelope, points the loader at the tables, and gives the walk. */
static tn_reader open_save(tn_loader *loader, tn_reader file)
{
    tn_reader walk = file;
    if (tn_envelope_open(&file, &tn_save_envelope, &walk, &loader->error) ||
        !tn_load_require(loader, tn_reader_left(&file) == 0, "it has bytes after its end") ||
        !tn_load_require(loader, tn_reader_left(&walk) >= TN_TABLES_SIZE_SIZE, "it holds nothing"))
        return walk;
    tn_reader last = {walk.end - TN_TABLES_SIZE_SIZE, walk.end, false};
    walk.end = last.at;
    uint64_t tables_size = tn_read_fixed(&last, TN_TABLES_SIZE_SIZE);
    if (tn_load_require(loader, tables_size <= tn_reader_left(&walk), "its tables are missing")) {
        loader->in = (tn_reader){walk.end - tables_size, walk.end, false};
        walk.end = loader->in.at;
    }
    return walk;
}

tern_status tn_world_load(tern_world *world, tn_reader file, const char *what, uint64_t hash)
{
    tn_loader loader = {
        .world = world,
        .chores.allocator = world->options.allocator,
        .value.allocator = world->options.allocator,
    };
    tn_reader walk = open_save(&loader, file);
    if (tn_loading(&loader) && !tn_schema_read(world, &loader.in, &loader.schema, &loader.error))
        replace_state(&loader, walk, hash);
    tn_schema_free(world, &loader.schema);
    tern_bytes_free(&loader.chores);
    tern_bytes_free(&loader.value);

    if (tn_loading(&loader))
        return TERN_OK;
    if (!loader.error.status)
        tern_error_set(&loader.error, TERN_ERROR_FORMAT, "its contents are malformed");
    return tern_world_fail(world, loader.error.status, "cannot load %s: %s", what,
                           loader.error.message);
}

tern_status tn_require_file_bytes(tern_world *world, const void *data, size_t size)
{
    if (!data && size)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "cannot load: the data is NULL");
    if (size > TERN_MAX_SAVE_SIZE)
        return tern_world_fail(world, TERN_ERROR_LIMIT,
                               "cannot load: %zu bytes are more than the limit of %zu", size,
                               TERN_MAX_SAVE_SIZE);
    return TERN_OK;
}

tern_status tern_world_load_bytes(tern_world *world, const void *data, size_t size)
{
    tern_status status = tn_require_idle(world, "load");
    if (!status)
        status = tn_require_file_bytes(world, data, size);
    return status ? status : tn_world_load(world, tn_reader_of(data, size), "the save", 0);
}

tern_status tern_world_load(tern_world *world, const char *path)
{
    tern_status status = tn_require_idle(world, "load");
    if (status)
        return status;
    tern_error error;
    tern_bytes file = {.allocator = world->options.allocator};
    status = tern_file_read(path, TERN_MAX_SAVE_SIZE, &file, &error)
                 ? tern_world_fail(world, error.status, "%s", error.message)
                 : tn_world_load(world, tn_reader_of(file.data, file.size), path, 0);
    tern_bytes_free(&file);
    return status;
}
