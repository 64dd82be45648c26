#include <tern/matrix.h>
#include <tern/stock.h>

static const float meters_in[] = {
    [TERN_METERS] = 1, [TERN_CENTIMETERS] = 0.01f, [TERN_MILLIMETERS] = 0.001f};

tern_vec3 tern_size_meters(const tern_size *size)
{
    if (!size || (size_t)size->unit >= TERN_COUNT(meters_in))
        return tern_vec3_make(0, 0, 0);
    return tern_vec3_scale(size->size, meters_in[size->unit]);
}

static void startup(const tern_step *step, void *state)
{
    TERN_WRITE(step, tern_matrix)->scale = tern_size_meters(state);
}

static void edited(tern_world *world, tern_entity entity, void *state, const tern_field *field)
{
    (void)field;
    TERN_EDIT(world, entity, tern_matrix)->scale = tern_size_meters(state);
}

static const char *check(const void *value)
{
    tern_vec3 meters = tern_size_meters(value);
    return meters.x > 0 && meters.y > 0 && meters.z > 0
               ? NULL
               : "the size must be above zero on every axis, in a known unit";
}

const tern_component_def tern_size_def = {
    TERN_TYPE(tern_size, "size", TERN_FIELD(tern_size, size, .initial = {1, 1, 1}),
              TERN_FIELD(tern_size, unit, .names = TERN_NAMES("m", "cm", "mm"))),
    .type.hooks = &(const tern_hooks){.check = check},
    .priority = -300,
    .needs = {TERN_WRITES(tern_matrix)},
    .startup = startup,
    .edited = edited,
};
