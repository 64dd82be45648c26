/* What the tests of saves and replays share. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "save/sandbox.h"
#include "support/allocator.h"
#include "support/platform.h"
#include "support/test.h"

#include <tern/bytes.h>
#include <tern/entity.h>
#include <tern/hash.h>
#include <tern/replay.h>
#include <tern/save.h>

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

void write_text(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);

/* Records a sandbox for `ticks` ticks. `hashes`, if given, takes the hash after each number of
 * ticks from 0 to that. */
void record_sandbox(const char *path, int ticks, uint32_t hash_interval, uint64_t *hashes);

/* Plays on until the replay has finished or fails. */
tern_status play_to_end(tern_replay *replay);

#endif
