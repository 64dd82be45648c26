#!/bin/sh
# Each public header is installed, is gathered by tern.h or sdl.h, and compiles alone, with nothing
# but the C library, as C11 and as C++17.
# shellcheck disable=SC2086
. "$top_srcdir/tests/project/common.sh"

include=$top_srcdir/lib/include
flags="-I$include -fsyntax-only -Wall -Wextra -Wno-missing-field-initializers -pedantic -Werror"
header_layers >"$scratch/listed"
printf '#include <tern/tern.h>\n#include <tern/sdl.h>\n' >"$scratch/all.c"
$CC -I"$include" -MM "$scratch/all.c" >"$scratch/gathered"

for path in "$include"/tern/*.h; do
    name=${path##*/}
    grep -q " $name\$" "$scratch/listed" || fail "$name is in no fragment's pkginclude_HEADERS"
    grep -q "/$name" "$scratch/gathered" || fail "neither tern.h nor sdl.h includes $name"
    printf '#include <tern/%s>\n#include <tern/%s>\nextern int not_empty;\n' "$name" "$name" \
        >"$scratch/alone.c"
    $CC -std=c11 $flags "$scratch/alone.c" || fail "$name does not compile alone as C11"
    $CXX -std=c++17 -x c++ $flags "$scratch/alone.c" || fail "$name does not compile alone as C++17"
done

# Usage: describe_type MEMBER_TYPE MACRO
describe_type() {
    printf '#include <string>\n#include <tern/data.h>\nstruct Sign { int size; %s words; };\n' "$1"
    printf 'extern const tern_data_def Sign_def;\nconst tern_data_def Sign_def = {%s};\n' "$2"
}

# A type that cannot be copied byte by byte is refused when it is described.
for macro in 'TERN_TYPE(Sign, "sign", TERN_FIELD(Sign, size))' 'TERN_OPAQUE(Sign, "sign")'; do
    describe_type int "$macro" | $CXX -std=c++20 -x c++ -I"$include" -fsyntax-only - ||
        fail "$macro does not compile as C++"
    describe_type std::string "$macro" | $CXX -std=c++20 -x c++ -I"$include" -fsyntax-only - 2>&1 |
        grep -q 'byte by byte' || fail "$macro takes a type that holds a std::string"
done
