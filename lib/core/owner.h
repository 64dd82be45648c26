/* The rule that a datum has at most one owner.
 *
 * Owners are looked for, not recorded, so one that is detached or destroyed gives way at once. */
#ifndef TN_CORE_OWNER_H
#define TN_CORE_OWNER_H

#include "core/slot_access.h"

/* The lane of the living entity's component that owns its datum of a column, or NULL. */
const tn_column *tn_owner_on(const tern_world *world, const tn_column *column, uint32_t slot);

/* Fails, naming both, if the datum at `home` has an owner, since `name` on `slot` wants to be. */
tern_status tn_require_unowned(tern_world *world, const tn_column *column, uint32_t home,
                               uint32_t slot, const char *name);

/* Notes that the entity in `slot` has the owner of its datum. */
void tn_owner_claim(const tn_column *column, uint32_t slot);

#endif
