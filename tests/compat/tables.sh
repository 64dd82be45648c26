#!/bin/bash
# Every type that the release exports has the same field table and defaults today, and each list of
# types holds what it held, in the same order.
# shellcheck disable=SC2154
. "$here/common.sh"

build_as_released tables "$here/tables.c" -ldl

# The libraries' own symbols show that no variable is missed.
exported_variables >variables
exported_symbols | awk '$1 != "T" { print $2 }' | sort >symbols
cut -d ' ' -f 2 variables | diff symbols - || fail "The release's variables were not all found."

for side in old new; do
    run_on "${!side}" ./tables <variables >"$side"
    grep -v '^list ' "$side" >"$side-tables"
    grep '^list ' "$side" >"$side-lists"
done
require_same "Field tables and defaults" old-tables new-tables
require_kept "Lists of types" old-lists new-lists
