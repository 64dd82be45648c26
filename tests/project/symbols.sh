#!/bin/sh
# The shared libraries export exactly what the headers declare, and libtern links no SDL or GL.
# shellcheck disable=SC2046
. "$top_srcdir/tests/project/common.sh"

libraries=$top_builddir/.libs
[ -f "$libraries/libtern.so" ] || { echo "This build has no shared libraries."; exit 77; }

# Usage: declared HEADER...
# Prints the name in each declaration that carries TERN_API, which is an attribute once expanded.
declared() {
    for name; do
        echo "#include <tern/$name>"
    done | $CC -E -P -I"$top_srcdir/lib/include" - | tr '\n;' ' \n' |
        sed -n 's/.*visibility("default")))//p' | sed -E 's/__attribute__ *\(\(([^()]|\([^()]*\))*\)\)//g' |
        sed -E 's/ *[[(].*//; s/ +$//; s/.*[ *]//' | sort -u
}

# Prints what a library exports, but for what the linker and instrumented builds add.
exported() {
    nm -D --defined-only "$1" | awk '$3 !~ /^(_|mangle_path$)/ { print $3 }' | sort -u
}

# Usage: compare LIBRARY DECLARED-LIST
compare() {
    [ -s "$2" ] || fail "found no declarations for $1"
    exported "$libraries/$1" | diff "$2" - ||
        fail "$1 differs from its headers (<: declared only, >: exported only)"
    ! grep -v '^tern_' "$2" || fail "$1 exports names that lack the tern_ prefix"
}

declared $(tern_headers) >"$scratch/tern"
compare libtern.so "$scratch/tern"

if [ -f "$libraries/libtern-sdl.so" ]; then
    declared $(sdl_headers) | comm -23 - "$scratch/tern" >"$scratch/sdl"
    compare libtern-sdl.so "$scratch/sdl"
fi

! ldd "$libraries/libtern.so" | grep -E 'SDL|libE?GL|epoxy|X11' || fail "libtern links SDL or GL"

# Only the files that serve a command line may print.
cd "$top_builddir"
nm -A --undefined-only lib/*/.libs/*.o >"$scratch/calls"
! grep -E ' (exit|abort|rand)$' "$scratch/calls" ||
    fail "the libraries must not exit, or use the C library's generator"
! grep -E ' (printf|puts|putchar|perror|stdout)$' "$scratch/calls" |
    grep -v -e /command_line.o -e /scene_tool.o -e /scene_commands.o ||
    fail "the libraries must not print"
