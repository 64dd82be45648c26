#!/bin/sh
# Usage: total.sh LOG...
# Adds up the tests behind Automake's logs. A Check program reports its own count; anything else
# is one test. A program that fails without owning up to a failure (a leak, say) adds one.
set -eu

for log; do
    sed -n 's/^:global-test-result: //p' "${log%.log}.trs" | tr '\n' ' '
    grep -a -E '^[0-9]+ passed, [0-9]+ failed$' "$log" | tail -n 1 | tr '\n' ' '
    echo
done | awk '
    $1 == "SKIP" { skipped++ }
    $1 == "PASS" { passed += NF > 1 ? $2 : 1 }
    $1 != "SKIP" && $1 != "PASS" { passed += $2; failed += $4 > 0 ? $4 : 1 }
    END {
        if (skipped)
            print skipped " skipped"
        print passed + 0 " passed, " failed + 0 " failed"
    }'
