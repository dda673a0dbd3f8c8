#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: kselftests.sh KERNEL | no-device
#
# Runs the installed kselftests, 64-bit and 32-bit, under the kernel's own runner.

# The commands in single quotes are for the guest's shell.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

programs=$(wc -l <build/kselftest/kselftest-list.txt)

skip_without_a_device() {
	exits 0 selftests/vm --no-device -- 'cd build/kselftest &&
		for program in $(tr : / <kselftest-list.txt); do
			"./$program" >&2
			echo "$program $?"
		done'
	cat "$tmp/out"
	[ "$(grep -c ' 4$' "$tmp/out")" -eq "$programs" ]
	grep -q '^perf_evidence/' "$tmp/out"
	grep -q '^perf_evidence32/' "$tmp/out"
}

if [ "${1:?name a kernel}" = no-device ]; then
	check "every kselftest exits with 4 where there is no device" skip_without_a_device
	tap_done
	exit
fi

selftests/vm --kernel "$1" --allow-log '\] kselftest: Running tests in ' -- \
	'cp -R build/kselftest /tmp && /tmp/kselftest/run_kselftest.sh' >"$tmp/raw" 2>&1
awk -v status=$? -v programs="$programs" -f selftests/rig/kselftest-flatten.awk "$tmp/raw"
