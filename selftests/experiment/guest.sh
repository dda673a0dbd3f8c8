#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# An experiment takes its counters from the live device, through the driver, in the guest.

. selftests/experiment/lib.sh

# live NAME SED: the example plan NAME, with refload in place of refdev.
live() {
	sed "s/refdev .*--set nph/refload --set nph/; s/--record {evidence}/--cycles 1000000/
		s/^blocks.*/blocks = 4/; $2" "$top/Documentation/examples/plan-more-$1.ini"
}

boot() {
	live credits 's/+2%/+10%/' >credits.ini
	# The pool is fixed, so the tags come from the Extended Tag Field Enable bit: 32, then 64.
	live tags 's/ --set tags=[0-9]*//
		s/^.control./&\nsetup = setpci -d 1af4:10f0 CAP_EXP+8.w=0:100/
		s/^.treatment./&\nsetup = setpci -d 1af4:10f0 CAP_EXP+8.w=100:100/' >tags.ini
	live credits 's/^blocks.*/blocks = 2\ntimeout = 200 ms/; s/refload.*/sleep 60/' >stuck.ini
	cat >mixed.ini <<'END'
[experiment]
hypothesis = a longer run moves more bytes
preserves = the size of a request
probe = sh -c 'refload --set depth=1 --cycles 50000; echo 9 GB/s'
blocks = 2
warmup = 0
[control]
command = sh -c 'refload --cycles 300000 >/dev/null; echo 2 GB/s'
[treatment]
command = sh -c 'refload --cycles 600000 >/dev/null; echo 3 GB/s'
[outcome]
metric = workload_rate
change = +40%
[mediators]
up = perf_evidence0/bytes_retired/, task-clock
[negative control]
metric = request_size
END
	exits 0 "$top/selftests/vm" --set rtt_ns=1500 --set jitter=10 -- '
		pcie-gate experiment credits.ini --json &&
		pcie-gate experiment tags.ini --json &&
		pcie-gate experiment stuck.ini --json &&
		pcie-gate experiment mixed.ini --json'
	jq -s . "$tmp/out" >found.json
}

figures() {
	jq -r '.[0, 1].levels[0] | "# \(.outcome): \(.effect.change_percent)%, interval " +
		"\(.effect.ci95_percent); \(.mediators[-1] | "\(.name) from \(.a)%")"' found.json
}

found() {
	exits 0 jq ".[$1]" found.json
	holds "$2"
}

# Only the device's event is counted for the whole machine.
mixed() {
	found 3 '.failed_runs == [] and (.levels[0] | (.effect.change_percent | round) == 50 and
		(.mediators[0].change_percent | . > 90 and . < 110) and .mediators[1].a > 0)'
	grep -q "stats for 'system wide'" mixed.results/*-control.system.perf
	exits 1 grep "stats for 'system wide'" mixed.results/*-control.perf
}

check "four experiments run in the guest" boot
figures
check "more credits is refuted, although credit stalls are not zero" found 0 \
	'.outcome == "refuted" and .levels[0].mediators[0].a > 0.1 and .failed_runs == []'
check "the overhead of recording is measured" found 0 \
	'.levels[0].overhead | .a > 0 and .b > 0 and .ci95_percent != null'
check "more tags is supported, and the set-up shows the change" found 1 \
	'.outcome == "supported" and
	[.setup[] | select(.changed) | [.name, .a, .b]] == [["tag_limit", "32", "256"]]'
check "a run that is stopped at the timeout has failed" found 2 \
	'.failed_runs | length == 8 and all(.problem | test("timeout"))'
check "the device's PMU, a task's event and the workload's rate go together" mixed
tap_done
