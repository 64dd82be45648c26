#!/bin/sh
# What tern-bundle refuses, before it installs or builds anything. The other tests here use its work.
. "$top_srcdir/tests/project/common.sh"
. "$top_srcdir/tests/tools/running.sh"

tool=$top_builddir/tern-bundle
mkdir "$scratch/hop" "$scratch/two words"
cd "$scratch/hop"
# If a check were missing, this would stop the build that follows.
export TERN_CACHE='not a path'

expect 0 'usage: tern-bundle' "$tool" --help
expect 0 'tern-bundle 1.' "$tool" --version
expect 2 'name a target' "$tool"
expect 2 'no target "mac"' "$tool" mac
expect 2 'unknown flag "--fast"' "$tool" web --fast
expect 2 '--title needs a value' "$tool" web --title
expect 2 '--name needs a value' "$tool" web --name=
expect 2 'cannot be the program' "$tool" web --name ../up
expect 2 'has a line break' "$tool" web --data "$(printf 'two\nlines')"
expect 2 'LABEL=SOURCE' "$tool" web --button Jump
expect 2 'pad1:left to pad4:right' "$tool" web --stick left
expect 2 'needs a port' "$tool" web --serve here
expect 2 '--serve is for the web' "$tool" linux --serve 8000
expect 1 'no C or C++ file' "$tool" linux
(cd '../two words' && expect 2 'Give --name' "$tool" linux)

mkdir .hidden build 'my art'
touch .hidden/a.c build/b.c build/CMakeCache.txt
expect 1 'no C or C++ file' "$tool" linux
touch main.c 'my art/a tree.OBJ'
expect 1 'OBJ models such as my art/a tree.OBJ' "$tool" linux
rm 'my art/a tree.OBJ'
expect 1 'there is no other.c' "$tool" linux other.c
expect 1 'there is no art' "$tool" linux --data art
expect 1 'from this folder downwards' "$tool" linux --data ../hop
expect 1 'there is no a.ttf' "$tool" linux --font a.ttf
expect 1 'is not a PNG file' "$tool" linux --icon main.c
expect 1 'must be square' "$tool" linux --icon "$(find "$top_srcdir/docs" -name '*.png' | head -n 1)"
expect 1 'is not a bundle, so it is not replaced' "$tool" linux --output .
expect 1 'is not a bundle, so it is not replaced' "$tool" linux --output main.c
mkdir site tern-data
touch site/index.html site/CNAME tern-data/level.yaml
echo ./index.html >site/.tern-bundle
expect 1 'site/CNAME is not part of the bundle' "$tool" web --output site
expect 1 'makes its own tern-data' "$tool" linux
rm -r site/CNAME tern-data
expect 1 'Set TERN_CACHE' "$tool" web --output site
expect 1 'Set TERN_CACHE' "$tool" linux --data='my art' -DFAST=1 -I build
[ ! -e dist ] || fail "a refusal left dist"
