#!/bin/sh
# tern-relay's command line, and that only it links libwebsockets.
. "$top_srcdir/tests/project/common.sh"

relay=$top_builddir/tern-relay

# Usage: refuses STATUS MESSAGE ARGUMENT...
refuses() {
    wanted=$1 message=$2 status=0
    shift 2
    timeout 60 "$relay" "$@" 2>"$scratch/error" || status=$?
    [ "$status" = "$wanted" ] || fail "tern-relay $* ended with $status"
    grep -q -e "$message" "$scratch/error" || fail "tern-relay $* said: $(cat "$scratch/error")"
}

refuses 2 'no option --colour' --colour
refuses 2 '--rooms needs a number' --rooms
refuses 2 'from 1 to 4000' --connections 4001
refuses 2 'ADDRESS:PORT' 7780
refuses 2 'only one address' 127.0.0.1:0 127.0.0.1:0

"$relay" --help >"$scratch/help"
grep -q 'listens at 127\.0\.0\.1:' "$scratch/help" || fail "the default is not loopback"
grep -o -e '--[a-z-]*' "$scratch/help" | while read -r option; do
    tr -d '\134' <"$top_srcdir/relay/tern-relay.1" | grep -q -e "$option" ||
        fail "the man page lacks $option"
done

mkfifo "$scratch/output"
timeout 60 "$relay" 127.0.0.1:0 >"$scratch/output" &
running=$!
read -r _ _ address _ <"$scratch/output"
refuses 1 "cannot listen at $address" "$address"
kill "$running"
wait "$running" || fail "tern-relay did not stop cleanly"

library=$top_builddir/.libs/libtern.so
[ ! -f "$library" ] || ! ldd "$library" | grep websockets || fail "libtern links libwebsockets"
