#!/bin/sh
# --frames and --screenshot need no display, and give the same picture of a rally every time.
set -eu

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export XDG_CONFIG_HOME="$home"
unset DISPLAY WAYLAND_DISPLAY
. "$top_srcdir/tests/support/keep_driver.sh"
keep_driver "$home"

shoot() {
    "$top_builddir/tern-squash" --bots pro,pro --seed 1 --size 320x180 --frames "$1" \
        --screenshot "$home/$2.png"
}

shoot 150 first
shoot 150 again
shoot 160 later
head -c 4 "$home/first.png" | grep -q PNG
cmp "$home/first.png" "$home/again.png"
if cmp -s "$home/first.png" "$home/later.png"; then
    echo 'the picture did not change in ten frames'
    exit 1
fi

# A recording that is watched only in part is still checked in full.
"$top_builddir/tern-squash" --bots pro,pro --size 320x180 --frames 150 --record "$home/whole" \
    --screenshot "$home/recorded.png"
head -c "$(($(wc -c <"$home/whole") - 20))" "$home/whole" >"$home/cut"
"$top_builddir/tern-squash" --replay "$home/whole" --size 320x180 --frames 2
if "$top_builddir/tern-squash" --replay "$home/cut" --size 320x180 --frames 2; then
    echo 'a recording that was cut short gave success'
    exit 1
fi
