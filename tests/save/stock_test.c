/* Tern's own types need nothing more to be saved. */
#include "save/harness.h"

#include <tern/stock.h>

/* Each type has an entity to itself, with its defaults. */
static void use_every_type(tern_world *world)
{
    const tern_types types = tern_world_types(world);
    for (const tern_data_def *const *def = types.data; *def; def++)
        ck_assert_ptr_nonnull(tern_set(world, tern_spawn(world, NULL), *def, NULL));
    for (const tern_component_def *const *def = types.components; *def; def++)
        ck_assert(!TERN_IS_NULL(tern_attach(world, tern_spawn(world, NULL), *def, NULL)));
    for (const tern_system_def *const *def = types.systems; *def; def++)
        assert_ok(world, tern_system_add(world, *def, NULL));
    for (const tern_message_def *const *def = types.messages; *def; def++)
        assert_ok(world, tern_broadcast(world, *def, NULL));
}

TEST(every_stock_type_is_saved_and_loaded_whole)
{
    tern_world *original = tern_world_create(NULL, NULL);
    tern_world *loaded = tern_world_create(NULL, NULL);
    assert_ok(original, tern_world_register(original, &tern_stock_types));
    assert_ok(loaded, tern_world_register(loaded, &tern_stock_types));
    use_every_type(original);
    for (int tick = 0; tick < 10; tick++) {
        tern_bytes save = save_of(original);
        assert_ok(loaded, tern_world_load_bytes(loaded, save.data, save.size));
        tern_bytes_free(&save);
        assert_ok(original, tern_world_tick(original));
        assert_ok(loaded, tern_world_tick(loaded));
        assert_same_worlds(original, loaded);
    }
    tern_world_destroy(original);
    tern_world_destroy(loaded);
}
