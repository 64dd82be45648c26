#!/bin/sh
# Usage: embed.sh FILE
# Prints C source that holds FILE as a string: shaders/lit_vert.glsl becomes tn_glsl_lit_vert.
set -eu

file=$1
name=$(basename "$file")
symbol=tn_${name##*.}_$(printf %s "${name%.*}" | tr -c 'A-Za-z0-9' _)

echo "extern const char ${symbol}[];"
echo "const char ${symbol}[] ="
od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/    "&"/'
echo '    "";'
