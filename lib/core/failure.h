/* The checks that public functions begin with, and the errors that they report. */
#ifndef TN_CORE_FAILURE_H
#define TN_CORE_FAILURE_H

#include <tern/type.h>
#include <tern/world.h>

/* An entity as error messages name it. */
typedef struct tn_label {
    char text[TERN_NAME_SIZE + 32];
} tn_label;

tn_label tn_label_of(const tern_world *world, uint32_t slot);

/* Reports a bad handle to `what`, such as "entity". */
tern_status tn_fail_handle(tern_world *world, const char *what, uint32_t slot);

/* Each returns TERN_OK or reports why `action`, such as "spawn", is not possible. They take a NULL
 * world. The first refuses in parallel components; the second in any callback. */
tern_status tn_require_changeable(tern_world *world, const char *action);
tern_status tn_require_idle(tern_world *world, const char *action);
/* tn_require_idle, and that no online match would be changed on this machine alone. */
tern_status tn_require_offline(tern_world *world, const char *action);
/* tn_require_changeable, and that the entity is alive. */
tern_status tn_require_entity(tern_world *world, tern_entity entity, const char *action);

/* Whether the entity is alive, or is being swept. Reports it if neither. Takes a NULL world. */
bool tn_require_readable(tern_world *world, tern_entity entity);

#endif
