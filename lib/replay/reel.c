#include "replay/reel.h"

#include "os/os.h"
#include "save/fingerprint.h"

#include <errno.h>

static void fail_for_memory(tn_reel *reel)
{
    tern_error_set(&reel->failure, TERN_ERROR_MEMORY, "out of memory for the replay %s",
                   reel->path);
}

tern_status tn_reel_open(tn_reel *reel, const char *path, const tn_envelope *format,
                         const tn_journal_start *start, const tern_allocator *allocator)
{
    tern_bytes bytes = reel->entry = reel->note = (tern_bytes){.allocator = *allocator};
    tn_writer out = {&bytes};
    (void)snprintf(reel->path, sizeof reel->path, "%s", path);
    tn_journal_write_start(&out, format, start, &reel->thread);
    reel->size = bytes.size;
    /* With room for any entry, only a note allocates. */
    if (out.failed || !tern_bytes_extend(&reel->entry, TN_MAX_ENTRY_SIZE))
        fail_for_memory(reel);
    else
        reel->file = tn_file_replace(path, bytes.data, bytes.size, &reel->failure);
    tern_bytes_free(&bytes);
    return reel->failure.status;
}

tern_status tn_reel_open_replay(tn_reel *reel, tern_world *world, const char *path,
                                const tern_recorder_desc *desc, uint64_t *digest)
{
    tern_bytes save = {.allocator = tern_world_options(world)->allocator};
    tn_journal_start start = {.setup = tn_reader_of(desc->setup, desc->setup_size)};
    (void)snprintf(start.rules, sizeof start.rules, "%s", desc->rules ? desc->rules : "");
    if (!tern_world_save_bytes(world, &save))
        start.hash = tern_world_digest(world);
    start.save = tn_reader_of(save.data, save.size);
    if (start.hash && !tn_reel_open(reel, path, &tn_replay_envelope, &start, &save.allocator))
        (void)tn_reel_digest(reel, world);
    tern_bytes_free(&save);
    if (digest)
        *digest = start.hash;
    if (reel->failure.status)
        tern_world_fail(world, reel->failure.status, "%s", reel->failure.message);
    return start.hash ? reel->failure.status : tern_world_error(world)->status;
}

void tn_reel_write(tn_reel *reel, const tn_journal_entry *entry)
{
    if (reel->failure.status)
        return;
    tn_writer out = {&reel->entry};
    reel->entry.size = 0;
    tn_journal_write(&out, &reel->thread, entry);
    reel->size += reel->entry.size;
    reel->ticks += (entry->kind == TN_ENTRY_TICK) - entry->undone;
    if (out.failed)
        fail_for_memory(reel);
    else if (reel->size > TERN_MAX_SAVE_SIZE)
        tern_error_set(&reel->failure, TERN_ERROR_LIMIT,
                       "the replay %s has reached the limit of %zu bytes", reel->path,
                       TERN_MAX_SAVE_SIZE);
    else if (!fwrite(reel->entry.data, reel->entry.size, 1, reel->file))
        tn_file_fail(&reel->failure, "write", reel->path, errno);
}

/* Whether a name is new, which it then no longer is. */
static bool is_new(tn_reel *reel, tn_writer *out, uint64_t name)
{
    for (size_t i = 0; i < reel->noted.count; i++)
        if (reel->noted.items[i] == name)
            return false;
    if (!TN_ARRAY_RESERVE(&reel->note.allocator, reel->noted, reel->noted.count + 1))
        out->failed = true;
    else
        reel->noted.items[reel->noted.count++] = name;
    return !out->failed;
}

uint64_t tn_reel_digest(tn_reel *reel, tern_world *world)
{
    uint64_t digest = reel->failure.status ? 0 : tern_world_digest(world);
    if (!digest) {
        reel->failure = reel->failure.status ? reel->failure : *tern_world_error(world);
        return 0;
    }
    tn_writer out = {&reel->note, .failed = !tn_dependencies_open(world)};
    reel->note.size = 0;
    if (is_new(reel, &out, 0))
        tn_fingerprint_rate(world, &out);
    size_t count;
    const tn_used_type *used = tn_types_walked(world, &count);
    for (size_t i = 0; i < count; i++)
        if (is_new(reel, &out, tn_hash_text(used[i].sort, used[i].type->name)))
            tn_fingerprint_type(world, used[i], &out);
    const char *path;
    for (size_t i = 0; (path = tn_dependency(world, i)); i++)
        if (is_new(reel, &out, tn_hash_text(TN_SORTS, path)))
            tn_fingerprint_located_file(world, path, &out);
    if (out.failed)
        fail_for_memory(reel);
    else if (reel->note.size)
        tn_reel_write(reel,
                      &(tn_journal_entry){TN_ENTRY_NOTE,
                                          .note = tn_reader_of(reel->note.data, reel->note.size)});
    return digest;
}

void tn_reel_close(tn_reel *reel, uint64_t last_hash)
{
    if (reel->file) {
        tn_reel_write(reel, &(tn_journal_entry){TN_ENTRY_END, .hash = last_hash});
        int cause = tn_file_close(reel->file);
        if (cause && !reel->failure.status)
            tn_file_fail(&reel->failure, "write", reel->path, cause);
    }
    reel->file = NULL;
    TN_ARRAY_FREE(&reel->note.allocator, reel->noted);
    tern_bytes_free(&reel->entry);
    tern_bytes_free(&reel->note);
    memset(&reel->noted, 0, sizeof reel->noted);
}
