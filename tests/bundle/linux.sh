#!/bin/sh
# Runs the Linux bundles in a minimal Debian root, to which only the graphics drivers are added.
# shellcheck disable=SC2086
. "$(dirname "$0")/common.sh"
. "$top/bundle/sources.sh"

root=$work/root
games='/opt/mes jeux/игры'
LARGEST_KB=15000

make_root() {
    install_packages debootstrap
    [ -e "$root/ready" ] || {
        as_root rm -rf "$root"
        as_root debootstrap --variant=minbase --include=libgl1,libgl1-mesa-dri,libegl1 \
            "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" "$(debian_mirror)" >debootstrap.log
        as_root touch "$root/ready"
    }
    as_root rm -rf "$root$games" "$root/tmp/home" "$root"/tmp/*.png
    as_root mkdir -p "$root$games"
    as_root cp -R squash quest fresh "$root$games"
}

# Usage: inside PROGRAM FLAG...
# Runs it as a user with no rights, from another folder than its own.
inside() {
    program=$games/$1
    shift
    as_root unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" \
        chroot --userspec=nobody "$root" \
        env -i HOME=/tmp/home DISPLAY="$DISPLAY" SDL_AUDIODRIVER=dummy "$program" "$@"
}

squash_is_small_and_needs_only_the_c_library() {
    size=$(du -sk squash | cut -f 1)
    echo "squash is $size kB"
    [ "$size" -lt $LARGEST_KB ] || fail "that is more than $LARGEST_KB"
    ! readelf -d squash/tern-squash | grep -E 'NEEDED|PATH' | grep -vE '\[(libc|libm|ld-linux.*)[.]so' ||
        fail "it needs these too"
}

each_game_draws_as_the_installed_library_does() {
    inside squash/tern-squash $PICTURE --play easy --screenshot /tmp/squash.png
    inside quest/quest $PICTURE --screenshot /tmp/quest.png
    inside fresh/fresh $PICTURE --screenshot /tmp/fresh.png
    for game in squash quest fresh; do
        cp "$root/tmp/$game.png" .
        looks_right $game 0.1
    done
}

squash_is_played_saved_and_continued() {
    play_squash inside squash/tern-squash
}

quest_is_played_and_replays_on_the_desktop() {
    play_quest inside quest/quest --record /tmp/quest.replay
    ./quest-native --headless --replay "$root/tmp/quest.replay"
}

make_bundles linux
draw_expected
step make_root
start_display
step squash_is_small_and_needs_only_the_c_library
step each_game_draws_as_the_installed_library_does
step squash_is_played_saved_and_continued
step quest_is_played_and_replays_on_the_desktop
