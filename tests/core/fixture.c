#include "core/fixture.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

tern_world *world;
test_allocator memory;
static char words[4096];

void reopen_world(tern_world_desc desc)
{
    tern_world_destroy(world);
    desc.allocator = memory.allocator;
    world = tern_world_create(&desc, NULL);
    ck_assert_ptr_nonnull(world);
    words[0] = '\0';
}

void open_world(void)
{
    test_allocator_init(&memory);
    reopen_world((tern_world_desc){0});
}

void close_world(void)
{
    tern_world_destroy(world);
    world = NULL;
    ck_assert_uint_eq(memory.live_blocks, 0);
}

void trace(const char *format, ...)
{
    size_t length = strlen(words);
    if (length + 2 >= sizeof words)
        return;
    if (length && format[0] != ':')
        words[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words + length, sizeof words - length, format, arguments);
    va_end(arguments);
}

const char *take_trace(void)
{
    static char taken[sizeof words];
    memcpy(taken, words, sizeof words);
    words[0] = '\0';
    return taken;
}

const char *tick(void)
{
    assert_ok(tern_world_tick(world));
    return take_trace();
}

static void trace_death(tern_world *owner, void *value)
{
    (void)owner;
    trace("~%d", ((Mortal *)value)->value);
}

const tern_data_def Count_def = {TERN_TYPE(Count, "count", TERN_FIELD(Count, value))};
const tern_data_def Place_def = {TERN_TYPE(Place, "place", TERN_FIELD(Place, at))};
const tern_data_def Mortal_def = {TERN_TYPE(Mortal, "mortal", TERN_FIELD(Mortal, value)),
                                  .type.hooks = &(const tern_hooks){.destroy = trace_death}};
const tern_message_def Ping_def = {TERN_TYPE(Ping, "ping", TERN_FIELD(Ping, value))};
const tern_message_def Alarm_def = {TERN_TYPE(Alarm, "alarm", TERN_FIELD(Alarm, value)),
                                    .priority = -1};

static void probe_startup(const tern_step *step, void *state)
{
    const Probe *self = state;
    if (self->traces_life)
        trace("+%s", self->label);
    if (self->on_startup)
        self->on_startup(step);
}

static void probe_update(const tern_step *step, void *state)
{
    Probe *self = state;
    trace("%s", self->label);
    for (size_t i = 0; i < step->inbox_count; i++)
        trace(":%d", ((const Ping *)step->inbox[i].payload)->value);
    probe_action *action = self->on_next_update;
    self->on_next_update = NULL;
    if (action)
        action(step);
}

static void probe_shutdown(const tern_step *step, void *state)
{
    const Probe *self = state;
    if (self->traces_life)
        trace("-%s", self->label);
    if (self->on_shutdown)
        self->on_shutdown(step);
}

const tern_component_def Probe_def = {
    TERN_TYPE(Probe, "probe", TERN_FIELD(Probe, label)),
    .needs = {TERN_WRITES(Count)},
    .listens = {&Ping_def, &Alarm_def},
    .startup = probe_startup,
    .update = probe_update,
    .shutdown = probe_shutdown,
};

Probe *probe(tern_entity entity, const char *label, int priority)
{
    Probe state = {0};
    snprintf(state.label, sizeof state.label, "%s", label);
    tern_component attached =
        tern_attach_with(world, entity, &Probe_def, &state,
                         &(tern_attach_desc){.name = label, .priority = priority});
    ck_assert_msg(!TERN_IS_NULL(attached), "%s", tern_world_error(world)->message);
    return tern_component_state(world, attached, &Probe_def);
}

tern_entity spawn_under(tern_entity parent, const char *name)
{
    return tern_spawn_with(world, &(tern_spawn_desc){.name = name, .parent = parent});
}

tern_entity find(const char *path)
{
    return tern_entity_find(world, TERN_NO_ENTITY, path);
}
