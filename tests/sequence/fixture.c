#include "fixture.h"

#include <stdio.h>
#include <string.h>

tern_world *world;
test_allocator memory;
int errors_logged, warnings_logged;

const tern_message_def Rang_def = {
    TERN_TYPE(Rang, "rang", TERN_FIELD(Rang, times, .initial = {1}), TERN_FIELD(Rang, ringer),
              TERN_FIELD(Rang, tune)),
};

static const char *check_tally(const void *value)
{
    return ((const Tally *)value)->level < 0 ? "its level is negative" : NULL;
}

const tern_data_def Tally_def = {
    TERN_TYPE(Tally, "tally", TERN_FIELD(Tally, count), TERN_FIELD(Tally, level),
              TERN_FIELD(Tally, exact), TERN_FIELD(Tally, spot), TERN_FIELD(Tally, friend),
              TERN_FIELD(Tally, label)),
    .type.hooks = &(const tern_hooks){check_tally},
};

static void answer(const tern_step *step, Legs *legs, bool reached)
{
    const tern_arrived arrived = {step->entity, reached};
    legs->walking = false;
    tern_send(step->world, step->entity, &tern_arrived_def, &arrived);
    if (!tern_entity_equal(legs->sender, step->entity) &&
        tern_entity_enabled(step->world, legs->sender))
        tern_send(step->world, legs->sender, &tern_arrived_def, &arrived);
}

static void legs_update(const tern_step *step, void *state)
{
    Legs *legs = state;
    TERN_EACH_MESSAGE (step, tern_go_to, go_to) {
        if (legs->walking)
            answer(step, legs, false);
        *legs =
            (Legs){true, TERN_ENVELOPE(go_to)->sender,
                   TERN_IS_NULL(go_to->target) ? go_to->point
                                               : tern_entity_position(step->world, go_to->target),
                   go_to->distance};
        if (legs->point.y < 0)
            answer(step, legs, false);
    }
    if (!legs->walking)
        return;
    tern_vec3 *position = &TERN_WRITE(step, tern_matrix)->position;
    const tern_vec3 way = tern_vec3_subtract(legs->point, *position);
    if (tern_vec3_length(way) <= tern_max(legs->distance, step->dt))
        answer(step, legs, true);
    else
        *position = tern_vec3_add_scaled(*position, tern_vec3_normalize(way), step->dt);
}

const tern_component_def Legs_def = {
    TERN_TYPE(Legs, "legs", TERN_FIELD(Legs, walking), TERN_FIELD(Legs, sender),
              TERN_FIELD(Legs, point), TERN_FIELD(Legs, distance)),
    .priority = 100,
    .needs = {TERN_WRITES(tern_matrix)},
    .listens = {&tern_go_to_def},
    .update = legs_update,
};

static void ear_update(const tern_step *step, void *state)
{
    Ear *ear = state;
    TERN_EACH_MESSAGE (step, Rang, rang) {
        TERN_WRITE(step, Tally)->count += rang->times;
        ear->last = *rang;
    }
    TERN_EACH_MESSAGE (step, tern_sequence_ended, ended)
        ear->sequences_ended += *ended->name != 0;
    TERN_EACH_MESSAGE (step, tern_tween_ended, ended)
        ear->tweens_ended += *ended->field != 0;
}

const tern_component_def Ear_def = {
    TERN_TYPE(Ear, "ear", TERN_STRUCT(Ear, last, &Rang_def.type), TERN_FIELD(Ear, sequences_ended),
              TERN_FIELD(Ear, tweens_ended)),
    .priority = 200,
    .needs = {TERN_WRITES(Tally)},
    .listens = {&Rang_def, &tern_sequence_ended_def, &tern_tween_ended_def},
    .update = ear_update,
};

static const tern_types own_types = {.components = TERN_COMPONENT_DEFS(&Legs_def, &Ear_def)};

static void count_line(void *user, tern_log_level level, const char *line)
{
    (void)user;
    (void)line;
    errors_logged += level == TERN_LOG_ERROR;
    warnings_logged += level == TERN_LOG_WARNING;
}

tern_world *create_world(void)
{
    tern_world *made = tern_world_create(
        &(tern_world_desc){.allocator = memory.allocator, .log = {count_line}}, NULL);
    ck_assert_int_eq(tern_world_register(made, &tern_stock_types), TERN_OK);
    ck_assert_int_eq(tern_world_register(made, &tern_sequence_types), TERN_OK);
    ck_assert_int_eq(tern_world_register(made, &own_types), TERN_OK);
    return made;
}

void open_world(void)
{
    test_allocator_init(&memory);
    errors_logged = warnings_logged = 0;
    world = create_world();
    ck_assert_int_eq(warnings_logged, 0);
}

void close_world(void)
{
    tern_world_destroy(world);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

void run(int ticks)
{
    while (ticks-- > 0)
        if (tern_world_tick(world))
            ck_abort_msg("%s", last_error());
}

tern_status try_scene(const char *text)
{
    static char whole[8192];
    const int size = snprintf(whole, sizeof whole, "version: 1\n%s", text);
    return tern_scene_load_text(world, whole, (size_t)size, NULL);
}

void load_scene(const char *text)
{
    if (try_scene(text))
        ck_abort_msg("%s", last_error());
}

const char *scene_text(void)
{
    static char text[16384];
    if (!tern_scene_text(world, text, sizeof text))
        ck_abort_msg("%s", last_error());
    return text;
}

tern_entity named(const char *path)
{
    return tern_entity_find(world, TERN_NO_ENTITY, path);
}

tern_vec3 position_of(const char *path)
{
    return tern_entity_position(world, named(path));
}

int count_of(const char *path)
{
    return TERN_GET(world, named(path), Tally)->count;
}

const char *speech_of(const char *path)
{
    const tern_speech *speech = TERN_GET(world, named(path), tern_speech);
    return speech ? speech->text : "";
}

const char *last_error(void)
{
    return tern_world_error(world)->message;
}
