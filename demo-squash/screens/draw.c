#include "screens/draw.h"

const tern_type Draw_type = TERN_LAYOUT(Draw, "draw", TERN_FIELD(Draw, seed),
                                        TERN_ARRAY(Draw, places), TERN_ARRAY(Draw, scores));

const char *draw_check(const Draw *draw)
{
    for (int place = 0; place < DRAW_PLACES; place++) {
        int who = draw->places[place];
        if (who < DRAW_VACANT || who > DRAW_PLAYER)
            return "the draw has someone who is not on the ladder";
        if (place < DRAW_ENTRANTS && (who == DRAW_VACANT) != (draw->places[0] == DRAW_VACANT))
            return "the draw lacks an entrant";
        if (place > 0 && place < DRAW_ENTRANTS && who == DRAW_PLAYER)
            return "the player must be first in the draw";
        int first = 2 * (place - DRAW_ENTRANTS);
        if (first >= 0 && who != DRAW_VACANT && who != draw->places[first] &&
            who != draw->places[first + 1])
            return "the draw has a winner who did not play";
    }
    return NULL;
}

Draw draw_make(uint64_t seed)
{
    tern_random random = {seed};
    int first = (int)tern_random_below(&random, 2);
    int second = (int)tern_random_below(&random, 2);
    int third = (int)tern_random_below(&random, 2);
    return (Draw){seed,
                  {DRAW_PLAYER, 2 + first, 4 + second, 3 - first, 7 + third, 1, 6, 5 - second}};
}

int draw_next_tie(const Draw *draw)
{
    for (int tie = 0; draw->places[0] != DRAW_VACANT && tie < DRAW_TIES; tie++)
        if (draw->places[DRAW_ENTRANTS + tie] == DRAW_VACANT)
            return tie;
    return NOBODY;
}

int draw_champion(const Draw *draw)
{
    return draw->places[DRAW_PLACES - 1];
}

/* The player is first in the draw, and so is first in any tie. */
bool draw_has_player(const Draw *draw, int tie)
{
    return tie != NOBODY && draw->places[(size_t)tie * 2] == DRAW_PLAYER;
}

const char *draw_round_name(int tie)
{
    return tie == DRAW_TIES - 1       ? "Final"
           : tie >= DRAW_ENTRANTS / 2 ? "Semi-final"
                                      : "Quarter-final";
}

Setup draw_setup(const Draw *draw, int tie)
{
    Setup setup = setup_default();
    setup.seed = draw->seed + (uint64_t)tie;
    setup.games = tie == DRAW_TIES - 1 ? 3 : 1;
    for (int side = draw_has_player(draw, tie); side < SIDES; side++)
        setup.sides[side] = ladder_opponent(draw->places[2 * tie + side] - 1);
    return setup;
}

bool draw_awaits(const Draw *draw, const Setup *setup)
{
    int tie = draw_next_tie(draw);
    return tie != NOBODY && setup->seed == draw_setup(draw, tie).seed;
}

void draw_settle(Draw *draw, const Score *score)
{
    int tie = draw_next_tie(draw);
    for (int side = 0; side < SIDES; side++)
        draw->scores[2 * tie + side] =
            tie == DRAW_TIES - 1 ? score->games[side] : score->points[side];
    draw->places[DRAW_ENTRANTS + tie] = draw->places[2 * tie + score->winner];
}
