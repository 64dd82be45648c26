#!/bin/sh
# tern-bundle: builds a game, with Tern and all that it needs, into a folder that can be given away.
#
# It builds the libraries for the target (libraries.sh), then Tern, then the game. TARGET.sh names
# the target's packages and libraries, and has the function that links the game and lays out the
# folder. Lists of files have one to a line, so that a name may have spaces.
# shellcheck disable=SC2046,SC2086,SC2154
set -eu

recipes=$(cd "$(dirname "$0")" && pwd)
top=$(dirname "$recipes")
newline='
'

fail() {
    printf 'tern-bundle: %s\n' "$1" >&2
    exit 1
}

. "$top/build-aux/packages.sh"
. "$recipes/options.sh"
. "$recipes/toolchain.sh"
. "$recipes/sources.sh"
. "$recipes/libraries.sh"

# Usage: with_lines LIST COMMAND...
# Runs the command with the list's lines as its last arguments.
with_lines() (
    lines=$1
    shift
    set -f
    IFS=$newline
    set -- "$@" $lines
    unset IFS
    "$@"
)

build_tern() {
    sh "$recipes/copy-source.sh" "$top" "$prefix/tern-source"
    mkdir -p "$prefix/tern-build" && cd "$prefix/tern-build"
    if [ "$(cat configured 2>/dev/null)" != "$target_flags $compiler" ]; then
        rm -rf ./*
        ../tern-source/configure --prefix="$prefix" ${host:+--host="$host"} --enable-bundle \
            --disable-shared --disable-maintainer-mode --with-theora --without-assimp \
            CFLAGS="$target_flags"
        echo "$target_flags $compiler" >configured
    fi
    make -j "$jobs" INSTALL='install -C' install-libLTLIBRARIES install-pkgincludeHEADERS \
        install-pkgconfigDATA
}

compile_game() {
    mkdir "$work/objects"
    with_lines "$compiler_flags" printf '%s\n' $target_flags -ffile-prefix-map="$PWD"=. -I. \
        $(pkg-config --cflags tern-sdl) | sed 's/[^-A-Za-z0-9_/.=]/\\&/g' >"$work/flags"
    # shellcheck disable=SC2016
    printf '%s\n' "$sources" | awk '{ print NR; print }' | xargs -d '\n' -n 2 -P "$jobs" sh -c '
        case $2 in *.c) compiler=$CC ;; *) compiler="$CXX -std=gnu++20" ;; esac
        $compiler "@$0/flags" -c "$2" -o "$0/objects/$1.o"' "$work" ||
        fail "the game does not compile for $target"
}

# Usage: link_game OUTPUT FLAG...
link_game() {
    linker=$CC
    ! printf '%s\n' "$sources" | grep -qv '[.]c$' || linker=$CXX
    $linker $optimise "$work"/objects/*.o -o "$@" $(pkg-config --static --libs tern-sdl) ||
        fail "the game does not link for $target"
}

# Usage: carry_data FOLDER
# The target's fonts are there first, so that a game's own tern-fonts take their place.
carry_data() {
    mkdir -p "$1"
    cp -R "$prefix/tern-fonts" "$1"
    [ -z "$font" ] || cp -L -- "$font" "$1/tern-fonts/fallback.ttf"
    [ -z "$data" ] || with_lines "$data" cp -L --parents --no-preserve=mode -t "$1" --
}

# Usage: carry_licences NAME:FILE...
# Those of the libraries, of the compiler's own that are named, and of the game.
carry_licences() {
    cp -R "$prefix/licences" "$folder"
    for licence; do
        cp "${licence#*:}" "$folder/licences/${licence%%:*}.txt"
    done
    for licence in LICENSE* LICENCE* COPYING*; do
        [ ! -f "$licence" ] || cp "$licence" "$folder/licences/$name-$licence"
    done
}

# The old bundle stays until the new one is whole.
put_in_place() {
    contents_of "$folder" >"$folder/$MARK"
    check_output
    mkdir -p -- "$(dirname -- "$output")"
    beside=$(mktemp -d -- "$output.XXXXXX")
    mv -- "$folder" "$beside"
    rm -rf -- "$output"
    mv -- "$beside/bundle" "$output"
    rmdir -- "$beside"
}

read_options "$@"
use_toolchain "$target"
. "$recipes/$target.sh"
install_packages $toolchain_packages $SOURCE_PACKAGES fonts-dejavu-core $target_packages >&2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
folder=$work/bundle
mkdir "$folder"

need_libraries zlib yaml sdl sdl_image sdl_mixer freetype harfbuzz jansson expat ogg theora fonts \
    $target_libraries
(
    flock 9
    quietly Tern "$prefix/build/tern.log" build_tern
    echo "Building $name for $target" >&2
    compile_game
    lay_out
) 9>"$prefix/build/tern.lock"
put_in_place
trap - EXIT
rm -rf "$work"

echo "Wrote $output ($(du -sk -- "$output" | cut -f 1) kB), with these data files:"
printf '%s\n' "${data:-(none)}" | sed 's/^/    /'
if [ -n "$port" ]; then
    echo "Play it at http://127.0.0.1:$port/  (Ctrl+C stops the server)"
    exec python3 -m http.server --bind 127.0.0.1 --directory "$output" "$port"
fi
