#!/bin/sh
# Stands in for every system command that the installer runs. It notes each call, and keeps just
# enough state under the scratch root for a second run to find.
PATH=/usr/bin:/bin
name=${0##*/}
root=${DOME_INSTALL_ROOT:?}
state=${STAND_IN_STATE:?}
for last; do :; done

note() {
    echo "$name $*" >>"$state/calls"
    [ -z "${FAIL_ON:-}" ] || case "$name $*" in *"$FAIL_ON"*) exit 1 ;; esac
}

case "$name $*" in
"python3 -m venv "*)
    note "$@"
    mkdir -p "$last/bin"
    ln -s "$(readlink -f "$0")" "$last/bin/python"
    ;;
"python -m pip "*)
    note "$@"
    ln -sf "$(readlink -f "$0")" "${0%/*}/dome"
    ;;
"python3 "*) exec "$REAL_PYTHON" -S "$@" ;; # -S: a fresh Pi has none of the dome's packages
"python "*) PYTHONPATH=$PROJECT exec "$REAL_PYTHON" "$@" ;;
"dome "*) PYTHONPATH=$PROJECT exec "$REAL_PYTHON" -m prop "$@" ;;
"dpkg "*) echo "${ARCHITECTURE:-arm64}" ;;
"dpkg-query "*) [ -e "$state/package-$last" ] && echo installed ;;
"apt-get "*" install "*)
    note "$@"
    for word; do touch "$state/package-$word"; done
    ;;
"groupadd "*) note "$@" && echo "$last:x:900:" >>"$root/etc/group" ;;
"useradd "*) note "$@" && echo "$last:x:900:900:::" >>"$root/etc/passwd" ;;
"usermod "*)
    note "$@"
    for group in $(echo "$3" | tr , ' '); do sed -i "/^$group:/s/\$/,$last/" "$root/etc/group"; done
    ;;
"find "*) grep -q "^chown .*$1\$" "$state/owned" 2>/dev/null || echo "$1" ;;
"chown "*) note "$@" && echo "chown $*" >>"$state/owned" ;;
"chmod "*" $root/"*) note "$@" && chmod "$@" ;;
"systemctl is-"*) [ -e "$state/running" ] && echo yes ;;
"systemctl restart dicing-dome"*) note "$@" && touch "$state/running" ;;
"systemctl disable "*) note "$@" && rm -f "$state/running" ;;
"nmcli radio wifi") [ -e "$state/radio" ] && echo enabled ;;
"nmcli radio wifi on") note "$@" && touch "$state/radio" ;;
"raspi-config "*) note "$@" && sed -i "1s/\$/ cfg80211.ieee80211_regdom=$last/" "$root/boot/firmware/cmdline.txt" ;;
"runuser -u dicing-dome -- $root/usr/local/bin/dome pin") echo "(what dome pin prints)" ;;
*) note "$@" ;;
esac
