#!/bin/sh
# Two real windows play each other on loopback, by real key presses. Their titles say what they show.
# shellcheck disable=SC2046
set -eu

if [ -z "${TERN_TEST_XVFB:-}" ]; then
    for tool in xvfb-run xdotool; do
        command -v $tool >/dev/null || { echo "$tool is not installed"; exit 77; }
    done
    TERN_TEST_XVFB=1 exec xvfb-run -a sh "$0"
fi

. "$top_srcdir/tests/squash/online_common.sh"
. "$top_srcdir/tests/support/find_window.sh"
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$work"
export SDL_AUDIODRIVER=dummy SDL_VIDEODRIVER=x11

# shows WINDOW PATTERN [KEY]: whether the title matches. If not, it presses the key there.
shows() {
    # shellcheck disable=SC2254
    case $(xdotool getwindowname "$1") in $2) return 0 ;; esac
    [ $# -lt 3 ] || press "$1" "$3"
    return 1
}

press() {
    xdotool windowfocus --sync "$1" key "$2"
}

skip_without_network
start Ann --size 160x90 --seed 1 --host 127.0.0.1:0
ann=$(find_window Hosting)
start Bo --size 160x90 $(invitation Ann)
await "the match" shows "$ann" 'Ann 0-0 Bo*'
await "Bo's window" eval 'bo=$(xdotool search --onlyvisible --name "^Ann 0-0 Bo" | grep -vx "$ann")'

echo "Ann's serve wins a point while Bo's menu is open, and both windows then show it."
press "$bo" Escape
await "Bo's menu" shows "$bo" 'Online match: Resume*'
await "Ann's point" shows "$ann" 'Ann [1-9]-0 Bo*' space
press "$bo" Escape
await "Bo to see it" shows "$bo" 'Ann [1-9]-0 Bo*'

echo "Bo swings until he wins a point."
rally() {
    press "$ann" space
    shows "$bo" 'Ann *-[1-9] Bo*' space
}
await "Bo's point" rally
await "Ann to see it" shows "$ann" 'Ann *-[1-9] Bo*'

echo "Bo leaves, and Ann is told."
press "$bo" Escape
await "Bo's menu" shows "$bo" 'Online match: Resume*'
press "$bo" Up
await "Bo's last row" shows "$bo" 'Online match: Leave*'
press "$bo" Return
await "Ann to be told" shows "$ann" 'Match stopped*'
