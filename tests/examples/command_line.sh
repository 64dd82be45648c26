#!/bin/sh
# Each example is deterministic, replays and takes a screenshot, from any folder, with no complaint.
. "$top_srcdir/tests/project/common.sh"

export SDL_AUDIODRIVER=dummy TERN_DATA_PATH="$top_srcdir" HOME="$scratch"
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$scratch"
cd "$scratch"

# A build without an optional library says which package it lacks, and goes on.
runs_quietly() {
    "$@" >output 2>&1 || fail "$* failed: $(cat output)"
    ! grep '^tern:' output | grep -v 'lib[a-z]*-dev' || fail "$* complained"
}

for name in breakout creature dungeon gallery garage orbits playground quest shooter swarm; do
    example=$top_builddir/examples/$name/$name
    keys="2:enter 5:space 8:+left 12:space"
    runs_quietly "$example" --headless --ticks 20 --keys "$keys" --record run --check-determinism
    runs_quietly "$example" --headless --replay run
    runs_quietly "$example" --frames 2 --size 320x180 --screenshot "$name.png"
    # A blank picture of this size compresses to less.
    [ "$(wc -c <"$name.png")" -gt 3000 ] || fail "$name drew nothing"
done
