#!/usr/bin/env bash
# release.sh ROOT NAME: reads a tar of the project, and unpacks it as /home/pi/NAME in the root.
#
# The guest has no network, and emulated pip takes many minutes. So that version's own installer
# builds its environment here, in a chroot, and it waits in /opt/built/NAME to be moved into place.
set -euo pipefail
root=$1 name=$2
source=$root/home/pi/$name

rm -rf "$source" "$root/opt/built/$name" "$root/opt/dicing-dome"
mkdir -p "$source" "$root/opt/built"
tar -x -C "$source"

download=("$PYTHON" -m pip download --quiet --dest "$root/opt/wheels" --only-binary :all:
    --python-version 3.13 --platform manylinux2014_x86_64)
for glibc in {17..41}; do download+=(--platform "manylinux_2_${glibc}_x86_64"); done
# pip would judge the markers by this machine's Python, so they are taken off.
"${download[@]}" --no-deps -r <(sed 's/ *;.*//' "$source/requirements.txt")
"${download[@]}" hatchling -c "$source/requirements-dev.txt"

env -i PATH=/usr/sbin:/usr/bin PIP_NO_INDEX=1 PIP_FIND_LINKS=/opt/wheels \
    PYTHONPATH="/home/pi/$name:/home/pi/$name/systemd" chroot "$root" python3 -B - <<'END'
from pathlib import Path
from installer import release
from installer.machine import Machine

machine = Machine(Path("/"), dry=False)
release.build(machine, release.name_of_source(machine))
END
mv "$root/opt/dicing-dome" "$root/opt/built/$name"
