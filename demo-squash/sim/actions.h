/* All that a player can do, whether a person or a bot. Side N is player N in a tern_input.
 *
 * Press a shot key to take the racket back, hold it for power, and let go as the ball arrives. */
#ifndef SQUASH_ACTIONS_H
#define SQUASH_ACTIONS_H

/* The shot keys are in the order of Stroke. A game's own actions follow from ACTION_COUNT. */
typedef enum Action {
    ACTION_DRIVE,
    ACTION_DROP,
    ACTION_LOB,
    ACTION_BOAST,
    ACTION_KILL,
    ACTION_APPEAL, /* "Let, please." */
    ACTION_EARLY,  /* Held, to take the ball early: on the volley, or overhead. */
    ACTION_COUNT
} Action;

typedef enum Axis {
    AXIS_MOVE_X, /* Right. */
    AXIS_MOVE_Y, /* Towards the front wall. */
    AXIS_AIM,    /* Right. By default it has the same keys and stick as AXIS_MOVE_X. */
    AXIS_COUNT
} Axis;

#endif
