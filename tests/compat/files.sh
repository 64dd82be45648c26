#!/bin/bash
# Files that the release writes open today, and give the values and the hashes that it gets.
# shellcheck disable=SC2154,SC2317
. "$here/common.sh"

export SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=$PWD/config
unset DISPLAY WAYLAND_DISPLAY
config=$XDG_CONFIG_HOME/tern-squash

# Usage: squash TREE FLAG...
squash() {
    run_on "$1" "$1/bin/tern-squash" "${@:2}"
}

# Usage: play TREE FRAMES KEYS FLAG...
# With a screenshot to take, the game draws only the last frames.
play() {
    squash "$1" --seed 5 --size 320x180 --screenshot last.png --frames "$2" --keys "$3" "${@:4}"
}

# Usage: rally_keys FROM TO [DELAY]
# A person who runs from side to side and swings, between two frames.
rally_keys() {
    local frame at moves=(a d) shots=(space space v space c)
    for ((frame = $1; frame + 40 <= $2; frame += 40)); do
        local move=${moves[frame / 40 % 2]} shot=${shots[frame / 40 % 5]}
        at=$((frame + ${3:-0}))
        printf '%s ' "$at:+$move" "$((at + 9)):-$move" "$((at + 15)):+$shot" "$((at + 27)):-$shot"
    done
}

# Usage: check_replay FILE
# The game checks the hash of every tick as it plays, and reports the last.
check_replay() {
    for side in old new; do
        squash "${!side}" --headless --json --replay "$1" | sed 's/,$//' >"$1.$side"
    done
    grep -q '"rallies": [1-9]' "$1.old" || fail "No rally was played in $1."
    require_kept "$1" "$1.old" "$1.new"
}

check_bots() {
    squash "$old" --headless --bots pro,club --styles attacker,trickster --ball yellow --games 1 \
        --seed 11 --ticks 20000 --record bots.replay >/dev/null
    check_replay bots.replay
}

check_person() {
    play "$old" 3000 "$(rally_keys 40 3000)" --play club --record person.replay
    check_replay person.replay
}

# Usage: continue_match TREE FRAMES KEYS
# Prints the hash of each tick.
continue_match() {
    cp match.save "$config"
    preload=$PWD/watch.so play "$1" "$2" "3:down 6:enter $3" | sed -n '/^tick /p'
}

# The match is left by "Save and leave", in the pause menu, and taken up by "Continue".
check_saved_match() {
    play "$old" 920 "$(rally_keys 40 900)900:escape 903:up 906:up 909:enter" --play club
    mv "$config/match.save" . || fail "The release saved no match."
    for side in old new; do
        # A release may count down before play goes on, so the keys wait for as long as it does.
        wait=$((300 - $(continue_match "${!side}" 300 "" | wc -l)))
        continue_match "${!side}" $((900 + wait)) "$(rally_keys 40 900 "$wait")" >"match.$side"
    done
    [ "$(wc -l <match.old)" -ge 900 ] || fail "The saved match did not play on."
    require_same match.save match.old match.new
}

# The release takes up settings that are not the defaults, and writes them all when its settings
# screen changes the volume.
check_settings() {
    mkdir -p "$config"
    cp "$here/settings.yaml" "$config"
    play "$old" 20 "3:up 6:up 9:enter 12:right 15:escape"
    ! cmp -s "$here/settings.yaml" "$config/settings.yaml" || fail "The release wrote no settings."
    cp "$config/settings.yaml" .
    for side in old new; do
        cp settings.yaml "$config"
        preload=$PWD/watch.so play "${!side}" 3 "" | sed -n '/^settings\./p' >"settings.$side"
    done
    require_kept settings.yaml settings.old settings.new
}

# Usage: check_stock SORT
# One binary opens the file on each pair of libraries. The assets are the release's on both.
check_stock() {
    for side in old new; do
        run_on "${!side}" ./stock "$1" >"$1.$side"
    done
    require_same "The stock $1" "$1.old" "$1.new"

    # A scene file cannot hold a message.
    sed -n 's/^uses //p' "$1.new" | sort -u | comm -13 - stock-types >"$1.missing"
    [ "$1" != scene ] || sed -i '/^message /d' "$1.missing"
    [ ! -s "$1.missing" ] || fail "The stock $1 lacks: $(xargs <"$1.missing")"
}

# A glTF model that starts outside a replay of 1.0 has the numbers of Tern's own reader, and the
# entities, names and types that the release gave it.
check_gltf_names() {
    for side in old new; do
        run_on "${!side}" ./stock scene | sed -n 's/ = .*//p' | grep / >"names.$side"
    done
    require_same "The entities of the stock scene" names.old names.new
}

# With an OBJ model in its place, every number is the same too.
check_scene() {
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'o sign' 'f 1 2 3' >sign.obj
    grep -q 'knot\.glb' stock.yaml || fail "The stock scene has no glTF model."
    sed -i 's|examples/gallery/knot\.glb|sign.obj|' stock.yaml
    check_stock scene
}

# Prints "SORT NAME" for each type that the release exports, whether or not a list holds it.
released_types() {
    build_as_released tables "$here/tables.c" -ldl
    exported_variables | grep '^tern_[a-z]*_def ' | while read -r c_type symbol; do
        sort=${c_type#tern_}
        run_on "$old" ./tables <<<"$c_type $symbol" |
            sed -n "s/^$symbol: name \([^,]*\),.*/${sort%_def} \1/p"
    done | sort
}

# Runs a check with no files of the last one's, and goes on if it fails.
status=0
attempt() {
    rm -rf "$XDG_CONFIG_HOME"
    # In the background because bash ignores `set -e` inside a command that is tested with `||`.
    "$@" &
    wait $! || { echo "$* failed."; status=1; }
}

$COMPILE -I"$old/include" -I"$here/.." -shared -fPIC "$here"/{watch,values}.c -o watch.so -ldl
attempt check_bots
attempt check_person
attempt check_saved_match
attempt check_settings

build_as_released stock "$here"/{stock,values}.c
released_types >stock-types
[ -s stock-types ] || fail "The release exports no types."
ln -s "$old/data/examples" examples
run_on "$old" ./stock write "$here/stock.yaml"
attempt check_stock save
attempt check_stock replay
attempt check_gltf_names
attempt check_scene
exit $status
