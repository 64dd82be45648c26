/* The game that tern_live.sh builds again and again, with a different SECOND_BUILD, BROKEN_BUILD or
 * OWN_MAIN. */
#include <stdio.h>
#include <tern/tern.h>
#include <threads.h>

typedef struct {
#ifdef SECOND_BUILD
    double bonus;
#endif
    uint64_t ticks;
} Counter;

static void count(const tern_step *step, void *state)
{
    (void)step;
    ((Counter *)state)->ticks++;
}

/* Not static, so that the builds have a symbol to confuse. */
const tern_component_def Counter_def = {
#ifdef SECOND_BUILD
    TERN_TYPE(Counter, "counter", TERN_FIELD(Counter, bonus, .initial = {5}),
              TERN_FIELD(Counter, ticks)),
#else
    TERN_TYPE(Counter, "counter", TERN_FIELD(Counter, ticks)),
#endif
    .update = count,
};

static uint64_t level;

static tern_status enter(tern_state *state)
{
    tern_entity *hero = state->data;
    *hero = tern_spawn(state->world, "hero");
    tern_attach(state->world, *hero, &Counter_def, NULL);
    TERN_ATTACH(state->world, *hero, tern_spin, .speed = 1);
    return TERN_OK;
}

void never_written(void);

static void update(tern_state *state)
{
    const Counter *counter = TERN_COMPONENT(state->world, *(tern_entity *)state->data, Counter);
#ifdef BROKEN_BUILD
    never_written();
#endif
#ifdef SECOND_BUILD
    printf("level %d, bonus %g, %s\n", (int)level, counter->bonus,
           counter->ticks == tern_world_ticks(state->world) ? "no tick lost" : "ticks lost");
    tern_app_quit(state->app);
#else
    if (counter->ticks == 1)
        (void)fputs("playing\n", stderr);
    const struct timespec rest = {.tv_nsec = 2000000};
    (void)thrd_sleep(&rest, NULL);
#endif
}

static const tern_program program = {
    .name = "counter",
    .flags = (const tern_flag[]){{"--level", "N", "start at level N", .number = &level}, {NULL}},
    .state = &(const tern_state_def){"play", sizeof(tern_entity), .enter = enter, .update = update},
    .app.types = {&(const tern_types){.components = TERN_COMPONENT_DEFS(&Counter_def)}},
};

TERN_LIVE_CODE(&program);

int main(int argc, char **argv)
{
    tern_program asked = program;
    int status;
    if (!tern_program_parse(&asked, argc, argv, &status))
        return status;
    tern_app *app = tern_program_start(&asked, NULL);
#ifdef OWN_MAIN
    tern_app_frame(app, 0);
    tern_live_watch(app, "game.so");
#endif
    while (tern_program_frame(app, 0))
        continue;
    return tern_program_finish(app);
}
