#!/usr/bin/env bash
# exports.sh OBJDUMP DLL: the DLL exports only Xenna's public names, and needs only Windows' own libraries.
set -euo pipefail
tables=$("$1" -p "$2")
names=$(sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\t\[.* //p' <<<"$tables")
grep -qx xn_device_create <<<"$names"
if grep -vi '^xn_' <<<"$names" || grep -x xn_allocate <<<"$names" ||
    grep 'DLL Name' <<<"$tables" | grep -viE ' (kernel32|user32|gdi32|msvcrt)\.dll'; then
    exit 1
fi
