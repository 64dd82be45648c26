#!/bin/sh
# The first few games of `make balance-online`.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$top_builddir/tests/squash-balance-online" "$top_srcdir/demo-squash/data" "$work/tape" 1 2
