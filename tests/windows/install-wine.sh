#!/usr/bin/env bash
# Puts Debian 13's Wine 10 into a folder, for a system whose own Wine is too old to compile HLSL.
set -euo pipefail
root=$(realpath -m "${1:?usage: install-wine.sh FOLDER}")
declare -a as_root=()
((EUID == 0)) || as_root=(sudo)

# debootstrap mounts while it works, so it works outside the checkout.
scratch=$(mktemp -d -p /var/tmp)
trap '"${as_root[@]}" rm -rf --one-file-system "$scratch"' EXIT
"${as_root[@]}" apt-get update -qq
# shellcheck disable=SC2016 # the field is apt's
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
[[ $mirror ]] || { echo "apt knows no Debian mirror" >&2 && exit 1; }
"${as_root[@]}" /usr/sbin/debootstrap --variant=minbase \
    --include=wine,wine64,libgl1,libgl1-mesa-dri,libglx-mesa0 trixie "$scratch/root" "$mirror" >/dev/null
"${as_root[@]}" chown -R "$(id -u):$(id -g)" "$scratch/root/usr"

# With the folder's own loader and libraries, Wine runs as any program does: no chroot, mount or root.
libraries=$root/usr/lib/x86_64-linux-gnu
for program in wine64 wineserver64; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" \
        "$scratch/root/usr/lib/wine/$program"
done
# Debian's wrapper of the server, and the server's search for its data, know only /usr.
ln -sf wineserver64 "$scratch/root/usr/lib/wine/wineserver"
ln -s . "$scratch/root/usr/share/wine/wine"
mkdir -p "$root"
rm -rf "$root/usr.new" # so that a move that was cut short never passes for a whole one
mv -T "$scratch/root/usr" "$root/usr.new"
mv -T "$root/usr.new" "$root/usr"
