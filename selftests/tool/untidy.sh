#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Runs as hardware gives them, and engines that other people wrote: no false PASS, no false
# alarm, and a true limit first.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh
# shellcheck source=selftests/lib/cases.sh
. selftests/lib/cases.sh

# untidy CONTRACT RECORDING: takes them as this test's own.
untidy() {
	cp "$FIXTURES/untidy/$1.ini" "$tmp/c.ini"
	cp "$FIXTURES/untidy/$2.jsonl" "$tmp/e.jsonl"
}

left_out_is_reported() {
	untidy reads-16 polling
	judge 0 --json
	near .run.left_out.start_s 0.014 0.08
	holds '.run.left_out | .start_bytes > 0 and .end_s > 0'
	judge 0
	says 'Left out'
}

idle_end_goes_by_the_end_record() {
	untidy reads-16 stops-early
	judge 1 --json
	holds '.findings == ["traffic_stopped"]'
	waive traffic_stopped
	judge 3
	untidy reads-16 stops-early
	rewrite '.[-1].workload = "exited"'
	judge 0
}

drops_can_be_waived() {
	untidy reads-16 drops
	judge 1 --json
	holds '.findings == ["work_dropped"]'
	waive work_dropped
	judge 3
}

# step KEY=VALUE...: a sweep from a light load to that one.
step() {
	simulate tags=128 offered_gb_s=8 --load=8
	simulate tags=128 "$@" --load=top
}

sweep_may_drop() {
	contract
	step offered_gb_s=35 >"$tmp/sweep.jsonl"
	exits 0 "$GATE" check "$tmp/c.ini" --sweep "$tmp/sweep.jsonl" --json
	holds '.sweep.manner == "abrupt"'
}

window_shows_the_whole_rate() {
	untidy reads-16 half-slow
	judge 0 --to 15ms --json
	near .rate_bytes_per_s 17e9 0.01
	near .run.whole_rate_bytes_per_s 14e9 0.01
	judge 0 --to 15ms
	says 'whole rate is 14 GB/s'
	judge 1 --to 15ms --strict --json
	holds '.findings == ["chosen_afterwards"]'
}

strict_goes_by_the_hash() {
	untidy reads-16 drain
	judge 0 --strict
	says 'names no contract'
	rewrite ".[0].contract_sha256 = \"$(sha256sum <"$tmp/c.ini" | cut -d' ' -f1)\""
	judge 0 --strict
	echo '# changed' >>"$tmp/c.ini"
	judge 0
	judge 1 --strict --json
	holds '.findings == ["chosen_afterwards"]'
}

host_clock_gives_the_rate() {
	untidy reads-16 slow-clock
	judge 1 --json
	near .rate_bytes_per_s 15.95e9 0.001
	near .run.clock_hz 248.75e6 0.001
	contract
	record tags=128 --cycles=2500000
	rewrite '.[0].simulated = false | .[-2].time_ns += 250000'
	judge 0 --json
	holds '.run.clock_hz == 250e6'
}

# breach TEXT CHANGE: each snapshot's counters go through that jq filter.
breach() {
	contract
	cp "$tmp/good.jsonl" "$tmp/e.jsonl"
	rewrite "map(if .counters then .counters |= ($2 | map_values(. // 0 | floor)) else . end)"
	judge 1 --json
	finds invalid_evidence
	says "$1"
}

engine_is_named_and_waived() {
	contract
	record tags=128 hidden_gb_s=12
	judge 1 --json
	holds '.limit == "engine" and (.cannot_rule_out | contains(["device_sink"]))'
	waive engine
	judge 3
	exits 0 "$GATE" predict link --evidence "$tmp/e.jsonl" --set engine=150% --json
	holds '.measured_limit == "engine"'
	near .rate_bytes_per_s 18e9 0.02
}

descriptors_are_waived_and_predicted() {
	untidy useful-16 descriptor-tags
	waive descriptors
	waive no_margin
	judge 3
	exits 0 "$GATE" predict link --evidence "$tmp/e.jsonl" --set descriptors=0% --json
	near .useful_rate_bytes_per_s 24.3e9 0.02
	exits 0 "$GATE" predict link --evidence "$tmp/e.jsonl" --json
	holds 'any(.changes[]; .set == ["descriptors=50%"] and .gain_percent > 30)'
}

more_tags_would_help() {
	contract
	record rtt_ns=1500
	judge 1 --json
	holds '.limits == ["round_trip"] and
		(.causes | map({ (.id): .status }) | add | .tag_pool == "would_help")'
	judge 1
	says 'Would help'
}

