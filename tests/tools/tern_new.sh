#!/bin/sh
# What tern-new writes and refuses. tests/project/install.sh uses the build files that it writes.
# shellcheck disable=SC2086
. "$top_srcdir/tests/project/common.sh"
. "$top_srcdir/tests/tools/running.sh"

tool=$top_builddir/tern-new
mkdir "$scratch/home"
cd "$scratch/home"

expect 0 'usage: tern-new' "$tool" --help
expect 0 'tern-new 1.' "$tool" --version
expect 2 'it takes one name' "$tool"
expect 2 'it takes one name' "$tool" one two
expect 2 'unknown flag "--force"' "$tool" --force hop
for name in '' . .. / 'two words' 3d _hop 'a"b' 'a|b' 'a&b' hop.c "$(printf 'caf\303\251')" \
    "$(printf 'two\nlines')" games/-hop; do
    expect 2 'cannot be a name: use letters' "$tool" "$name"
done
expect 2 'means something to make or CMake' "$tool" run
expect 2 'at most 63 characters' "$tool" "a$(printf '%063d' 0)"
[ -z "$(ls -A)" ] || fail "a refusal left $(ls -A)"

mkdir used
echo precious | tee used/.notes >file
expect 1 'used already has things in it' "$tool" used
expect 1 'is not a folder' "$tool" file
expect 1 'cannot make the folder file/hop' "$tool" file/hop
[ "$(ls -A used) $(cat file)" = '.notes precious' ] || fail "a refusal changed something"

mkdir empty
expect 0 'make -C empty live' "$tool" empty/
expect 0 "make -C 'Ada'\\''s games/coin_hop-2' live" "$tool" "Ada's games/coin_hop-2"
cd "Ada's games/coin_hop-2"
[ "$(echo .[a-z]* *)" = '.gitignore CMakeLists.txt Makefile README.md main.c scene.yaml' ] ||
    fail "it wrote $(ls -A)"
! grep -r '@[A-Z]*@' . || fail "these were not filled in"

# The game, made to say how many coins it ends with.
{
    printf '#include <tern/state.h>\nstatic void tell(tern_state *state);\n'
    sed 's/\.enter = enter,/& .exit = tell,/' main.c
    cat <<'EOT'
#include <stdio.h>
static void tell(tern_state *state)
{
    tern_entity hero = tern_entity_find(state->world, TERN_NO_ENTITY, "hero");
    printf("%d coins\n", TERN_COMPONENT(state->world, hero, Player)->coins);
}
EOT
} >"$scratch/telling.c"
$CC -std=c11 -Wall -Wextra -Wno-missing-field-initializers -Werror -I"$top_srcdir/lib/include" \
    -c "$scratch/telling.c" -o "$scratch/game.o"
(cd "$top_builddir" && ./libtool --silent --tag=CC --mode=link $CC $INSTRUMENT -no-install \
    -o "$scratch/game" "$scratch/game.o" libtern-sdl.la libtern.la -lm)
expect 0 'coin_hop-2 1.' "$scratch/game" --version

# Usage: collects COINS KEYS
collects() {
    coins=$("$scratch/game" --headless --ticks 200 --keys "$2" 2>&1)
    [ "$coins" = "$1 coins" ] || fail "the keys \"$2\" gave: $coins"
}

collects 0 '10:+s'
collects 1 '10:+w'
collects 1 '10:+a'
collects 1 '10:+d'
collects 2 '10:+a 58:-a 70:+w 95:space 150:-w'
"$scratch/game" --headless --ticks 90 --keys '10:+w 30:space' --check-determinism
