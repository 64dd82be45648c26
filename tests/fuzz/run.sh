#!/bin/sh
# Usage: run.sh FOLDER SECONDS LINK-COMMAND LIBRARIES [TARGET...]
# Builds and runs the named fuzz targets of FOLDER, or all of them. Called by `make fuzz`.
# What a target learns stays in fuzz/NAME-corpus/, and an input that breaks it in fuzz/NAME-crash-*.
# shellcheck disable=SC2046,SC2086
set -eu

folder=$1 seconds=$2 link=$3 libraries=$4
shift 4
case $libraries in *libtern-sdl*) sources='*.c media/*.c' ;; *) sources='*.c' ;; esac
[ $# -gt 0 ] ||
    set -- $(cd "$folder" && grep -l LLVMFuzzerTestOneInput -- $sources | sed 's|.*/||; s/\.c$//')
[ $# -gt 0 ] || { echo "There are no fuzz targets in $folder." >&2; exit 1; }

status=0
for name; do
    mkdir -p "fuzz/$name-corpus"
    source=$folder/$name.c
    [ -f "$source" ] || source=$folder/media/$name.c
    $link -o "fuzz/$name" "$source" $libraries
    if "fuzz/$name" -max_total_time="$seconds" -timeout=30 -artifact_prefix="fuzz/$name-" \
        "fuzz/$name-corpus" "$folder/seeds/$name" >"fuzz/$name.log" 2>&1; then
        echo "fuzz $name: $(tail -n 1 "fuzz/$name.log")"
    else
        echo "fuzz $name: FAILED"
        tail -n 60 "fuzz/$name.log"
        status=1
    fi
done
exit $status
