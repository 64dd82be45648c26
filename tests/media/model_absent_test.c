#include "sdl/fixture.h"

TEST_FIXTURE(create_app, destroy_app)

TEST(without_assimp_the_error_names_the_package)
{
    write_text("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ck_assert_ptr_null(tern_model_load(app, "flat.obj"));
    ck_assert_int_eq(tern_app_error(app)->status, TERN_ERROR_UNAVAILABLE);
    assert_contains(tern_app_error(app)->message, "libassimp-dev");
}
