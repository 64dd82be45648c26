#include "fixture.h"

#include <stdlib.h>
#include <tern/replay.h>
#include <unistd.h>

TEST_FIXTURE(create_app, destroy_app)

static tern_recorder *recorder;

static tern_status record_tick(tern_state *state)
{
    return tern_recorder_tick(recorder, state->input);
}

TEST(a_replay_holds_the_one_release_of_a_key_that_was_down_as_focus_was_lost)
{
    static const tern_state_def recorded = {.name = "recorded", .tick = record_tick};
    char path[] = "/tmp/tern-focus-XXXXXX";
    ck_assert(close(mkstemp(path)) == 0);
    tern_app_push(app, &recorded, NULL);
    tern_app_frame(app, 0);
    recorder = tern_recorder_create(tern_app_state(app, 0)->world, path, NULL);
    tern_bindings_report(tern_app_bindings(app), "space", 1);
    run_frames(2);
    tern_app_lose_focus(app);
    run_frames(2);
    tern_bindings_report(tern_app_bindings(app), "space", 0); /* The key itself comes up later. */
    run_frames(1);
    ck_assert_int_eq(tern_recorder_finish(recorder), TERN_OK);

    tern_world *viewer = tern_world_create(NULL, NULL);
    tern_replay *replay = tern_replay_open(viewer, path, NULL);
    ck_assert_msg(replay && unlink(path) == 0, "%s", tern_world_error(viewer)->message);
    while (!tern_replay_describe(replay).finished) {
        ck_assert_int_eq(tern_replay_tick(replay), TERN_OK);
        const tern_controls *controls = &tern_input_get(viewer)->players[0];
        note("%s", tern_released(controls, FIRE) ? "released"
                   : tern_held(controls, FIRE)   ? "held"
                                                 : "up");
    }
    ck_assert_str_eq(journal(), "held held released up up");
    tern_world_destroy(viewer);
}
