#include "fixture.h"

#define main gallery_main
int main(int argc, char **argv);
#include "../../examples/gallery/gallery.c" // NOLINT(bugprone-suspicious-include)

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

TEST(the_model_is_loaded_or_its_package_is_named)
{
    example_run(1);
    tern_world *world = example_world();
    tern_entity sculpture = example_find("sculpture");
    size_t vertices = 0;
    for (tern_entity part = sculpture; !TERN_IS_NULL(part);
         part = tern_entity_next_within(world, sculpture, part)) {
        const tern_mesh *mesh = TERN_GET(world, part, tern_mesh);
        vertices += mesh ? tern_geometry_contents(mesh->geometry).vertex_count : 0;
    }
    ck_assert_uint_eq(vertices, 960);
}

static uint64_t picture_number(void)
{
    return tern_image_version(
        TERN_GET(example_world(), example_find("screen"), tern_texture)->image);
}

TEST(the_video_plays_until_it_is_paused_or_its_package_is_named)
{
    uint64_t first = picture_number();
    example_run(3 * TICKS_A_SECOND);
    ck_assert(picture_number() > first + 60 || example_lacks("libtheora-dev"));
    example_tap("space");
    uint64_t held = picture_number();
    example_run(TICKS_A_SECOND);
    ck_assert_uint_eq(picture_number(), held);
}

TEST_LOOP(each_light_has_a_switch, 3)
{
    const char *keys[] = {"1", "2", "3"}, *lights[] = {"sun", "lanterns/red", "spotlight"};
    example_tap(keys[_i]);
    for (int i = 0; i < 3; i++)
        ck_assert(tern_entity_enabled(example_world(), example_find(lights[i])) == (i != _i));
}
