#!/bin/bash
# Today's libraries and headers only add to the release's.
#
# abidiff is given no suppressions, since one hides every change to the type that it names. Instead
# abi_trim.awk takes what may change out of both descriptions, and all the rest is compared.
# shellcheck disable=SC2154
. "$here/common.sh"

# Structs that only Tern makes, and never in an array, so that they may grow at their end.
GROWABLE="tern_draw_list tern_model tern_state tern_step"

# Usage: describe LIBRARY NAME
describe() {
    abidw --no-corpus-path --no-elf-needed "$1" >"$2.xml"
    grep -q '<abi-instr' "$2.xml" || fail "$1 has no debug information. Build it with -g."
}

# Usage: compare NAME OPTION...
compare() {
    for side in old new; do
        awk -v growable="$GROWABLE" -f "$here/abi_trim.awk" old-headers.xml "$side-$1.xml" \
            >"$side-$1.trimmed.xml"
    done
    abidiff --no-default-suppression --no-added-syms "${@:2}" {old,new}-"$1".trimmed.xml \
        >"$1.report" && return
    head -n 40 "$1.report"
    echo "abidiff finds more than additions in $1. See $PWD/$1.report."
    return 1
}

# The libraries alone do not show everything. A component's state travels as a void *, and is read
# by macros and inline functions; and abidw 2.2 loses the signature of about a fifth of the exports.
# So this prints a source file that has a variable for each type, function and variable in the
# release's headers, and that uses each of its macros.
write_probe() {
    for header in "$old"/include/tern/*.h; do
        echo "#include <tern/${header##*/}>"
    done | tee includes.c

    $COMPILE -I"$old/include" -E -P includes.c | tr '\n' ' ' >declarations
    grep -oE '\b(struct|union|enum) tern_\w+ *\{' declarations |
        sed -E 's/(\w+) (\w+).*/\1 \2 *\1_\2;/'
    grep -oE '\btypedef [^;{]*\btern_\w+ *[;)]|\} *tern_\w+;' declarations |
        sed -E 's/.*\b(tern_\w+) *[;)]$/\1 *typedef_\1;/'
    grep -oE '\bstatic inline [^(]*\btern_\w+\(' declarations |
        sed -E 's/.*\b(tern_\w+)\($/__typeof__(\1) *inline_\1;/'
    exported_symbols | awk '{ print "__typeof__(" $2 ") *export_" $2 ";" }'

    # A number keeps its value, except that a limit or a format's version may rise.
    $COMPILE -I"$old/include" -E -dM includes.c | sort | awk '
        $2 !~ /^TERN_/ { next }
        { name = $2; sub(/\(.*/, "", name); value = $0; sub(/^[^ ]+ [^ ]+ ?/, "", value) }
        name ~ /_H?$/ { next }
        { print "#ifndef " name "\n#error " name " is gone\n#endif" }
        name == $2 && name !~ /^TERN_VERSION_/ && value ~ /^([-(]|size_t\))*([0-9]|UINT)/ {
            test = name ~ /^TERN_MAX_|_VERSION$/ ? ">=" : "=="
            print "_Static_assert((" name ") " test " (" value "), \"" name " has changed\");"
        }'
}

write_probe >probe.c
for side in old new; do
    $COMPILE -g -shared -fPIC -I"${!side}/include" probe.c -o "$side-headers.so" ||
        fail "The $side headers do not declare all that the release did, as it did."
    describe "$side-headers.so" "$side-headers"
    describe "${!side}/lib/libtern.so" "$side-libtern"
    describe "${!side}/lib/libtern-sdl.so" "$side-libtern-sdl"
done

status=0
# What is harmless to a binary, such as a renamed member, still breaks a user's source.
compare headers --harmless || status=1
compare libtern || status=1
compare libtern-sdl || status=1
exit $status
