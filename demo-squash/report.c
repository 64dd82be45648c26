#include "report.h"

#include <inttypes.h>
#include <tern/hash.h>

void report_begin_match(Report *report, const MatchState *state)
{
    report->rallies_seen = state->statistics->rallies;
}

void report_tick(Report *report, const MatchState *state, float dt)
{
    report->seconds += (double)dt;
    if (state->statistics->rallies == report->rallies_seen)
        return;
    int shots = state->rally->shots;
    report->rallies_seen = state->statistics->rallies;
    report->rallies++;
    report->rally_shots += (uint64_t)shots;
    report->rallies_of_length[shots < RALLY_LENGTHS ? shots : RALLY_LENGTHS - 1]++;
    report->calls[state->rally->ruling.call]++;
}

void report_end_match(Report *report, const Match *match)
{
    MatchState state = match_state(match);
    const Statistics *statistics = state.statistics;
    report->matches++;
    for (int side = 0; side < SIDES; side++) {
        const Tally *tally = &statistics->sides[side];
        report->matches_won[side] += state.score->winner == side;
        report->games_won[side] += (uint64_t)state.score->games[side];
        report->winners += (uint64_t)tally->winners;
        report->unforced_errors += (uint64_t)tally->unforced_errors;
        for (int kind = 0; kind < SHOT_COUNT; kind++)
            report->shots[kind] += (uint64_t)tally->shots[kind];
    }
    report->escapes += (uint64_t)statistics->escapes;
    report->shot_gaps += (uint64_t)statistics->shot_gaps;
    report->shot_gap_total += (double)statistics->shot_gap_total;
    report->hash = tern_world_hash(match_world(match));
}

static double ratio(double part, uint64_t whole)
{
    return whole ? part / (double)whole : 0;
}

/* The length of the rally that has `rank` no longer than it. */
static int length_at(const Report *report, uint64_t rank)
{
    uint64_t seen = 0;
    for (int length = 0; length < RALLY_LENGTHS; length++) {
        seen += report->rallies_of_length[length];
        if (seen > rank)
            return length;
    }
    return 0;
}

static double median(const Report *report)
{
    return (length_at(report, (report->rallies - 1) / 2) + length_at(report, report->rallies / 2)) /
           2.0;
}

static uint64_t decisions(const Report *report)
{
    return report->calls[CALL_LET] + report->calls[CALL_STROKE] + report->calls[CALL_NO_LET];
}

static double share_of_shots(const Report *report, ShotKind kind)
{
    uint64_t all = 0;
    for (int i = 0; i < SHOT_COUNT; i++)
        all += report->shots[i];
    return ratio((double)report->shots[kind], all);
}

static void print_count(FILE *out, const char *name, uint64_t count)
{
    fprintf(out, "  \"%s\": %" PRIu64 ",\n", name, count);
}

static void print_pair(FILE *out, const char *name, const uint64_t counts[SIDES])
{
    fprintf(out, "  \"%s\": [%" PRIu64 ", %" PRIu64 "],\n", name, counts[0], counts[1]);
}

void report_print_json(const Report *report, FILE *out)
{
    fputs("{\n", out);
    print_count(out, "matches", report->matches);
    print_pair(out, "matches_won", report->matches_won);
    print_pair(out, "games_won", report->games_won);
    print_count(out, "rallies", report->rallies);
    fprintf(out, "  \"shots_mean\": %.2f,\n", ratio((double)report->rally_shots, report->rallies));
    fprintf(out, "  \"shots_median\": %g,\n", median(report));
    print_count(out, "shots_upper_quartile", (uint64_t)length_at(report, report->rallies * 3 / 4));
    print_count(out, "shots_most", (uint64_t)length_at(report, report->rallies - 1));
    fprintf(out, "  \"seconds_between_shots\": %.3f,\n",
            ratio(report->shot_gap_total, report->shot_gaps));
    print_count(out, "winners", report->winners);
    print_count(out, "unforced_errors", report->unforced_errors);
    print_count(out, "decisions", decisions(report));
    for (Call call = CALL_FAULT; call < CALL_COUNT; call++)
        fprintf(out, "%s\"%s\": %" PRIu64, call == CALL_FAULT ? "  \"calls\": {" : ", ",
                call_names[call], report->calls[call]);
    for (ShotKind kind = 0; kind < SHOT_COUNT; kind++)
        fprintf(out, "%s\"%s\": %.4f", kind == 0 ? "},\n  \"shot_mix\": {" : ", ", shot_names[kind],
                share_of_shots(report, kind));
    fputs("},\n", out);
    print_count(out, "escapes", report->escapes);
    fprintf(out, "  \"sim_seconds\": %.1f,\n", report->seconds);
    fprintf(out, "  \"hash\": \"%016" PRIx64 "\"\n}\n", report->hash);
}

void report_print_text(const Report *report, FILE *out)
{
    fprintf(out,
            "Matches %" PRIu64 "-%" PRIu64 ", games %" PRIu64 "-%" PRIu64 ", in %.0f minutes.\n",
            report->matches_won[0], report->matches_won[1], report->games_won[0],
            report->games_won[1], report->seconds / 60);
    fprintf(out, "%" PRIu64 " rallies with a median of %g shots, and %" PRIu64 " decisions.\n",
            report->rallies, median(report), decisions(report));
}
