/* The opponents on the ladder. */
#include "sim/setup.h"

typedef struct Rung {
    Entrant opponent;
    const char *description;
} Rung;

#define BOT(called, ability, manner)                                       \
    {                                                                      \
        .name = called, .bot = true, .level = (ability), .style = (manner) \
    }

static const Rung rungs[LADDER_RUNGS] = {
    {BOT("Dodo", LEVEL_EASY, STYLE_RETRIEVER), "Hits it high, and hopes."},
    {BOT("Puffin", LEVEL_EASY, STYLE_ATTACKER), "Goes for everything. Often finds the tin."},
    {BOT("Plover", LEVEL_CLUB, STYLE_RETRIEVER), "Keeps you at the back. Try a drop."},
    {BOT("Magpie", LEVEL_CLUB, STYLE_TRICKSTER), "Loves an angle. Watch for the boast."},
    {BOT("Gannet", LEVEL_CLUB, STYLE_ATTACKER), "Dives on anything short. Hit deep."},
    {BOT("Albatross", LEVEL_PRO, STYLE_RETRIEVER), "Gets everything back, all day long."},
    {BOT("Skua", LEVEL_PRO, STYLE_ATTACKER), "One loose ball is all it takes."},
    {BOT("Tern", LEVEL_PRO, STYLE_ALLROUNDER), "The champion. No weak corner."},
};

static const Rung *nearest_rung(int rung)
{
    if (rung < 0)
        return &rungs[0];
    return &rungs[rung < LADDER_RUNGS ? rung : LADDER_RUNGS - 1];
}

Entrant ladder_opponent(int rung)
{
    return nearest_rung(rung)->opponent;
}

const char *ladder_description(int rung)
{
    return nearest_rung(rung)->description;
}
