/* The Mesh datum. */
#include "asset/geometry.h"

TN_ASSET_HOOKS(mesh, geometry)

static size_t encode_mesh(const void *value, uint8_t *bytes, size_t capacity)
{
    const tern_mesh *mesh = value;
    tn_writer out = tn_writer_into(&(tern_bytes){0}, bytes, capacity);
    if (mesh->geometry && !mesh->file[0] && !mesh->loaded_)
        tn_geometry_encode(mesh->geometry, &out);
    return out.bytes->size;
}

static tern_status decode_mesh(tern_world *world, void *value, const uint8_t *bytes, size_t size)
{
    tern_mesh *mesh = value;
    if (size && !(mesh->geometry = tn_geometry_decode(world, tn_reader_of(bytes, size))))
        return tern_world_error(world)->status;
    return TERN_OK;
}

static const tern_hooks mesh_hooks = {
    .copy = copy_mesh, .destroy = destroy_mesh, .encode = encode_mesh, .decode = decode_mesh};

const tern_data_def tern_mesh_def = {
    TERN_TYPE(tern_mesh, "mesh",
              TERN_FIELD(tern_mesh, shape,
                         .names = TERN_NAMES("box", "sphere", "capsule", "cylinder", "plane",
                                             "cone", "quad")),
              TERN_FIELD(tern_mesh, size, .initial = {1, 1, 1}, .unit = TERN_UNIT_METERS),
              TERN_FIELD(tern_mesh, file), TERN_FIELD(tern_mesh, part)),
    .type.hooks = &mesh_hooks,
    .shared = true,
};

tern_status tern_mesh_set_vertices(tern_world *world, tern_entity entity,
                                   const tern_geometry_desc *desc)
{
    tern_error error;
    if (!world)
        return TERN_ERROR_ARGUMENT;
    tern_geometry *geometry =
        tern_geometry_create(desc, &tern_world_options(world)->allocator, &error);
    tern_status status = tn_asset_report(world, geometry, &error);
    if (!status && !TERN_SET(world, entity, tern_mesh, .geometry = geometry))
        status = tern_world_error(world)->status;
    tern_geometry_release(geometry);
    return status;
}
