#!/bin/sh
# One of the benchmark's figures over the same with another release's library, in alternate runs.
# Usage: release.sh PATH-TO-bench PATH-TO-THE-RELEASE'S-libtern.so FIGURE
set -eu
# The loader would go on without a missing library, and compare this release with itself.
[ -f "$2" ] || { echo "There is no library at $2." >&2; exit 1; }
median_ms() { awk '!/^#/ { print $3 }'; }

echo "# figure	ms	the release's	ratio"
for _ in 1 2 3; do
    echo "$3 $("$1" "$3" | median_ms) $(LD_PRELOAD=$2 "$1" "$3" | median_ms)"
done | LC_ALL=C awk '{ printf "%s\t%s\t%s\t%.3f\n", $1, $2, $3, $2 / $3 }'
