/* --record and --replay: a whole run, as its seed and then the input of each of the application's
 * ticks, with the digest of whichever world was on top. */
#include "app/app.h"
#include "replay/reel.h"
#include "replay/tape.h"

#include <string.h>
#include <tern/hash.h>

enum {
    SEED_SIZE = 8
};

typedef struct tn_run_journal {
    bool replays;
    tn_reel reel;
    bool lost_focus; /* Since the last tick. */
    tn_tape tape;
    size_t played;
    /* The last tick's world and its count, and how many ticks in a row have each added one to that.
     */
    const tern_world *world;
    uint64_t world_ticks, steady;
} tn_run_journal;

static tern_status fail_to_replay(tern_app *app, const tern_error *error)
{
    return tern_app_fail(app, error->status, "cannot play %s: %s", app->run.program.replay,
                         error->message);
}

static tern_status open_tape(tern_app *app, tn_tape *tape, const char *name)
{
    tern_error error;
    tape->file.allocator = *tn_app_allocator(app);
    if (tern_file_read(app->run.program.replay, TERN_MAX_SAVE_SIZE, &tape->file, &error))
        return tern_app_fail(app, error.status, "%s", error.message);
    tern_status status = tn_tape_read(tape, &tn_run_envelope, &error);
    if (!status && strcmp(tape->start.rules, name) != 0)
        status = tern_error_set(&error, TERN_ERROR_VERSION, "it was recorded by \"%s\"",
                                tape->start.rules);
    app->options.world.seed = tn_read_fixed(&tape->start.setup, SEED_SIZE);
    return status ? fail_to_replay(app, &error) : TERN_OK;
}

static tern_status report_reel(tern_app *app, const tn_reel *reel)
{
    return reel->failure.status
               ? tern_app_fail(app, reel->failure.status, "%s", reel->failure.message)
               : TERN_OK;
}

tern_status tn_run_journal_open(tern_app *app)
{
    const tern_program *program = &app->run.program;
    if (!program->record && !program->replay)
        return TERN_OK;
    tn_run_journal *journal = app->run.journal =
        tern_allocate(tn_app_allocator(app), sizeof *journal);
    if (!journal)
        return tern_app_fail(app, TERN_ERROR_MEMORY, "no memory for a recording");
    uint8_t seed[SEED_SIZE];
    tn_journal_start start = {.setup = tn_reader_of(seed, sizeof seed),
                              .save = tn_reader_of(NULL, 0)};
    tn_store_fixed(seed, app->options.world.seed, sizeof seed);
    (void)snprintf(start.rules, sizeof start.rules, "%s", program->name ? program->name : "");
    if ((journal->replays = program->replay))
        return open_tape(app, &journal->tape, start.rules);
    (void)tn_reel_open(&journal->reel, program->record, &tn_run_envelope, &start,
                       tn_app_allocator(app));
    return report_reel(app, &journal->reel);
}

bool tn_run_journal_is_live(const tern_app *app)
{
    return !app->run.journal || !app->run.journal->replays;
}

void tn_run_journal_note_focus(tern_app *app)
{
    if (app->run.journal)
        app->run.journal->lost_focus = true;
}

/* What the game rewinds in its ticks, a replay will too. What is rewound between them, as by the
 * inspector, never happened. */
static void follow_rewind(tn_run_journal *journal, const tern_world *world)
{
    uint64_t undone = journal->world_ticks - tern_world_ticks(world);
    if (world != journal->world || undone > journal->steady) {
        journal->steady = 0;
    } else if (undone) {
        journal->steady -= undone;
        if (journal->replays)
            journal->played -= (size_t)undone;
        else
            tn_reel_write(&journal->reel, &(tn_journal_entry){TN_ENTRY_UNDO, .undone = undone});
    }
    journal->world = world;
    journal->world_ticks = tern_world_ticks(world);
}

static tern_status end_replay(tern_app *app, const tn_tape *tape)
{
    tern_app_quit(app);
    return tape->whole
               ? TERN_OK
               : tern_app_fail(app, TERN_ERROR_FORMAT, "%s is cut short or damaged after tick %zu",
                               app->run.program.replay, tape->ticks.count);
}

tern_status tn_run_journal_before_tick(tern_app *app, tern_input *input)
{
    tn_run_journal *journal = app->run.journal;
    if (!journal)
        return TERN_OK;
    follow_rewind(journal, tern_app_state(app, 0)->world);
    if (!journal->replays)
        return TERN_OK;
    const tn_tape *tape = &journal->tape;
    tern_error error;
    if (!journal->played &&
        tn_tape_check(tape, tern_app_state(app, 0)->world, app->run.program.replay, &error))
        return fail_to_replay(app, &error);
    if (journal->played == tape->ticks.count)
        return end_replay(app, tape);
    const tn_tape_tick *tick = &tape->ticks.items[journal->played];
    *input = tape->inputs.items[tick->input];
    return tick->marked && tn_stack_lose_focus(app) ? tn_stack_settle(app) : TERN_OK;
}

static tern_status check_tick(tern_app *app, tn_run_journal *journal, tern_world *world)
{
    const tn_tape *tape = &journal->tape;
    tern_error error;
    if (tern_world_digest(world) == tape->ticks.items[journal->played++].hash)
        return journal->played == tape->ticks.count ? end_replay(app, tape) : TERN_OK;
    if (!tn_tape_check(tape, world, app->run.program.replay, &error))
        tern_error_set(&error, TERN_ERROR_DIVERGED, "it diverges at tick %zu, in the state \"%s\"",
                       journal->played, tern_app_state(app, 0)->def->name);
    return fail_to_replay(app, &error);
}

tern_status tn_run_journal_after_tick(tern_app *app, const tern_input *input)
{
    tn_run_journal *journal = app->run.journal;
    if (!journal)
        return TERN_OK;
    tern_world *world = tern_app_state(app, 0)->world;
    bool steady = world == journal->world && tern_world_ticks(world) == journal->world_ticks + 1;
    journal->steady = steady ? journal->steady + 1 : 0;
    journal->world = world;
    journal->world_ticks = tern_world_ticks(world);
    if (journal->replays)
        return check_tick(app, journal, world);
    /* A recording that fails does not stop the game: the failure is reported at the end. */
    tn_reel_write(&journal->reel,
                  &(tn_journal_entry){.input = *input,
                                      .marked = journal->lost_focus,
                                      .hash = tn_reel_digest(&journal->reel, world)});
    journal->lost_focus = false;
    return TERN_OK;
}

tern_status tn_run_journal_close(tern_app *app)
{
    tn_run_journal *journal = app->run.journal;
    if (!journal)
        return TERN_OK;
    bool began = journal->reel.file;
    tn_reel_close(&journal->reel, 0);
    tn_tape_free(&journal->tape);
    tern_status status = began ? report_reel(app, &journal->reel) : TERN_OK;
    tern_free(tn_app_allocator(app), journal, sizeof *journal);
    app->run.journal = NULL;
    return status;
}
