#include <tern/entity.h>
#include <tern/stock.h>

/* It counts ticks, because a float that is counted down drifts. */
static void update(const tern_step *step, void *state)
{
    tern_lifetime *lifetime = state;
    lifetime->ticks++;
    if (((float)lifetime->ticks + 0.5f) * step->dt > lifetime->seconds)
        tern_destroy(step->world, step->entity);
}

const tern_component_def tern_lifetime_def = {
    TERN_TYPE(tern_lifetime, "lifetime",
              TERN_FIELD(tern_lifetime, seconds, .initial = {1}, .unit = TERN_UNIT_SECONDS),
              TERN_FIELD(tern_lifetime, ticks)),
    .priority = 400,
    .update = update,
};
