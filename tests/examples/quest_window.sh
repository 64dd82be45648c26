#!/bin/sh
# Plays quest in a real window with real keys, clicks and mouse movement, and replays that with no
# window as another user. The window's title says what the game is doing.
set -eu

if [ -z "${TERN_TEST_XVFB:-}" ]; then
    for tool in xvfb-run xdotool setxkbmap; do
        command -v $tool >/dev/null || { echo "$tool is not installed"; exit 77; }
    done
    TERN_TEST_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 640x480x24' sh "$0"
fi

home=$(mktemp -d)
. "$top_srcdir/tests/support/find_window.sh"
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$home"
export XDG_CONFIG_HOME="$home/player" SDL_AUDIODRIVER=dummy SDL_VIDEODRIVER=x11 LC_ALL=C.UTF-8
export TERN_DATA_PATH="$top_srcdir"
quest=$top_builddir/examples/quest/quest
options=$XDG_CONFIG_HOME/tern-quest/options.yaml

# A layout with a key for the letter, which xdotool would otherwise map for only a moment.
xdotool key shift
setxkbmap de
"$quest" --size 320x180 --record "$home/run" 2>"$home/errors" &
game=$!
trap 'kill $game 2>/dev/null || true; cat "$home/errors"; rm -rf "$home"' EXIT
window=$(find_window '^Quest: ')
xdotool windowfocus --sync "$window"

title() {
    xdotool getwindowname "$window"
}

title_is() {
    # shellcheck disable=SC2254
    case $(title) in $1) ;; *) return 1 ;; esac
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    for _ in $(seq 1200); do
        "$@" && return
        sleep 0.05
    done
    echo "still false: $*; the title is '$(title)'"
    exit 1
}

# press KEY TITLE: presses a key once, and waits for the title that should follow.
press() {
    xdotool key "$1"
    eventually title_is "$2"
}

# click Y TITLE: points at the row at that height, waits until it has the focus, and clicks it.
click() {
    xdotool mousemove --window "$window" 150 "$1" mousemove_relative 1 0
    eventually title_is "$2"
    xdotool click 1
}

# The mouse is let go a frame after the title changes, which a second key waits for.
pause() {
    press Escape 'Paused: *'
    press Down 'Paused: Save'
}

echo 'The pointer happens to rest on the second row, and leaves the focus on the first.'
press Down 'Quest: Name'
press Up 'Quest: Play'

echo 'A click opens the name field, which takes a letter that is not ASCII.'
click 86 'Quest: Name'
xdotool key shift+j odiaeresis r g Return
eventually grep -qs 'name: "*Jörg' "$options"

echo 'The options take a click and a new key, and are kept.'
click 110 'Quest: Options'
eventually title_is 'Options: *'
click 55 'Options: Invert'
press Down 'Options: Forward'
xdotool key Return i
press Escape 'Quest: *'
grep -q 'invert: true' "$options"
grep -q 'key: "*i"*,' "$options"

echo 'The mouse turns the view. A pause after each push shows that the game has caught up.'
click 74 'Quest: Play'
eventually title_is 'Jörg in the courtyard, facing north'
push_right() {
    for _ in 1 2 3; do
        xdotool sleep 0.1 mousemove_relative 60 0
    done
    press Escape 'Paused: *'
    press Escape 'Jörg *'
    ! title_is '* north'
}
eventually push_right
title_is '* east'

echo 'A save is loaded again, and the whole run replays where neither file is.'
pause
click 80 'Paused: Save'
eventually title_is 'Save: *'
click 92 'Save: Slot 2'
eventually title_is 'Paused: *'
click 92 'Paused: Load'
eventually title_is 'Load: *'
click 92 'Load: Slot 2'
eventually title_is 'Jörg in the courtyard, facing east'
pause
click 128 'Paused: Quit'
wait $game
! grep '^tern:' "$home/errors" || exit 1
XDG_CONFIG_HOME="$home/viewer" "$quest" --headless --replay "$home/run"
[ ! -e "$home/viewer" ]