delivered_rate_had_enough_tags() {
	record jitter=5
	contract
	judge 1 --json
	contract "target.rate=$(jq '.rate_ci95_bytes_per_s[0] * 1.0009 | floor' "$tmp/out") B/s"
	judge 1 --json
	holds '.findings == ["no_margin"] and .required_tags <= .usable_tags'
}

untapped_status_writes_are_no_other_workload() {
	contract workload.read_share=0% 'target.rate=8 GB/s' 'design.credit_return=200 ns'
	record read_share=0 overhead_bytes=32
	rewrite 'map(if .counters then .counters |= (.write_size_32 += .write_overhead_bytes / 32 |
		del(.read_overhead_bytes, .write_overhead_bytes)) else . end)'
	judge 0
}

# other_sizes_are_refused SIZES: as declared for a run of 192 B transfers.
other_sizes_are_refused() {
	contract "workload.transfer_sizes=$1"
	record transfer=192 tags=128
	judge 1 --json
	finds wrong_workload
}

# Only a transfer's data enters an empty pool, and on a slow link its descriptor is much quicker.
probe_may_time_only_the_larger_reads() {
	contract 'target.rate=2 GB/s' 'workload.transfer_sizes=512 B' 'design.link=gen3 x4' \
		'design.payload=512 B'
	record link=gen3x4 mps=512 transfer=512 overhead_bytes=32 rtt_ns=747 completer_gb_s=2.9 \
		completion_buffer=768 host_accept=4.29 link_overhead=7 jitter=16
	judge 1 --json
	holds '.limit == "completion_buffer"'
	rewrite 'map(if .counters then .counters.rtt_unloaded_sum *= 2 else . end)'
	judge 1 --json
	finds invalid_evidence
}

refused_reads_beside_few_writes() {
	contract 'target.rate=6 GB/s' 'workload.transfer_sizes=4096 B' workload.read_share=75% \
		'design.link=gen4 x4'
	record link=gen4x4 mps=512 mrrs=256 host_accept=4.13 transfer=4096 read_share=75 depth=16
	judge 1 --json
	holds '.limit == "host_backpressure"'
}

simulate tags=128 >"$tmp/good.jsonl"

for folder in untidy engines-tlp engines-axi4; do
	check "the fixtures in $folder" cases_hold "$FIXTURES/$folder"
	check_sample_cases $folder
done
check 'what was left out is reported' left_out_is_reported
check 'an idle end goes by the end record' idle_end_goes_by_the_end_record
check 'dropped work can be waived' drops_can_be_waived
check "a sweep's top step may drop work" sweep_may_drop
check 'a chosen window shows the whole rate' window_shows_the_whole_rate
check '--strict goes by the recorded hash' strict_goes_by_the_hash
check "rates are by the host's clock, but not by one stamp" host_clock_gives_the_rate
check 'more bytes retired than issued' breach retire_bytes '.bytes_retired *= 1.02'
check 'fewer bytes retired than issued' breach retire_bytes '.bytes_retired *= 0.98'
check 'retires that are lost' breach 'retire taps' '.requests_retired *= 0.99'
check 'an occupancy that is stuck' breach 'occupancy tap' \
	'.occupancy = 0 | .occupancy_max = 0 | .occupancy_accum = 0'
check 'too few completions' breach 'completions tap' '.completions *= 0.95'
check 'too many completions' breach 'completions tap' '.completions *= 8'
check 'a histogram that counts too few' breach histogram '.read_size_256 *= 0.9'
check 'a histogram that counts too many' breach histogram '.read_size_256 *= 1.1'
check 'more overhead than bytes' breach 'overhead tap' '.read_overhead_bytes = 2 * .bytes_issued'
check 'written bytes with no writes' breach write_bytes '.bytes_written = .bytes_issued / 9'
check 'more stalls than cycles' breach 'stall taps' '.stall_no_tag *= 1.1'
check 'held for longer than the run' breach completions_held '.completions_held = 2 * .cycles'
check 'the engine is named, waived and predicted' engine_is_named_and_waived
check 'descriptors are waived and predicted' descriptors_are_waived_and_predicted
check 'more tags would help a long round trip' more_tags_would_help
check 'a pool that delivered a rate is big enough for it' delivered_rate_had_enough_tags
check 'a probe may time only the larger reads' probe_may_time_only_the_larger_reads
check "an idle link is not behind the core's refusals" refused_reads_beside_few_writes
check 'untapped status writes are no other workload' untapped_status_writes_are_no_other_workload
check 'transfers smaller than declared are' other_sizes_are_refused '256 B'
check 'and so are larger ones' other_sizes_are_refused '128 B'
tap_done
