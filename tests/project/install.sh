#!/bin/sh
# Usage: install.sh TARBALL
# Builds a release tarball, installs it into a new prefix, deletes the sources, and uses what was
# installed as a stranger would. Called by `make check-install`. The prefix is temporary unless
# $KEEP_PREFIX names one.
# shellcheck disable=SC2046,SC2086
. "$top_srcdir/tests/project/common.sh"

tarball=$1
prefix=${KEEP_PREFIX:-$scratch/prefix}
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy
export HOME="$scratch"

step() {
    echo "install: $1"
    (cd "$scratch" && $1)
}

the_tarball_builds_without_autotools() {
    mkdir -p source/build
    tar -xzf "$tarball" -C source --strip-components=1
    cd source/build
    ../configure --quiet --prefix="$prefix" CC="$CC" CFLAGS="-O0 -g1" \
        ACLOCAL=false AUTOCONF=false AUTOHEADER=false AUTOMAKE=false >/dev/null
    make -s install >/dev/null
}

destdir_stages_the_same_files_and_uninstall_removes_them() {
    make -s -C source/build install DESTDIR="$scratch/stage" >/dev/null 2>&1
    (cd "$prefix" && find . | sort) >installed
    (cd "stage$prefix" && find . | sort) | diff installed -
    make -s -C source/build uninstall DESTDIR="$scratch/stage" >/dev/null
    ! find stage ! -type d | grep . || fail "make uninstall left these behind"
}

the_sources_are_deleted() {
    cp -R source/examples examples
    extract_programs source/README.md readme
    mv "readme-$(grep -n -m 1 '^```c$' source/README.md | cut -d: -f1).c" first.c
    rm -rf source
}

the_first_program_runs() {
    $CC first.c $(pkg-config --cflags --libs tern) -o first
    ./first >first.out
    [ -s first.out ] || fail "the first program printed nothing"
}

the_first_program_links_statically() {
    $CC -static first.c $(pkg-config --static --cflags --libs tern) -o first-static
    ./first-static | diff first.out -
}

cmake_finds_tern() {
    cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.16)
project(first C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TERN REQUIRED IMPORTED_TARGET tern)
add_executable(first first.c)
target_link_libraries(first PkgConfig::TERN)
EOF
    unset MAKEFLAGS
    cmake -S . -B cmake-build >/dev/null
    cmake --build cmake-build >/dev/null
    cmake-build/first | diff first.out -
}

the_examples_build() {
    mains=$(grep -l '^int main' examples/*/*.c)
    for main in $mains; do
        $CC "${main%/*}"/*.c $(pkg-config --cflags --libs tern-sdl) -o example
        ./example --headless --ticks 10 >/dev/null || fail "$main does not run"
    done
}

nothing_installed_names_the_sources() {
    ! grep -rlF "$scratch/source" "$prefix" || fail "these files hold the source folder's path"
}

the_game_runs_from_any_folder() {
    cd /
    "$prefix/bin/tern-squash" --headless --bots easy,pro --matches 1 --json | grep -q '"hash"'
    "$prefix/bin/tern-squash" --frames 3 --screenshot "$scratch/game.png"
    [ -s "$scratch/game.png" ] || fail "the game took no screenshot"
    "$prefix/bin/tern-scene" types >/dev/null
}

step the_tarball_builds_without_autotools
step destdir_stages_the_same_files_and_uninstall_removes_them
step the_sources_are_deleted
step nothing_installed_names_the_sources
step the_first_program_runs
step the_first_program_links_statically
step cmake_finds_tern
step the_examples_build
step the_game_runs_from_any_folder
