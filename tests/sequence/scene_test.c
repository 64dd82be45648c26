/* Sequences written in scene files. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST_FIXTURE(open_world, close_world)

/* The entity "host" runs some steps, beside a few others to act on. */
static const char *scene_with(const char *steps)
{
    static char text[4096];
    snprintf(text, sizeof text,
             "prefabs:\n"
             "  coin: {tally: {count: 7}}\n"
             "entities:\n"
             "  host: {matrix: {position: [0, 0, 3]}, ear: , sequence: {steps: [%s]}}\n"
             "  bell: {matrix: {position: [1, 0, 0]}, ear: , material: , light: }\n"
             "  guard: {legs: }\n"
             "  purse: {pool: {prototype: coin, capacity: 1, when_full: refuse}}\n",
             steps);
    return text;
}

static void play(const char *steps, int ticks)
{
    load_scene(scene_with(steps));
    run(ticks);
}

#define DONE "{set: tally.count, to: 100}"

TEST(a_sequence_walks_another_entity_and_has_it_speak)
{
    play("{walk: bell, entity: guard, distance: 50 cm}, {wait: 500 ms},"
         "{say: 'Halt, \"friend\"!', entity: guard, seconds: 1}, " DONE,
         SECOND);
    ck_assert_float_eq_tol(position_of("guard").x, 0.5F, 0.02F);
    ck_assert_str_eq(speech_of("guard"), "");
    run(SECOND);
    ck_assert_str_eq(speech_of("guard"), "Halt, \"friend\"!");
    run(5);
    ck_assert(count_of("host") == 100 && !*speech_of("guard") && errors_logged == 0);
    ck_assert_int_eq(TERN_COMPONENT(world, named("bell"), Ear)->sequences_ended, 1);
}

TEST(a_line_ends_on_time_though_its_sequence_has_gone)
{
    play("{say: Bye, entity: guard, beside: true}, {destroy: .}", 3 * SECOND);
    ck_assert(TERN_IS_NULL(named("host")) && !strcmp(speech_of("guard"), "Bye"));
    run(1);
    ck_assert_str_eq(speech_of("guard"), "");
}

TEST(a_payload_has_defaults_zeros_text_and_entities)
{
    play("{broadcast: rang}, {send: rang, to: bell, with: {ringer: guard, tune: 'a, [b]', times: "
         "0}}",
         1);
    const Rang *last = &TERN_COMPONENT(world, named("bell"), Ear)->last;
    ck_assert(count_of("bell") == 1 && count_of("host") == 1 && last->times == 0);
    ck_assert(tern_entity_equal(last->ringer, named("guard")));
    ck_assert_str_eq(last->tune, "a, [b]");
}

TEST(any_field_of_a_datum_or_a_component_can_be_set)
{
    play("{set: tally.friend, to: guard}, {set: tally.label, to: ''}, {set: ear.last.times, to: 4},"
         "{set: matrix.position, to: {y: 20 cm}}, {set: matrix.position.x, to: -1},"
         "{set: material.color, entity: bell, to: '#ff0000'}, {set: tally.level, to: -1}",
         1);
    const tern_vec3 place = position_of("host");
    ck_assert(place.x == -1 && place.y == 0.2F && place.z == 3);
    ck_assert(tern_entity_equal(TERN_GET(world, named("host"), Tally)->friend, named("guard")));
    ck_assert_int_eq(TERN_COMPONENT(world, named("host"), Ear)->last.times, 4);
    ck_assert_float_eq(TERN_GET(world, named("bell"), tern_material)->color.g, 0);
    ck_assert_float_eq(TERN_GET(world, named("host"), Tally)->level, 0);
    assert_contains(last_error(), "step 7 of \"sequence\"");
}

TEST(a_tween_is_waited_for_or_runs_beside_the_sequence)
{
    play("{tween: matrix.position.y, to: 4, seconds: 2, beside: true},"
         "{tween: light.intensity, entity: bell, to: 0, seconds: 1, ease: out_quad}, " DONE,
         SECOND);
    ck_assert_int_eq(count_of("host"), 0);
    run(1);
    ck_assert(count_of("host") == 100 && position_of("host").y == 2);
    ck_assert_float_eq(TERN_COMPONENT(world, named("bell"), tern_light)->intensity, 0);
}

TEST(a_sequence_waits_for_a_tween_that_is_held_up)
{
    play("{tween: matrix.position.y, entity: bell, to: 4, seconds: 1}, " DONE, SECOND / 2);
    tern_entity_set_enabled(world, named("bell"), false);
    run(2 * SECOND);
    ck_assert_int_eq(count_of("host"), 0);
    tern_entity_set_enabled(world, named("bell"), true);
    run(2 * SECOND);
    ck_assert(count_of("host") == 100 && position_of("bell").y == 4);
}

