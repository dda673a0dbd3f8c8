#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# compare shows the set-up first, then each change with its interval, and warns of what misleads.

. selftests/experiment/lib.sh

samples=$top/selftests/experiment/perf-stat

# saved FILE SECONDS [ROW]...
saved() {
	file=$1 seconds=$2
	shift 2
	printf '%s\n' " Performance counter stats for './job':" "$@" \
		"  $seconds seconds time elapsed" >"$file"
}

one_run() {
	saved a 55.4
	saved b 50.9
	exits 0 pcie-gate compare a --vs b
	says '-8.1%'
	says 'One run a side gives no interval'
	says 'not randomised'
	lacks multiplexed
	exits 0 pcie-gate compare a --vs - --json <b
	holds '.metrics == [.metrics[0]] and (.metrics[0] | .name == "seconds time elapsed" and
		.a == 55.4 and .b == 50.9 and .ci95_percent == null and
		(.change_percent * 10 | round) == -81)'
}

# A case of three runs a side from reference.txt.
many_runs() {
	# shellcheck disable=SC2046
	set -- $(grep '^between 3 3 ' "$top/selftests/experiment/reference.txt" | head -n 1)
	saved a1 "$4" && saved a2 "$5" && saved a3 "$6"
	saved b1 "$7" && saved b2 "$8" && saved b3 "$9"
	exits 0 pcie-gate compare a1 a2 a3 --vs b1 b2 b3 --json
	holds ".metrics[0].ci95_percent | [.[0] / ${11}, .[1] / ${12}] | all(. - 100 | fabs < 1e-6)"
	lacks 'no interval'
}

derived() {
	saved a 1.0 '  1000   cycles:u' '  2000   instructions:u' '  500   instructions:k' \
		'  400   branches' '  10   branch-misses'
	saved b 1.0 '  1000   cycles:u' '  3000   instructions:u  (40.00%)' '  400   branches' \
		'  <not counted>   branch-misses'
	exits 0 pcie-gate compare a --vs b --json
	holds '[.metrics[] | select(.derived) | [.name, .a, .b, .change_percent]] ==
		[["IPC:u", 2, 3, 50], ["branch-miss-rate", 2.5, null, null]]'
	holds '.metrics[] | select(.name == "instructions:k") | .b == null and .b_state == "absent"'
	holds 'any(.warnings[]; test("multiplexed.*: instructions:u.$"))'
	exits 0 pcie-gate compare a --vs b
	says 'not counted'
	says '(ran 40%)'
}

units() {
	saved a 1.0 '  2.00 msec task-clock' '  5.00 Joules power/energy-pkg/'
	saved b 1.0 '  3,000,000      task-clock' '  5      power/energy-pkg/'
	exits 0 pcie-gate compare a --vs b --json
	holds '[.metrics[0, 1] | .b] == [3, null] and any(.warnings[]; test("cannot be compared"))'
}

nothing_in_common() {
	exits 0 pcie-gate compare "$samples/csv-semicolon-raw-events.txt" --vs "$samples/json.txt"
	says 'nothing is compared'
}

pair_in_one_file() {
	exits 0 pcie-gate compare "$samples/ascii-space-quoted-two-runs.txt" --json
	holds '.metrics[0] | .a == 2810.551207 and .b == 2833.904416'
	says 'perf stat -r counts as one run'
	exits 2 pcie-gate compare "$samples/json.txt"
	says 'must hold two runs, not 1'
}

evidence() {
	for seed in 1 2; do
		refdev --set jitter=10 --set seed=$seed --record old$seed
		refdev --set jitter=10 --set seed=$seed --set mps=128 --set link=gen3x8 --record new$seed
	done
	exits 0 pcie-gate compare old1 old2 --vs new1 new2 --json
	holds '[.setup[] | select(.changed) | .name] == ["link", "tightest_link", "mps"]'
	holds '.metrics[] | select(.name == "rate") | (.a / 16.384e9 - 1 | fabs) < 0.01 and
		.ci95_percent[0] < .change_percent and .ci95_percent[1] < -50'
	exits 0 pcie-gate compare old1 new1 --vs - <new2
	head -n 2 "$tmp/out" | grep 'link .*varies: gen4 x16; gen3 x8 .*gen3 x8'
}

