#!/bin/sh
# Includes point down only, and the game, the tools and the examples see only public headers.
. "$top_srcdir/tests/project/common.sh"

cd "$top_srcdir"
header_layers >"$scratch/headers"

violations() {
    awk -f tests/project/layering.awk "$scratch/headers" -
}

for wrong in \
    'lib/base/a.c:#include "core/world.h"' \
    'lib/core/a.c:#include <tern/matrix.h>' \
    'lib/render/a.c:#include <SDL.h>' \
    'lib/transform/a.c:#include "render/queue.h"' \
    'lib/save/a.c:#include "core/channel.h"' \
    'lib/core/a.c:#include <pthread.h>' \
    'demo-squash/screens/a.c:#include <unistd.h>' \
    'examples/a.c:#include "core/world.h"' \
    'demo-squash/sim/a.c:#include "view/court.h"' \
    'demo-squash/sim/a.c:#include <tern/sdl.h>'; do
    [ -n "$(echo "$wrong" | violations)" ] || fail "the check lets this through: $wrong"
done

grep -r --include='*.[ch]' '^# *include' lib demo-squash tools examples >"$scratch/includes"
! violations <"$scratch/includes" | grep . || fail "these includes break the layering"
