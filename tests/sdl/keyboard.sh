#!/bin/sh
# A real window names keys as they are marked on a French keyboard, and follows a change of layout.
set -eu

if [ -z "${TERN_TEST_XVFB:-}" ]; then
    for tool in xvfb-run xdotool setxkbmap; do
        command -v $tool >/dev/null || { echo "$tool is not installed"; exit 77; }
    done
    TERN_TEST_XVFB=1 exec xvfb-run -a -s '-screen 0 640x480x24 -noreset' sh "$0"
fi

home=$(mktemp -d)
. "$top_srcdir/tests/support/find_window.sh"
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$home"
export SDL_AUDIODRIVER=dummy SDL_VIDEODRIVER=x11
setxkbmap fr
"$top_builddir/tests/key-marks" --size 64x64 &
game=$!
trap 'kill $game 2>/dev/null || true; rm -rf "$home"' EXIT

until_title() {
    find_window "^$1\$" >/dev/null
}

until_title 'marks Z, Q D, Space'
setxkbmap us
until_title 'marks W, A D, Space'
