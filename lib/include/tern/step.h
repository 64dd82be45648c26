/** @file
 * The step: what a component or a system is given each time it runs. */
#ifndef TERN_STEP_H
#define TERN_STEP_H

#include <tern/data.h>
#include <tern/message.h>

TERN_BEGIN_DECLS

/** The most types of data that a component may need. */
#define TERN_MAX_NEEDS 8

/** The most types of message that a component or a system may listen for. */
#define TERN_MAX_LISTENS 16

/** One call of a component or a system. It lasts until the callback returns. */
typedef struct tern_step {
    tern_world *world;         /**< Use this one, not a copy of the pointer kept elsewhere. */
    tern_entity entity;        /**< The component's entity. Null for a system or a block. */
    float dt;                  /**< Simulated seconds in this tick. */
    uint64_t tick;             /**< Ticks that finished before this one. */
    const tern_message *inbox; /**< Its messages, by priority and then in send order. */
    size_t inbox_count;        /**< How many. */
    /** @cond */
    size_t row_;
    const tern_data_def *readable_[TERN_MAX_NEEDS];
    const tern_data_def *writable_[TERN_MAX_NEEDS];
    char *columns_[TERN_MAX_NEEDS];
    /** @endcond */
} tern_step;

/** The handle of the component that is running. Null for a system or a block. */
TERN_API tern_component tern_step_component(const tern_step *step);

/** In a block update, the entity in one of its rows. Null if there is no such row. */
TERN_API tern_entity tern_step_entity(const tern_step *step, size_t row);

/** What TERN_READ() and TERN_WRITE() call when they cannot find a datum at once. Returns NULL, with
 * an error, if the component did not declare that use of it. */
TERN_API void *tern_step_data(const tern_step *step, const tern_data_def *def,
                              bool write) TERN_RARE_;

/** The datum that the component declared with TERN_READS(), TERN_WRITES() or TERN_OWNS(), as a
 * `const T *`. In a block update it is the first of an array. */
#define TERN_READ(step, T) ((const T *)tern_step_find_(step, &T##_def, sizeof(T), false))

/** As TERN_READ(), as a `T *`, for a datum declared with TERN_WRITES() or TERN_OWNS(). */
#define TERN_WRITE(step, T) ((T *)tern_step_find_(step, &T##_def, sizeof(T), true))

/** Loops over the messages of one type in the inbox, with `name` a `const T *` to each payload. */
#define TERN_EACH_MESSAGE(step, T, name)                                                           \
    for (const tern_message *name##_at_ = (step)->inbox, *name##_once_ = name##_at_; name##_once_; \
         name##_once_ = NULL)                                                                      \
        for (const T *name;                                                                        \
             (name = (const T *)tern_step_advance_(step, &name##_at_, &T##_def)) != NULL;          \
             name##_at_++)

/** Inside TERN_EACH_MESSAGE(), the `const tern_message *` that carries the payload `name`:
 * `TERN_ENVELOPE(boost)->sender`. */
#define TERN_ENVELOPE(name) (name##_at_)

/** Whether the inbox holds a message of this type: the way to read one that has no payload. */
static inline bool tern_step_received(const tern_step *step, const tern_message_def *def)
{
    for (size_t i = 0; step && i < step->inbox_count; i++)
        if (step->inbox[i].def == def)
            return true;
    return false;
}

/** @cond */
static TERN_INLINE_ void *tern_step_find_(const tern_step *step, const tern_data_def *def,
                                          size_t size, bool write)
{
    const tern_data_def *const *declared = write ? step->writable_ : step->readable_;
    char *column;
    /* Most components need no more than three, and those are found without a loop. */
    if (TERN_LIKELY_(declared[0] == def)) {
        column = step->columns_[0];
    } else if (TERN_LIKELY_(declared[1] == def)) {
        column = step->columns_[1];
    } else if (TERN_LIKELY_(declared[2] == def)) {
        column = step->columns_[2];
    } else {
        int i = 3;
        while (declared[i] != def)
            if (!TERN_LIKELY_(++i < TERN_MAX_NEEDS))
                return tern_step_data(step, def, write);
        column = step->columns_[i];
    }
    return column + step->row_ * size;
}

static inline const void *tern_step_advance_(const tern_step *step, const tern_message **at,
                                             const tern_message_def *def)
{
    for (; *at < step->inbox + step->inbox_count; ++*at)
        if ((*at)->def == def)
            return (*at)->payload;
    return NULL;
}
/** @endcond */

TERN_END_DECLS
#endif
