#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each fault in `faults` fails the test named beside it. One that does not build proves nothing.
. selftests/lib/tap.sh
. selftests/monitors/lib.sh

# is_caught FILE SCRIPT TEST...
is_caught() {
	file=monitors/perf_evidence_$1.sv
	rm -rf "$tmp/rtl"
	cp -R hardware "$tmp/rtl"
	sed -i "$2" "$tmp/rtl/$file"
	exits 1 cmp "hardware/$file" "$tmp/rtl/$file"
	if [ "$3" = listens ]; then
		exits 1 only_listens "$tmp/rtl" "$4"
		says 'Assertion failed'
	else
		# shellcheck disable=SC2046
		exits 1 follows "$tmp/rtl" $(sed -n "s/^$3  *//p" selftests/monitors/shapes)
		says 'traffic: cycle '
	fi
}

while IFS='|' read -r name test part script; do
	case $name in '#'*) continue ;; esac
	# shellcheck disable=SC2086
	check "${name}fails${test% }" is_caught $part "$script" $test
done <selftests/monitors/faults
tap_done
