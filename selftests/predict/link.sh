#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# predict link on the reference device. The expected rates are worked out on paper.

. selftests/lib/tap.sh

# record NAME KEY=VALUE...
record() {
	name=$1
	shift
	for setting; do
		set -- "$@" --set "$setting"
		shift
	done
	build/refdev "$@" --snapshots 12 --record "$tmp/$name"
}

# predict NAME ARGUMENT...
predict() {
	name=$1
	shift
	build/sanitized/pcie-gate predict link --evidence "$tmp/$name" "$@"
}

# gives NAME GB/S LIMIT TERM=VALUE...
gives() {
	name=$1 gb_s=$2 limit=$3
	shift 3
	for term; do
		set -- "$@" --set "$term"
		shift
	done
	exits 0 predict "$name" "$@" --json
	holds "(.rate_bytes_per_s / ${gb_s}e9 - 1 | fabs) < 0.01 and .limit == \"$limit\""
}

# refuses TEXT NAME ARGUMENT...
refuses() {
	text=$1
	shift
	exits 2 predict "$@"
	says "$text"
}

follows_the_tag_terms() {
	gives tags 24.576 tag_pool tags=96
	gives tags 8.192 tag_pool request_size=128B
	gives tags 8.192 tag_pool payload=128B
	gives tags 10.92 tag_pool 'Round_Trip = 1,5 us'
	gives tags 16.384 tag_pool tags=128 rtt=2us
	gives tags 8.192 tag_limit tag_limit=32
	gives tags 16.384 tag_limit tags=512 round_trip=4us
}

# 29.22 GB/s, less the 4.5% allowed for DLLPs until a run has filled the link.
lets_the_link_take_over() {
	gives tags 27.91 link tags=128
	gives tags 13.95 link link=gen3x16
	gives tags 32.768 tag_pool tags=128 'link=gen5 x16'
}

learns_from_a_full_link() {
	record full link=gen3x8 link_overhead=10 completion_bytes=64
	gives full 5.40 link tags=128
	gives full 10.80 link link=gen3x16
	gives full 5.40 link request_size=512B
	gives full 4.36 link request_size=32B tags=256
}

follows_credits() {
	record writes read_share=0 ph=32 pd=256 credit_return_ns=400
	gives writes 10.24 credits ph=64
	gives writes 15.36 credits pd=384
	gives writes 20.48 credits pd=1024
	gives writes 20.48 credits credit_return=200ns
	gives writes 5.12 credits request_size=64B
	gives writes 10.24 credits tags=128 round_trip=1ns
}

asks_how_fast_credits_return() {
	refuses "add --set credit_return=TIME" tags --set nph=8
	gives tags 10.24 credits nph=8 credit_return=200ns
	record basic nph=8 taps=basic
	refuses "connect the credits and credit_waits taps" basic --set nph=16
	gives basic 10.24 credits tags=128
}

keeps_a_limit_that_no_term_moves() {
	record host completer_gb_s=10
	gives host 10 completer tags=128 link=gen5x16
	record hidden hidden_gb_s=9
	gives hidden 9 engine tags=128
}

ranks_changes() {
	record stalls nph=14 jitter=5
	exits 0 predict stalls --json
	holds '.limit == "tag_pool" and (.changes | length == 5 and
		(map(.rate_bytes_per_s) | . == (sort | reverse)) and
		(map(select(.buys_nothing) | .set[]) | sort) == ["link=gen5x16", "nph=28"])'
	exits 0 predict stalls
	says "buys nothing"
	record short ext_tags=0
	exits 0 predict short --json
	holds 'any(.changes[]; .set == ["tags=128"] and .buys_nothing) and
		any(.changes[]; .set == ["tag_limit=256"] and .gain_percent == 100)'
}

labels_its_answer() {
	exits 0 predict tags --set tags=96
	for text in "Model ceiling" "Held fixed" "tags from 64 to 96" simulated completer; do
		says "$text"
	done
}

refuses_weak_evidence() {
	build/refdev --no-probe --snapshots 12 --record "$tmp/unprobed"
	refuses --probe unprobed
	record ramp fault=ramp
	refuses "not steady" ramp
	sed '$d' "$tmp/tags" >"$tmp/cut"
	refuses invalid cut
	refuses absent absent
}

refuses_bad_terms() {
	refuses "use tags, tag_limit" tags --set tag=128
	refuses TERM=VALUE tags --set tags
	refuses twice tags --set rtt=1us --set round_trip=2us
	refuses "no unit" tags --set round_trip=800
	refuses "4096 B" tags --set request_size=8KiB
	refuses "32, 256" tags --set tag_limit=64
	for term in tags=0 tags=1.5 tags= link=gen4 nph=-1; do
		refuses "--set: ${term%=*}: " tags --set "$term"
	done
}

record tags
check "the rate follows tags, size and round trip" follows_the_tag_terms
check "the link takes over" lets_the_link_take_over
check "a full link shows its overhead and how completions are split" learns_from_a_full_link
check "the rate follows the credits that ran short" follows_credits
check "credits that the run does not show are asked for" asks_how_fast_credits_return
check "a slow host or a throttled engine stays" keeps_a_limit_that_no_term_moves
check "changes are ranked, and the useless ones marked" ranks_changes
check "the answer says what it is and what it holds fixed" labels_its_answer
check "invalid, unsteady or unprobed evidence is refused" refuses_weak_evidence
check "bad terms are refused" refuses_bad_terms
tap_done
