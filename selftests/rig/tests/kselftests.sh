#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: kselftests.sh KERNEL | no-device
#
# Runs the installed kselftests, 64-bit and 32-bit, under the kernel's own runner. In a guest it
# runs them there; otherwise it boots one.

# The commands in single quotes are for the guest's shell.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

programs=$(wc -l <build/kselftest/kselftest-list.txt)

# in_guest COMMAND VM-OPTION...
in_guest() {
	command=$1
	shift
	if [ -n "${MODULES-}" ]; then
		sh -c "$command"
	else
		selftests/vm "$@" -- "$command"
	fi
}

skip_without_a_device() {
	exits 0 in_guest 'cd build/kselftest &&
		for program in $(tr : / <kselftest-list.txt); do
			"./$program" >&2
			echo "$program $?"
		done' --no-device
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

runner=/tmp/kselftest/run_kselftest.sh
if [ "$1" = 686 ]; then
	runner="LANG=C $runner -c perf_evidence32"
	programs=$(grep -c ^perf_evidence32: build/kselftest/kselftest-list.txt)
fi

# The runner opens /dev/stdout again for each program, which in a file would lose the order.
{
	in_guest "cp -R build/kselftest /tmp && $runner" --kernel "$1" \
		--allow-log '\] kselftest: Running tests in '
	echo $? >"$tmp/status"
} 2>&1 | cat >"$tmp/raw"
awk -v status="$(cat "$tmp/status")" -v programs="$programs" \
	-f selftests/rig/kselftest-flatten.awk "$tmp/raw"
