#!/bin/sh
# Usage: tests/ports/qemu.sh TRIPLET FOLDER [NATIVE-BUILD]
# Linux on another processor, such as aarch64-linux-gnu or s390x-linux-gnu, gives the same bits as
# this machine under qemu-user, and passes the tests.
# shellcheck disable=SC2046,SC2086
. "$(dirname "$0")/common.sh"
. "$top/tests/ports/agree.sh"

on_target() {
    case $target in
    i?86-*) emulator=qemu-i386 ;;
    *) emulator=qemu-${target%%-*} ;;
    esac
    $emulator -L "/usr/$target" -E LD_LIBRARY_PATH="/usr/$target/lib:$prefix/lib" "$@"
}

work_in "${2-}"
use_native "${3-}"
prepare "$1" zlib yaml enet check
install_packages qemu-user
configure_in "$target" --with-enet --with-check CFLAGS=-O2
build tern-squash tests/yard
build $(printf 'tests/%s-test ' $SUITES) CFLAGS=-O0
agree
run_suites