unsound_evidence() {
	refdev --set taps=basic --record basic
	refdev --set fault=ramp --record ramp
	exits 0 pcie-gate compare basic --vs ramp --json
	says 'ramp is not steady'
	holds '.metrics[] | select(.name == "write_rate") | .a == null and .b == 0'
	head -n 20 ramp >short
	exits 2 pcie-gate compare basic --vs short
	says 'short is invalid evidence'
}

benchmarks() {
	printf '%s\n' '3 GB/s' '5 GB/s' >a
	printf '%s\n' 'Run status group 0 (all jobs):' \
		'   READ: bw=1907MiB/s (2000MB/s), 1907MiB/s-1907MiB/s' \
		'  WRITE: bw=3815MiB/s (4000MB/s), 3815MiB/s-3815MiB/s' >b
	exits 0 pcie-gate compare a --vs b --json
	holds '[.metrics[] | [.name, .unit, .a_values, .b_values]] ==
		[["workload_rate", "B/s", [3e9, 5e9], [6e9]]]'
	holds '.setup == [{name: "benchmark", a: "column", b: "fio (both directions)", changed: true}]'
	exits 0 pcie-gate compare a --vs b --direction write
	says '-50.0%'
	exits 0 pcie-gate compare a --json
	holds '.metrics[0] | .a == 3e9 and .b == 5e9'
	echo 3.2 >bare
	exits 2 pcie-gate compare a --vs bare
	says 'has no unit'
	echo '{"fio version" : "fio-3.33", "jobs" : [' >short
	exits 2 pcie-gate compare a --vs short
	says 'cut short'
}

benchmark_choices() {
	sizes=$top/selftests/inspect/benchmarks/ib-write-all-sizes.txt
	exits 0 pcie-gate compare "$sizes" --vs "$sizes" --transfer 1024B
	says '5.25 GB/s'
	exits 0 pcie-gate compare "$sizes" --vs "$sizes"
	says 'the fastest is taken'
	gpus=$top/selftests/inspect/benchmarks/nvbandwidth.json
	exits 2 pcie-gate compare "$gpus" --vs "$gpus" --direction write
	says 'several devices'
	exits 0 pcie-gate compare "$gpus" --vs "$gpus" --direction write --device 04:00.0
	says '9.12 GB/s'
}

benchmark_beside_perf() {
	saved perf 2.0 '  7   cycles'
	printf '%s\n' '8+0 records in' '8+0 records out' \
		'8000000000 bytes (8.0 GB, 7.5 GiB) copied, 2.0 s, 4.0 GB/s' >copy
	cat copy perf copy perf >a
	cat copy perf perf >b
	exits 0 pcie-gate compare a --vs b --json
	holds '.metrics[-1] | .name == "workload_rate" and .a_values == [4e9, 4e9] and .b == null'
	says 'b: the rate of dd is left out'
	lacks 'were not read'
}

bad_usage() {
	saved a 1.0
	: >empty
	exits 2 pcie-gate compare a a
	says 'put --vs between'
	exits 2 pcie-gate compare a ./a --vs a
	says 'twice on one side'
	exits 2 pcie-gate compare - --vs -
	says 'only one file can be standard input'
	exits 2 pcie-gate compare a --vs empty
	says 'empty is empty'
	exits 2 pcie-gate compare a --vs absent
	says 'cannot open absent'
}

check "55.4 s against 50.9 s is -8.1%, with no interval" one_run
check "several runs a side give R's interval" many_runs
check "IPC and miss rates come from matching events, and unknown stays unknown" derived
check "units are converted, or not compared" units
check "files with nothing in common say so" nothing_in_common
check "one file may hold both runs" pair_in_one_file
check "evidence shows the set-up first" evidence
check "evidence that is invalid, unsteady or partial is not taken at face value" unsound_evidence
check "a benchmark's output gives the workload's own rate" benchmarks
check "options pick one of its figures" benchmark_choices
check "beside perf's output, it is matched run for run" benchmark_beside_perf
check "mistakes on the command line are named" bad_usage
tap_done
