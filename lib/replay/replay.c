/* Playing a replay: ticks, the clock and seeking. */
#include "core/dependent.h"
#include "core/failure.h"
#include "replay/journal.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <tern/hash.h>
#include <tern/snapshot.h>

enum {
    MAX_BOOKMARKS = 32,
    MIN_BOOKMARK_GAP = 256, /* Ticks. */
    MAX_SPEED = 1000,
};

#define MAX_FRAME_SECONDS 0.25

/* A moment in the file. */
typedef struct cursor {
    uint64_t tick;
    uint64_t matched; /* The last tick whose hash did. */
    tn_reader rest;
    tn_journal_entry entry;
} cursor;

/* A moment to seek from. */
typedef struct bookmark {
    tern_snapshot *snapshot; /* NULL until play has passed it. */
    cursor at;
} bookmark;

struct tern_replay {
    tn_dependent dependent;
    tern_bytes file;
    tern_bytes setup; /* A copy, for its alignment. */
    tn_journal_start start;
    uint64_t length;
    bool whole;
    uint64_t last_hash; /* From the end of the file, or 0. */

    cursor first;
    cursor at;
    uint64_t diverged;
    bool paused;
    float speed;
    double ticks_due;

    uint64_t bookmark_gap; /* Bookmark i is at tick (i + 1) times this. 0 once one has failed. */
    bookmark bookmarks[MAX_BOOKMARKS];
};

static void end_replay(tn_dependent *dependent)
{
    tern_bytes_free(&((tern_replay *)dependent)->file);
    tern_bytes_free(&((tern_replay *)dependent)->setup);
}

void tern_replay_destroy(tern_replay *replay)
{
    if (!replay || tn_require_idle(replay->dependent.world, "destroy a replay"))
        return;
    for (size_t i = 0; i < MAX_BOOKMARKS; i++)
        tern_snapshot_destroy(replay->bookmarks[i].snapshot);
    tn_dependent_destroy(&replay->dependent);
}

static tern_replay *create_replay(tern_world *world)
{
    if (tn_require_idle(world, "open a replay"))
        return NULL;
    tern_replay *replay = tn_dependent_create(world, sizeof *replay, end_replay);
    if (!replay)
        return NULL;
    replay->file.allocator = replay->setup.allocator = tern_world_options(world)->allocator;
    replay->speed = 1;
    return replay;
}

/* Finds how much of the file is good. */
static void measure(tern_replay *replay)
{
    cursor at = replay->first;
    while (tn_journal_read(&at.rest, &at.entry) && !at.entry.is_end)
        replay->length++;
    replay->whole = at.entry.is_end && tn_reader_left(&at.rest) == 0;
    replay->last_hash = at.entry.is_end ? at.entry.hash : 0;
    replay->bookmark_gap = MIN_BOOKMARK_GAP + replay->length / MAX_BOOKMARKS;
}

static tern_status copy_bytes(tern_world *world, tern_bytes *bytes, const void *data, size_t size)
{
    uint8_t *room = tern_bytes_extend(bytes, size);
    if (room && size)
        memcpy(room, data, size);
    return room ? TERN_OK : tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory for a replay");
}

/* Opens the replay that is in `file`. */
static tern_status begin(tern_replay *replay, const char *what, const char *rules)
{
    tern_world *world = replay->dependent.world;
    tn_journal_start *start = &replay->start;
    tern_error error;
    replay->first.rest = tn_reader_of(replay->file.data, replay->file.size);
    if (tn_journal_read_start(&replay->first.rest, start, &replay->first.entry, &error))
        return tern_world_fail(world, error.status, "cannot play %s: %s", what, error.message);
    if (strcmp(start->rules, rules ? rules : "") != 0)
        return tern_world_fail(world, TERN_ERROR_VERSION,
                               "cannot play %s: it was recorded under the rules \"%s\", and these "
                               "are \"%s\"",
                               what, start->rules, rules ? rules : "");
    if (copy_bytes(world, &replay->setup, start->setup.at, tn_reader_left(&start->setup)))
        return TERN_ERROR_MEMORY;
    measure(replay);
    replay->at = replay->first;
    return tn_world_load(world, start->save, what, start->hash);
}

