/* A world that knows the test types, and a folder of its own to write files in. */
#ifndef TESTS_STORE_SCENE_FIXTURE_H
#define TESTS_STORE_SCENE_FIXTURE_H

#include "config.h"
#include "scenefile/types.h"
#include "support/allocator.h"
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIXTURES TERN_SOURCE_DIR "/tests/fixtures/"
#define V1 "version: 1\n"

static tern_world *world;
static test_allocator memory;
static char folder[256];
static int errors_logged;

static inline void count_errors(void *user, tern_log_level level, const char *line)
{
    (void)user, (void)line;
    errors_logged += level == TERN_LOG_ERROR;
}

static inline tern_world *new_world(void)
{
    tern_world_desc desc = {.allocator = memory.allocator, .log = {count_errors}};
    tern_world *made = tern_world_create(&desc, NULL);
    ck_assert(!tern_world_register(made, &scene_test_types));
    return made;
}

static inline void set_up(void)
{
    test_allocator_init(&memory);
    world = new_world();
    errors_logged = 0;
    snprintf(folder, sizeof folder, "%s/tern-scenes-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
}

static inline int remove_file(const char *path, const struct stat *file, int kind, struct FTW *walk)
{
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

static inline void tear_down(void)
{
    tern_world_destroy(world);
    nftw(folder, remove_file, 4, FTW_DEPTH | FTW_PHYS);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

/* It lasts until the next call. */
static inline const char *path_of(const char *name)
{
    static char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static inline const char *put(const char *name, const char *text)
{
    ck_assert(!tern_file_write(path_of(name), text, strlen(text), NULL));
    return path_of(name);
}

static inline const char *message(void)
{
    return tern_world_error(world)->message;
}

static inline tern_status try_text(const char *text)
{
    return tern_scene_load_text(world, text, strlen(text), NULL);
}

#define assert_works(call) ck_assert_msg(!(call), "%s", message())
#define load(text) assert_works(try_text(V1 text))

static inline tern_entity named(const char *path)
{
    tern_entity entity = tern_entity_find(world, TERN_NO_ENTITY, path);
    ck_assert_msg(!TERN_IS_NULL(entity), "there is no %s", path);
    return entity;
}

#define GET(path, T) TERN_EDIT(world, named(path), T)
#define STATE(path, T) TERN_COMPONENT(world, named(path), T)
#define assert_is(entity, path) ck_assert(tern_entity_equal(entity, named(path)))

static inline void assert_same_world(tern_world *a, tern_world *b)
{
    tern_difference difference;
    ck_assert(!tern_world_diff(a, b, &difference));
    ck_assert_msg(!difference.found, "%s", difference.message);
}

#endif
