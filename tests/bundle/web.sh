#!/bin/sh
# Plays the web bundles in headless Chromium. web.mjs does the playing.
. "$(dirname "$0")/common.sh"

LARGEST_BYTES=1500000
install_packages chromium

squash_is_small() {
    size=$(find squash -type f -exec gzip -c {} + | wc -c)
    echo "squash is $size bytes gzipped"
    [ "$size" -le $LARGEST_BYTES ] || fail "that is more than $LARGEST_BYTES"
}

the_pages_play() {
    INSTALLED=$installed node --test-reporter=spec "$top/tests/bundle/web.mjs"
}

each_page_looks_as_the_desktop_does() {
    for game in squash quest fresh; do
        looks_right $game 1
    done
}

make_bundles web
draw_expected
step squash_is_small
step the_pages_play
step each_page_looks_as_the_desktop_does
