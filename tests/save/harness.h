/* What the tests of saves and replays share. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "save/sandbox.h"
#include "support/allocator.h"
#include "support/test.h"

#include <tern/bytes.h>
#include <tern/entity.h>
#include <tern/hash.h>
#include <tern/replay.h>
#include <tern/save.h>

/* A fixture: runs a test in a new, empty folder, and removes that and its files afterwards. */
void enter_empty_folder(void);
void leave_empty_folder(void);

/* How many files that folder holds. */
int count_files(void);

/* Asserts that a call worked, and otherwise shows the world's error. */
#define assert_ok(world, call)                                               \
    do {                                                                     \
        if ((call) != TERN_OK)                                               \
            ck_abort_msg("%s: %s", #call, tern_world_error(world)->message); \
    } while (0)

/* Asserts the status and a part of the message of the world's last error. */
#define assert_error(world, expected, part)                          \
    do {                                                             \
        assert_contains(tern_world_error(world)->message, part);     \
        ck_assert_int_eq(tern_world_error(world)->status, expected); \
    } while (0)

/* Asserts that two worlds have one hash, and otherwise shows their diff. */
void assert_same_worlds(tern_world *a, tern_world *b);

/* The caller frees these. */
tern_bytes save_of(tern_world *world);
tern_bytes contents_of(const char *path);

/* Records a sandbox for `ticks` ticks. `hashes`, if given, takes the hash after each number of
 * ticks from 0 to that. */
void record_sandbox(const char *path, int ticks, uint32_t hash_interval, uint64_t *hashes);

/* Plays on until the replay has finished or fails. */
tern_status play_to_end(tern_replay *replay);

/* Stops files from growing past `size` bytes, as a full disk would; or, if `fatal`, kills the
 * process when one does. */
void limit_file_size(size_t size, bool fatal);
void unlimit_file_size(void);

#endif
