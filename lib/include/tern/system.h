/** @file
 * Systems: code that runs once a tick, over as many entities as it likes. */
#ifndef TERN_SYSTEM_H
#define TERN_SYSTEM_H

#include <tern/step.h>

TERN_BEGIN_DECLS

/** The parts of a tick, in order, after old messages are cleared and new components start. */
typedef enum tern_phase {
    TERN_PHASE_INPUT = -2,   /**< The input snapshot becomes messages. */
    TERN_PHASE_PHYSICS = -1, /**< Bodies move. */
    TERN_PHASE_UPDATE = 0,   /**< The default. These systems run, then the components. */
    TERN_PHASE_LATE = 1,     /**< These systems run, then commands are applied. */
    TERN_PHASE_RENDER = 2,   /**< These systems run, then render components. Data is read-only. */
} tern_phase;

/** Describes a system. Every callback is optional. */
typedef struct tern_system_def {
    tern_type type;   /**< Its state, which is part of the world's: TERN_TYPE() or TERN_TAG(). */
    tern_phase phase; /**< When it runs. */
    int priority;     /**< Within a phase, lower runs first, and then the one added first. */
    /** It gets every message of these types, whoever it was for, exactly once. */
    const tern_message_def *listens[TERN_MAX_LISTENS];
    /** Runs at the top of the tick after it was added, in run order, before components start. */
    void (*startup)(const tern_step *step, void *state);
    /** Runs once a tick. */
    void (*update)(const tern_step *step, void *state);
    /** Runs, if it had started, when it is removed, or in reverse order as the world ends. */
    void (*shutdown)(const tern_step *step, void *state);
    TERN_RESERVED; /**< Zero. */
} tern_system_def;

/** Adds a system whose state is a copy of `state`, or the defaults for NULL. Fails if the world has
 * it already, or inside a callback. */
TERN_API tern_status tern_system_add(tern_world *world, const tern_system_def *def,
                                     const void *state);

/** As tern_system_add(), but zeros stay zeros. */
TERN_API tern_status tern_system_add_exact(tern_world *world, const tern_system_def *def,
                                           const void *state);

/** Shuts a system down and removes it. Fails if the world lacks it, or inside a callback. */
TERN_API tern_status tern_system_remove(tern_world *world, const tern_system_def *def);

/** A system's state, which never moves. NULL if the world lacks it, which is no error. */
TERN_API void *tern_system_state(tern_world *world, const tern_system_def *def);

/** tern_system_add() from an initialiser. */
#define TERN_SYSTEM_ADD(world, T, ...) tern_system_add(world, &T##_def, TERN_VALUE_(T, __VA_ARGS__))
/** tern_system_state(), as a `T *`. */
#define TERN_SYSTEM(world, T) ((T *)tern_system_state(world, &T##_def))

TERN_END_DECLS
#endif
