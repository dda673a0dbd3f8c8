#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Waivers, missing taps, chosen windows, credits and sweeps: each as the manual says.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

waiver_lasts_until_its_day() {
	record
	contract
	waive no_margin '16 GB/s' 2030-06-30
	judge 3 --at 2030-06-30
	says 'CONDITIONAL PASS'
	judge 0 --at 2030-06-30 --allow-conditional
	judge 1 --at 2030-07-01 --allow-conditional
	says 'expired on 2030-06-30'
}

waiver_ends_at_its_floor() {
	record
	contract
	waive no_margin '16.5 GB/s'
	judge 1 --json
	holds '.waivers[0].status == "void"'
}

miss_needs_a_waiver_for_each_term() {
	record rtt_ns=1200 tags=56
	contract
	waive round_trip
	waive no_margin
	judge 1 --json
	holds '.limits == ["round_trip", "tag_pool"]'
	says 'no live waiver covers tag_pool'
	waive tag_pool
	judge 3
}

near_the_target_is_inconclusive() {
	record jitter=30
	contract
	judge 1 --json
	contract "target.rate=$(jq '.rate_bytes_per_s / 0.999 | floor' "$tmp/out") B/s"
	judge 1 --json
	finds inconclusive
	holds '.rate_ci95_bytes_per_s[0] < .rate_ci95_bytes_per_s[1]'
}

no_probe_leaves_the_round_trip_unknown() {
	contract
	record rtt_ns=1500 --no-probe
	judge 1 --json
	finds missing_evidence
	holds '.limit == "unexplained" and .required_tags == null and .round_trip_ns == null'
	holds '.next_step | contains("--probe")'
}

basic_taps_still_judge() {
	contract
	record taps=basic rtt_ns=1500
	judge 1 --json
	finds target_missed
	near .rate_bytes_per_s 10.92e9 0.02
	holds '.limit == "round_trip"'
	holds '.cannot_rule_out | contains(["device_sink", "link_errors", "completion_buffer"])'
	holds '[.writes.rate_bytes_per_s, .reads.stall_percent.no_buffer, .efficiency.useful_work,
		.credits.ph.unlimited, (.resources[] | select(.name == "link").errors)] | all(. == null)'
	judge 1
	says 'cannot rule out'
}

basic_taps_do_not_guess() {
	contract
	for cause in completer_gb_s=10 sink_gb_s=9; do
		record taps=basic tags=128 $cause
		judge 1 --json
		holds '.limit == "unexplained" and (.cannot_rule_out | contains(["completer", "device_sink"]))'
	done
}

refusals_may_hide_credits() {
	contract
	record taps=basic host_accept=12.5
	judge 1 --json
	holds '.limit == "host_backpressure" and (.cannot_rule_out | contains(["credits"]))'
	record host_accept=12.5
	judge 1 --json
	holds '.cannot_rule_out | contains(["credits"]) | not'
}

untapped_writes_never_pass() {
	contract workload.read_share=50% 'target.rate=8 GB/s' 'design.credit_return=200 ns'
	record taps=basic tags=128 read_share=50
	judge 1 --json
	holds '.rate_bytes_per_s == null'
	finds inconclusive
}

useful_work() {
	contract 'workload.transfer_sizes=64 B' 'target.rate=3 GB/s' target.basis=useful \
		'design.payload=64 B'
	record transfer=64 overhead_bytes=32 tags=256
	judge 0 --json
	near .efficiency.useful_work 0.667 0.001
	holds '.efficiency_terms.useful_work | .numerator_bytes / .denominator_bytes < 0.668'
	near '(.rate_bytes_per_s / .reads.rate_bytes_per_s)' 0.667 0.001
}

# credits SIZE HEADER DATA
credits() {
	contract workload.read_share=0% 'design.credit_return=400 ns' "workload.transfer_sizes=$1 B"
	record read_share=0 ph=32 pd=256 credit_return_ns=400 "transfer=$1"
	judge 1 --json
	holds ".credits.ph.required == $2 and .credits.pd.required == $3 and .required_tags == null"
}

mixed_workload_passes() {
	contract workload.read_share=50% 'workload.transfer_sizes=64 B: 20%, 256 B: 80%' \
		'design.credit_return=200 ns'
	record read_share=50 transfer=64:20,256:80 tags=128
	judge 0 --json
	near .required_tags 37 0.03
	contract workload.read_share=80% 'workload.transfer_sizes=64 B: 20%, 256 B: 80%'
	judge 1 --json
	finds wrong_workload
}

higher_concurrency_is_another_workload() {
	contract workload.concurrency=16
	record tags=128
	judge 1 --json
	finds wrong_workload
}

short_run_is_not_steady() {
	contract
	record tags=128 --snapshots=5
	judge 1 --json
	finds not_steady
}

