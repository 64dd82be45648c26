#!/bin/sh
# Two processes play the dungeon by its flags alone, and each one's recording replays.
. "$top_srcdir/tests/project/common.sh"

export HOME="$scratch" XDG_CONFIG_HOME="$scratch"
cd "$scratch"
dungeon="timeout 120 $top_builddir/examples/dungeon/dungeon --headless"

: >host.log # The loop below may look before the host has started.
$dungeon --host 127.0.0.1:0 --password key --ticks 120 --keys '5:+d 60:space' --record host.replay \
    2>host.log &
host=$!
for _ in $(seq 600); do
    address=$(sed -n 's/.*--join //p' host.log)
    [ -z "$address" ] || break
    sleep 0.1
done
[ -n "$address" ] || fail "the host gave no address: $(cat host.log)"

! $dungeon --join "$address" 2>refused.log || fail "a guest got in with no password"
grep -q 'the password is wrong' refused.log || fail "the refusal says: $(cat refused.log)"

$dungeon --join "$address" --password key --ticks 120 --keys '5:+s 70:space' --record guest.replay ||
    fail "the guest failed"
wait $host || fail "the host failed: $(cat host.log)"
for side in host guest; do
    $dungeon --replay $side.replay || fail "the $side's recording does not replay"
done
