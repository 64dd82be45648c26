#include <tern/matrix.h>
#include <tern/stock.h>

static void update(const tern_step *step, void *state)
{
    const tern_spin *spin = state;
    tern_matrix_turn(TERN_WRITE(step, tern_matrix), spin->axis, spin->speed * step->dt);
}

const tern_component_def tern_spin_def = {
    TERN_TYPE(tern_spin, "spin", TERN_FIELD(tern_spin, axis, .initial = {0, 1, 0}),
              TERN_FIELD(tern_spin, speed, .initial = {1}, .unit = TERN_UNIT_RADIANS)),
    .priority = 200,
    .needs = {TERN_WRITES(tern_matrix)},
    .update = update,
};
