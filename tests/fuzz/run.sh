#!/usr/bin/env bash
# Fuzzes each target in turn, from the project's root: run.sh BUILD_FOLDER SECONDS [TARGET]
set -euo pipefail
readonly build=$1 seconds=$2 only=${3:-}
declare -i status=0
export ASAN_OPTIONS=${ASAN_OPTIONS:-quarantine_size_mb=64:malloc_context_size=8} # for speed
[[ -d tests/fuzz/inputs/$only ]] || { echo "The targets are:" && ls tests/fuzz/inputs && exit 2; } >&2

for inputs in tests/fuzz/inputs/${only:-*}; do
    target=${inputs##*/}
    log=$build/$target.log
    declare -a options=("--target=$target" "-max_total_time=$seconds" -timeout=30 -max_len=8192
        "-artifact_prefix=$build/findings/$target-")
    [[ ! -f tests/fuzz/$target.dict ]] || options+=("-dict=tests/fuzz/$target.dict")
    mkdir -p "$build/corpus/$target" "$build/findings"
    if "$build/bin/xenna-fuzz" "${options[@]}" "$build/corpus/$target" "$inputs" 2>"$log"; then
        echo "$target: no finding; $(grep DONE "$log")"
    else
        grep -Ev '^#[0-9]+\s' "$log" >&2
        echo "$target: a finding, in $build/findings"
        status=1
    fi
done
exit "$status"
