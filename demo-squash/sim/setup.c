#include "sim/setup.h"

#include <stdio.h>
#include <string.h>

const char *const mode_names[] = {"match", "practice", "tutorial", NULL};
const char *const level_names[] = {"easy", "club", "pro", NULL};
const char *const style_names[] = {"allrounder", "attacker", "retriever", "trickster", NULL};
const char *const assist_names[] = {"off", "light", "normal", "full", NULL};
const char *const grade_names[] = {"double_yellow", "yellow", "red", "blue", NULL};
const char *const drill_names[] = {"targets", "length", "drops", "volleys", NULL};

static const char *check_setup(const void *value)
{
    const Setup *setup = value;
    if (setup->games != 1 && setup->games != 3 && setup->games != 5)
        return "a match is the best of 1, 3 or 5 games";
    if (setup->mode >= MODE_COUNT || setup->grade >= GRADE_COUNT)
        return "there is no such mode or ball";
    for (const Entrant *entrant = setup->sides; entrant < setup->sides + SIDES; entrant++)
        if (entrant->level >= LEVEL_COUNT || entrant->style >= STYLE_COUNT ||
            entrant->move_assist >= ASSIST_COUNT || entrant->aim_assist >= ASSIST_COUNT)
            return "there is no such level, style or assist";
    return NULL;
}

const tern_type Entrant_type =
    TERN_LAYOUT(Entrant, "entrant", TERN_FIELD(Entrant, name), TERN_FIELD(Entrant, bot),
                TERN_FIELD(Entrant, level, .names = level_names), TERN_FIELD(Entrant, plus),
                TERN_FIELD(Entrant, style, .names = style_names),
                TERN_FIELD(Entrant, move_assist, .names = assist_names),
                TERN_FIELD(Entrant, aim_assist, .names = assist_names));

const tern_data_def Setup_def = {
    TERN_TYPE(Setup, "setup", TERN_FIELD(Setup, mode, .names = mode_names), TERN_FIELD(Setup, seed),
              TERN_FIELD(Setup, games), TERN_FIELD(Setup, grade, .names = grade_names),
              TERN_STRUCT_ARRAY(Setup, sides, &Entrant_type)),
    .type.hooks = &(const tern_hooks){.check = check_setup},
};

Entrant entrant_person(const char *name)
{
    Entrant person = {.move_assist = ASSIST_NORMAL, .aim_assist = ASSIST_NORMAL};
    snprintf(person.name, sizeof person.name, "%s", name);
    return person;
}

Entrant entrant_bot(Level level, Style style)
{
    static const char *const names[LEVEL_COUNT] = {"Easy", "Club", "Pro"};
    Entrant bot = {.bot = true, .level = level, .style = style};
    snprintf(bot.name, sizeof bot.name, "%s", level < LEVEL_COUNT ? names[level] : "");
    return bot;
}

Setup setup_practice(DrillKind drill)
{
    Setup setup = setup_default();
    setup.mode = MODE_PRACTICE;
    snprintf(setup.sides[1].name, NAME_SIZE, "%s", drill_names[drill]);
    return setup;
}

DrillKind setup_drill(const Setup *setup)
{
    for (DrillKind drill = 0; drill < DRILL_COUNT; drill++)
        if (strcmp(setup->sides[1].name, drill_names[drill]) == 0)
            return drill;
    return DRILL_TARGETS;
}

Setup setup_default(void)
{
    return (Setup){
        .games = 3,
        .sides = {entrant_person(DEFAULT_NAME), entrant_bot(LEVEL_EASY, STYLE_ALLROUNDER)},
    };
}
