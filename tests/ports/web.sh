#!/bin/sh
# Usage: tests/ports/web.sh FOLDER [NATIVE-BUILD]
# WebAssembly, under node, gives the same bits as this machine. It is built to be quick.
. "$(dirname "$0")/common.sh"
. "$top/tests/ports/agree.sh"

on_target() {
    program=$1
    shift
    node "$program.js" "$@"
}

work_in "${1-}"
use_native "${2-}"
prepare web zlib yaml
install_packages nodejs
configure_in web --without-check CFLAGS=-O0 \
    LDFLAGS='-sNODERAWFS -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sWASM_BIGINT'

# emcc takes longer to start than the compiler that it starts takes to finish.
version=$(em-config CLANG_ADD_VERSION 2>/dev/null) || version=
build plain-objects CC="$(em-config LLVM_ROOT)/clang${version:+-$version} $($CC --cflags)"
build tern-squash.js tests/yard.js
agree
