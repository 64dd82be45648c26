#!/bin/sh
# Plays the game in a real window with real key presses: from the menu through a game, a pause and
# the results. The window's title says what the game is doing.
set -eu

if [ -z "${TERN_TEST_XVFB:-}" ]; then
    for tool in xvfb-run xdotool; do
        command -v $tool >/dev/null || { echo "$tool is not installed"; exit 77; }
    done
    TERN_TEST_XVFB=1 exec xvfb-run -a sh "$0"
fi

home=$(mktemp -d)
. "$top_srcdir/tests/support/find_window.sh"
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$home"
export XDG_CONFIG_HOME="$home" SDL_AUDIODRIVER=dummy SDL_VIDEODRIVER=x11
"$top_builddir/tern-squash" --seed 1 --size 320x180 &
game=$!
trap 'kill $game 2>/dev/null || true; rm -rf "$home"' EXIT

window=$(find_window 'Tern Squash')
xdotool windowfocus --sync "$window"

# until_title PATTERN [KEY...]: presses the keys, again and again, until the title matches.
until_title() {
    pattern=$1
    shift
    for _ in $(seq 900); do
        title=$(xdotool getwindowname "$window")
        # shellcheck disable=SC2254
        case $title in $pattern) return ;; esac
        [ $# -eq 0 ] || xdotool key "$@"
        sleep 0.2
    done
    echo "expected the title '$pattern', but it is '$title'"
    exit 1
}

# press KEY PATTERN: presses a key once, and waits for the title that should follow.
press() {
    xdotool key "$1"
    until_title "$2"
}

echo 'One key starts a match against a bot, and a serve starts a rally that is scored.'
until_title 'Menu: Play*'
press Return 'Rookie 0-0 *'
until_title 'Rookie *[1-9]*' space
press Escape 'Paused: Resume*'
press Up 'Paused: Leave*'
press Return 'Menu: Play*'

echo 'Against a second player who never swings, serving wins a game.'
for row in Tutorial Match Ladder Tournament 'Two players'; do
    press Down "Menu: $row*"
done
press Return 'Two players: Start*'
press Return 'Player 1 0-0 Player 2*'
until_title 'Player 1 [1-9]-0 Player 2*' space
press Escape 'Paused*'
press Escape 'Player 1 *'
until_title 'Player 1 11-0 Player 2*' space
until_title 'Player 1 wins*'

echo 'The results lead back to the menu, which quits.'
press Escape 'Menu: Play*'
press Up 'Menu: Quit*'
xdotool key Return
wait $game
