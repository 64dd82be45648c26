# Holds a target's tern-squash and tests/yard to the same bits as this machine's. The script defines
# `on_target PROGRAM ARGUMENT...`, and calls `agree` from the target's build.
# shellcheck shell=sh disable=SC2154

YARD_TICKS=300

# Usage: use_native [BUILD]
# Sets $native to a build for this machine that has both programs: the one given, or a new one.
use_native() {
    if [ -n "${1-}" ]; then
        native=$(cd "$1" && pwd)
        [ -x "$native/tern-squash" ] && [ -x "$native/tests/yard" ] ||
            fail "$1 lacks tern-squash or tests/yard. Make them there first"
        return
    fi
    native=$work/linux
    (
        prepare linux zlib yaml
        configure_in linux --without-enet --without-check CFLAGS=-O1
        build tern-squash tests/yard
    )
}

# Usage: here PROGRAM ARGUMENT...   there PROGRAM ARGUMENT...
# These leave what the program prints in the files of their own names.
here() {
    program=$1
    shift
    "$native/$program" "$@" >here || fail "$program $* fails on this machine"
}

there() {
    on_target "$@" >printed || fail "$* fails on $target"
    tr -d '\r' <printed >there
}

# Usage: same WHAT
same() {
    [ -s here ] || fail "$1: nothing was printed"
    cmp -s here there || fail "$(diff here there | head -n 10)
$1 differs on $target"
    echo "$target: $1"
}

# Usage: squash_replays FILE HASH
squash_replays() {
    there tern-squash --headless --json --replay "$top/tests/squash/$1"
    grep -q "\"hash\": \"$2\"" there || fail "$1 does not end on $2 on $target: $(cat there)"
    echo "$target: squash's $1 ends on $2"
}

# A replay checks the state after each tick. A new match also reads its numbers from text.
squash_agrees() {
    squash_replays version-1.replay de833820e2ea71b2
    squash_replays version-2.replay bb73b7d4e694ccad
    set -- tern-squash --headless --json --seed 7 --ticks 600 --data "$top/demo-squash/data"
    here "$@"
    there "$@"
    same "a new match of squash"
}

recordings_agree() {
    here tests/yard --record 1 $YARD_TICKS here.replay
    ! grep -q ' 0 ' here || fail "the yard lacks some part of physics: $(cat here)"
    there tests/yard --replay here.replay
    same "this machine's recording: $(cat here)"
    there tests/yard --record 2 $YARD_TICKS there.replay
    here tests/yard --replay there.replay
    same "its own recording, played here"
}

# Each side saves the same yard, and goes on from the other's save.
saves_agree() {
    here tests/yard 3 120 here.save
    there tests/yard 3 120 there.save
    same "the yard that is saved"
    here tests/yard 3 180
    tail -n 60 here >unbroken
    here tests/yard there.save 60
    cmp -s here unbroken || fail "the save from $target goes another way on this machine"
    there tests/yard here.save 60
    same "saves, loaded both ways"
}

agree() {
    rm -f here.replay there.replay here.save there.save
    squash_agrees
    recordings_agree
    saves_agree
    here tests/yard --fingerprint
    there tests/yard --fingerprint
    same "the fingerprint of the stock types"
}
