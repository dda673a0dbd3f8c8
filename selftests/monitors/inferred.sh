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

check 'writes whose credits are hidden never pass' hidden_credits_never_pass
check 'declared credits let them pass' declared_credits_pass
check 'a tap comes before the contract' a_tap_comes_before_the_contract
check 'bad credits are refused' bad_credits_are_refused
check 'bursts are no completions' bursts_are_no_completions
check 'unseen failures never pass' unseen_failures_never_pass
tap_done
