#include "arena.h"

#include "sim/control.h"

static void open_court(void)
{
    arena_open(two_people(ASSIST_OFF));
    arena_stand(0, 0, 9.4f);
    arena_stand(1, 0.7f, 9.4f);
}

TEST_FIXTURE(open_court, arena_close)

static const tern_vec3 places[] = {
    {2.4f, 0.4f, 8.5f}, {-2.6f, 1.6f, 6}, {2.2f, 0.3f, 2.2f}, {-1.2f, 0.6f, 4.5f}};

static const struct {
    Stroke stroke;
    bool across;
    float nearest, deepest;
} strokes[] = {
    {STROKE_DRIVE, false, 5.8f, 8},   {STROKE_DRIVE, true, 5.8f, 8},
    {STROKE_DROP, false, 0.3f, 2.4f}, {STROKE_DROP, true, 0.3f, 2.4f},
    {STROKE_LOB, false, 7, 9.5f},     {STROKE_LOB, true, 7, 9.5f},
    {STROKE_BOAST, true, 0.2f, 3},    {STROKE_KILL, false, 1, 5.5f},
};

TEST_LOOP(each_stroke_lands_where_it_should_from_anywhere, TERN_COUNT(places) * TERN_COUNT(strokes))
{
    tern_vec3 from = places[(size_t)_i % TERN_COUNT(places)];
    size_t which = (size_t)_i / TERN_COUNT(places);
    float side = (from.x > 0) == strokes[which].across ? -1.0f : 1.0f;
    Attempt attempt = {
        .stroke = strokes[which].stroke, .from = from, .power = 0.6f, .aim = side, .quality = 1};
    const Tuning *tuning = TERN_GET(arena.world, arena.now.players[0].entity, Tuning);
    const Craft *craft = TERN_GET(arena.world, arena.now.players[0].entity, Craft);
    arena_hit(0, SHOT_DRIVE, from,
              control_launch(attempt, &craft->control, tuning, arena.now.ball).velocity);

    SurfaceKind first = arena_await(EVENT_BOUNCE).bounce.surface;
    ck_assert_int_eq(first == SURFACE_FRONT, attempt.stroke != STROKE_BOAST);
    tern_vec3 landing = arena_await_bounce(SURFACE_FLOOR).position;
    ck_assert_int_eq(arena.now.rally->phase, PHASE_RALLY);
    ck_assert_float_gt(landing.x * side, 1.8f);
    ck_assert_float_gt(landing.z, strokes[which].nearest);
    ck_assert_float_lt(landing.z, strokes[which].deepest);
}
