/* Rows that call a function once with good arguments, then once for each bad value of each.
 *
 *     FAILS(tern_teleport(WORLD, ENTITY, VECTOR));
 *
 * The words in capitals stand for arguments. Each attempt has a new stage, and spoils one of them.
 * A value that must be refused has to be, with a message; whatever is refused leaves the state
 * hash as it was; and afterwards the world must still tick, draw and free all of its memory.
 * complete.sh checks that every exported function heads a row.
 */
#ifndef TESTS_HARDENING_SWEEP_H
#define TESTS_HARDENING_SWEEP_H

#include "stage.h"

/* How a row's call tells of a refusal. */
typedef enum sweep_sign {
    SIGN_RESULT_AND_MESSAGE,
    SIGN_RESULT,
    SIGN_MESSAGE,
    SIGN_NONE,
} sweep_sign;

/* Returns a status, and leaves a message. */
#define FAILS(call) SWEEP(SIGN_RESULT_AND_MESSAGE, #call, sweep_judge((call) != TERN_OK))
/* Returns zero, and leaves a message. */
#define GIVES(call) SWEEP(SIGN_RESULT_AND_MESSAGE, #call, sweep_judge(!(call)))
/* As GIVES, for something that `destroy` frees. */
#define MAKES(call, destroy) \
    SWEEP(SIGN_RESULT_AND_MESSAGE, #call, void *made = (call); sweep_judge(!made); destroy(made))
/* Returns zero, and need not leave a message. */
#define FINDS(call) SWEEP(SIGN_RESULT, #call, sweep_judge(!(call)))
/* Only leaves a message. */
#define REPORTS(call) SWEEP(SIGN_MESSAGE, #call, (void)(call); sweep_judge(stage_has_error()))
/* Has no way to refuse. */
#define SURVIVES(call) SWEEP(SIGN_NONE, #call, (void)(call); sweep_judge(false))

#define SWEEP(sign, text, ...)                             \
    for (sweep_begin(sign, text); sweep_next_attempt();) { \
        __VA_ARGS__;                                       \
    }

/* Pointers. An owner is what keeps the message, so without it there is none. */
#define NEEDED(...) (spoil_pointer(__COUNTER__, MUST_REFUSE) ? NULL : (__VA_ARGS__))
#define OPTIONAL(...) (spoil_pointer(__COUNTER__, MAY_ACCEPT) ? NULL : (__VA_ARGS__))
#define OWNER(...) (spoil_pointer(__COUNTER__, MUST_REFUSE_SILENTLY) ? NULL : (__VA_ARGS__))
#define WORLD OWNER(stage.world)
#define APP OWNER(stage.app)
#define CANVAS OWNER(stage.canvas)
#define ERROR OPTIONAL(&stage.error)
#define ALLOCATOR OPTIONAL(&stage.memory.allocator)

/* Handles: null, stale, destroyed but not swept, from another world, and made up. */
#define ENTITY THIS_ENTITY(ball)
#define THIS_ENTITY(name) spoil_entity(__COUNTER__, stage.own.name, stage.other.name, MUST_REFUSE)
#define ENTITY_OR_NULL(name) \
    spoil_entity(__COUNTER__, stage.own.name, stage.other.name, NULL_IS_GOOD)
#define ANY_ENTITY spoil_entity(__COUNTER__, stage.own.ball, stage.other.ball, MAY_ACCEPT)
#define COMPONENT spoil_component(__COUNTER__)
#define DATA spoil_data(__COUNTER__)
#define TIMER spoil_timer(__COUNTER__)

/* Numbers: NaN and infinities, which must be refused, and the largest and least, which may be. */
#define NUMBER(good) spoil_number(__COUNTER__, good, MUST_REFUSE)
#define ANY_NUMBER(good) spoil_number(__COUNTER__, good, MAY_ACCEPT)
#define POINT tern_vec2_make(NUMBER(0.5F), NUMBER(0.5F))
#define VECTOR tern_vec3_make(1, NUMBER(2), 3)
#define ROTATION tern_quat_make(0, NUMBER(0), 0, 1)
#define COLOR ((tern_color){1, NUMBER(1), 1, 1})
#define TRANSFORM ((tern_transform){{NUMBER(1), 0, 0}, {0, 1, 0}, {0, 0, 1}, VECTOR})
#define RECT tern_rect_make(NUMBER(1), 2, NUMBER(30), 40)

/* Whole numbers at the ends of their range. */
#define INTEGER(good) ((int)spoil_whole(__COUNTER__, good, INT32_MAX, MUST_REFUSE))
#define ANY_INTEGER(good) ((int)spoil_whole(__COUNTER__, good, INT32_MAX, MAY_ACCEPT))
#define COUNT(good) ((uint32_t)spoil_whole(__COUNTER__, good, INT32_MAX, MUST_REFUSE))
#define ANY_COUNT(good) ((uint32_t)spoil_whole(__COUNTER__, good, INT32_MAX, MAY_ACCEPT))
#define SIZE(good) ((size_t)spoil_whole(__COUNTER__, good, SIZE_MAX / 2, MUST_REFUSE))
#define ANY_SIZE(good) ((size_t)spoil_whole(__COUNTER__, good, SIZE_MAX / 2, MAY_ACCEPT))
#define CHOICE(good) COUNT(good)

/* Texts: NULL and very long, which must be refused, and empty and unprintable, which may be. */
#define TEXT(good) spoil_text(__COUNTER__, good, MUST_REFUSE)
#define TEXT_OR_NULL(good) spoil_text(__COUNTER__, good, NULL_IS_GOOD)
#define ANY_TEXT(good) spoil_text(__COUNTER__, good, MAY_ACCEPT)

/* What a function has to do with a spoiled argument. */
typedef enum sweep_duty {
    MUST_REFUSE,
    MUST_REFUSE_SILENTLY,
    NULL_IS_GOOD, /* It must refuse the other values. */
    MAY_ACCEPT,
} sweep_duty;

/* Runs `prepare` on each new stage of the rows that follow, or nothing for NULL. */
void sweep_prepare_with(void (*prepare)(void));

/* The fixture of a file of rows. Its end fails the test if any row did. */
void sweep_open(void);
void sweep_close(void);

void sweep_begin(sweep_sign sign, const char *row);
bool sweep_next_attempt(void);
void sweep_judge(bool refused);

bool spoil_pointer(int argument, sweep_duty duty);
tern_entity spoil_entity(int argument, tern_entity good, tern_entity foreign, sweep_duty duty);
tern_component spoil_component(int argument);
tern_data spoil_data(int argument);
tern_timer spoil_timer(int argument);
float spoil_number(int argument, float good, sweep_duty duty);
uint64_t spoil_whole(int argument, uint64_t good, uint64_t largest, sweep_duty duty);
const char *spoil_text(int argument, const char *good, sweep_duty duty);

#endif
