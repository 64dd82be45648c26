/* A headless game that watches a file, and ways to put new builds there. */
#ifndef TESTS_RELOAD_FIXTURE_H
#define TESTS_RELOAD_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/tern.h>

/* A walker as the first build has it, which goes right, and as the second does, which goes up. */
typedef struct {
    float speed;
    int steps;
    tern_entity leader;
} Walker;
typedef struct {
    double climb;
    tern_entity leader;
    int64_t steps;
    float speed;
} Climber;
extern const tern_component_def Walker_def, Climber_def;
extern const tern_types walker_types, climber_types;

extern const tern_state_def idle_state;

/* A program whose first state is `first`, with the stock types and the sets that follow. */
#define PROGRAM(first, ...) \
    (&(const tern_program){"game", .state = (first), .app.types = {&tern_stock_types, __VA_ARGS__}})
/* Its code, with `idle_state` first. */
#define CODE_WITH(...) (&(const tern_live_code){PROGRAM(&idle_state, __VA_ARGS__)})
#define COMPONENTS(...) (&(const tern_types){.components = TERN_COMPONENT_DEFS(__VA_ARGS__)})

typedef struct {
    test_allocator memory;
    tern_app *app;
    tern_world *world; /* That of the first state. */
    char folder[32], object[64];
    int errors, warnings, reloads; /* Lines in the log. */
    char error[TERN_ERROR_SIZE], warning[TERN_ERROR_SIZE];
} live_game;
extern live_game game;

void make_folder(void);
/* Ends the game, and checks that no memory and no copy of the object is left. */
void clean_up(void);

/* Starts the program, watching a build of itself, and runs one frame with no tick. */
void start(const tern_program *program);
/* start() with a Walker, at a speed of 60, that has taken ten steps. */
tern_entity start_walker(void);
void run_ticks(int count);

/* The bytes of a shared object that, when it is next loaded, offers `code`. */
tern_bytes build(const tern_live_code *code);
void publish(const tern_live_code *code);
/* Lets long enough go by, with no ticks, for a new file to be noticed. */
void wait_for_watcher(void);

/* Publishes `code`, and checks that it is taken without complaint. */
void reload(const tern_live_code *code);
/* Checks that the file as it stands is refused, once, with no change to any state's world. */
void expect_refusal(const char *cause);
void refuse(const tern_live_code *code, const char *cause);

#endif
