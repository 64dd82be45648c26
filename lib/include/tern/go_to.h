/** @file
 * Asking an entity to walk somewhere, and hearing that it has. */
#ifndef TERN_GO_TO_H
#define TERN_GO_TO_H

#include <tern/message.h>

TERN_BEGIN_DECLS

/** The message that sends an entity with a tern_navigator somewhere, in place of wherever it was
 * going. Each is answered by one tern_arrived. */
typedef struct tern_go_to {
    tern_entity target; /**< Whom to go to, wherever it moves. Default: `point`. */
    tern_vec3 point;    /**< Where to go, in the world, if there is no target. */
    float distance;     /**< How near is near enough. Default: as near as it can steer. */
    TERN_RESERVED;      /**< Zero. */
} tern_go_to;

/** Describes tern_go_to, as "go_to". */
TERN_API extern const tern_message_def tern_go_to_def;

/** The message that a walk has ended. It goes to the walker, and to the sender of the tern_go_to if
 * that is another entity. */
typedef struct tern_arrived {
    tern_entity walker; /**< Who was walking. */
    bool reached;  /**< False if there was no way, the target went, or it was sent elsewhere. */
    TERN_RESERVED; /**< Zero. */
} tern_arrived;

/** Describes tern_arrived, as "arrived". */
TERN_API extern const tern_message_def tern_arrived_def;

TERN_END_DECLS
#endif
