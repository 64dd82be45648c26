/* Recording a replay, straight to its file. */
#include "core/dependent.h"
#include "core/failure.h"
#include "os/os.h"
#include "replay/journal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <tern/hash.h>
#include <tern/save.h>

struct tern_recorder {
    tn_dependent dependent;
    FILE *file; /* NULL once it is closed. */
    uint32_t hash_interval;
    uint64_t first_tick; /* The world's count at the start. */
    uint64_t ticks;      /* Recorded. */
    size_t file_size;
    tn_journal_entry last;
    tern_bytes buffer;
    tern_error failure; /* The first, after which nothing is recorded. */
    char path[TERN_ERROR_SIZE / 2];
};

/* Writes the next tick or, for a NULL `input`, the end. */
static void append(tern_recorder *recorder, const tern_input *input, uint64_t hash)
{
    tern_bytes *buffer = &recorder->buffer;
    buffer->size = 0;
    tn_journal_write(&(tn_writer){buffer}, &recorder->last, input, hash);
    recorder->file_size += buffer->size;
    if (recorder->file_size > TERN_MAX_SAVE_SIZE) {
        tern_error_set(&recorder->failure, TERN_ERROR_LIMIT,
                       "the replay %s has reached the limit of %zu bytes", recorder->path,
                       TERN_MAX_SAVE_SIZE);
        return;
    }
    if (!fwrite(buffer->data, buffer->size, 1, recorder->file))
        tn_file_fail(&recorder->failure, "write", recorder->path, errno);
}

static void close_file(tern_recorder *recorder, uint64_t last_hash)
{
    if (!recorder->failure.status)
        append(recorder, NULL, last_hash);
    int cause = tn_file_close(recorder->file);
    if (cause && !recorder->failure.status)
        tn_file_fail(&recorder->failure, "write", recorder->path, cause);
    recorder->file = NULL;
}

static void end_recorder(tn_dependent *dependent)
{
    tern_recorder *recorder = (tern_recorder *)dependent;
    if (recorder->file)
        close_file(recorder, 0);
    tern_bytes_free(&recorder->buffer);
}

static tern_status report(tern_recorder *recorder)
{
    const tern_error *failure = &recorder->failure;
    return failure->status
               ? tern_world_fail(recorder->dependent.world, failure->status, "%s", failure->message)
               : TERN_OK;
}

static tern_status write_start(tern_recorder *recorder, const char *path,
                               const tn_journal_start *start)
{
    tern_bytes bytes = {.allocator = recorder->buffer.allocator};
    tn_writer out = {&bytes};
    tn_journal_write_start(&out, start, &recorder->last);
    recorder->file_size = bytes.size;
    /* With room for any entry, no tick allocates. */
    if (out.failed || !tern_bytes_extend(&recorder->buffer, TN_MAX_ENTRY_SIZE))
        tern_error_set(&recorder->failure, TERN_ERROR_MEMORY, "out of memory starting a replay");
    else
        recorder->file = tn_file_replace(path, bytes.data, bytes.size, &recorder->failure);
    tern_bytes_free(&bytes);
    return report(recorder);
}

static tern_status begin(tern_recorder *recorder, const char *path, const tern_recorder_desc *desc)
{
    tern_world *world = recorder->dependent.world;
    tern_bytes save = {.allocator = tern_world_options(world)->allocator};
    tern_status status = tern_world_save_bytes(world, &save);
    tn_journal_start start = {.hash = status ? 0 : tern_world_hash(world)};
    if (start.hash) {
        (void)snprintf(start.rules, sizeof start.rules, "%s", desc->rules ? desc->rules : "");
        start.setup = tn_reader_of(desc->setup, desc->setup_size);
        start.save = tn_reader_of(save.data, save.size);
        status = write_start(recorder, path, &start);
    } else {
        status = tern_world_error(world)->status;
    }
    tern_bytes_free(&save);
    return status;
}

static tern_status check_options(tern_world *world, const char *path,
                                 const tern_recorder_desc *desc)
{
    if (!path)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT, "cannot record: the path is NULL");
    if (desc->rules && strlen(desc->rules) >= TERN_NAME_SIZE)
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot record: the name of the rules is over %d bytes",
                               TERN_NAME_SIZE - 1);
    if (desc->setup_size > (desc->setup ? TERN_MAX_REPLAY_SETUP : 0))
        return tern_world_fail(world, TERN_ERROR_ARGUMENT,
                               "cannot record: the setup is NULL or over %d bytes",
                               TERN_MAX_REPLAY_SETUP);
    return TERN_OK;
}

tern_recorder *tern_recorder_create(tern_world *world, const char *path,
                                    const tern_recorder_desc *desc)
{
    const tern_recorder_desc options = desc ? *desc : (tern_recorder_desc){0};
    if (tn_require_idle(world, "record") || check_options(world, path, &options))
        return NULL;
    tern_recorder *recorder = tn_dependent_create(world, sizeof *recorder, end_recorder);
    if (!recorder)
        return NULL;
    recorder->hash_interval = options.hash_interval ? options.hash_interval : 1;
    recorder->first_tick = tern_world_ticks(world);
    recorder->buffer.allocator = tern_world_options(world)->allocator;
    (void)snprintf(recorder->path, sizeof recorder->path, "%s", path);
    if (begin(recorder, path, &options)) {
        tn_dependent_destroy(&recorder->dependent);
        return NULL;
    }
    return recorder;
}

static bool in_step(const tern_recorder *recorder)
{
    return tern_world_ticks(recorder->dependent.world) == recorder->first_tick + recorder->ticks;
}

/* Records a tick that has just run. */
static void record(tern_recorder *recorder, const tern_input *input)
{
    recorder->ticks++;
    if (!in_step(recorder)) {
        tern_error_set(&recorder->failure, TERN_ERROR_STATE,
                       "the replay %s stops after %" PRIu64
                       " ticks: the world was ticked, rewound or loaded without its recorder",
                       recorder->path, recorder->ticks - 1);
        return;
    }
    bool hash_is_due = recorder->ticks % recorder->hash_interval == 0;
    uint64_t hash = hash_is_due ? tern_world_hash(recorder->dependent.world) : 0;
    if (hash_is_due && !hash)
        recorder->failure = *tern_world_error(recorder->dependent.world);
    else
        append(recorder, input, hash);
}

tern_status tern_recorder_tick(tern_recorder *recorder, const tern_input *input)
{
    if (!recorder)
        return TERN_ERROR_ARGUMENT;
    tern_world *world = recorder->dependent.world;
    const tern_input fed = input ? *input : (tern_input){0};
    tern_status status = tn_require_idle(world, "record a tick");
    if (!status)
        status = tern_input_feed(world, &fed);
    if (status)
        return status;

    status = tern_world_tick(world);
    if (recorder->failure.status)
        return status;
    if (status)
        recorder->failure =
            *tern_world_error(world); /* It lacked memory, which a replay would not. */
    else
        record(recorder, &fed);
    return report(recorder);
}

tern_status tern_recorder_finish(tern_recorder *recorder)
{
    if (!recorder)
        return TERN_OK;
    tern_world *world = recorder->dependent.world;
    tern_status status = tn_require_idle(world, "finish a recording");
    if (status)
        return status;
    bool unchecked = recorder->ticks && !recorder->last.hash && in_step(recorder);
    close_file(recorder, unchecked ? tern_world_hash(world) : 0);
    status = report(recorder);
    tn_dependent_destroy(&recorder->dependent);
    return status;
}
