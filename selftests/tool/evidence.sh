#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Evidence that is damaged, or that cannot be true, never passes, and says why.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

simulate tags=128 >"$tmp/good.jsonl"
contract

is_invalid() {
	judge 1 --json
	holds '.verdict == "fail" and .limit == null'
	holds "any(.finding_details[]; .id == \"invalid_evidence\" and (.text | contains(\"$1\")))"
}

# damaged TEXT COMMAND...: as a filter on the evidence.
damaged() {
	text=$1
	shift
	"$@" <"$tmp/good.jsonl" >"$tmp/e.jsonl"
	is_invalid "$text"
}

# intact COMMAND...
intact() {
	"$@" <"$tmp/good.jsonl" >"$tmp/e.jsonl"
	judge 0
}

# unreadable TEXT COMMAND...
unreadable() {
	text=$1
	shift
	"$@" <"$tmp/good.jsonl" >"$tmp/e.jsonl"
	judge 2
	says "$text"
}

# untrue TEXT FILTER: well-formed evidence of something wrong.
untrue() {
	cp "$tmp/good.jsonl" "$tmp/e.jsonl"
	rewrite "$2"
	is_invalid "$1"
}

# fault NAME TEXT
fault() {
	record tags=128 "fault=$1"
	is_invalid "$2"
}

# passes FILTER
passes() {
	cp "$tmp/good.jsonl" "$tmp/e.jsonl"
	rewrite "$1"
	judge 0
}

no_line_can_go() {
	for line in $(seq "$(wc -l <"$tmp/good.jsonl")"); do
		sed "${line}d" "$tmp/good.jsonl" >"$tmp/e.jsonl"
		judge $((line == 1 ? 2 : 1))
	done
}

no_byte_can_change() {
	size=$(wc -c <"$tmp/good.jsonl")
	awk -v size="$size" 'BEGIN { srand(1); while (n++ < 60) print int(rand() * size) }' >"$tmp/at"
	while read -r offset; do
		cp "$tmp/good.jsonl" "$tmp/e.jsonl"
		printf '~' | dd of="$tmp/e.jsonl" bs=1 seek="$offset" conv=notrunc status=none
		status=0
		"$GATE" check "$tmp/c.ini" --evidence "$tmp/e.jsonl" >/dev/null 2>&1 || status=$?
		echo "offset $offset: status $status"
		[ "$status" -eq 1 ] || [ "$status" -eq 2 ]
	done <"$tmp/at"
}

cut_evidence_keeps_its_figures() {
	damaged 'cut short' head -c -2000
	near .rate_bytes_per_s 29.22e9 0.02
}

reset_gives_no_rate() {
	fault reset 'was reset'
	holds '.rate_bytes_per_s == null'
}

check 'the intact file passes' intact cat
check 'so it does with CRLF' intact sed 's/$/\r/'
check 'and with a byte order mark' intact sed '1s/^/\xef\xbb\xbf/'
check 'and as another program writes it' passes .
check 'unknown keys and records are skipped' passes \
	'map(.later = [1] | if .counters then .counters.later = 1 else . end) |
	.[:9] + [{type: "later"}] + .[9:]'
check 'a real device with a true clock' passes '.[0].simulated = false'

check 'no end' damaged 'cut short' head -n -1
check 'cut within a line' cut_evidence_keeps_its_figures
check 'only a header' damaged 'cut short' head -n 1
check 'a missing line' damaged 'a line is missing' sed 20d
check 'reordered' damaged reordered sed '20{h;d};21G'
check 'a repeated line' damaged repeated sed 20p
check 'a changed digit' damaged checksum sed '20s/"rtt_max":/&1/'
check 'a changed header' damaged checksum sed '1s/"tags":128/"tags":256/'
check 'a line of garbage' damaged 'line 20' sed '20s/.*/garbage/'
check 'two recordings' damaged 'several recordings' cat - "$tmp/good.jsonl"
check 'no line can go' no_line_can_go
check 'no byte can change' no_byte_can_change
check 'an empty file' unreadable empty true
check 'not evidence' unreadable 'pcie-gate record' cat "$tmp/c.ini"
check 'a newer format' unreadable 'newer format' sed '1s/"version":1/"version":2/'

check 'a workload that failed' untrue 'status 3' '.[-1].status = 3'
check 'an overflow' untrue overflowed '.[-2].counters.overflow = 1'
check 'a counter that ran backward' untrue 'ran backward' '.[20].counters.bytes_retired = 0'
check 'a basic counter absent' untrue 'stall_host is absent' 'map(del(.counters.stall_host?))'
check 'a rate beyond the link' untrue 'can carry' '.[0].path[0].express.lnksta = 259'
check 'a clock that disagrees' untrue 'device clock' \
	'.[0].simulated = false | map(if .time_ns then .time_ns *= 2 else . end)'
check 'a probe slower than the load' untrue 'unloaded round trip' \
	'map(if .counters then .counters.rtt_unloaded_sum *= 2 else . end)'
check 'a reset' reset_gives_no_rate
check 'a link change' fault retrain 'the link changed'
check 'overlapping stalls' fault overlap overlapping
check 'a stall while issuing' fault stall_issuing 'issued and stalled'
check 'occupancy above the pool' fault over_pool 'above the pool'
check 'failed completions' fault failed_completions 'completions failed'
check 'no traffic' fault idle 'no traffic'
tap_done
