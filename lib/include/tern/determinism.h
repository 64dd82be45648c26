/** @file
 * Finding what would break saves, rewind and replay. `--check-determinism` does this for a program.
 *
 * Each tick is run twice more, over a second later: from a snapshot, and through a save and a load.
 * A member that no field table lists, a `static`, `rand()` or the wall clock then gives another
 * result. The world is put back each time, and the extra runs reach no hook, sound or picture. */
#ifndef TERN_DETERMINISM_H
#define TERN_DETERMINISM_H

#include <tern/world.h>

TERN_BEGIN_DECLS

/** Checks a world's ticks, whoever runs them. */
typedef struct tern_checker tern_checker;

/** Starts checking. The tick during which a difference is found fails with TERN_ERROR_DIVERGED,
 * naming the tick, entity, component and field, and checking stops. Ticks wait when 4,096 of them
 * or 256 MB are unchecked. Finish it before the world, or else the world drops it. NULL without
 * memory, or inside a callback. */
TERN_API tern_checker *tern_checker_create(tern_world *world);

/** Checks the ticks that are left, which takes up to a second of waiting, and frees the checker.
 * NULL is allowed. Fails if any check did. Refused, freeing nothing, inside a callback. */
TERN_API tern_status tern_checker_finish(tern_checker *checker);

TERN_END_DECLS
#endif
