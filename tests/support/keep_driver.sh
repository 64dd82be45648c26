# For shell tests that open a window under AddressSanitizer. Mesa's own memory looks leaked once its
# driver is unloaded, so `keep_driver FOLDER` stops that, and leaves the leak check on for the rest.
keep_driver() {
    case ${INSTRUMENT:-} in *address*) ;; *) return 0 ;; esac
    echo 'int dlclose(void *library) { (void)library; return 0; }' |
        $CC -shared -fPIC -x c - -o "$1/keep_driver.so"
    echo 'leak:libdbus-1' >"$1/leaks"
    export LD_PRELOAD="$1/keep_driver.so" LSAN_OPTIONS="suppressions=$1/leaks:print_suppressions=0"
    export ASAN_OPTIONS="${ASAN_OPTIONS:+$ASAN_OPTIONS:}verify_asan_link_order=0"
}
