#!/bin/sh
# Holds the bots to the figures of real squash, over 20 matches on each seed. From a build folder:
#
#     sh ../tests/squash/figures.sh [SEED...]
#
# With --judge FILE it checks one pro,pro report instead.
set -eu

judge_pros() {
    tr -d '",{}:' | awk '
        function need(ok, what) { if (!ok) { print "out of range: " what; failed = 1 } }
        { value[$1] = $2 }
        $1 == "shot_mix" {
            for (i = 2; i < NF; i += 2)
                need($(i + 1) > 0 && $(i + 1) <= 0.55, "share of " $i)
            mix = $0
        }
        END {
            median = value["shots_median"]; gap = value["seconds_between_shots"]
            decided = 100 * value["decisions"] / value["rallies"]
            printf "pro,pro: median %s shots, %s s apart, %.1f%% decisions,%s\n", median, gap, decided, mix
            need(median >= 9 && median <= 15, "shots_median")
            need(gap >= 1.1 && gap <= 1.7, "seconds_between_shots")
            need(decided >= 1 && decided <= 10, "decisions")
            need(mix != "" && value["escapes"] == "0", "escapes")
            exit failed
        }'
}

# judge_levels BOTS SIDE: the bot on SIDE, 1 or 2, must win 16.
judge_levels() {
    tr -d '[],' | awk -v bots="$1" -v side="$2" '
        $1 == "\"matches_won\":" { print bots ": " $2 "-" $3; won = $(side + 1) }
        END { exit won < 16 }'
}

play() {
    ./tern-squash --headless --matches 20 --json --bots "$1" --seed "$seed"
}

if [ "${1:-}" = --judge ]; then
    judge_pros <"$2"
    exit
fi

[ $# -gt 0 ] || set -- 1
status=0
for seed; do
    echo "seed $seed"
    play pro,pro | judge_pros || status=1
    for pair in club,easy:1 easy,club:2 pro,club:1 club,pro:2; do
        play "${pair%:*}" | judge_levels "${pair%:*}" "${pair#*:}" || status=1
    done
done
SQUASH_GAMES=50 CK_RUN_SUITE=bots_test.c CK_TIMEOUT_MULTIPLIER=10 tests/sim-test || status=1
exit $status