TEST(entities_are_enabled_disabled_and_destroyed)
{
    play("{disable: bell}, {destroy: guard}, {destroy: guard}, {disable: .}, {enable: bell}", 9);
    ck_assert(!tern_entity_enabled(world, named("bell")) && TERN_IS_NULL(named("guard")));
    tern_entity_set_enabled(world, named("host"), true);
    run(1);
    ck_assert(tern_entity_enabled(world, named("bell")) && errors_logged == 0);
}

TEST(a_prefab_or_a_pool_is_spawned_at_a_point_or_an_entity)
{
    play("{spawn: coin}, {spawn: coin, at: [0, 5, 0]}, mark, {spawn: purse, at: bell}, {repeat: 3}",
         9);
    tern_vec3 sum = {0};
    TERN_EACH_ENTITY (world, entity)
        if (!strcmp(tern_entity_name(world, entity), "coin") && tern_entity_enabled(world, entity))
            sum = tern_vec3_add(sum, tern_entity_position(world, entity));
    ck_assert(sum.x == 1 && sum.y == 5 && sum.z == 3 && errors_logged == 0);
}

TEST(a_sequence_can_start_another_again)
{
    load_scene("entities:\n"
               "  bell: {ear: , sequence: {steps: [{send: rang}]}}\n"
               "  host:\n"
               "    sequence:\n"
               "      steps:\n"
               "        - {await: sequence_ended, from: bell}\n"
               "        - {set: sequence.progress.step, entity: bell, to: 0}\n"
               "        - repeat: 2\n");
    run(SECOND);
    ck_assert_int_eq(count_of("bell"), 3);
}

TEST(an_await_takes_only_the_message_that_it_describes)
{
    play("{await: rang, at: guard, with: {times: 2, ringer: bell}}, " DONE, 1);
    TERN_SEND(world, named("bell"), Rang, 2, named("bell"));
    TERN_SEND(world, named("guard"), Rang, 3, named("bell"));
    TERN_SEND(world, named("guard"), Rang, 2, named("host"));
    run(3);
    ck_assert_int_eq(count_of("host"), 0);
    TERN_SEND(world, named("guard"), Rang, 2, named("bell"), "any");
    run(1);
    ck_assert_int_eq(count_of("host"), 100);
}

TEST(a_sequence_does_not_hear_itself)
{
    play("{send: rang}, {await: rang}, " DONE, 5);
    ck_assert_int_eq(count_of("host"), 1);
}

TEST(a_sequence_hears_only_what_is_sent_after_it_is_made)
{
    load_scene("prefabs: {imp: {tally: , sequence: {steps: [{await: rang}, " DONE "]}}}");
    const tern_entity early = tern_prefab_spawn(world, "imp", TERN_NO_ENTITY);
    tern_broadcast(world, &Rang_def, NULL);
    const tern_entity late = tern_prefab_spawn(world, "imp", TERN_NO_ENTITY);
    run(3);
    ck_assert(TERN_GET(world, early, Tally)->count == 100 && !TERN_GET(world, late, Tally)->count);
}

TEST(a_sequence_awaits_a_trigger_and_then_deaths_that_come_in_one_tick)
{
    load_scene("systems: {physics: }\n"
               "prefabs: {imp: {health: }}\n"
               "entities:\n"
               "  ball: {matrix: {position: [0, 2, 0]}, collider: {radius: 0.1}, body: }\n"
               "  plate: {collider: {trigger: true, radius: 1}}\n"
               "  one: {prefab: imp}\n"
               "  two: {prefab: imp}\n"
               "  boss: {prefab: imp}\n"
               "  host:\n"
               "    tally:\n"
               "    sequence:\n"
               "      steps:\n"
               "        - {await: trigger_enter, at: plate, with: {visitor: ball}}\n"
               "        - {send: damage, to: one, with: {amount: 1000}}\n"
               "        - {send: damage, to: two, with: {amount: 1000}}\n"
               "        - mark\n"
               "        - await: died\n"
               "        - repeat: 2\n"
               "        - {set: tally.count, to: 1}\n"
               "        - {await: died, from: boss}\n"
               "        - " DONE);
    run(10);
    ck_assert(!TERN_IS_NULL(named("one")));
    run(SECOND);
    ck_assert_int_eq(count_of("host"), 1);
    TERN_SEND(world, named("boss"), tern_damage, .amount = 1000);
    run(2);
    ck_assert_int_eq(count_of("host"), 100);
}

