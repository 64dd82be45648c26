#!/bin/sh
# Usage: tests/ports/zig.sh FOLDER [ZIG-TARGET...]
# libtern compiles for macOS and FreeBSD with strict warnings as errors, and squash links with it.
# Zig's compiler has their C libraries' headers. Nothing is run.
. "$(dirname "$0")/common.sh"

# Usage: use_zig ZIG-TARGET
use_zig() {
    use_toolchain linux
    target=$1 prefix=$cache/$1 target_flags=-O0
    case $target in
    *-macos) host=${target%%-*}-apple-darwin ;;
    *-freebsd) host=${target%%-*}-unknown-freebsd14 ;;
    *) fail "$target is not PROCESSOR-macos or PROCESSOR-freebsd" ;;
    esac
    # Unless told not to, Zig adds a sanitizer at -O0.
    CC="zig cc -target $target -fno-sanitize=undefined" AR="zig ar" RANLIB="zig ranlib"
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
}

command -v zig >/dev/null ||
    fail "zig is not in PATH. This needs Zig 0.15 or later, which conda-forge and ziglang.org have"
work_in "${1-}"
shift
[ $# -gt 0 ] || set -- x86_64-macos aarch64-macos x86_64-freebsd
install_packages $SOURCE_PACKAGES
for each; do
    use_zig "$each"
    need_libraries zlib yaml enet
    configure_in "$target" --with-enet --without-check --disable-dependency-tracking CFLAGS=-O0
    # Zig's linker lacks the -U with which Apple's leaves this weak symbol null.
    echo 'const char tern_file_loader = 0;' | $CC -x c -c - -o loader.o
    build tern-squash LIBS=loader.o
    echo "$target: libtern compiles, and tern-squash links"
done
