/* A race. Mixes start from what a sensible player would try, from changes to those, and from
 * chance. Each round plays all that are left for more points, and drops the worse half, so most of
 * the time goes on telling the best apart. */
#include "search.h"

#include "scripts.h"

#include <stdlib.h>

enum {
    CANDIDATES = 64,
    FINALISTS = 4,
    POINTS_A_ROUND = 2400,
    SHOTS = STROKE_COUNT * LINE_COUNT
};

typedef struct Candidate {
    Mix mix;
    Result result;
} Candidate;

/* In each zone: drive, drop, lob, boast and kill, each safe, tight and across. */
static const Mix sensible[] = {
    {{{{{0, 2, 2}, {0, 3, 3}}, 0.9f}, {{{0, 1, 1}}, 0.9f}}, 0},
    {{{{{0, 2, 2}, {0, 2, 1}, {0}, {0}, {0, 2, 2}}, 0.9f}, {{{0, 1, 1}}, 0.9f}}, 0.5f},
    {{{{{0, 1, 1}, {0, 3, 2}, {0, 0, 2}}, 0.8f}, {{{0, 4, 3}, {0}, {0, 1, 1}}, 0.8f}}, 0},
    {{{{{0, 1, 1}, {0, 1, 1}, {0}, {0}, {0, 2, 2}}, 1}, {{{0, 4, 4}, {0}, {0}, {1}, {0, 1, 1}}, 1}},
     1},
};

static float *odds_of(struct MixZone *zone, uint32_t shot)
{
    return &zone->odds[shot / LINE_COUNT][shot % LINE_COUNT];
}

static void normalize(struct MixZone *zone)
{
    float total = 0;
    for (uint32_t shot = 0; shot < SHOTS; shot++)
        total += *odds_of(zone, shot);
    for (uint32_t shot = 0; shot < SHOTS; shot++)
        *odds_of(zone, shot) /= total;
}

static float nudge(float share, float by, tern_random *random)
{
    return tern_clamp(share + by * tern_random_normal(random), 0, 1);
}

/* `change` goes from 0, for none, to 1, for a mix that owes little to the first. */
static Mix vary(Mix mix, float change, tern_random *random)
{
    for (struct MixZone *zone = mix.zones; zone < mix.zones + MIX_ZONES; zone++) {
        for (uint32_t shot = 0; shot < SHOTS; shot++)
            *odds_of(zone, shot) *= tern_exp((change > 0 ? 0.8f : 0) * tern_random_normal(random));
        normalize(zone);
        for (int added = 0; added < 2; added++)
            *odds_of(zone, tern_random_below(random, SHOTS)) += 2 * change * change * change;
        normalize(zone);
        zone->power = nudge(zone->power, change / 3, random);
    }
    mix.eagerness = nudge(mix.eagerness, change, random);
    return mix;
}

static int best_first(const void *a, const void *b)
{
    float first = result_share(&((const Candidate *)a)->result);
    float second = result_share(&((const Candidate *)b)->result);
    return (first < second) - (first > second);
}

Mix search_mixes(Trial trial)
{
    tern_random random = {trial.setup.seed};
    Candidate candidates[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++) {
        float change = i < TERN_COUNT(sensible) ? 0 : (float)i / CANDIDATES;
        candidates[i] = (Candidate){vary(sensible[i % TERN_COUNT(sensible)], change, &random)};
    }
    for (int left = CANDIDATES; left >= FINALISTS; left /= 2) {
        for (Candidate *each = candidates; each < candidates + left; each++) {
            Script script = script_mixing(&each->mix);
            Trial sample = {trial.data, trial.setup, &script, POINTS_A_ROUND / left};
            sample.setup.seed = tern_random_next(&random);
            Result result = trial_run(&sample);
            for (int side = 0; side < SIDES; side++)
                each->result.points[side] += result.points[side];
        }
        qsort(candidates, (size_t)left, sizeof *candidates, best_first);
    }
    return candidates[0].mix;
}
