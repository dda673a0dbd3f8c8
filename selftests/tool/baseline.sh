#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A run that meets its target still fails if it fell from its baseline, and says what moved.
# baseline_bench has the error rates.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

old=$tmp/old.jsonl
short=--snapshots=12
simulate $short >"$old"

easy() {
	contract 'target.rate=1 GB/s' "$@"
}

# moves TERMS SETTING...
moves() {
	terms=$1
	shift
	easy
	record $short "$@"
	judge 1 --baseline "$old" --json
	holds '.findings == ["regressed"]'
	holds "(.baseline.moved | join(\" \")) == \"$terms\""
	near .baseline.change_percent "(100 * (.rate_bytes_per_s / 16.384e9 - 1))" 0.02
}

# only TERM CHANGE SETTING...: in both runs the settings limit the rate, and are not to blame.
only() {
	term=$1 setting=$2
	shift 2
	easy
	simulate $short "$@" >"$tmp/limited"
	record $short "$@" "$setting"
	judge 1 --baseline "$tmp/limited" --json
	holds ".baseline.moved == [\"$term\"]"
}

a_small_fall_is_allowed() {
	record $short rtt_ns=1040
	easy
	judge 0 --baseline "$old" --json
	near .baseline.change_percent -3.85 0.02
	easy target.regression=2%
	judge 1 --baseline "$old"
	says 'round_trip: from 1 us to 1.04 us'
	waive regressed
	judge 3 --baseline "$old"
}

a_rise_passes_and_says_why() {
	easy
	record $short tags=96
	judge 0 --baseline "$old" --json
	near .baseline.change_percent 50 0.02
	holds '.baseline.moved_details == [{id: "tag_pool", was: "64", now: "96", worse: false}]'
}

noise_is_no_fall() {
	easy target.regression=0%
	simulate $short jitter=90 seed=1 >"$tmp/one"
	simulate $short jitter=90 seed=2 >"$tmp/other"
	for order in 'one other' 'other one'; do
		cp "$tmp/${order% *}" "$tmp/e.jsonl"
		judge 0 --baseline "$tmp/${order#* }" --json
		holds '.baseline | .change_percent != 0 and .moved == []'
	done
}

a_run_of_another_workload_is_not_compared() {
	easy
	record $short transfer=64
	judge 1 --baseline "$old" --json
	holds '.findings == ["wrong_workload"] and .baseline.change_percent == null'
}

# refused TEXT SETTING...
refused() {
	text=$1
	shift
	easy
	simulate $short "$@" >"$tmp/bad"
	exits 2 "$GATE" check "$tmp/c.ini" --evidence "$old" --baseline "$tmp/bad"
	says "bad: the baseline $text"
}

it_is_read_before_anything_runs() {
	easy
	head -n 9 "$old" >"$tmp/cut"
	exits 2 "$GATE" check "$tmp/c.ini" --baseline "$tmp/cut" -- touch "$tmp/ran"
	says 'cut short'
	[ ! -e "$tmp/ran" ]
	exits 2 "$GATE" check "$tmp/c.ini" --evidence - --baseline "$old" --html "$old"
	says 'named twice'
}

check 'a longer round trip' moves round_trip rtt_ns=1100
check 'fewer tags' moves tag_pool tags=48
check 'extended tags left off' moves tag_limit ext_tags=0
check 'smaller requests' moves request_size mrrs=128
check 'a slower link' moves link link=gen3x8
check 'replays' moves link_errors replay=50
check 'fewer credits' moves credits nph=8
check 'descriptors' moves descriptors overhead_bytes=16
check 'a slower host' moves completer completer_gb_s=12
check 'a slower sink' moves device_sink sink_gb_s=12
check 'less work queued' moves work_supply depth=32
check 'a throttle half way' moves device_sink slow=sink slow_at_ns=120000 slow_gb_s=8
check 'two terms, the worst first' moves 'tag_pool round_trip' tags=32 rtt_ns=1200
check 'a short queue is not blamed for a longer round trip' only round_trip rtt_ns=1500 depth=32
check 'nor is a small buffer' only round_trip rtt_ns=1500 completion_buffer=8192
check 'nor are gaps between batches for a slower host' only completer completer_gb_s=14 \
	tags=256 batch=128 think_ns=4000
check 'a small fall is allowed, and a fall can be waived' a_small_fall_is_allowed
check 'a rise passes, and says why' a_rise_passes_and_says_why
check 'noise is no fall' noise_is_no_fall
check 'a run of another workload is not compared' a_run_of_another_workload_is_not_compared
check 'an invalid baseline' refused 'is invalid' fault=overlap
check 'a baseline of other sizes' refused 'is of another workload: reads averaged' transfer=64
check 'a baseline of another mix' refused 'is of another workload: reads were' read_share=50
check 'a baseline that hung' refused 'has no steady rate' slow=completer slow_at_ns=250000
check 'it is read before anything runs, and never overwritten' it_is_read_before_anything_runs
tap_done
