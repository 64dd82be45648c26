/* Measures how squash rewards each way of playing, and holds it to its targets.
 *
 *     balance DATA-FOLDER SEED POINTS [PART...]
 *
 * Each pairing is played for at least POINTS, and is a line of script, opponent and percent of
 * points won. Other figures, and each target that is missed, are on lines that begin with #. */
#include "goal.h"
#include "scripts.h"
#include "search.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Run {
    const char *data;
    uint64_t seed;
    int points;
    int misses;
} Run;

static void require(Run *run, bool met, const char *who, const char *target)
{
    if (!met)
        printf("# missed: %s %s\n", who, target);
    run->misses += !met;
}

static Pairing against(const Run *run, const Script *script, Entrant opponent)
{
    return (Pairing){trial_against(run->data, script, opponent, run->seed, run->points)};
}

static Pairing against_level(const Run *run, const Script *script, Level level)
{
    return against(run, script, entrant_bot(level, STYLE_ALLROUNDER));
}

static const char *player_of(const Pairing *pairing)
{
    return pairing->trial.script ? pairing->trial.script->name : "beginner";
}

static void print_pairing(const Pairing *pairing)
{
    const Entrant *bot = &pairing->trial.setup.sides[1];
    char rung[NAME_SIZE];
    snprintf(rung, sizeof rung, "rung%d", ladder_rung_of(bot) + 1);
    printf("%s\t%s\t%.1f\n", player_of(pairing),
           ladder_rung_of(bot) == NOBODY ? level_names[bot->level] : rung,
           (double)result_share(&pairing->result));
    fflush(stdout);
}

/* Plays and prints the pairings, which are those of the goals, and counts each goal missed. */
static void hold(Run *run, const Pairing *pairings, size_t pairing_count, const Goal *goals,
                 size_t goal_count)
{
    goals_settle(goals, goal_count);
    for (size_t i = 0; i < pairing_count; i++)
        print_pairing(&pairings[i]);
    for (const Goal *goal = goals; goal < goals + goal_count; goal++) {
        char text[128];
        snprintf(text, sizeof text, "against %s %s %.1f, outside %g to %g",
                 goal->pairing->trial.setup.sides[1].name, goal->less ? "leads by" : "takes",
                 (double)goal_figure(goal), (double)goal->least, (double)goal->most);
        require(run, goal_met(goal), player_of(goal->pairing), text);
    }
}

static void hold_to_at_most(Run *run, Pairing pairing, float most)
{
    hold(run, &pairing, 1, &(Goal){&pairing, NULL, -INFINITY, most}, 1);
}

static void hold_under(Run *run, Pairing pairing, float limit)
{
    hold_to_at_most(run, pairing, nextafterf(limit, 0));
}

static void check_shots(Run *run, Level level, float most)
{
    const float lead = 10;
    Pairing pairings[SINGLE_SHOT_SCRIPTS + 1], *tactical = &pairings[SINGLE_SHOT_SCRIPTS];
    Goal goals[2 * SINGLE_SHOT_SCRIPTS + 1];
    size_t count = 0;
    *tactical = against_level(run, script_named("tactical"), level);
    for (int i = 0; i < SINGLE_SHOT_SCRIPTS; i++) {
        pairings[i] = against_level(run, &scripts[i], level);
        goals[count++] = (Goal){&pairings[i], NULL, -INFINITY, most};
        goals[count++] = (Goal){tactical, &pairings[i], lead, INFINITY};
    }
    if (level == LEVEL_PRO)
        goals[count++] = (Goal){tactical, NULL, 45, 60};
    hold(run, pairings, TERN_COUNT(pairings), goals, count);
}

static void check_club(Run *run)
{
    check_shots(run, LEVEL_CLUB, 55);
}

static void check_pro(Run *run)
{
    check_shots(run, LEVEL_PRO, 35);
}

static void check_idlers(Run *run)
{
    hold_under(run, against_level(run, script_named("still"), LEVEL_CLUB), 35);
    hold_under(run, against_level(run, script_named("block"), LEVEL_CLUB), 35);
    hold_under(run, against(run, script_named("mash"), ladder_opponent(1)), 50);
}

/* Each rung is from 5 points easier to 20 harder than the one below. */
static void climb(Run *run, const Script *script)
{
    Pairing rungs[LADDER_RUNGS];
    Goal steps[LADDER_RUNGS - 1];
    for (int rung = 0; rung < LADDER_RUNGS; rung++)
        rungs[rung] = against(run, script, ladder_opponent(rung));
    for (int rung = 1; rung < LADDER_RUNGS; rung++)
        steps[rung - 1] = (Goal){&rungs[rung - 1], &rungs[rung], -5, 20};
    hold(run, rungs, TERN_COUNT(rungs), steps, TERN_COUNT(steps));
}

