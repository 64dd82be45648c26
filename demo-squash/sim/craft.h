/* The numbers in tuning.yaml that rules 2 adds. That file explains each. */
#ifndef SQUASH_CRAFT_H
#define SQUASH_CRAFT_H

#include "sim/assist.h"
#include "sim/quality.h"

enum {
    COURSE_TARGETS = 6,
    MEDALS = 3
};

/* How the aim and the quality of a shot become its line, its length and its error. */
typedef struct Control {
    float safe_line, loosest;
    float shortest, slowest;
    float lift;
    float wildness, mishit;
    Flaw going_short;
    float wide_serve, wide_lob_serve, body_serve;
} Control;

/* Which ball a player prefers to play. */
typedef struct Preference {
    float haste, eager_haste;
    float volley;
} Preference;

typedef struct Craft {
    Flaws flaws;
    Control control;
    Preference preference;
    float commitment;
    float effort_to_clear;
    MoveHelp move_assists[ASSIST_COUNT];
    AimHelp aim_assists[ASSIST_COUNT];
    float strolling[ASSIST_COUNT];
} Craft;

/* How well a bot of some level reads and judges. */
typedef struct Wits {
    float learning;
    float ready, wrong_footed;
    float volleying;
    float prudence;
} Wits;

/* The habits that give a style its weakness. */
typedef struct Temper {
    float depth;
    float gamble;
    float left_error;
} Temper;

/* A drill. */
typedef struct Course {
    float seconds;
    bool fed, volleys_only;
    int medals[MEDALS];             /* Points for bronze, silver and gold. */
    Target targets[COURSE_TARGETS]; /* Those in use come first, and have a radius. */
} Course;

extern const tern_data_def Craft_def, Wits_def, Temper_def, Course_def;

/* What a player's assists do. */
const MoveHelp *move_help(tern_world *world, tern_entity player);
const AimHelp *aim_help(tern_world *world, tern_entity player);

/* How many medals these points earn, from 0 to MEDALS. */
int course_medals(const Course *course, int points);

uint32_t course_target_count(const Course *course);

#endif
