#!/bin/sh
# Usage: copy-source.sh FROM TO
# Copies the part of Tern's source that tern-bundle needs. A file that is the same is left as it
# is, so that make builds only what has changed.
set -eu
mkdir -p "$2"
to=$(cd "$2" && pwd)
cd "$1"

{
    printf '%s\n' configure config.h.in Makefile.in tern.pc.in tern-sdl.pc.in
    find build-aux bundle -type f ! -name '*~' ! -name '*.am' ! -name '*.in' ! -name '*.1'
    find lib -name '*.[ch]' -o -name '*.glsl'
} | while read -r file; do
    cmp -s "$file" "$to/$file" && continue
    [ -d "$(dirname "$to/$file")" ] || mkdir -p "$(dirname "$to/$file")"
    cat "$file" >"$to/$file"
    [ ! -x "$file" ] || chmod +x "$to/$file"
done
