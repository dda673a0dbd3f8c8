#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# predict roofline and predict amdahl, against figures worked out on paper.

. selftests/lib/tap.sh

predict() {
	build/sanitized/pcie-gate predict "$@"
}

roofline_follows_bandwidth() {
	exits 0 predict roofline --intensity 2 --bandwidth 100GB/s --peak 1000GFLOP/s --json
	holds '.ceiling_gflops == 200 and .bound == "bandwidth" and .ridge_flop_per_byte == 10 and
		.boundary == "main memory"'
	exits 0 predict roofline --intensity '2 FLOP/B' --bandwidth '200 GB/s' --peak '1 TFLOPS'
	says "400 GFLOP/s"
	says "main memory"
}

roofline_stops_at_the_peak() {
	exits 0 predict roofline --intensity 20 --bandwidth 100GB/s --peak 1000GFLOP/s \
		--boundary L2 --json
	holds '.ceiling_gflops == 1000 and .bound == "compute" and .boundary == "L2"'
}

roofline_takes_a_measured_rate() {
	build/refdev --no-probe --snapshots 12 --record "$tmp/run"
	exits 0 predict roofline --intensity 2 --evidence "$tmp/run" --peak 1000GFLOP/s --json
	holds '(.ceiling_gflops - 32.768 | fabs) < 0.01 and (.boundary | test("simulated.*PCIe"))'
	sed '$d' "$tmp/run" >"$tmp/cut"
	exits 2 predict roofline --intensity 2 --evidence "$tmp/cut" --peak 1000GFLOP/s
	says invalid
}

amdahl_gives_gain_and_bound() {
	exits 0 predict amdahl --share 23.52% --speedup 2 --json
	holds '(.overall_speedup * 1000 | round) == 1133 and
		(.upper_bound_speedup * 1000 | round) == 1308'
	exits 0 predict amdahl --share '23,52 %' --speedup 2x
	says 1.133x
	says "overlap, queueing or the amount of work"
}

amdahl_holds_at_the_ends() {
	exits 0 predict amdahl --share 100% --speedup 4 --json
	holds '.overall_speedup == 4 and .upper_bound_speedup == null'
	exits 0 predict amdahl --share 0% --speedup 4 --json
	holds '.overall_speedup == 1'
	exits 0 predict amdahl --share 100% --speedup 0.5 --json
	holds '.overall_speedup == 0.5'
}

# refuses TEXT ARGUMENT...
refuses() {
	text=$1
	shift
	exits 2 predict "$@"
	says "$text"
}

refuses_bad_figures() {
	refuses "--share" amdahl --share 0.5 --speedup 2
	refuses "100% or less" amdahl --share 101% --speedup 2
	refuses "is zero" amdahl --share 5% --speedup 0
	refuses negative amdahl --share 5% --speedup -2
	refuses "unknown unit" amdahl --share 5% --speedup 50%
	refuses "--speedup is missing" amdahl --share 5%
	refuses "no unit" roofline --intensity 2 --bandwidth 1GB/s --peak 1000
	refuses ambiguous roofline --intensity 2 --bandwidth 1GB/s --peak 1,000GFLOP/s
	refuses "--intensity" roofline --intensity nan --bandwidth 1GB/s --peak 1GFLOP/s
	refuses "out of range" roofline --intensity 1e-400 --bandwidth 1GB/s --peak 1GFLOP/s
	refuses "either --bandwidth or --evidence" roofline --intensity 2 --peak 1GFLOP/s
}

names_its_models() {
	refuses "link, roofline or amdahl"
	refuses "link, roofline or amdahl" gustafson
	for model in '' link roofline amdahl; do
		exits 0 predict ${model:+"$model"} --help
		says "  pcie-gate predict ${model:-link} --"
	done
}

check "below the ridge the ceiling follows bandwidth" roofline_follows_bandwidth
check "above it the peak is the ceiling" roofline_stops_at_the_peak
check "roofline takes its bandwidth from evidence" roofline_takes_a_measured_rate
check "amdahl gives the gain, its bound and its limits" amdahl_gives_gain_and_bound
check "amdahl holds for none, all, and a slowdown" amdahl_holds_at_the_ends
check "bad figures are refused" refuses_bad_figures
check "each model has help" names_its_models
tap_done
