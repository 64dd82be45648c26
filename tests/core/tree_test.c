#include "core/fixture.h"

TEST_FIXTURE(open_world, close_world)

static tern_entity car, wheel, nut, seat;

static void build_car(void)
{
    car = tern_spawn(world, "car");
    wheel = spawn_under(car, "wheel");
    nut = spawn_under(wheel, "nut");
    seat = spawn_under(car, "seat");
}

static const char *walk(tern_entity root)
{
    for (tern_entity at = root; !TERN_IS_NULL(at); at = tern_entity_next_within(world, root, at))
        trace("%s", tern_entity_name(world, at));
    return take_trace();
}

TEST(children_keep_the_order_they_joined_in)
{
    build_car();
    ck_assert_str_eq(walk(car), "car wheel nut seat");
    ck_assert_str_eq(walk(wheel), "wheel nut");
    assert_ok(tern_entity_set_parent(world, nut, car));
    assert_ok(tern_entity_set_parent(world, wheel, car));
    TERN_EACH_CHILD (world, car, child)
        trace("%s", tern_entity_name(world, child));
    ck_assert_str_eq(take_trace(), "seat nut wheel");
    assert_ok(tern_entity_set_parent(world, nut, TERN_NO_ENTITY));
    ck_assert_uint_eq(tern_entity_child_count(world, car), 2);
    ck_assert(TERN_IS_NULL(tern_entity_parent(world, nut)));
}

TEST(a_cycle_is_refused_and_the_tree_is_unchanged)
{
    build_car();
    assert_fails(tern_entity_set_parent(world, car, car), TERN_ERROR_STATE, "cycle");
    assert_fails(tern_entity_set_parent(world, car, nut), TERN_ERROR_STATE, "\"nut\"");
    assert_fails(tern_entity_set_parent(world, wheel, nut), TERN_ERROR_STATE, "cycle");
    ck_assert_str_eq(walk(car), "car wheel nut seat");
}

TEST(entities_are_found_by_name_and_path)
{
    spawn_under(tern_spawn(world, "car"), "door");
    build_car();
    assert_same(find("nut"), nut);
    assert_same(find("car/wheel/nut"), nut);
    assert_same(find("/car/seat"), seat);
    assert_same(tern_entity_find(world, car, "nut"), nut);
    assert_same(tern_entity_find(world, car, "/wheel/nut"), nut);
    const char *const absent[] = {"/wheel", "car/nut", "", "/", "car/", "car//wheel", "bus"};
    for (size_t i = 0; i < TERN_COUNT(absent); i++)
        ck_assert_msg(TERN_IS_NULL(find(absent[i])), "found %s", absent[i]);
    ck_assert(TERN_IS_NULL(tern_entity_find(world, car, "door")));
    ck_assert(TERN_IS_NULL(tern_entity_find(world, car, "car")));
}

TEST(a_disabled_subtree_comes_back_as_it_was)
{
    build_car();
    probe(wheel, "w", 0);
    probe(nut, "n", 0);
    probe(seat, "s", 0);
    TERN_EDIT(world, wheel, Count)->value = 7;
    tern_entity_set_enabled(world, nut, false);
    ck_assert_str_eq(tick(), "w s");
    tern_entity_set_enabled(world, car, false);
    ck_assert_str_eq(tick(), "");
    ck_assert(!tern_entity_enabled(world, spawn_under(seat, NULL)));
    tern_entity_set_parent(world, seat, TERN_NO_ENTITY);
    ck_assert_str_eq(tick(), "s");
    tern_entity_set_enabled(world, car, true);
    ck_assert_str_eq(tick(), "w s");
    ck_assert_int_eq(TERN_GET(world, wheel, Count)->value, 7);
}

static void trace_parent(const tern_step *step)
{
    tern_entity parent = tern_entity_parent(world, step->entity);
    if (!TERN_IS_NULL(parent))
        trace(":%s=%d", tern_entity_name(world, parent), TERN_GET(world, parent, Count)->value);
}

TEST_LOOP(children_shut_down_first_and_can_read_their_parent, 3)
{
    build_car();
    const tern_entity parts[] = {car, wheel, nut};
    for (int i = 0; i < 3; i++) {
        Probe *state = probe(parts[i], tern_entity_name(world, parts[i]), 10 - i);
        state->traces_life = true;
        state->on_shutdown = trace_parent;
        TERN_EDIT(world, parts[i], Count)->value = i + 1;
    }
    tick();
    if (_i == 1)
        tern_destroy(world, nut);
    if (_i < 2) {
        tern_destroy(world, car);
        ck_assert_uint_eq(tern_entity_count(world), 0);
        tern_world_sweep(world);
    } else {
        close_world();
    }
    ck_assert_str_eq(take_trace(), "-nut:wheel=2 -wheel:car=1 -car");
}

TEST_LOOP(a_chain_of_100000_needs_no_stack, 2)
{
    enum {
        DEPTH = 100000
    };
    tern_entity top = tern_spawn(world, "end");
    tern_entity bottom = top;
    for (int i = 1; i < DEPTH; i++) {
        tern_entity added = tern_spawn(world, NULL);
        if (_i ? tern_entity_set_parent(world, top, added)
               : tern_entity_set_parent(world, added, bottom))
            ck_abort();
        *(_i ? &top : &bottom) = added;
    }
    probe(bottom, "b", 0)->traces_life = true;
    ck_assert_int_eq(tern_entity_set_parent(world, top, bottom), TERN_ERROR_STATE);
    tern_entity_set_enabled(world, top, false);
    ck_assert(!tern_entity_enabled(world, bottom));
    tern_entity_set_enabled(world, top, true);
    assert_ok(tern_send_with(world, &Ping_def, &(Ping){4},
                             &(tern_send_desc){.receiver = top, .audience = TERN_TO_SUBTREE}));
    ck_assert_str_eq(tick(), "+b b:4");
    tern_entity copy = tern_spawn_with(world, &(tern_spawn_desc){.prototype = top});
    ck_assert_uint_eq(tern_entity_count(world), 2 * DEPTH);
    tern_destroy(world, copy);
    tern_destroy(world, top);
    ck_assert_str_eq(tick(), "-b");
}
