#!/bin/sh
# Makes a Raspberry Pi boot into the dome: sudo systemd/install.sh. See --help and docs/install.md.
set -eu

case $0 in
*/*) cd -- "${0%/*}" ;;
esac

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "install.sh: This system lacks Python 3.11 or newer. Use Raspberry Pi OS Lite (64-bit)," \
        "Bookworm or Trixie. Nothing was changed." >&2
    exit 1
fi

# -B, so that root leaves no files in the project's folder.
PYTHONPATH="${PWD%/*}" exec python3 -B -m installer "$@"