TEST(a_death_that_has_happened_is_not_waited_for)
{
    play("{destroy: guard}, {await: died, from: guard}, " DONE
         ", {await: rang, from: guard}, {destroy: .}",
         5);
    ck_assert_int_eq(count_of("host"), 100);
}

TEST(a_velocity_that_is_set_as_a_tween_ends_is_kept)
{
    load_scene("entities: {cart: {matrix: , body: {motion: kinematic}, light: , sequence: {steps: ["
               "{tween: matrix.position.x, to: 1, seconds: 0.1}, {set: body.velocity.x, to: 2},"
               "{set: light.shadows, to: true}]}}}");
    run(SECOND);
    ck_assert_float_eq(TERN_GET(world, named("cart"), tern_body)->velocity.x, 2);
    ck_assert(TERN_COMPONENT(world, named("cart"), tern_light)->shadows);
}

TEST(each_entity_from_a_pool_runs_its_own_sequence_from_the_top)
{
    load_scene("prefabs:\n"
               "  bomb:\n"
               "    children: {fuse: }\n"
               "    sequence:\n"
               "      steps: [{await: rang, at: fuse}, {wait: 0.1}, {send: rang, to: bell}, "
               "{destroy: bomb}]\n"
               "entities: {bell: {ear: }, bombs: {pool: {prototype: bomb, capacity: 2}}}");
    for (int round = 0; round < 80; round++) {
        const tern_entity bomb = tern_pool_take(world, named("bombs"));
        tern_send(world, tern_entity_first_child(world, bomb), &Rang_def, NULL);
        run(round % 2 ? 7 : 3);
        if (round % 2 == 0)
            tern_destroy(world, bomb);
        ck_assert(!tern_entity_alive(world, bomb) && count_of("bell") == (round + 1) / 2);
    }
}

static void count_sent(void *user, const tern_message *message, const tern_type *from)
{
    (void)from;
    *(int *)user += message->def != &Rang_def;
}

TEST(waiting_sequences_get_no_message_and_so_no_update)
{
    load_scene("prefabs: {a: {sequence: {steps: [{await: rang}]}}, "
               "b: {sequence: {steps: [{wait: 9}]}}}\nentities: {bell: }");
    for (int i = 0; i < 200; i++)
        tern_prefab_spawn(world, i % 2 ? "a" : "b", TERN_NO_ENTITY);
    run(1);
    int sent = 0;
    tern_world_set_observer(world, &(tern_observer){count_sent, .user = &sent});
    const size_t allocations = memory.allocations;
    run(SECOND);
    ck_assert_uint_eq(memory.allocations, allocations);
    tern_send(world, named("bell"), &Rang_def, NULL);
    run(SECOND);
    ck_assert_int_eq(sent, 0);
    tern_broadcast(world, &Rang_def, NULL);
    run(1);
    ck_assert_int_eq(sent, 2 * 100); /* Each hears, and ends. */
}

static const char *const mistakes[][2] = {
    {"{wiat: 1}", "unknown step \"wiat\"; did you mean \"wait\""},
    {"wait", "wait needs a colon"},
    {"{}", "expected a step"},
    {"{wait: -1}", "wait must be from 0"},
    {"{wait: 1, say: Hi}", "\"say\" is another step"},
    {"{await: trigger_entre}", "did you mean \"trigger_enter\""},
    {"{await: rang, at: gaurd}", "did you mean \"guard\""},
    {"{send: rang, with: {time: 2}}", "did you mean \"times\""},
    {"{send: rang, with: {times: many}}", "many"},
    {"{send: rang, with: {ringer: bel}}", "did you mean \"bell\""},
    {"{say: Hi, second: 2}", "did you mean \"seconds\""},
    {"{say: Hi, you}", "a line with a comma needs quotes"},
    {"{say: Hi, seconds: 0}", "takes some time"},
    {"{set: tally.cuont, to: 1}", "did you mean \"count\""},
    {"{set: tally.count}", "needs a value"},
    {"{set: sequence.steps, to: []}", "is a list"},
    {"{tween: tally.count, to: 1, seconds: 1}", "cannot be tweened"},
    {"{tween: tally.level, to: 1}", "needs \"seconds\""},
    {"{tween: tally.level, to: 1, by: 1, seconds: 1}", "not both"},
    {"{tween: tally.level, to: 1, seconds: 1, ease: smoth}", "did you mean \"smooth\""},
    {"{tween: matrix.position, to: [1, 2, 3, 4], seconds: 1}", "[x, y, z]"},
    {"{tween: matrix.position, to: {}, seconds: 1}", "give each part"},
    {"{spawn: con}", "did you mean \"coin\""},
    {"{destroy: }", "expected a name"},
    {"{repeat: 0}", "or forever"},
};

