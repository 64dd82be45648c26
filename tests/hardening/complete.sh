#!/bin/sh
# Every function that the libraries export heads a row of the bad-argument sweep.
. "$top_srcdir/tests/project/common.sh"

[ -f "$top_builddir/.libs/libtern.so" ] || { echo "This build has no shared libraries."; exit 77; }

cat "$top_srcdir"/tests/hardening/*_test.c | tr -d ' \n' |
    grep -oE '(FAILS|GIVES|MAKES|FINDS|REPORTS|SURVIVES|SUCCEEDS)\(tern_[a-z0-9_]+' |
    sed 's/.*(//' | sort -u >"$scratch/swept"
nm -D --defined-only "$top_builddir"/.libs/libtern*.so |
    awk '$2 == "T" && $3 ~ /^tern_/ { print $3 }' | sort -u >"$scratch/exported"
[ -s "$scratch/exported" ] || fail "found no exported functions"

missing=$(comm -23 "$scratch/exported" "$scratch/swept")
[ -z "$missing" ] || fail "Add a row to tests/hardening (see sweep.h) for: $missing"
echo "All $(wc -l <"$scratch/exported") exported functions are swept."
