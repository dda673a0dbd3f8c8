#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each target is met, missed with its real cause, and never passed without its tap.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

# target KEY FILTER: of that entry in the last JSON result.
target() {
	holds ".targets | map(select(.figure == \"$1\")) | length == 1 and (.[0] | $2)"
}

# met KEY VALUE, missed KEY VALUE LIMIT, unknown KEY
met() {
	judge 0 --json
	target "$1" ".met and (.value - $2 | fabs) <= 0.02 * $2"
	target "$1" '.ci95[0] <= .value and .value <= .ci95[1]'
}

missed() {
	judge 1 --json
	finds target_missed
	target "$1" ".met == false and (.value - $2 | fabs) <= 0.02 * $2"
	holds ".limit == \"$3\""
}

unknown() {
	judge 1 --json
	finds inconclusive
	target "$1" '.met == null and .value == null and .unknown_because != null'
}

slow_rate='target.rate=4 GB/s'

duplex() {
	contract "$slow_rate" workload.read_share=50% 'design.credit_return=200 ns' "$@"
}

# 8 header credits, back in 200 ns, carry 10.24 GB/s of writes; the reads keep pace.
directions() {
	record read_share=50 ph=8
	for way in read_rate write_rate; do
		duplex "target.$way=5 GB/s"
		met $way 10.24e9
		duplex "target.$way=12 GB/s"
		missed $way 10.24e9 credits
		target rate .met
	done
}

directions_need_their_taps() {
	record read_share=50 ph=8 taps=tag_ids
	duplex 'target.write_rate=5 GB/s'
	unknown write_rate
	duplex 'target.read_rate=5 GB/s' target.basis=useful
	unknown read_rate
}

# As if the reads had their own queue, and their pool were full while the writes lack credits.
one_direction_has_its_own_limit() {
	record read_share=50 tags=32
	rewrite 'map(if .counters then .counters |= (.write_stall_no_credit += .write_stall_no_work |
		.credit_wait_ph += .write_stall_no_work | .write_stall_no_work = 0) else . end)'
	duplex 'target.write_rate=12 GB/s' design.tags=32
	missed write_rate 8.19e9 credits
	holds '.limits == ["credits"]'
	duplex 'target.read_rate=12 GB/s' design.tags=32
	missed read_rate 8.19e9 tag_pool
}

packets() {
	contract target.rate= 'workload.transfer_sizes=64 B' 'design.payload=64 B' "$@"
}

# Each transfer takes two of the 64 million requests a second: one is its descriptor's.
transfer_rate() {
	record transfer=64 overhead_bytes=16
	packets 'target.transfer_rate=14.88 Mpps'
	met transfer_rate 32e6
	holds '[.targets[].figure] == ["transfer_rate"] and .required_tags == 30'
	packets 'target.transfer_rate=40 M/s'
	missed transfer_rate 32e6 descriptors
}

transfer_rate_needs_its_tap() {
	record transfer=64 taps=tag_ids
	packets 'target.transfer_rate=14.88 Mpps'
	unknown transfer_rate
	packets 'target.transfer_rate=70 Mpps'
	judge 1
	says 'allows at most 64 M/s'
}

# Transfers a little larger than declared pass as the workload, but are not more transfers.
transfers_are_counted_as_they_were() {
	record transfer=256
	contract target.rate= 'workload.transfer_sizes=248 B' 'target.transfer_rate=65 M/s'
	judge 1 --json
	target transfer_rate '.met == false and (.value / 64e6 - 1 | fabs) < 0.001'
}

loss() {
	record offered_gb_s=10
	contract "$slow_rate" target.loss=0
	met loss 0
	record offered_gb_s=20
	missed loss 18.08 tag_pool
	contract "$slow_rate" target.loss=20%
	met loss 18.08
	record offered_gb_s=10 taps=tag_ids
	unknown loss
}

# loses_to LIMIT SETTING...
loses_to() {
	limit=$1
	shift
	record offered_gb_s=10 "$@"
	contract 'target.rate=1 GB/s' target.loss=0.01%
	judge 1 --json
	holds ".findings == [\"target_missed\"] and .limit == \"$limit\""
	waive "$limit" '1 GB/s'
	judge 3
}

