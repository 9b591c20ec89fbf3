#!/bin/sh
# Tests `xenna shader`. Usage: command_test.sh XENNA C_COMPILER
set -eux
xenna=$1 cc=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# fails STATUS WORDS ARGUMENT...
fails() {
    expected=$1 words=$2 status=0
    shift 2
    "$xenna" shader "$@" 2>errors || status=$?
    test "$status" = "$expected"
    grep -q -- "$words" errors
}

mkdir library
echo 'float4 Paint;' >library/paint.hlsli
cat >effect.txt <<'END'
#include "paint.hlsli"
float4 place(float4 position : POSITION) : POSITION { return position; }
float4 shade() : COLOR { return Paint * LEVEL; }
END
set -- effect.txt -I library --language hlsl --vertex-entry place --pixel-entry shade
"$xenna" shader "$@" -D LEVEL=2 -o effect.xnfx
test "$(head -c 4 effect.xnfx)" = XNFX

# The header holds the same bytes, under a name that is safe in C.
"$xenna" shader "$@" -D LEVEL=2 -o '2 "odd".h'
cp '2 "odd".h' odd.h
"$xenna" shader "$@" -D LEVEL=2 -o named.h --name glow
cat >dump.c <<'END'
#include <stdio.h>
#include "named.h"
#include "odd.h"
int main(void) { return !fwrite(effect_2__odd__effect, sizeof glow, 1, stdout); }
END
"$cc" dump.c -o dump
./dump | cmp - effect.xnfx

cp effect.xnfx before
fails 1 "^effect.txt:3: 'LEVEL'" "$@" -o effect.xnfx
cmp before effect.xnfx
fails 1 'absent/out' "$@" -D LEVEL -o absent/out
fails 2 'replace the source' "$@" -o ./effect.txt
fails 2 'one SOURCE' effect.txt
fails 2 'no option --fast' effect.txt --fast
fails 2 'no option -x$' effect.txt -xo out.xnfx
fails 2 'must follow --vertex' effect.txt --vertex
fails 2 'no language wgsl' effect.txt --language wgsl -o out.xnfx
"$xenna" shader --help | grep -q -- --vertex-entry

"$xenna" shader "$@" -D LEVEL=2 --dialect glsl-es --dialect hlsl-5 -o two.xnfx
"$xenna" shader "$@" -D LEVEL=2 --dialect hlsl-5 --print vertex >vertex.hlsl
grep -q SV_Position vertex.hlsl
"$xenna" shader two.xnfx --dialect hlsl-5 --print vertex | cmp - vertex.hlsl
fails 1 'without that dialect' two.xnfx --dialect glsl --print pixel
fails 1 'no pass 1' two.xnfx --dialect hlsl-5 --print pixel --pass 1
fails 2 'one --dialect' two.xnfx --print pixel
fails 2 'no dialect metal' two.xnfx --dialect metal -o out.xnfx

echo 'float4x3 Bones[2]; float4 f() : COLOR { return 1; } technique T { pass P { PixelShader = compile ps_2_0 f(); } }' >a.FX
"$xenna" shader a.FX -o a.xnfx
for file in a.FX a.xnfx; do
    [ "$("$xenna" info $file | tr '\n' ';')" = 'technique T: P;parameter Bones: float4x3[2];' ]
done
echo '#version 450
layout(local_size_x = 1) in; layout(rgba8) uniform image2D art; void main() { imageStore(art, ivec2(0), vec4(1)); }' >a.comp
"$xenna" info a.comp | grep -qx 'parameter art: image'

# Each option overrules what the file's name would mean.
echo 'uniform vec4 paint; out vec4 color; void main() { color = paint; }' >pixel.hlsl
echo 'uniform vec4 corner; void main() { gl_Position = corner; }' >vertex.txt
"$xenna" shader pixel.hlsl --language GLSL --vertex vertex.txt -o pair.xnfx
"$xenna" info pair.xnfx | grep -qx 'parameter corner: float4'
fails 2 'replace the source' pixel.hlsl --vertex vertex.txt -o vertex.txt
echo 'RWStructuredBuffer<float> Sums; [numthreads(7, 1, 1)] void add() { Sums[0] += 1; }' >add.hlsl
"$xenna" shader add.hlsl --compute-entry add --dialect glsl --print compute | grep -q 'local_size_x = 7'
echo 'float4 main() : COLOR { return 1; }' >returns.hlsl
fails 1 'cannot return a value' returns.hlsl --compute-entry main -o returns.xnfx
