/* Measures how squash rewards each way of playing, and holds it to its targets.
 *
 *     balance DATA-FOLDER SEED POINTS [PART...]
 *
 * Each pairing is a line of script, opponent and percent of points won. Other figures, and each
 * target that is missed, are on lines that begin with #. */
#include "scripts.h"
#include "search.h"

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

static Result pair(const Run *run, const Script *script, Entrant opponent, const char *name)
{
    Trial trial = trial_against(run->data, script, opponent, run->seed, run->points);
    Result result = trial_run(&trial);
    printf("%s\t%s\t%.1f\n", script ? script->name : "beginner", name,
           (double)result_share(&result));
    fflush(stdout);
    return result;
}

static float against_level(const Run *run, const Script *script, Level level)
{
    Result result = pair(run, script, entrant_bot(level, STYLE_ALLROUNDER), level_names[level]);
    return result_share(&result);
}

static Result against_rung(const Run *run, const Script *script, int rung)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "rung%d", rung + 1);
    return pair(run, script, ladder_opponent(rung), name);
}

static void check_shots(Run *run, Level level, float most)
{
    float best = 0;
    for (int i = 0; i < SINGLE_SHOT_SCRIPTS; i++)
        best = tern_max(best, against_level(run, &scripts[i], level));
    require(run, best <= most, "a single shot", "takes at most 55% from club and 35% from pro");
    float tactical = against_level(run, script_named("tactical"), level);
    require(run, tactical >= best + 10, "tactical", "beats the best single shot by 10 points");
    require(run, level != LEVEL_PRO || (tactical >= 45 && tactical <= 60), "tactical",
            "takes 45 to 60% from pro");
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
    static const char *const idlers[] = {"still", "block"};
    for (size_t i = 0; i < TERN_COUNT(idlers); i++)
        require(run, against_level(run, script_named(idlers[i]), LEVEL_CLUB) < 35, idlers[i],
                "takes under 35% from club");
    Result mash = against_rung(run, script_named("mash"), 1);
    require(run, result_share(&mash) < 50, "mash", "takes under 50% from the second rung");
}

static void climb(Run *run, const Script *script)
{
    float below = 0;
    for (int rung = 0; rung < LADDER_RUNGS; rung++) {
        Result result = against_rung(run, script, rung);
        float step = rung == 0 ? 0 : below - result_share(&result);
        require(run, step >= -5 && step <= 20, script->name,
                "finds a rung from 5 points easier to 20 harder than the last");
        below = result_share(&result);
    }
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
        Result result = against_rung(run, NULL, rung);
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
    require(run, against_level(run, &script, LEVEL_PRO) <= 40, "the best mix",
            "takes at most 40% from pro");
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
