/** @file
 * Events: what devices do, one thing at a time, on its way to whoever takes it.
 *
 * A window gives each event to tern_app_send_event(). It passes along a chain until it is taken:
 * first the inspector, then the top state's interface, and last the game, which sees it in its next
 * tern_input. A program may add links of its own. */
#ifndef TERN_EVENT_H
#define TERN_EVENT_H

#include <tern/math.h>

TERN_BEGIN_DECLS

/** What happened. */
typedef enum tern_event_kind {
    TERN_EVENT_SOURCE,    /**< A key, a button, a stick or a sensor has a new value. */
    TERN_EVENT_POINTER,   /**< The mouse points somewhere else. */
    TERN_EVENT_TEXT,      /**< Text was typed or pasted. */
    TERN_EVENT_COMPOSING, /**< An input method shows text that is not yet typed, or "" for none. */
} tern_event_kind;

/** One event. Its texts need only last for the call. */
typedef struct tern_event {
    tern_event_kind kind; /**< Which of the members below count. */
    const char *source;   /**< Named as in bindings.h, such as "space" or "pad1:left_x". */
    float value;          /**< The source's, as tern_bindings_report() takes it. Zero lets go. */
    bool repeat;          /**< The key was down already, and the keyboard is repeating it. */
    bool shift;           /**< A Shift key is down. */
    bool control;         /**< A Ctrl key is down, or Command. */
    /** Where the mouse is, as tern_pointer() gives it. Tern fills it in for the other kinds. */
    tern_vec2 pointer;
    const char *text; /**< UTF-8. */
    TERN_RESERVED;    /**< Zero. */
} tern_event;

/** How a window should read its devices just now. */
typedef struct tern_input_mode {
    bool captured;   /**< The mouse is hidden, and moves without reaching an edge. */
    bool typing;     /**< Text is wanted. An input method may then take keys. */
    tern_vec2 caret; /**< Where an input method should open, from 0 to 1 each way. */
    TERN_RESERVED;   /**< Zero. */
} tern_input_mode;

#define TERN_EVENTS_INSPECTOR (-1000) /**< The inspector's place in the chain. */
#define TERN_EVENTS_INTERFACE 0       /**< The interface's. The game comes after all. */
#define TERN_MAX_EVENT_HANDLERS 16    /**< The most links that can be added, with the inspector. */

/** A link in the chain. What it does is not recorded, so it should not change the game. */
typedef struct tern_event_handler {
    int priority; /**< Lower hears first. Of equals, the one that was there first does. */
    /** Returns true to take the event, so that no later link hears it. One that lets go of a
     * source, brings a stick near its rest or moves the pointer goes on regardless. */
    bool (*handle)(void *user, const tern_event *event);
    /** Optional: changes the mode that later links have asked for. */
    void (*adjust)(void *user, tern_input_mode *mode);
    void *user;    /**< Passed to each. */
    TERN_RESERVED; /**< Zero. */
} tern_event_handler;

TERN_END_DECLS
#endif
