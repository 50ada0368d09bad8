#!/bin/sh
# `dome` for whoever logs in, on the service's own config and ledger.
export DOME_CONFIG="${DOME_CONFIG:-/etc/dicing-dome/config.toml}"
export DOME_DATA="${DOME_DATA:-/var/lib/dicing-dome}"

if [ -d "$DOME_DATA" ] && [ ! -x "$DOME_DATA" ]; then
    echo "dome: You may not open $DOME_DATA. Run 'sudo usermod -aG dicing-dome $(id -un)'," \
        "then log out and in again. Until then, use 'sudo dome'." >&2
    exit 1
fi

# Whatever is written there, even by root, must stay open to the service's group.
umask 007
exec /opt/dicing-dome/current/bin/dome "$@"
