#!/bin/bash
# Builds each release from git history, and checks that today's tree breaks nothing that it gave.
# Usage: tests/compat/run.sh [PART...]   The parts are abi, tables, programs and files.
#
# Today's tree is the build in build/. Both it and each release are installed under
# build-ci/compat/, so the parts see what a user would, wherever the sources are kept.
# shellcheck disable=SC2086
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
top=$(cd "$here/../.." && pwd)
work=$top/build-ci/compat
. "$here/common.sh"

# Usage: install_build BUILD FOLDER
# Leaves links called bin, data, include and lib in FOLDER, whatever the build's prefix is.
install_build() {
    rm -rf "$2"
    quietly make -C "$1" -j $JOBS install DESTDIR="$2/root"
    link_to_holder "$2" bin '*/tern-squash'
    link_to_holder "$2" lib '*/libtern.so'
    ln -s "$(dirname "$(find "$2/root" -path '*/tern/tern.h' ! -path '*/share/*')")/.." "$2/include"
    ln -s "$(find "$2/root" -type d -path '*/share/tern')" "$2/data"
}

# Usage: link_to_holder FOLDER NAME PATTERN
link_to_holder() {
    local file
    file=$(find "$1/root" ! -type d -path "$3")
    [ -n "$file" ] || fail "Nothing like $3 was installed. The build must have SDL and be shared."
    ln -s "$(dirname "$file")" "$1/$2"
}

# Usage: install_needs SOURCE PACKAGE...
# Each tree names its own packages, since a release may need some that today's does not.
install_needs() (
    . "$1/build-aux/packages.sh"
    install_packages $AUTOTOOLS_PACKAGES $BUILD_PACKAGES $RUN_PACKAGES $TEST_PACKAGES "${@:2}"
)

build_today() {
    install_needs "$top" abigail-tools
    if [ ! -f "$top/build/Makefile" ]; then
        [ -f "$top/configure" ] || quietly "$top/bootstrap"
        mkdir -p "$top/build"
        (cd "$top/build" && quietly ../configure --disable-static --enable-strict)
    fi
    install_build "$top/build" "$work/today"
}

require_commit() {
    git -C "$top" cat-file -e "$1^{commit}" 2>/dev/null && return
    [ "$(git -C "$top" rev-parse --is-shallow-repository)" != true ] ||
        fail "This clone is shallow, and lacks the release's commit $1. Run: git fetch --unshallow"
    fail "The release's commit $1 is not in this repository's history."
}

# Usage: build_release COMMIT FOLDER
# Optimisation changes neither a layout nor a result, and only makes the build slow.
build_release() {
    [ ! -e "$2/built-$1" ] || return 0
    rm -rf "$2"
    mkdir -p "$2/source"
    git -C "$top" archive "$1" | tar -x -C "$2/source"
    install_needs "$2/source"
    (
        cd "$2/source"
        quietly autoreconf --install
        quietly ./configure --disable-static --disable-dependency-tracking --with-assimp \
            --with-theora --with-check CFLAGS='-O0 -g'
        quietly make -j $JOBS check TESTS=
    )
    install_build "$2/source" "$2/installed"
    touch "$2/built-$1"
}

# Usage: run_part PART RELEASE
run_part() {
    local folder=$work/$2/$1 start=$SECONDS
    rm -rf "$folder"
    mkdir "$folder"
    (
        cd "$folder"
        export here release=$2 source=$work/$2/source old=$work/$2/installed new=$work/today
        bash "$here/$1.sh" </dev/null
    ) && echo "$2 $1: ok ($((SECONDS - start)) s)" && return
    echo "$2 $1: FAILED"
    return 1
}

[ $# -gt 0 ] || set -- abi tables programs files
for part; do
    [[ $part =~ ^(abi|tables|programs|files)$ ]] || fail "There is no part called $part."
done
releases=$(entries "$here/releases")
[ -n "$releases" ] || fail "tests/compat/releases lists no release."
while read -r release commit; do
    require_commit "$commit"
done <<<"$releases"
entries "$here/excuses" | while read -r name reason; do
    grep -q "^${name%%/*} " <<<"$releases" || fail "The excuse for $name names no release."
    [ -n "$reason" ] || fail "The excuse for $name gives no reason."
done

build_today
status=0
while read -r release commit; do
    build_release "$commit" "$work/$release" </dev/null
    for part; do
        run_part "$part" "$release" || status=1
    done
done <<<"$releases"
exit $status
