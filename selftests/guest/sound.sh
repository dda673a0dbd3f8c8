#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: sound.sh KERNEL
#
# The suites that need only one sound device, in one boot. Each also runs by itself.

# The commands in single quotes are for the guest's shell.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

selftests/vm --kernel "${1:?name a kernel}" --set tags=128 \
	--allow-log '\] kselftest: Running tests in ' -- '
	part() { echo "@@@ $1"; shift; "$@" 2>&1; echo "@@@ exit $?"; }
	part interfaces selftests/guest/interfaces.sh $VM_KERNEL
	rm -f /run/udev/rules.d/61-target.rules
	udevadm control --reload
	part kselftests selftests/rig/tests/kselftests.sh $VM_KERNEL
	part live selftests/tool/live.sh $VM_KERNEL
	echo 1 >/sys/bus/pci/devices/$DEVICE/remove
	part no-device selftests/rig/tests/kselftests.sh no-device' >"$tmp/all" 2>"$tmp/errors"
status=$?

# part NAME: reports its results as ours, and a fault of the part as a whole as one more.
part() {
	sed -n "/^@@@ $1\$/,/^@@@ exit /p" "$tmp/all" >"$tmp/part"
	while IFS= read -r line; do
		case $line in
		'ok '*'# SKIP'*) check "$1: ${line#ok * }" false ;;
		'ok '*) check "$1: ${line#ok * }" true ;;
		'not ok '*) check "$1: ${line#not ok * }" false ;;
		'@@@ '* | 1..*) ;;
		*) echo "# ${line#\# }" ;;
		esac
	done <"$tmp/part"
	fault=$(awk -v status="$(sed -n 's/^@@@ exit //p' "$tmp/part" | grep . || echo unknown)" \
		-f selftests/rig/tap-count.awk "$tmp/part" | cut -d' ' -f4-)
	[ -z "$fault" ] || check "$1: $fault" false
}

for name in interfaces kselftests live no-device; do
	part $name
done
sed 's/^/# /' "$tmp/errors"
check "the guest finishes with a clean kernel log" [ $status -eq 0 ]
tap_done