chosen_window_is_reported() {
	contract
	record tags=128 fault=reset --cycles=250000
	judge 1
	judge 0 --to 450us
	says 'a window was chosen'
	judge 0 --from 600us --json
	holds '.run.window_chosen and .run.from_s == 0.0006'
	judge 1 --from 300us --to 700us
	judge 2 --from 1s
	says 'device time'
	judge 2 --from 2ms --to 1ms
}

# sweep_of KEY 'LOAD...' [KEY=VALUE]...
sweep_of() {
	key=$1 loads=$2
	shift 2
	for load in $loads; do
		simulate "$key=$load" "--load=$load" "$@"
	done >"$tmp/sweep.jsonl"
}

# as_virtual FILTER: makes the device a virtual function, whose physical one goes through FILTER.
as_virtual() {
	record tags=512 ten_bit_tags=1
	rewrite ".[0].path |= [(.[0] | .function = \"virtual\" | .express.devctl2 = 0),
		(.[0] | .function = \"physical\" | $1)] + .[1:]"
}

virtual_function_has_its_own_tag_enable() {
	contract
	as_virtual '.express.devctl2 = 0 | .vf_ten_bit_tags = true'
	judge 0 --json
	holds '.usable_tags == 512'
	as_virtual '.express.devctl2 = 4096'
	judge 0 --json
	holds '.usable_tags == 256'
	as_virtual '.vf_ten_bit_tags = "no"'
	judge 2
	says '"vf_ten_bit_tags" is neither true nor false'
}

tag_limited_sweep_is_gradual() {
	contract
	record
	sweep_of depth '8 32 128 512'
	judge 1 --sweep "$tmp/sweep.jsonl" --json
	holds '.sweep | .manner == "gradual" and .saturates_first == "tag_pool" and .at_load == "128"'
	holds '.questions[17].source == "measured"'
	exits 1 "$GATE" check "$tmp/c.ini" --sweep "$tmp/sweep.jsonl"
	says gradual
}

dropping_sweep_is_abrupt() {
	contract
	record
	sweep_of offered_gb_s '4 12 20 28'
	judge 1 --sweep "$tmp/sweep.jsonl" --json
	holds '.sweep | .manner == "abrupt" and .at_load == "20"'
}

headroom_needs_a_sweep_that_shows_it() {
	record tags=128
	sweep_of depth '16 64 512' tags=128
	contract 'headroom.claim=50% above the target'
	judge 1 --json
	holds '.findings == ["headroom_unproven"]'
	judge 0 --sweep "$tmp/sweep.jsonl"
	contract 'headroom.claim=150% of the target'
	judge 0 --sweep "$tmp/sweep.jsonl"
	contract 'headroom.claim=x1.1'
	judge 1 --sweep "$tmp/sweep.jsonl"
	says 'cannot be read as one rate'
	contract 'headroom.claim=2x the target'
	judge 1 --sweep "$tmp/sweep.jsonl" --json
	holds '.findings == ["headroom_unproven"]'
}

foreign_or_damaged_sweep_is_invalid() {
	contract
	record tags=128
	sweep_of depth '16 512' tags=256
	judge 1 --sweep "$tmp/sweep.jsonl"
	says 'the tag pool differs'
	sweep_of depth '16 512' tags=128
	sed -i 20d "$tmp/sweep.jsonl"
	judge 1 --sweep "$tmp/sweep.jsonl" --json
	finds invalid_evidence
}

check 'a waiver lasts until its day' waiver_lasts_until_its_day
check 'a waiver ends at its floor' waiver_ends_at_its_floor
check 'a miss needs a waiver for each term' miss_needs_a_waiver_for_each_term
check 'near the target is inconclusive' near_the_target_is_inconclusive
check 'no probe leaves the round trip unknown' no_probe_leaves_the_round_trip_unknown
check 'the basic taps still judge' basic_taps_still_judge
check 'the basic taps do not guess' basic_taps_do_not_guess
check 'refusals may hide credits' refusals_may_hide_credits
check 'untapped writes never pass' untapped_writes_never_pass
check 'useful work' useful_work
check 'credits at 256 B' credits 256 25 400
check 'credits at 64 B' credits 64 100 400
check 'a mixed workload' mixed_workload_passes
check 'higher concurrency is another workload' higher_concurrency_is_another_workload
check 'a short run is not steady' short_run_is_not_steady
check 'a chosen window is reported' chosen_window_is_reported
check 'a virtual function has its own tag enable' virtual_function_has_its_own_tag_enable
check 'a tag-limited sweep is gradual' tag_limited_sweep_is_gradual
check 'a dropping sweep is abrupt' dropping_sweep_is_abrupt
check 'headroom needs a sweep that shows it' headroom_needs_a_sweep_that_shows_it
check 'a foreign or damaged sweep is invalid' foreign_or_damaged_sweep_is_invalid
tap_done
