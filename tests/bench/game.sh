#!/bin/sh
# The game's figures: how much faster than real time it simulates, and what a frame takes.
# Usage: game.sh PATH-TO-tern-squash
set -eu
game=$1
frames=600

now() { date +%s.%N; }

echo "# game	figure"
start=$(now)
report=$("$game" --headless --bots pro,pro --seed 1 --matches 5 --json)
echo "$report" | tr -d ' \n' | sed 's/.*"sim_seconds":\([0-9.]*\).*/\1/' |
    LC_ALL=C awk -v start="$start" -v end="$(now)" \
        '{ printf "headless\t%.0f times real time\n", $1 / (end - start) }'

# The run of one frame measures starting up, which is taken off. Settings are the defaults.
XDG_CONFIG_HOME=$(mktemp -d)
export XDG_CONFIG_HOME
trap 'rm -rf "$XDG_CONFIG_HOME"' EXIT
draw() { "$game" --bots pro,pro --seed 1 --size 1280x720 --frames "$1"; }
start=$(now)
if ! draw 1; then
    echo "frame_rate	skipped: the game could not draw"
    exit 0
fi
middle=$(now)
draw $((frames + 1))
LC_ALL=C awk -v start="$start" -v middle="$middle" -v end="$(now)" -v frames=$frames 'BEGIN {
    seconds = ((end - middle) - (middle - start)) / frames
    printf "frame_rate\t%.1f ms a frame, %.0f frames a second\n", 1000 * seconds, 1 / seconds
}'
