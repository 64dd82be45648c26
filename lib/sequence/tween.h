/* What the files about tweens share. */
#ifndef TN_SEQUENCE_TWEEN_H
#define TN_SEQUENCE_TWEEN_H

#include "core/records.h"
#include "sequence/field_path.h"
#include "yaml/value_read.h"

#include <tern/tween.h>

/* Which keeps a round of a loop within 32 bits of ticks, at the highest tick rate. */
#define TN_LONGEST_TWEEN_SECONDS 10000

/* tween.c */

/* Runs before sequences do, so that one which waits for a tween goes on in the tick of its end. */
#define TN_TWEEN_PRIORITY (-50)

/* The names of tern_easing, and then NULL. */
extern const char *const tn_easing_names[];
extern const tern_type tn_tween_value_type;

/* The ticks in one move. */
uint32_t tn_tween_move_ticks(const tern_world *world, const tern_tween *tween);
/* Where a tween that has begun is, `ticks` into its round. */
tern_tween_value tn_tween_value_at(const tern_world *world, const tern_tween *tween,
                                   const tn_field_path *path, uint32_t ticks);
/* The ticks into its round that it will be at next. */
uint32_t tn_tween_next_ticks(const tern_world *world, const tern_tween *tween);
/* False, after setting `error`, for a field that no tween can move. */
bool tn_tween_can_move(const tn_field_path *path, tern_error *error);
/* The entity's next living tween, in run order. `*record` starts as all zeros. */
tern_tween *tn_tween_next_on(tern_world *world, tern_entity entity, tn_value_record *record);

/* tween_body.c */

/* Whether a field is the position or the rotation of a Matrix. */
bool tn_is_pose(const tn_field_path *path);
/* Gives an entity a kinematic body, if it is solid and would otherwise pass through things. */
tern_status tn_tween_give_body(tern_world *world, tern_entity entity);
/* Sets the velocity, or else the spin, that takes a kinematic body to where its tweens will be in
 * the next tick. */
void tn_tween_steer(tern_world *world, tern_entity entity, bool rotation);

/* tween_notation.c */

/* Reads a field's path from `field` if that is not NULL, and then the value in `to` or `by`. */
bool tn_tween_read_goal(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *field,
                        tern_tween *tween);
/* The tn_own_hooks::read of a tween. */
bool tn_tween_read(const tn_value_reader *with, const tn_yaml *node, const tn_yaml *except,
                   void *value);

#endif
