#!/bin/sh
# Each C or YAML block of the tutorial is, line for line, a passage of the file named above it.
. "$top_srcdir/tests/project/common.sh"

cd "$top_srcdir"
awk '
    function holds(path, passage,    line, text) {
        while ((getline line <path) > 0)
            text = text line "\n"
        close(path)
        return index("\n" text, "\n" passage)
    }
    /^<!-- examples\/breakout\/.* -->$/ { source = $2; next }
    /^```(c|yaml)$/ { start = NR; excerpt = ""; next }
    /^```$/ && start {
        if (source == "" || !holds(source, excerpt)) {
            print FILENAME ":" start ": this block is not in " (source ? source : "a named file")
            wrong++
        }
        checked++
        start = 0
        source = ""
    }
    start { excerpt = excerpt $0 "\n" }
    END { exit wrong || !checked }' docs/tutorial.md
