#!/bin/sh
# Every complete program in the README and the manual compiles without warnings, and links.
# Those in C++ run too, since C++ could give the macros' tables another lifetime than C does.
# shellcheck disable=SC2016,SC2086
. "$top_srcdir/tests/project/common.sh"

mkdir "$scratch/c++"
for page in "$top_srcdir/README.md" "$top_srcdir"/docs/*.md; do
    name=$(basename "$page" .md)
    extract_programs "$page" "$scratch/$name"
    sed 's/^```c$/```other/; s/^```cpp$/```c/' "$page" >"$scratch/c++/$name.md"
    extract_programs "$scratch/c++/$name.md" "$scratch/c++/$name"
done

cd "$top_builddir"
sdl_headers | sed 's|^|tern/|' >"$scratch/sdl-headers"
case $TERN_LIBRARIES in *libtern-sdl.la*) have_sdl=true ;; *) have_sdl=false ;; esac

for program in "$scratch"/*.c; do
    echo "${program##*/}"
    $CC -std=c11 -Wall -Wextra -Wno-missing-field-initializers -Werror \
        -I"$top_srcdir/lib/include" -c "$program" -o "$scratch/program.o"
    if $have_sdl || ! grep -qFf "$scratch/sdl-headers" "$program"; then
        ./libtool --silent --tag=CC --mode=link $CC $INSTRUMENT -no-install \
            -o "$scratch/program" "$scratch/program.o" $TERN_LIBRARIES -lm
    fi
done

for program in "$scratch"/c++/*.c; do
    echo "${program##*/}++"
    $CXX -std=c++20 -x c++ $INSTRUMENT -Wall -Wextra -Wno-missing-field-initializers -Werror \
        -I"$top_srcdir/lib/include" -c "$program" -o "$scratch/program.o"
    ./libtool --silent --tag=CXX --mode=link $CXX $INSTRUMENT -no-install \
        -o "$scratch/program" "$scratch/program.o" libtern.la -lm
    "$scratch/program" --ticks 180 >"$scratch/output" 2>&1
    sed -n 's|^// Prints: ||p' "$program" | diff - "$scratch/output"
done