/* Opens a replay whose file was just filled, with that `status`, or else destroys it. */
static tern_replay *open_or_destroy(tern_replay *replay, tern_status status, const char *what,
                                    const char *rules)
{
    if (!status && !begin(replay, what, rules))
        return replay;
    tern_replay_destroy(replay);
    return NULL;
}

tern_replay *tern_replay_open(tern_world *world, const char *path, const char *rules)
{
    tern_replay *replay = create_replay(world);
    if (!replay)
        return NULL;
    tern_error error;
    tern_status status = tern_file_read(path, TERN_MAX_SAVE_SIZE, &replay->file, &error);
    if (status)
        tern_world_fail(world, status, "%s", error.message);
    return open_or_destroy(replay, status, path, rules);
}

tern_replay *tern_replay_open_bytes(tern_world *world, const void *data, size_t size,
                                    const char *rules)
{
    tern_replay *replay = create_replay(world);
    if (!replay)
        return NULL;
    tern_status status = tn_require_file_bytes(world, data, size);
    if (!status)
        status = copy_bytes(world, &replay->file, data, size);
    return open_or_destroy(replay, status, "the replay", rules);
}

static bool finished(const tern_replay *replay)
{
    return replay->whole && replay->at.tick == replay->length && !replay->diverged;
}

tern_replay_info tern_replay_describe(const tern_replay *replay)
{
    if (!replay)
        return (tern_replay_info){0};
    return (tern_replay_info){
        .tick = replay->at.tick,
        .length = replay->length,
        .whole = replay->whole,
        .finished = finished(replay),
        .diverged = replay->diverged,
        .paused = replay->paused,
        .speed = replay->speed,
        .fraction = (float)replay->ticks_due,
        .input = &replay->at.entry.input,
        .setup = replay->setup.data,
        .setup_size = replay->setup.size,
    };
}

static tern_status fail_diverged(tern_replay *replay)
{
    return tern_world_fail(replay->dependent.world, TERN_ERROR_DIVERGED,
                           "the replay diverges at tick %" PRIu64 " (the last hash to match was at "
                           "tick %" PRIu64 ")",
                           replay->diverged, replay->at.matched);
}

static tern_status fail_at_end(tern_replay *replay)
{
    if (replay->whole)
        return tern_world_fail(replay->dependent.world, TERN_ERROR_STATE,
                               "the replay has ended, after %" PRIu64 " ticks", replay->length);
    return tern_world_fail(replay->dependent.world, TERN_ERROR_FORMAT,
                           "the replay is cut short or damaged after tick %" PRIu64,
                           replay->length);
}

static tern_status check_hash(tern_replay *replay)
{
    uint64_t recorded = replay->at.entry.hash;
    if (!recorded && replay->at.tick == replay->length)
        recorded = replay->last_hash;
    if (!recorded)
        return TERN_OK;
    uint64_t hash = tern_world_hash(replay->dependent.world);
    if (hash == recorded) {
        replay->at.matched = replay->at.tick;
        return TERN_OK;
    }
    /* A tick that could not be checked must not pass for one that matched. */
    replay->diverged = replay->at.tick;
    return hash ? fail_diverged(replay) : tern_world_error(replay->dependent.world)->status;
}

tern_status tern_replay_tick(tern_replay *replay)
{
    if (!replay)
        return TERN_ERROR_ARGUMENT;
    tern_status status = tn_require_idle(replay->dependent.world, "play a replay");
    if (status)
        return status;
    if (replay->diverged)
        return fail_diverged(replay);
    if (replay->at.tick == replay->length)
        return fail_at_end(replay);

    cursor next = replay->at;
    next.tick++;
    (void)tn_journal_read(&next.rest, &next.entry); /* It was read once already. */
    status = tern_input_feed(replay->dependent.world, &next.entry.input);
    if (status)
        return status;
    replay->at = next;
    status = tern_world_tick(replay->dependent.world);
    if (!status)
        return check_hash(replay);
    replay->diverged = next.tick;
    return status;
}

