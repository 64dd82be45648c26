#!/bin/sh
# Usage: tests/ports/windows_compile.sh FOLDER
# All of libtern is right for Windows' compiler, with strict warnings as errors. It makes no code.
. "$(dirname "$0")/common.sh"

work_in "${1-}"
prepare windows zlib yaml enet
configure_in windows-compile --with-enet --without-check --disable-dependency-tracking
build plain-library CFLAGS=-fsyntax-only
echo "$target: libtern compiles"
