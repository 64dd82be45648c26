#!/bin/sh
# Every complete program in the README and the manual compiles without warnings, and links.
# shellcheck disable=SC2086
. "$top_srcdir/tests/project/common.sh"

for page in "$top_srcdir/README.md" "$top_srcdir"/docs/*.md; do
    extract_programs "$page" "$scratch/$(basename "$page" .md)"
done

cd "$top_builddir"
libraries=libtern.la
[ ! -f libtern-sdl.la ] || libraries="libtern-sdl.la $libraries"
sdl_headers | sed 's|^|tern/|' >"$scratch/sdl-headers"

for program in "$scratch"/*.c; do
    echo "${program##*/}"
    $CC -std=c11 -Wall -Wextra -Wno-missing-field-initializers -Werror \
        -I"$top_srcdir/lib/include" -c "$program" -o "$scratch/program.o"
    if [ -f libtern-sdl.la ] || ! grep -qFf "$scratch/sdl-headers" "$program"; then
        ./libtool --silent --tag=CC --mode=link $CC $INSTRUMENT -no-install \
            -o "$scratch/program" "$scratch/program.o" $libraries -lm
    fi
done
