#!/usr/bin/env bash
# same-bytes.sh NATIVE-BIN COMMAND...: the Windows test-hashes prints what the native one does, on each instruction set.
set -euo pipefail
"$1/xenna" shader "$(dirname "$0")/../property/warp.frag" -o warp.xnfx
for set in avx512 avx2 portable; do
    export XN_SIMD=$set
    if "$1/xenna" info --renderer software &>/dev/null; then
        "$1/test-hashes" warp.xnfx >hashes.txt
        "${@:2}" warp.xnfx | diff --strip-trailing-cr hashes.txt -
        echo "$set: $(wc -l <hashes.txt) hashes agree"
    else
        [[ $set != portable ]]
        echo "$set: skipped, since this processor lacks it"
    fi
done
