/* What is chosen before a match begins, and the opponents on the ladder. */
#ifndef SQUASH_SETUP_H
#define SQUASH_SETUP_H

#include <tern/tern.h>

#define DEFAULT_NAME "Rookie"

enum {
    SIDES = 2,
    NAME_SIZE = 24,
    LADDER_RUNGS = 8
};

typedef enum Mode {
    MODE_MATCH,    /* Two sides and a referee. */
    MODE_PRACTICE, /* Side 0 alone, against the clock, with targets on the floor. */
    MODE_TUTORIAL, /* Side 0 alone, through the lessons. */
    MODE_COUNT
} Mode;

typedef enum Level {
    LEVEL_EASY,
    LEVEL_CLUB,
    LEVEL_PRO,
    LEVEL_COUNT
} Level;

typedef enum Style {
    STYLE_ALLROUNDER,
    STYLE_ATTACKER,  /* Kills and drops. */
    STYLE_RETRIEVER, /* Length and lobs, and waits for a mistake. */
    STYLE_TRICKSTER, /* Boasts and cross-courts. */
    STYLE_COUNT
} Style;

typedef enum Assist {
    ASSIST_OFF,
    ASSIST_LIGHT,
    ASSIST_NORMAL,
    ASSIST_FULL,
    ASSIST_COUNT
} Assist;

/* From the least lively ball to the liveliest. */
typedef enum Grade {
    GRADE_DOUBLE_YELLOW,
    GRADE_YELLOW,
    GRADE_RED,
    GRADE_BLUE,
    GRADE_COUNT
} Grade;

typedef enum DrillKind {
    DRILL_TARGETS,
    DRILL_LENGTH,
    DRILL_DROPS,
    DRILL_VOLLEYS,
    DRILL_COUNT
} DrillKind;

/* As the command line and the files spell them. Each list ends with NULL. */
extern const char *const mode_names[],
    *const level_names[], *const style_names[], *const assist_names[], *const grade_names[],
                                                                           *const drill_names[];

/* Who plays one side. */
typedef struct Entrant {
    char name[NAME_SIZE];
    bool bot;
    Level level;        /* For a bot. */
    bool plus;          /* For a bot below pro: half way to the next level. */
    Style style;        /* For a bot. */
    Assist move_assist; /* Steers to the ball and back to the T, and appeals for lets. */
    Assist aim_assist;  /* Forgives poor timing, and keeps the ball off the tin and the lines. */
} Entrant;

typedef struct Setup {
    Mode mode;
    uint64_t seed;
    int games; /* Best of 1, 3 or 5. */
    Grade grade;
    Entrant sides[SIDES];
} Setup;

extern const tern_type Entrant_type;
extern const tern_data_def Setup_def;

/* A person with the default assists. */
Entrant entrant_person(const char *name);

/* A bot, named for its level. */
Entrant entrant_bot(Level level, Style style);

/* The opponent on a rung of the ladder, from 0, the weakest, and a line that describes them. */
Entrant ladder_opponent(int rung);
const char *ladder_description(int rung);

/* The rung that an entrant is from, or -1. */
int ladder_rung_of(const Entrant *entrant);

/* A person alone. The name of a drill stands in the place of the opponent's. */
Setup setup_practice(DrillKind drill);
DrillKind setup_drill(const Setup *setup);

/* Best of three, a person against an easy bot. */
Setup setup_default(void);

#endif
