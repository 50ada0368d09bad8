#!/usr/bin/env bash
# Builds the emulated machine's disk in build/test-pi, with the project as it stands in this folder.
# It needs Debian on x86-64. The parts that have not changed are kept from the last run.
set -euo pipefail
[ "$(id -u)" = 0 ] || exec sudo --preserve-env "$0"
cd "$(dirname "$0")/../.."
export PYTHON=$PWD/.venv/bin/python PATH=$PATH:/usr/sbin PIP_ROOT_USER_ACTION=ignore
umask 022
image=tests_pi/image out=$PWD/build/test-pi
root=$out/root
first_release=fb04f56

if ! hash mmdebstrap qemu-system-x86_64 mke2fs 2>/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        debian-archive-keyring e2fsprogs mmdebstrap qemu-system-x86 >/dev/null
fi

# once STEP FILE...: runs that function, unless it has run on this root with those files as they are.
once() {
    local step=$1 stamp=$root/var/lib/built/$1 sum
    sum=$(cat "${@:2}" | sha256sum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$sum" ] || return 0
    echo "Building: $step"
    "$step"
    install -D -m 644 /dev/stdin "$stamp" <<<"$sum"
}
debian() {
    rm -rf --one-file-system "$root"
    "$image/base.sh" "$root"
}
as_pi() { "$image/as_pi.sh" "$root"; }
first() { git archive "$first_release" | "$image/release.sh" "$root" first; }

install -d -o "${SUDO_UID:-0}" build "$out"
once debian "$image/base.sh"
once as_pi "$image/as_pi.sh" "$image/pi_header.c"
once first "$image/release.sh"
echo "Building: this version"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - |
    "$image/release.sh" "$root" current

rm -f "$out/card.img"
mke2fs -q -t ext4 -d "$root" "$out/card.img" 4G
install -m 644 "$root"/boot/vmlinuz-* "$out/kernel"
install -m 644 "$root"/boot/initrd.img-* "$out/initrd"