/* Bookmarks only make seeking quick, so a world that cannot be snapshot goes without. */
static tern_status tick_and_bookmark(tern_replay *replay)
{
    tern_status status = tern_replay_tick(replay);
    if (status || !replay->bookmark_gap || replay->at.tick % replay->bookmark_gap != 0)
        return status;
    bookmark *mark = &replay->bookmarks[replay->at.tick / replay->bookmark_gap - 1];
    if (!mark->snapshot)
        *mark = (bookmark){tern_snapshot_create(replay->dependent.world), replay->at};
    if (!mark->snapshot)
        replay->bookmark_gap = 0;
    return TERN_OK;
}

tern_status tern_replay_advance(tern_replay *replay, double seconds)
{
    if (!replay)
        return TERN_ERROR_ARGUMENT;
    if (!isfinite(seconds) || seconds < 0)
        return tern_world_fail(replay->dependent.world, TERN_ERROR_ARGUMENT,
                               "a replay cannot advance by a time that is negative or not finite");
    if (replay->paused)
        return TERN_OK;
    double due = replay->ticks_due + (seconds < MAX_FRAME_SECONDS ? seconds : MAX_FRAME_SECONDS) *
                                         replay->speed *
                                         tern_world_options(replay->dependent.world)->tick_rate;
    uint64_t ticks = (uint64_t)due;
    tern_status status = TERN_OK;
    for (uint64_t i = 0; i < ticks && !status && !finished(replay); i++)
        status = tick_and_bookmark(replay);
    replay->ticks_due = status || finished(replay) ? 0 : due - (double)ticks;
    return status;
}

void tern_replay_set_paused(tern_replay *replay, bool paused)
{
    if (replay)
        replay->paused = paused;
}

tern_status tern_replay_set_speed(tern_replay *replay, float speed)
{
    if (!replay)
        return TERN_ERROR_ARGUMENT;
    if (!(speed >= 0 && speed <= MAX_SPEED))
        return tern_world_fail(replay->dependent.world, TERN_ERROR_ARGUMENT,
                               "a replay's speed must be from 0 to %d", MAX_SPEED);
    replay->speed = speed;
    return TERN_OK;
}

/* Goes to the latest moment, up to `tick`, that needs no ticks to reach. */
static tern_status jump_towards(tern_replay *replay, uint64_t tick)
{
    const bookmark *best = NULL;
    for (size_t i = 0; i < MAX_BOOKMARKS; i++)
        if (replay->bookmarks[i].snapshot && replay->bookmarks[i].at.tick <= tick)
            best = &replay->bookmarks[i];
    const cursor *moment = best ? &best->at : &replay->first;
    if (!replay->diverged && replay->at.tick <= tick && replay->at.tick >= moment->tick)
        return TERN_OK;

    tern_status status = best ? tern_snapshot_restore(best->snapshot)
                              : tn_world_load(replay->dependent.world, replay->start.save,
                                              "the replay", replay->start.hash);
    if (!status) {
        replay->at = *moment;
        replay->diverged = 0;
    }
    return status;
}

tern_status tern_replay_seek(tern_replay *replay, uint64_t tick)
{
    if (!replay)
        return TERN_ERROR_ARGUMENT;
    if (tick > replay->length)
        tick = replay->length;
    tern_status status = tn_require_idle(replay->dependent.world, "seek in a replay");
    if (!status)
        status = jump_towards(replay, tick);
    while (!status && replay->at.tick < tick)
        status = tick_and_bookmark(replay);
    replay->ticks_due = 0;
    return status ? status : tern_world_redraw(replay->dependent.world);
}
