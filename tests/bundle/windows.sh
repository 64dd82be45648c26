#!/bin/sh
# Runs the Windows bundles under Wine, from a folder whose name has spaces and other scripts.
# shellcheck disable=SC2086
. "$(dirname "$0")/common.sh"

install_packages wine wine64
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
folder='mes jeux/игры 遊び'
games="$WINEPREFIX/drive_c/$folder"
games_on_windows='C:\mes jeux\игры 遊び'

set_up_wine() {
    rm -rf "$WINEPREFIX"
    wineboot --init 2>/dev/null
    mkdir -p "$games"
    cp -R squash quest fresh "$games"
}

squash_has_an_icon_and_no_console_and_needs_only_windows() {
    x86_64-w64-mingw32-objdump -p squash/tern-squash.exe >headers
    grep -q 'Subsystem.*Windows GUI' headers || fail "it would open a console"
    wrestool -l --type=group_icon squash/tern-squash.exe | grep -q . || fail "it has no icon"
    sed -n 's/.*DLL Name: //p' headers | tr '[:upper:]' '[:lower:]' | while read -r library; do
        [ -e "$WINEPREFIX/drive_c/windows/system32/$library" ] || fail "it needs $library"
    done
}

each_game_draws_as_the_installed_library_does() {
    wine "$games/squash/tern-squash.exe" $PICTURE --play easy --screenshot "$games_on_windows\\squash.png"
    wine "$games/quest/quest.exe" $PICTURE --screenshot "$games_on_windows\\quest.png"
    wine "$games/fresh/fresh.exe" $PICTURE --screenshot "$games_on_windows\\fresh.png"
    for game in squash quest fresh; do
        cp "$games/$game.png" .
        looks_right $game 0.1
    done
}

squash_is_played_saved_and_continued() {
    play_squash wine "$games/squash/tern-squash.exe"
    ls -d "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/tern-squash
}

recordings_replay_on_the_desktop() {
    play_quest wine "$games/quest/quest.exe" --record "$games_on_windows\\поиск.replay"
    ./quest-native --headless --replay "$games/поиск.replay"

    wine "$games/fresh/fresh.exe" --headless --ticks 90 --keys 10:+w --record "$games_on_windows\\fresh.replay"
    'my games/fresh/fresh' --headless --replay "$games/fresh.replay"

    wine "$games/squash/tern-squash.exe" --headless --json --games 1 \
        --record "$games_on_windows\\試合.replay" | grep '"hash"' | tr -d '\r' >recorded
    "$installed/tern-squash" --headless --json --replay "$games/試合.replay" | grep '"hash"' |
        cmp - recorded
}

a_player_on_windows_meets_one_on_linux() {
    online='--headless --json --autopilot --ticks 600'
    XDG_CONFIG_HOME=$work/host-home "$installed/tern-squash" $online --host 127.0.0.1:0 >host.out 2>host.err &
    host=$!
    trap 'kill $host 2>/dev/null || true' EXIT
    await "the host" grep -q 'join with' host.err
    # shellcheck disable=SC2046
    wine "$games/squash/tern-squash.exe" $online $(sed -n 's/.*join with //p' host.err) >guest.out
    wait $host
    [ "$(grep -o '"hash": "[0-9a-f]*' host.out)" = "$(grep -o '"hash": "[0-9a-f]*' guest.out)" ] ||
        fail "their hashes differ"
}

make_bundles windows
draw_expected
start_display
trap 'wineserver --kill || true; kill $display_server' EXIT
step set_up_wine
step squash_has_an_icon_and_no_console_and_needs_only_windows
step each_game_draws_as_the_installed_library_does
step squash_is_played_saved_and_continued
step recordings_replay_on_the_desktop
step a_player_on_windows_meets_one_on_linux
