#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

tern_app *app;
test_allocator app_memory;
const tern_binding app_bindings[] = {{"pause", PAUSE, "escape"}, {"fire", FIRE, "space"}, {NULL}};

static char words[4096];

void create_app(void)
{
    words[0] = '\0';
    test_allocator_init(&app_memory);
    app = tern_app_create(
        &(tern_app_desc){.bindings = app_bindings, .world.allocator = app_memory.allocator}, NULL);
    ck_assert_ptr_nonnull(app);
}

void destroy_app(void)
{
    tern_app_destroy(app);
    app = NULL;
    ck_assert_uint_eq(app_memory.live_blocks, 0);
}

void note(const char *format, ...)
{
    size_t used = strlen(words);
    if (used > 0 && used + 1 < sizeof words)
        words[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words + used, sizeof words - used, format, arguments);
    va_end(arguments);
}

const char *journal(void)
{
    static char taken[sizeof words];
    memcpy(taken, words, sizeof words);
    words[0] = '\0';
    return taken;
}

void tap(const char *key)
{
    tern_bindings_report(tern_app_bindings(app), key, 1);
    tern_bindings_report(tern_app_bindings(app), key, 0);
}

void run_frames(int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(tern_app_frame(app, TICK_SECONDS) == TERN_OK, "%s",
                      tern_app_error(app)->message);
}