static void check_ladder(Run *run)
{
    static const char *const climbers[] = {"drive", "cross", "lob", "tactical"};
    for (size_t i = 0; i < TERN_COUNT(climbers); i++)
        climb(run, script_named(climbers[i]));
}

static void check_beginner(Run *run)
{
    for (int rung = 0; rung < 3; rung++) {
        Pairing pairing = against(run, NULL, ladder_opponent(rung));
        Result result = pairing.result = trial_run(&pairing.trial);
        print_pairing(&pairing);
        double shots = (double)result.shots / result.rallies;
        printf("# rallies of %.1f shots, games %d-%d\n", shots, result.games[0], result.games[1]);
        require(run, shots >= 5 && shots <= 12, "a beginner", "has rallies of 5 to 12 shots");
        require(run, rung > 0 || result.games[0] > 0, "a beginner", "wins games on the first rung");
    }
}

static void check_pros(Run *run)
{
    Trial trial = trial_against(run->data, NULL, entrant_bot(LEVEL_PRO, STYLE_ALLROUNDER),
                                run->seed, run->points);
    trial.setup.sides[0] = trial.setup.sides[1];
    Result result = trial_run(&trial);
    int winners = 0, serves = result.rallies;
    for (ShotKind kind = 0; kind < SHOT_COUNT; kind++)
        winners += result.winners[kind];
    int deep = result.winners[SHOT_DRIVE] + result.winners[SHOT_CROSS] + result.winners[SHOT_LOB];
    printf(
        "# pro against pro: drives, cross-courts and lobs make %.1f%% of winners, %.1f%% of serves "
        "are volleyed, and the boxes are chosen %d (right) and %d (left) times\n",
        100.0 * deep / winners, 100.0 * result.serves_volleyed / serves, result.boxes_chosen[0],
        result.boxes_chosen[1]);
    require(run, 100 * deep >= 15 * winners, "length", "makes at least 15% of winners");
    require(run, 100 * result.serves_volleyed >= 30 * serves, "pro",
            "volleys at least 30% of serves");
    require(run, result.boxes_chosen[0] > 0 && result.boxes_chosen[1] > 0, "pro",
            "chooses both boxes");
}

static void describe(const Mix *mix)
{
    static const char *const strokes[] = {"drive", "drop", "lob", "boast", "kill"};
    for (int zone = 0; zone < MIX_ZONES; zone++) {
        printf("# %s: power %.2f, percent safe/tight/across", zone ? "back" : "front",
               (double)mix->zones[zone].power);
        for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++) {
            const float *odds = mix->zones[zone].odds[stroke];
            printf(" %s %.0f/%.0f/%.0f", strokes[stroke], 100.0 * odds[LINE_SAFE],
                   100.0 * odds[LINE_TIGHT], 100.0 * odds[LINE_ACROSS]);
        }
        printf(", %.0f%% early\n", 100.0 * mix->eagerness);
    }
}

/* The best mix is measured afresh, since its score in the search owes something to luck. */
static void check_mixes(Run *run)
{
    Mix mix = search_mixes(
        trial_against(run->data, NULL, entrant_bot(LEVEL_PRO, STYLE_ALLROUNDER), ~run->seed, 0));
    Script script = script_mixing(&mix);
    describe(&mix);
    hold_to_at_most(run, against_level(run, &script, LEVEL_PRO), 40);
}

static const struct {
    const char *name;
    void (*check)(Run *run);
} parts[] = {{"club", check_club},     {"pro", check_pro},           {"idlers", check_idlers},
             {"ladder", check_ladder}, {"beginner", check_beginner}, {"pros", check_pros},
             {"mixes", check_mixes}};

static int usage(void)
{
    fputs("usage: balance DATA-FOLDER SEED POINTS [PART...]\n"
          "A part is club, pro, idlers, ladder, beginner, pros or mixes, or a script to climb the "
          "ladder.\n",
          stderr);
    return 2;
}

int main(int argc, char **argv)
{
    const int first_part = 4;
    if (argc < first_part)
        return usage();
    char *seed_end, *points_end;
    Run run = {argv[1], strtoull(argv[2], &seed_end, 10), (int)strtol(argv[3], &points_end, 10)};
    if (*seed_end || *points_end || run.points < 1)
        return usage();
    for (size_t part = 0; argc == first_part && part < TERN_COUNT(parts); part++)
        parts[part].check(&run);
    for (int i = first_part; i < argc; i++) {
        size_t part = 0;
        while (part < TERN_COUNT(parts) && strcmp(argv[i], parts[part].name) != 0)
            part++;
        if (part < TERN_COUNT(parts))
            parts[part].check(&run);
        else if (script_named(argv[i]))
            climb(&run, script_named(argv[i]));
        else
            return usage();
    }
    return run.misses ? EXIT_FAILURE : EXIT_SUCCESS;
}
