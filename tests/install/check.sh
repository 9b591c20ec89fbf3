#!/usr/bin/env bash
# Packs a build, unpacks it elsewhere, and uses it as a stranger would.
# Usage: check.sh BUILD_FOLDER
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
readonly root work prefix=$work/deb/usr
trap 'rm -rf "$work"' EXIT

fail() {
    echo "install check: $*" >&2
    exit 1
}

cpack --config "$1/CPackConfig.cmake" -B "$work/packages" >/dev/null
cd "$work"
dpkg-deb --extract packages/*.deb deb
mkdir archive
tar -xf packages/*.tar.gz -C archive --strip-components=1

library=$(find "$prefix" -name libxenna.so)
export PKG_CONFIG_PATH=${library%/*}/pkgconfig

if readelf -d "$library" | grep -E 'NEEDED.*lib(E?GL|OpenGL|SDL)'; then
    fail "the library links what it should load at run time"
fi
if readelf -d "$library" archive/lib*/libxenna.so | grep PATH; then
    fail "a packed library names a folder of this machine"
fi
if nm -g --defined-only "${library%.so}.a" | awk 'NF == 3 && $3 !~ /^(xn|XN)_/' | grep .; then
    fail "the static library defines names that are not ours"
fi

# The library exports what the headers declare, and nothing else.
nm -D --defined-only "$library" | awk '{print $3}' | sort >exported
cat "$prefix"/include/xenna/*.h | tr '\n' ' ' | grep -oP '(?<!#define )(XN_API|XN_MATH_INLINE) [^;(\[]*?\K\b(xn|XN)_\w+(?=[;(\[])' |
    sort -u >declared
diff declared exported || fail "the declared (<) and exported (>) names differ"

for header in "$prefix"/include/xenna/*.h; do
    for compiler in "cc -x c -std=c17" "c++ -x c++ -std=c++11"; do
        echo "#include <xenna/${header##*/}>" |
            $compiler -Wall -Wextra -Wconversion -Wpedantic -Werror -fsyntax-only -I"$prefix/include" - ||
            fail "${header##*/} does not compile alone with $compiler"
    done
done

awk '/^```/ && inside { exit } inside; /^```c$/ { inside = 1 }' "$root/README.md" >main.c
[[ -s main.c ]] || fail "README.md has no C program"

draws_a_frame() {
    rm -f frame.png
    "$@" && [[ $(head -c 4 frame.png | tail -c 3) == PNG ]]
}

read -ra flags <<<"$(pkg-config --cflags --libs xenna)"
cc -Wall -Wextra -Werror main.c -o with-pkg-config "${flags[@]}"
LD_LIBRARY_PATH=${library%/*} draws_a_frame ./with-pkg-config || fail "no frame through pkg-config"

# Takes a folder, a way to link, then CMake's options. The starter project gains a program that needs a module.
build_starter() {
    cp -r "$prefix/share/doc/xenna/examples/starter" "$1"
    cp "$root/tests/install/shaded.c" "$1"
    printf '%s\n' "add_executable(shaded shaded.c)" "target_link_libraries(shaded $2)" >>"$1/CMakeLists.txt"
    cmake -S "$1" -B "$1/build" "${@:3}" >/dev/null
    cmake --build "$1/build" -j >/dev/null
    XN_CAPTURE=frame.png draws_a_frame "$1/build/game" || fail "no frame from the starter in $1"
    "$1/build/shaded" || fail "the program in $1 does not run a shader"
}

build_starter from-deb xenna::xenna -DCMAKE_PREFIX_PATH="$prefix"
build_starter from-archive xenna::static -DCMAKE_PREFIX_PATH="$work/archive"
if readelf -d from-archive/build/shaded | grep libxenna; then
    fail "xenna::static links the shared library"
fi

# A repository of the tree as it is now. Only what this check needs is built, and quickly.
git init -q -b main repository
git -C repository --work-tree="$root" add -A
git -C repository -c user.name=check -c user.email= commit -qm "The tree"
build_starter from-git xenna::xenna -DXENNA_GIT_URL="file://$work/repository" -DCMAKE_BUILD_TYPE=None \
    -DXENNA_RENDERERS=software -DXENNA_{OPTIMISE,WINDOWS,TRUETYPE,UNPACK,IMPORT,MOJOSHADER}=OFF

archive/bin/xenna info --list >/dev/null || fail "the archive's xenna does not run"

# The example renderer builds outside the tree, and the program above draws through it unchanged.
cp -r "$root/examples/plugin" plugin
cmake -S plugin -B plugin/build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build plugin/build >/dev/null
LD_LIBRARY_PATH=${library%/*} XN_RENDERER=plugin/build/libtiny.so draws_a_frame ./with-pkg-config ||
    fail "no frame through the plug-in"
"$prefix/bin/xenna" info --json --renderer plugin/build/libtiny.so |
    python3 -c 'import json, sys; sys.exit(json.load(sys.stdin)["renderer"] != "tiny")' ||
    fail "xenna info does not describe the plug-in as JSON"
echo "install check: passed"