latency() {
	contract "$slow_rate" 'target.latency=1.1 us'
	record
	met latency 1000
	record rtt_ns=1500
	missed latency 1500 round_trip
	record read_share=0
	unknown latency
}

# late_by LIMITS SETTING...
late_by() {
	limits=$1
	shift
	record "$@"
	contract 'target.rate=1 GB/s' 'target.latency=1.1 us'
	judge 1 --json
	target latency '.met == false'
	holds "(.limits | join(\" \")) == \"$limits\""
}

a_growing_latency_is_not_kept_up() {
	record tags=128 offered_gb_s=10 slow=completer slow_at_ns=1080000 slow_gb_s=9.7
	contract "$slow_rate" 'target.latency=1.3 us'
	judge 1 --json
	target latency '.value < 1300 and .status == "not_sustained"'
}

# The pool is behind the rate, and the round trip behind the latency.
each_miss_needs_its_waiver() {
	record tags=32
	contract 'target.latency=0.9 us'
	waive tag_pool '1 GB/s'
	waive no_margin '1 GB/s'
	judge 1
	says 'no live waiver covers round_trip'
	waive round_trip '1 GB/s'
	judge 3
}

sizing_follows_the_tightest() {
	record tags=256
	for tighter in 'read_rate=24 GB/s' 'transfer_rate=93.75 M/s'; do
		contract "target.$tighter"
		judge 0 --json
		holds '.required_tags == 94 and .target_bytes_per_s == 16e9'
	done
	contract 'target.read_rate=8 GB/s'
	judge 0 --json
	holds '.required_tags == 63'
}

spellings() {
	record
	for rate in '30 M/s' 30Mpps '30 MPPS' '30000 kIOPS' '0,03 G/s' '3e7 /s' '30 M packets/s'; do
		contract "$slow_rate" "target.transfer_rate=$rate"
		judge 0 --json
		target transfer_rate '.bound == 30e6'
	done
}

# refused TEXT CHANGE...
refused() {
	text=$1
	shift
	contract "$@"
	judge 2
	says "$text"
}

check 'a rate each way' directions
check 'and not without their taps' directions_need_their_taps
check 'one direction has a limit of its own' one_direction_has_its_own_limit
check 'a rate of transfers' transfer_rate
check 'and not without its tap' transfer_rate_needs_its_tap
check 'larger transfers are not more transfers' transfers_are_counted_as_they_were
check 'loss' loss
check 'loss to a slow host' loses_to completer completer_gb_s=8
check 'loss to a short queue' loses_to work_supply batch=700
check 'loss to a hiccup of the core' loses_to host_backpressure \
	slow=core slow_at_ns=200000 slow_for_ns=20000
check 'loss to a slow stretch of the sink' loses_to device_sink \
	tags=256 slow=sink slow_at_ns=200000 slow_for_ns=40000 slow_gb_s=3
check 'latency' latency
check 'late behind a full link' late_by link tags=256
check 'late in bursts' late_by completer tags=256 batch=128 offered_gb_s=4 completer_gb_s=10
check 'late for a sink that pauses' late_by device_sink offered_gb_s=8 sink_pause_ns=2000
check 'late for two reasons' late_by 'completer round_trip' completer_gb_s=3 rtt_ns=1500
check 'late, and the taps do not show why' late_by unexplained completer_gb_s=8 taps=tag_ids
check 'a growing latency is not kept up' a_growing_latency_is_not_kept_up
check 'each miss needs its waiver' each_miss_needs_its_waiver
check 'sizing follows the tightest' sizing_follows_the_tightest
check 'spellings of a rate of transfers' spellings
check 'bytes for transfers' refused Mpps 'target.transfer_rate=30 MB/s'
check 'more transfers than the link carries' refused 'at most 114.2 M/s' \
	'target.transfer_rate=200 M/s'
check 'a loss with no unit' refused 'no unit' target.loss=0.1
check 'a loss of everything' refused 'less than 100%' target.loss=100%
check 'writes in a workload of reads' refused 'has no writes' 'target.write_rate=1 GB/s'
check 'a latency in a workload of writes' refused 'has no reads' \
	'target.latency=1 us' workload.read_share=0%
check 'no rate of any kind' refused 'lacks rate' target.rate= 'target.latency=1 us'
tap_done
