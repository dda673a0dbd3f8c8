#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The example bench writes evidence that reaches a verdict, and the same under both simulators.
. selftests/tool/lib.sh

bench=build/selftests/monitors/perf_evidence_bench
cp hardware/example/perf_evidence_bench.ini "$tmp/c.ini"

passes_under_verilator() {
	"$bench" "+evidence=$tmp/e.jsonl"
	judge 0 --json
	near .rate_bytes_per_s 16e9 0.002
	holds '.inferred | contains(["stall_no_work", "completions"])'
	exits 0 jq -s 'map(.counters | values) | last' "$tmp/e.jsonl"
	holds '.requests_retired == 12200 and .bytes_retired == 12200 * 64 and .writes_issued == null'
	cp "$tmp/e.jsonl" "$tmp/verilator.jsonl"
}

passes_under_icarus() {
	iverilog -g2012 -Ihardware -y hardware -y hardware/monitors -y hardware/export -Y .sv \
		-o "$tmp/bench" hardware/example/perf_evidence_bench.sv
	(cd "$tmp" && vvp -n bench && mv evidence.jsonl e.jsonl)
	judge 0
	cmp "$tmp/e.jsonl" "$tmp/verilator.jsonl"
}

a_slow_memory_is_named() {
	"$bench" "+evidence=$tmp/e.jsonl" +latency=50
	judge 1 --json
	holds '.limit == "round_trip"'
	near .rate_bytes_per_s "(16 * 64 / 204e-9)" 0.01
}

one_failed_read_voids_the_run() {
	"$bench" "+evidence=$tmp/e.jsonl" +fail=5000
	judge 1
	says '1 completions failed in the run'
}

a_bad_file_is_named() {
	# It aborts, and should leave no core file.
	# shellcheck disable=SC3045
	ulimit -c 0
	"$bench" "+evidence=$tmp/none/e.jsonl" 2>&1 | grep -F "cannot create $tmp/none/e.jsonl"
}

check 'the example passes under Verilator' passes_under_verilator
check 'and under Icarus, with the same evidence' passes_under_icarus
check 'a slow memory is named' a_slow_memory_is_named
check 'one failed read voids the run' one_failed_read_voids_the_run
check 'a file that cannot be written is named' a_bad_file_is_named
tap_done
