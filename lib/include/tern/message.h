/** @file
 * Messages and commands.
 *
 * Every component of the receiver that listens for a type gets each message of it exactly once, at
 * its next update: in this tick if it runs after the sender's batch, otherwise in the next. It
 * gets only those sent after it was attached, and never its own. The sender is the entity whose
 * component is running, or null. */
#ifndef TERN_MESSAGE_H
#define TERN_MESSAGE_H

#include <tern/type.h>

TERN_BEGIN_DECLS

/** Describes a type of message. A world registers it when it is first used. */
typedef struct tern_message_def {
    tern_type type; /**< Written with TERN_TYPE() or TERN_TAG(). Its only hook may be `check`. */
    int priority;   /**< An inbox is in ascending priority, then in send order. */
    /** Makes the type a command, for tern_queue(): carries one out. */
    void (*apply)(tern_world *world, const void *command);
    TERN_RESERVED; /**< Zero. */
} tern_message_def;

/** A message in an inbox. It and its payload last until the update returns. */
typedef struct tern_message {
    const tern_message_def *def; /**< Its type. */
    const void *payload;         /**< The value that was sent. */
    tern_entity sender;          /**< May be null, or dead by now. */
    tern_entity receiver;        /**< Null if it went to everyone. */
    uint32_t row;                /**< In a block update, the row that it is for. */
    uint32_t order;              /**< Rises with each send, and wraps. */
} tern_message;

/** Whom a message goes to. */
typedef enum tern_audience {
    TERN_TO_ENTITY,   /**< The receiver alone. */
    TERN_TO_SUBTREE,  /**< The receiver and its enabled descendants, parents first. */
    TERN_TO_EVERYONE, /**< Every enabled entity. The receiver is ignored. */
} tern_audience;

/** Options for tern_send_with(). */
typedef struct tern_send_desc {
    tern_entity receiver;   /**< Who gets it. */
    tern_audience audience; /**< Who else does. */
    /** Simulated seconds to wait, to the nearest tick and at least one if above zero. It is then
     * sent at the top of that tick, to whoever is there to get it. */
    float delay;
    tern_timer *timer; /**< Optional: takes a delayed message's handle, for tern_timer_cancel(). */
    bool echo;         /**< The sending component gets it too: the way to set itself an alarm. */
    /** Takes the payload as it is: its zeros get no defaults. */
    TERN_ADDED(bool, exact);
    TERN_RESERVED_AFTER(1); /**< Zero. */
} tern_send_desc;

/** The message that gives a turn to a component that wakes on a message. An entity that is enabled
 * again gets one, if a component of its that has started listens for it: an alarm that fell due in
 * the meantime was dropped. It keeps this layout, to fit in a timer. */
typedef struct tern_wake {
    bool enabled; /**< It was sent for that reason. */
} tern_wake;

/** Describes tern_wake, as "wake". */
TERN_API extern const tern_message_def tern_wake_def;

/** Sends a copy of `payload`, or the defaults for NULL, to an entity. One that is dead or disabled
 * gives TERN_ERROR_HANDLE or TERN_ERROR_DISABLED. Past tern_world_desc::max_messages in a tick it
 * gives TERN_ERROR_LIMIT. */
TERN_API tern_status tern_send(tern_world *world, tern_entity receiver, const tern_message_def *def,
                               const void *payload) TERN_HOT_;

/** As tern_send(), to everyone. */
TERN_API tern_status tern_broadcast(tern_world *world, const tern_message_def *def,
                                    const void *payload);

/** As tern_send(), with the options that `desc` gives. */
TERN_API tern_status tern_send_with(tern_world *world, const tern_message_def *def,
                                    const void *payload, const tern_send_desc *desc) TERN_HOT_;

/** Stops a delayed message. Fails with TERN_ERROR_HANDLE if it was sent or cancelled already. */
TERN_API tern_status tern_timer_cancel(tern_world *world, tern_timer timer);

/** Whether a delayed message is still waiting. Never an error. */
TERN_API bool tern_timer_alive(const tern_world *world, tern_timer timer);

/** Queues a copy of a command. Commands are applied in order, after the late systems and before
 * rendering. One queued while they are being applied, or later, waits for the next tick. Fails if
 * the type has no `apply`. */
TERN_API tern_status tern_queue(tern_world *world, const tern_message_def *def,
                                const void *command);

/** As tern_queue(), but zeros stay zeros. */
TERN_API tern_status tern_queue_exact(tern_world *world, const tern_message_def *def,
                                      const void *command);

/** tern_send() from an initialiser: `TERN_SEND(world, top, Boost, .factor = 2)`. */
#define TERN_SEND(world, receiver, T, ...) \
    tern_send(world, receiver, &T##_def, TERN_VALUE_(T, __VA_ARGS__))
/** As TERN_SEND(), but zeros stay zeros, so what the initialiser leaves out is zero. */
#define TERN_SEND_EXACT(world, to, T, ...)                       \
    tern_send_with(world, &T##_def, TERN_VALUE_(T, __VA_ARGS__), \
                   TERN_VALUE_(tern_send_desc, .receiver = (to), .exact = true))
/** tern_broadcast() from an initialiser. */
#define TERN_BROADCAST(world, T, ...) tern_broadcast(world, &T##_def, TERN_VALUE_(T, __VA_ARGS__))
/** tern_queue() from an initialiser. */
#define TERN_QUEUE(world, T, ...) tern_queue(world, &T##_def, TERN_VALUE_(T, __VA_ARGS__))

TERN_END_DECLS
#endif
