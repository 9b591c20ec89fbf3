#!/usr/bin/env bash
# Runs a Windows program under Wine: wine.sh PROGRAM [ARG...]. Windows and Direct3D need a DISPLAY.
# It takes the Wine that install-wine.sh put in XENNA_WINE_ROOT (.deps/wine by default), or else the system's.
set -euo pipefail
deps=$(realpath -m "$(dirname "$0")/../../.deps")
root=${XENNA_WINE_ROOT:-$deps/wine}
wine=$root/usr/lib/wine/wine64
[[ -x $wine ]] || wine=/usr/lib/wine/wine64
[[ -x $wine ]] || wine=wine

export WINEPREFIX=${WINEPREFIX:-$deps/wine-prefix} WINEDEBUG=${WINEDEBUG:--all}
# No offer to download .NET or a browser, no menu entries, and no debugger that waits after a crash.
# A test brings its own XInput.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;xinput1_4=n,b"
export LC_ALL=C.UTF-8 # in which Wine names files
export WINE_D3D_CONFIG=${WINE_D3D_CONFIG:-csmt=0} # or a thread of Direct3D spins on a core

# Wine's services and desktop would hold the program's output open after it ends, so another program starts them.
mkdir -p "$WINEPREFIX"
flock -o "$WINEPREFIX" "$wine" rundll32 </dev/null &>/dev/null
exec "$wine" "$@"
