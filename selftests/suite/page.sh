#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The page marks what is wrong and folds the rest, and its plots show the figures where they are.

# shellcheck source=selftests/suite/lib.sh
. selftests/suite/lib.sh

OPEN='//details[@open]/summary/text()'

page() {
	judge "$@" --html "$tmp/r.html"
}

# figure TITLE: an XPath.
figure() {
	echo "//figure[starts-with(figcaption, '$1')]"
}

path_of() {
	xmllint --html --xpath "string($1/@d)" "$tmp/r.html" 2>/dev/null
}

# reads TITLE CLASS X VALUE: in that plot, the first path of CLASS shows VALUE at pixel X or just
# after it, to 1% of the axis. The scale is read from the grid, as a person would.
reads() {
	in=$(figure "$1")
	step=$(xmllint --html --xpath "string($in//*[@class = 'end'][2])" "$tmp/r.html" 2>/dev/null)
	{
		path_of "$in//*[@class = 'grid'][1]"
		path_of "$in//*[@class = 'grid'][2]"
		path_of "$in//*[@class = '$2']"
	} | grep -o '[ML][0-9.]* [0-9.]*' | tr -d ML |
		awk -v step="${step%% *}" -v x="$3" -v want="$4" '
		NR == 1 { zero = $2 }
		NR == 2 { scale = step / (zero - $2) }
		NR > 2 && $1 >= x { got = (zero - $2) * scale; exit }
		END { print got, "for", want; exit !((got - want)^2 < (step / 25)^2) }'
}

a_fail_marks_its_cause() {
	contract
	record rtt_ns=1500
	page 1
	selects r.html "$OPEN" Causes
	selects r.html '//details//tr[@class = "bad"]/td[1]/text()' round_trip
	selects r.html '//tr[@class = "differs"]/td/text()' 'round trip|1 us|1.5 us'
	selects r.html 'string(//tr[1][@class = "bad"]/th)' Cause
	selects r.html 'count(//details[not(@open)]//td[. = "ruled out"]) > 5' true
	selects r.html 'count(//details[@open]//td[. = "ruled out"])' 0
	reads Rate mean 200 10.92
	reads Rate bound 0 16
}

a_pass_is_folded() {
	contract design.tags=128
	record tags=128 jitter=10
	page 0
	selects r.html 'count(//details[@open] | //tr[@class != "good"])' 0
}

a_narrow_tag_space_is_a_term() {
	contract
	record ext_tags=0
	page 1
	selects r.html '//tr[@class = "differs"]/td/text()' 'tag space|64 tags|32 enabled'
}

missing_answers_are_unfolded() {
	contract instrument.taps_verified_by=
	record tags=128
	page 1
	selects r.html "$OPEN" 'Questions that lack an answer'
	selects r.html '//details[@open]//td[1]/text()' '19|21'
}

each_direction_has_a_plot() {
	contract target.rate=8GB/s workload.read_share=75% design.credit_return=200ns
	record tags=128 read_share=75 offered_gb_s=12
	page 0
	reads Reads mean 200 9
	reads Reads bound 0 6
	reads Writes mean 200 3
	reads Writes bound 0 2
	selects r.html "count($(figure 'Read cycles') | $(figure 'Write cycles'))" 2
}

# A strip is 30 pixels high. The second is of the waits for a tag, which begin half way.
stalls_show_when() {
	contract
	record tags=128 offered_gb_s=20 slow=completer slow_at_ns=200000 slow_gb_s=4 --cycles=100000
	page 1
	in=$(figure 'Read cycles')
	selects r.html "$in//*[@class = 'end name']/text()" 'issuing|no_tag|no_work'
	path_of "$in//*[@class = 'stall']" | grep -o 'V[0-9.]*' | tr -d V |
		awk '{ y[NR] = $1 } END { exit !(y[2] == y[NR] && y[NR] - y[NR - 1] > 27) }'
}

a_baseline_is_a_level() {
	contract
	simulate tags=128 >"$tmp/old.jsonl"
	record tags=128 completer_gb_s=20
	page 1 --baseline "$tmp/old.jsonl"
	reads Rate earlier 0 29.22
	reads Rate mean 200 20
}

figures_with_no_recording() {
	exits 1 "$GATE" check selftests/stability/fixtures/contract-no-block.ini --html "$tmp/r.html" \
		--at 2027-01-01 --measured 1.2GB/s 1.5GB/s 1.3GB/s 1.4GB/s
	reads Each bound 0 2000
	reads Each mean 150 1500
	selects r.html 'count(//figure)' 1
	selects r.html '//details[summary = "Causes"]//td[1]/text()' unexplained
	selects r.html '//details[@open][summary = "Waivers"]//td[2]/text()' void
	exits 1 grep -E 'snapshots|0000:00:00|ruled out \(' "$tmp/r.html"
}

# Gen4 x16 carries 31.51 GB/s. Of 256 B, a completion takes 276 B of it; a write takes 280 B, and
# a read's request 24 B on the same side. A plot of one size has it in the middle, at pixel 260.
a_suite_plots_under_the_ceiling() {
	simulate tags=128 >"$tmp/old.jsonl"
	simulate rtt_ns=1500 >"$tmp/reads.jsonl"
	simulate read_share=0 offered_gb_s=20 >"$tmp/writes.jsonl"
	simulate read_share=50 tags=128 offered_gb_s=20 >"$tmp/both.jsonl"
	for way in writes:0 both:50; do
		contract "workload.read_share=${way#*:}%" design.credit_return=200ns
		mv "$tmp/c.ini" "$tmp/${way%:*}.ini"
	done
	contract
	{
		point reads evidence=reads.jsonl baseline=old.jsonl
		point writes contract=writes.ini evidence=writes.jsonl
		point both contract=both.ini evidence=both.jsonl
	} >"$tmp/s.ini"
	suite 1 --html "$tmp/all.html"
	sed '/<details class="point"/,$d' "$tmp/all.html" >"$tmp/r.html"
	reads Reads missed 0 10.92
	reads Reads aim 0 16
	reads Reads before 0 29.22
	reads Reads ceiling 259 29.22
	reads Writes met 0 20
	reads Writes ceiling 259 28.81
	reads Both ceiling 259 53.07
}

check 'a FAIL marks its cause, and folds what was ruled out' a_fail_marks_its_cause
check 'a PASS marks nothing, and is folded' a_pass_is_folded
check 'a narrow tag space is a term that differs' a_narrow_tag_space_is_a_term
check 'missing answers are unfolded' missing_answers_are_unfolded
check 'each direction has a plot' each_direction_has_a_plot
check 'stalls show when they came' stalls_show_when
check 'a baseline is a level in the plot' a_baseline_is_a_level
check 'figures with no recording' figures_with_no_recording
check 'a suite plots its points under the ceiling' a_suite_plots_under_the_ceiling
tap_done
