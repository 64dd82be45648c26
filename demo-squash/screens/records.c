#include "screens/records.h"

#define MOST_AT_STAKE 48.0f /* Rating points in a match. */
#define TENFOLD 400.0f      /* The gap in rating at which the odds are ten to one. */

enum {
    LARGEST = 1000000000
};

static bool is_count(int value)
{
    return value >= 0 && value <= LARGEST;
}

static const char *check_records(const void *value)
{
    const Records *records = value;
    bool sane = is_count(records->rating) && is_count(records->won) && is_count(records->lost) &&
                is_count(records->trophies);
    for (int rung = 0; rung < LADDER_RUNGS; rung++)
        sane &= is_count(records->rivals[rung].won) && is_count(records->rivals[rung].lost);
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        sane &= records->drills[drill].medals >= 0 && records->drills[drill].medals <= MEDALS;
    return sane ? draw_check(&records->tournament) : "a count is out of range";
}

static const tern_type Rivalry_type =
    TERN_LAYOUT(Rivalry, "rivalry", TERN_FIELD(Rivalry, won), TERN_FIELD(Rivalry, lost));
static const tern_type Best_type =
    TERN_LAYOUT(Best, "best", TERN_FIELD(Best, points), TERN_FIELD(Best, medals));

const tern_settings_def Records_def = {
    TERN_TYPE(Records, "records", TERN_FIELD(Records, rating, .initial = {900}),
              TERN_FIELD(Records, best_rating, .initial = {900}), TERN_FIELD(Records, won),
              TERN_FIELD(Records, lost), TERN_FIELD(Records, trophies),
              TERN_FIELD(Records, longest_rally), TERN_FIELD(Records, fastest),
              TERN_STRUCT_ARRAY(Records, rivals, &Rivalry_type),
              TERN_STRUCT_ARRAY(Records, drills, &Best_type),
              TERN_STRUCT(Records, tournament, &Draw_type)),
    .type.hooks = &(const tern_hooks){.check = check_records},
    .version = 1,
};

int rating_of(const Entrant *bot)
{
    static const int levels[LEVEL_COUNT] = {750, 1400, 1750};
    const int lowest_rung = 700, step = 150;
    int rung = ladder_rung_of(bot);
    return rung == NOBODY ? levels[bot->level] : lowest_rung + step * rung;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* The Elo system: the less likely a result was, the more it moves the rating. */
int records_note_match(Records *records, const MatchState *state)
{
    const Entrant *bot = &state->setup->sides[1];
    bool won = state->score->winner == 0;
    float expected = 1 / (1 + powf(10, (float)(rating_of(bot) - records->rating) / TENFOLD));
    int change = (int)lroundf(MOST_AT_STAKE * ((won ? 1.0f : 0) - expected));
    records->rating = larger(records->rating + change, 0);
    records->best_rating = larger(records->best_rating, records->rating);
    records->won += won;
    records->lost += !won;
    records->longest_rally = larger(records->longest_rally, state->statistics->longest_rally);
    records->fastest = tern_max(records->fastest, state->statistics->sides[0].fastest);
    int rung = ladder_rung_of(bot);
    if (rung != NOBODY) {
        records->rivals[rung].won += won;
        records->rivals[rung].lost += !won;
    }
    if (draw_awaits(&records->tournament, state->setup)) {
        draw_settle(&records->tournament, state->score);
        records->trophies += draw_champion(&records->tournament) == DRAW_PLAYER;
    }
    return change;
}

bool records_note_drill(Records *records, const MatchState *state)
{
    Best *best = &records->drills[setup_drill(state->setup)];
    int points = state->practice->points;
    if (state->course)
        best->medals = larger(best->medals, course_medals(state->course, points));
    bool bettered = points > best->points;
    best->points = larger(best->points, points);
    return bettered;
}
