#include "sdl/fixture.h"

TEST_FIXTURE(create_app, destroy_app)

TEST(without_theora_the_error_names_the_package)
{
    write_text("film.ogv", "OggS");
    ck_assert_int_eq(tern_video_play(world, tern_spawn(world, NULL), "film.ogv", false),
                     TERN_ERROR_UNAVAILABLE);
    assert_contains(tern_world_error(world)->message, "libtheora-dev");
}
