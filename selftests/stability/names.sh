#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: names.sh [host | guest]
#
# Every name in promised/ has shipped, and must still be there. Others may join it.

. selftests/lib/tap.sh

export LC_ALL=C
here=selftests/stability
HOST_KINDS="flags json registers ports calls"
GUEST_KINDS="sysfs events exports live metrics"

# none_lost PROMISED TODAY
none_lost() {
	[ -s "$1" ] && [ -s "$2" ] || return
	sort "$1" | comm -23 - "$2" | awk '{ print "lost: " $0 } END { exit NR > 0 }'
}

kept() {
	[ -e "$tmp/$1" ] || $here/list "$1" >"$tmp/$1"
	none_lost "$here/promised/$1" "$tmp/$1"
}

a_loss_is_seen() {
	sed 1d $here/promised/flags >"$tmp/fewer"
	exits 1 none_lost $here/promised/flags "$tmp/fewer"
	says "lost: "
	none_lost "$tmp/fewer" $here/promised/flags
}

# The probe and the target make the driver's sizing known.
guest() {
	top=$PWD
	cd "$tmp"
	"$top/selftests/vm" -- "set -e; cd '$top'
		refload --set depth=1 --cycles 300000
		echo 16000 >/sys/bus/pci/devices/\$DEVICE/perf_evidence/target_rate_mb_s
		for kind in $GUEST_KINDS; do $here/list \$kind >'$tmp'/\$kind; done
		build/$here/client"
}

kinds=
if [ "${1-}" != guest ]; then
	check "a lost name is seen, and a new one allowed" a_loss_is_seen
	kinds=$HOST_KINDS
fi
if [ "${1-}" != host ]; then
	check "a client of the frozen header works in the guest" guest
	kinds="$kinds $GUEST_KINDS"
fi
for kind in $kinds; do
	check "no name is lost: $kind" kept "$kind"
done
tap_done
