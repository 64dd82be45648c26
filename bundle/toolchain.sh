# What compiles for each target, and where the results are kept. The sourcing script defines fail(),
# and $recipes as this folder.
# shellcheck shell=sh disable=SC2034,SC2154

cache=${TERN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tern}
jobs=$(getconf _NPROCESSORS_ONLN)

# Usage: use_toolchain linux|windows|web|TRIPLET
# A triplet, such as aarch64-linux-gnu, is Linux on another processor.
use_toolchain() {
    target=$1 host= wrapper= executable=
    optimise=-O2
    case $target in
    linux)
        toolchain_packages="gcc g++ libc6-dev"
        CC=gcc CXX=g++ AR=ar RANLIB=ranlib
        ;;
    web)
        toolchain_packages=emscripten
        host=wasm32-unknown-emscripten wrapper=emcmake executable=.js optimise=-Os
        CC=emcc CXX=em++ AR=emar RANLIB=emranlib
        # Where Debian keeps the modules that Emscripten's optimiser needs.
        export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
        ;;
    windows)
        toolchain_packages="gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix"
        host=x86_64-w64-mingw32 executable=.exe
        CC=$host-gcc-posix CXX=$host-g++-posix AR=$host-ar RANLIB=$host-ranlib
        ;;
    *)
        toolchain_packages=gcc-$target
        host=$target
        CC=$host-gcc CXX=$host-g++ AR=$host-ar RANLIB=$host-ranlib
        ;;
    esac
    case $cache in
    *[!A-Za-z0-9_./+-]* | [!/]*)
        fail "libraries cannot be built in \"$cache\". Set TERN_CACHE to a full path with no spaces"
        ;;
    esac

    prefix=$cache/$target
    # So that the linker can drop what is not used, and the program names no folder of this machine.
    target_flags="$optimise -ffunction-sections -fdata-sections -ffile-prefix-map=$cache=."
    unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LIBS PKG_CONFIG_PATH MAKEFLAGS MAKELEVEL
    export CC CXX AR RANLIB PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig"
}
