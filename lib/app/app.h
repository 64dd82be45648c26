/* The inside of an application. */
#ifndef TN_APP_APP_H
#define TN_APP_APP_H

#include <tern/bindings.h>
#include <tern/determinism.h>
#include <tern/program.h>

enum {
    TN_MAX_STRETCHES = 16
};

/* Ticks in a row of a run, each of which ran one tick of the same world. */
typedef struct {
    uint64_t world_tick, run_tick; /* How many each had run before the first. */
    uint64_t length;
} tn_run_stretch;

/* Where a world's latest ticks are in a run that is recorded or replayed. */
typedef struct {
    tn_run_stretch stretches[TN_MAX_STRETCHES];
    size_t count;
    uint64_t world_ticks; /* How many it had run when the game last left it. */
} tn_run_history;

/* A state, with its data after it in the same block. */
typedef struct {
    tern_state state;
    tern_input input;
    uint32_t held[TERN_MAX_PLAYERS]; /* The actions that its world last saw down. */
    uint64_t world_ticks;            /* How many its world had run when the last tick began. */
    tern_checker *checker;           /* For --check-determinism, from its first tick. */
    tn_run_history history;
    bool suspended;
    max_align_t data[];
} tn_stack_entry;

/* A change to the stack that waits for the tick to end: exits some states, then enters one. */
typedef struct {
    size_t exits;
    tn_stack_entry *entering; /* Optional. */
} tn_change;

typedef struct {
    tn_stack_entry *states[TERN_MAX_STATES];
    size_t count;
    tn_change changes[TERN_MAX_STATES];
    size_t change_count;
    size_t planned_count; /* What `count` will be after the changes. */
    bool closing;
} tn_stack;

/* An app system, with its value after it in the same block. */
typedef struct tn_app_system {
    const tern_app_system_def *def;
    struct tn_app_system *earlier, *later;
    max_align_t value[];
} tn_app_system;

/* The app systems whose `startup` is running, innermost first. */
typedef struct tn_starting {
    const tern_app_system_def *def;
    const struct tn_starting *outer;
} tn_starting;

/* The program that an application was started for, if any. */
typedef struct {
    tern_program program;
    const tern_display *display;    /* NULL if headless. */
    tern_status status;             /* Of the frame that failed. */
    struct tn_run_journal *journal; /* For --record or --replay, or NULL. */
} tn_run;

struct tern_app {
    tn_run run;
    tern_app_desc options;
    tern_error error;
    tern_bindings *bindings;
    tn_stack stack;
    tn_app_system *first_system, *last_system;
    const tn_starting *starting;
    tern_clock clock;
    double owed_ticks;   /* Time that has passed and is not yet simulated. */
    uint32_t owed_steps; /* Calls of tern_app_step() since the last frame. */
    bool in_callback;
    bool quitting;
};

static inline const tern_allocator *tn_app_allocator(const tern_app *app)
{
    return &app->options.world.allocator;
}

/* Applies the waiting changes. One that fails drops those planned after it. */
tern_status tn_stack_settle(tern_app *app);

/* Runs the top state's hooks, and its world, for one tick. */
tern_status tn_stack_tick(tern_app *app, const tern_input *input);

/* Checks the ticks that --check-determinism has not yet. A difference becomes the run's status. */
void tn_stack_finish_checks(tern_app *app);

/* Whether --check-determinism is running a tick again, which must ask nothing of the application.
 */
bool tn_stack_in_trial(const tern_app *app);

/* Tells the top state that the window has lost the focus, and says whether it heard. */
bool tn_stack_lose_focus(tern_app *app);

/* Drops the waiting changes and exits every state. */
void tn_stack_close(tern_app *app);

void tn_app_systems_begin_frame(tern_app *app);
void tn_app_systems_end_frame(tern_app *app);
void tn_app_systems_close(tern_app *app);

/* --record and --replay. With neither, these do nothing. */

/* A replay sets the seed, so this comes before any state. */
tern_status tn_run_journal_open(tern_app *app);
/* False in a replay, where neither devices nor a real loss of focus count. */
bool tn_run_journal_is_live(const tern_app *app);
void tn_run_journal_note_focus(tern_app *app);
/* A replay replaces `input`, and quits at its end. */
tern_status tn_run_journal_before_tick(tern_app *app, tern_input *input);
/* Before the stack settles. */
tern_status tn_run_journal_after_tick(tern_app *app);
/* Fails a replay whose program has ended too soon. */
tern_status tn_run_journal_after_settling(tern_app *app);
tern_status tn_run_journal_close(tern_app *app);

/* The script of --keys: "30:enter 60:+left 90:-left" taps, holds and releases at those frames. */

/* Checks that each word is a frame and a known source. */
tern_status tn_key_script_check(const char *script, tern_error *error);

/* Reports what the script, which may be NULL, does at one frame. */
void tn_key_script_play(const char *script, uint64_t frame, tern_bindings *bindings);

#endif
