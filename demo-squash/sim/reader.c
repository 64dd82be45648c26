/* On a bot: learns the opponent's habits, and guesses at their next shot.
 *
 * It keeps odds for the four corners, apart for shots from the front and from the back, and moves
 * them towards each shot that it sees. After its own shot it draws one corner from those odds, and
 * waits a step towards it. So one who repeats a shot finds the bot there, and one who looks up can
 * see where it has gone, and hit behind it. */
#include "sim/clearing.h"
#include "sim/craft.h"
#include "sim/ground.h"
#include "sim/plan.h"

#define SHORT_SHOT 4.0f /* Metres from the front wall, within which a shot has gone short. */
#define STEP_UP 0.6f    /* Metres that it moves up when the opponent is at the very front. */

/* The shares of surprise. */
#define WRONG_SIDE 0.7f
#define WRONG_LENGTH 0.3f
#define UNSURE 0.2f

/* A corner, as seen by the one who hits to it, is a sum of these. */
enum {
    CORNER_ACROSS = 1,
    CORNER_SHORT = 2,
    CORNERS = 4
};

enum {
    FROM_BACK,
    FROM_FRONT,
    ORIGINS
};

typedef struct Reader {
    float odds[ORIGINS * CORNERS];
    int guess; /* A corner, or NOBODY. */
} Reader;

static float *odds_from(Reader *reader, tern_vec3 ball)
{
    return &reader->odds[ball.z < COURT_SHORT_LINE ? FROM_FRONT * CORNERS : FROM_BACK];
}

static int corner_of(const Shot *shot, const Forecast *flight)
{
    int last = flight->count - 1;
    tern_vec3 landing = flight->points[flight->bounce_at < last ? flight->bounce_at : last];
    bool is_short = landing.z < SHORT_SHOT && flight->points[last].z < COURT_SHORT_LINE + 1;
    return (landing.x * shot->from.x < 0 ? CORNER_ACROSS : 0) + (is_short ? CORNER_SHORT : 0);
}

static void learn(Reader *reader, const tern_step *step, const Shot *shot)
{
    const Forecast *flight = TERN_READ(step, Forecast);
    Hunch *hunch = TERN_WRITE(step, Hunch);
    if (shot->kind == SHOT_SERVE || flight->count == 0) {
        hunch->surprise = 0.5f;
        return;
    }
    float *odds = odds_from(reader, shot->from);
    int corner = corner_of(shot, flight);
    int wrong = reader->guess == NOBODY ? CORNER_SHORT : corner ^ reader->guess;
    hunch->surprise =
        (wrong & CORNER_ACROSS ? WRONG_SIDE : 0) + (wrong & CORNER_SHORT ? WRONG_LENGTH : 0);
    hunch->surprise = tern_lerp(hunch->surprise, 1, UNSURE * (1 - odds[corner]));
    for (int each = 0; each < CORNERS; each++)
        odds[each] = tern_lerp(odds[each], each == corner ? 1 : 0, TERN_READ(step, Wits)->learning);
}

/* Squared odds favour the likeliest corner, and still leave the bot hard to predict. */
static int draw_corner(const float odds[CORNERS], tern_random *random)
{
    float total = 0;
    for (int corner = 0; corner < CORNERS; corner++)
        total += odds[corner] * odds[corner];
    float mark = tern_random_range(random, 0, total);
    int corner = 0;
    for (; corner < CORNERS - 1; corner++) {
        mark -= odds[corner] * odds[corner];
        if (mark < 0)
            break;
    }
    return corner;
}

static tern_vec3 lean(const Reader *reader, const Temper *temper, const float odds[CORNERS],
                      tern_vec3 ball)
{
    float side = side_of(ball.x) * (reader->guess & CORNER_ACROSS ? -1.0f : 1.0f);
    float step = temper->gamble * tern_lerp(0.7f, 1.3f, odds[reader->guess]);
    float depth = temper->depth - STEP_UP * ramp(ball.z, COURT_SHORT_LINE, 2);
    return tern_vec3_make(side * step, 0,
                          depth + step * (reader->guess & CORNER_SHORT ? -1.0f : 0.4f));
}

/* Before it has seen anything, it expects what most players do. */
static void reader_startup(const tern_step *step, void *state)
{
    (void)step;
    *(Reader *)state = (Reader){{0.5f, 0.3f, 0.1f, 0.1f, 0.25f, 0.3f, 0.35f, 0.1f}, NOBODY};
}

static void reader_update(const tern_step *step, void *state)
{
    Reader *reader = state;
    int side = TERN_READ(step, Athlete)->side;
    TERN_EACH_MESSAGE (step, Shot, shot) {
        if (shot->side != side)
            learn(reader, step, shot);
        reader->guess = NOBODY;
    }
    tern_entity opponent = TERN_READ(step, Cast)->players[other_side(side)];
    if (TERN_IS_NULL(opponent))
        return;
    const Chance *theirs = TERN_GET(step->world, opponent, Chance);
    if (!theirs->open)
        return;
    const float *odds = odds_from(reader, theirs->ball);
    if (reader->guess == NOBODY)
        reader->guess = draw_corner(odds, tern_world_random(step->world));
    TERN_WRITE(step, Home)->from_the_t = lean(reader, TERN_READ(step, Temper), odds, theirs->ball);
}

const tern_data_def Hunch_def = {TERN_TYPE(Hunch, "hunch", TERN_FIELD(Hunch, surprise))};

const tern_component_def Reader_def = {
    TERN_TYPE(Reader, "reader", TERN_ARRAY(Reader, odds), TERN_FIELD(Reader, guess)),
    .priority = PRIORITY_READING + 1,
    .needs = {TERN_OWNS(Hunch), TERN_OWNS(Home), TERN_READS(Wits), TERN_READS(Temper),
              TERN_READS(Athlete), TERN_READS(Forecast), TERN_READS(Cast)},
    .listens = {&Shot_def},
    .startup = reader_startup,
    .update = reader_update,
};
