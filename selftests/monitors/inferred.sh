#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The gate claims no more than a bus shows, and a contract may declare the credits that it hides.
. selftests/tool/lib.sh

BUS_ALONE='["stall_no_tag", "stall_no_credit", "stall_no_work", "write_stall_no_credit",
	"write_stall_no_work", "completions"]'

# on_a_bus RECORDING [INFERRED]: its contract and its evidence, as a monitor would have marked it.
on_a_bus() {
	cp "$1.ini" "$tmp/c.ini"
	cp "$1.jsonl" "$tmp/e.jsonl"
	rewrite ".[0].device.inferred = ${2:-$BUS_ALONE}"
}

# declares HEADER DATA [INFERRED]
declares() {
	on_a_bus selftests/monitors/fixtures/both-1k "${3:-}"
	printf '[design]\nph_credits = %s\npd_credits = %s\n' "$1" "$2" >>"$tmp/c.ini"
}

hidden_credits_never_pass() {
	on_a_bus selftests/monitors/fixtures/both-1k
	judge 1
	says 'give ph_credits and pd_credits in [design]'
	judge 1 --json
	holds ".findings == [\"missing_evidence\"] and .inferred == $BUS_ALONE"
	holds '.questions[13].source == "not_applicable"'
}

# 12 GB/s x 120 ns is 5.6 TLPs of 256 B, though only 1.4 bursts.
declared_credits_pass() {
	declares 12 Unlimited
	judge 0 --json
	holds '.credits.ph | .required == 6 and .advertised == 12 and .declared'
	holds '.credits.pd | .required == 96 and .unlimited and .declared'
	holds '.questions[7].source == "declared"'
	declares 11 1024
	judge 1 --json
	holds '.findings == ["no_margin"]'
}

a_tap_comes_before_the_contract() {
	declares unlimited unlimited
	rewrite 'map(if .counters then .counters += {credits_nph: 0, credits_ph: 8, credits_pd: 0}
		else . end)'
	judge 1 --json
	finds no_margin
	holds '.credits.ph | .advertised == 8 and (.declared | not)'
}

bad_credits_are_refused() {
	for bad in 0 65536 many 1.5; do
		declares "$bad" 1024
		judge 2
		says "\"$bad\" is not a number of credits"
	done
}

bursts_are_no_completions() {
	one_each='map(if .counters then .counters.completions = .counters.requests_retired else . end)'
	declares 64 1024
	rewrite "$one_each"
	judge 0
	declares 64 1024 '[]'
	rewrite "$one_each"
	judge 1
	says 'completions are too few'
}

unseen_failures_never_pass() {
	declares 64 1024 '["completions_failed", "a_later_counter", null]'
	judge 1
	says 'the taps cannot see a read fail'
	declares 64 1024 '"completions_failed"'
	judge 2
	says '"inferred" is not a list'
}

an_idle_bus_leaves_more_open() {
	on_a_bus "$FIXTURES/engines-axi4/engine-queue-bus-only"
	judge 1 --json
	holds '.limit == "work_supply" and (.cannot_rule_out | contains(["engine", "credits"]))'
	says 'the bus was idle'
	rewrite '.[0].device.inferred = []'
	judge 1 --json
	holds '.cannot_rule_out | contains(["credits"]) | not'
}

# Beats move in 54% of its cycles, and are refused in 37%.
refusals_come_before_moving_beats() {
	on_a_bus selftests/monitors/fixtures/writes-padded
	judge 1 --json
	holds '.limits == ["host_backpressure", "engine"]'
	holds '.cannot_rule_out | contains(["credits"]) and (contains(["tag_pool"]) | not)'
}

# Its occupancy is scaled to a mean of 29 and a peak of 32, in a pool of 64 without Extended Tags.
a_full_tag_space_is_no_lack_of_work() {
	on_a_bus "$FIXTURES/engines-axi4/engine-queue-bus-only"
	rewrite '.[0].device.tags = 64 | .[0].path[0].express.devctl -= 256 | map(if .counters then
		.counters |= (.occupancy_max *= 4 | del(.occupancy) |
			(.occupancy_accum, .rtt_sum, .rtt_unloaded_sum, .rtt_max) |= (. * 4.3 | floor))
		else . end)'
	sed -i 's/^tags = .*/tags = 64/; s/^round_trip = .*/round_trip = 2 us/' "$tmp/c.ini"
	judge 1 --json
	holds '.limits | contains(["tag_limit"]) and (contains(["work_supply"]) | not)'
}

check 'an idle bus leaves more limits open' an_idle_bus_leaves_more_open
check 'refusals come before beats that move' refusals_come_before_moving_beats
check 'a full tag space is no lack of work' a_full_tag_space_is_no_lack_of_work
check 'writes whose credits are hidden never pass' hidden_credits_never_pass
check 'declared credits let them pass' declared_credits_pass
check 'a tap comes before the contract' a_tap_comes_before_the_contract
check 'bad credits are refused' bad_credits_are_refused
check 'bursts are no completions' bursts_are_no_completions
check 'unseen failures never pass' unseen_failures_never_pass
tap_done
