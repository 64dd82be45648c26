/* The opponents on the ladder. */
#include "sim/setup.h"

typedef struct Rung {
    Entrant opponent;
    const char *description;
} Rung;

static const Rung rungs[LADDER_RUNGS] = {
    {{"Dodo", true, LEVEL_EASY, false, STYLE_RETRIEVER}, "Hits it high, and hopes."},
    {{"Puffin", true, LEVEL_EASY, false, STYLE_ATTACKER}, "Goes for everything, often the tin."},
    {{"Plover", true, LEVEL_EASY, true, STYLE_RETRIEVER}, "Keeps you at the back. Try a drop."},
    {{"Magpie", true, LEVEL_CLUB, false, STYLE_TRICKSTER}, "Loves an angle. Watch for the boast."},
    {{"Gannet", true, LEVEL_CLUB, false, STYLE_ATTACKER}, "Dives on anything short. Hit deep."},
    {{"Albatross", true, LEVEL_CLUB, true, STYLE_RETRIEVER}, "Gets everything back, all day."},
    {{"Skua", true, LEVEL_CLUB, true, STYLE_ATTACKER}, "One loose ball is all it takes."},
    {{"Tern", true, LEVEL_PRO, false, STYLE_ALLROUNDER}, "The champion. No weak corner."},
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
