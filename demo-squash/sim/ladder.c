/* The opponents on the ladder. */
#include "sim/state.h"

#include <string.h>

typedef struct Rung {
    Entrant opponent;
    const char *description;
} Rung;

static const Rung rungs[LADDER_RUNGS] = {
    {{"Dodo", true, LEVEL_EASY, false, STYLE_RETRIEVER},
     "He hangs back, and mistimes almost everything. Keep the ball in play."},
    {{"Puffin", true, LEVEL_EASY, false, STYLE_ATTACKER},
     "She goes for everything, and often finds the tin. Hit it deep."},
    {{"Plover", true, LEVEL_EASY, true, STYLE_ALLROUNDER},
     "He drops from anywhere, but is slow. Get there, and drive it past him."},
    {{"Magpie", true, LEVEL_CLUB, false, STYLE_TRICKSTER},
     "A left-hander who loves a boast. She guesses early, so hit behind her."},
    {{"Gannet", true, LEVEL_CLUB, false, STYLE_ATTACKER},
     "He dives on drops, and cuts off cross-courts. Hit along the wall."},
    {{"Albatross", true, LEVEL_CLUB, true, STYLE_RETRIEVER},
     "She waits well behind the T for your drive. Drop from the front."},
    {{"Skua", true, LEVEL_CLUB, true, STYLE_ATTACKER},
     "A left-hander who kills anything short or across. Keep it straight."},
    {{"Tern", true, LEVEL_PRO, false, STYLE_ALLROUNDER},
     "The champion learns your habits fast. Her backhand is the weaker side."},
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

int ladder_rung_of(const Entrant *entrant)
{
    for (int rung = 0; entrant->bot && rung < LADDER_RUNGS; rung++)
        if (strcmp(entrant->name, rungs[rung].opponent.name) == 0)
            return rung;
    return NOBODY;
}