TEST_LOOP(a_mistake_is_refused_at_load_with_its_line_and_cause, TERN_COUNT(mistakes))
{
    ck_assert_int_eq(try_scene(scene_with(mistakes[_i][0])), TERN_ERROR_FORMAT);
    assert_contains(last_error(), ":5:");
    assert_contains(last_error(), mistakes[_i][1]);
    ck_assert_uint_eq(tern_entity_count(world), 0);
}

TEST(a_step_that_cannot_be_done_is_reported_and_passed_over)
{
    play("{destroy: bell}, {send: rang, to: bell}, {set: body.mass, to: 1}, {walk: guard}, " DONE,
         1);
    ck_assert(count_of("host") == 100 && errors_logged == 3);
}

static void load_what_is_written(void)
{
    const char *text = scene_text();
    tern_world_destroy(world);
    world = create_world();
    ck_assert_msg(!tern_scene_load_text(world, text, strlen(text), NULL), "%s", last_error());
}

TEST(every_step_is_written_back_as_it_was_read)
{
    load_scene(
        "entities: {bell: , guard: , coin: , host: {sequence: {steps: ["
        "{wait: 1.5}, {await: rang, at: bell, from: guard, with: {times: 2}}, {walk: [1, 0, 2]},"
        "{send: rang, to: bell, with: {ringer: ., tune: 'null'}}, {broadcast: died},"
        "{walk: bell, entity: guard, distance: 1}, {say: \"a\\nb\", beside: true}, mark,"
        "{set: matrix.position, to: {y: 1 cm}}, {set: tally.friend, to: bell}, {enable: bell},"
        "{tween: matrix.rotation, by: {yaw: 33}, seconds: 1, ease: in_back}, {disable: .},"
        "{tween: matrix.position, to: {x: -0.0, z: 1}, seconds: 1}, {destroy: guard}, {repeat: 2},"
        "{spawn: coin, at: bell}, {spawn: coin, at: [1, 2, 3]}, {repeat: forever}]}}}");
    assert_contains(scene_text(), "{set: matrix.position, to: {y: 1 cm}}");
    tern_world *copy = create_world();
    tern_difference difference;
    ck_assert_int_eq(tern_scene_load_text(copy, scene_text(), strlen(scene_text()), NULL), TERN_OK);
    ck_assert_int_eq(tern_world_diff(world, copy, &difference), TERN_OK);
    ck_assert_msg(!difference.found, "%s", difference.message);
    tern_world_destroy(copy);
}

TEST_LOOP(a_scene_written_in_mid_run_goes_on_and_spares_the_host_of_a_lost_entity, 5)
{
    play("{destroy: purse}, {walk: bell, entity: guard}, {wait: 1}, {say: Hi, seconds: 1},"
         "{tween: matrix.position, by: {y: 1}, seconds: 1}, {destroy: purse}, " DONE,
         SECOND / 2 + _i * SECOND);
    load_what_is_written();
    run(5 * SECOND);
    ck_assert(count_of("host") == 100 && position_of("host").y == 1 && !*speech_of("host"));
    ck_assert_int_eq(errors_logged + warnings_logged, 0);
}

static void write_scene(const char *path, const char *steps)
{
    char text[4200];
    const int size = snprintf(text, sizeof text, "version: 1\n%s", scene_with(steps));
    ck_assert_int_eq(tern_file_write(path, text, (size_t)size, NULL), TERN_OK);
}

TEST(live_reload_changes_the_steps_and_keeps_the_place)
{
    char path[] = "/tmp/tern-sequence-XXXXXX";
    close(mkstemp(path));
    write_scene(path, "{send: rang}, {wait: 1 h}");
    ck_assert_int_eq(tern_scene_load(world, path, &(tern_scene_desc){.watch = true}), TERN_OK);
    run(5);
    write_scene(path, "{send: rang}, {wait: 0.1}, {send: rang}");
    ck_assert(tern_scene_poll(world));
    run(10);
    ck_assert_int_eq(count_of("host"), 2);

    write_scene(path, "{send: rang}, {wait: 0.1}, {send: rang}, {await: died}, " DONE);
    ck_assert(tern_scene_poll(world));
    write_scene(path, "{send: rang}, {wait: 0.1}, {await: dide}");
    ck_assert(!tern_scene_poll(world) && tern_scene_edit_error(world));
    run(2);
    tern_broadcast(world, &tern_died_def, NULL);
    run(1);
    ck_assert_int_eq(count_of("host"), 100);
    unlink(path);
}
