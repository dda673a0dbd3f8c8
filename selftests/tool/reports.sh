#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each report holds what a review needs, and text from a file stays text in all of them.
# shellcheck disable=SC2016,SC2089,SC2090

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

hostile='<script>x</script> &amp; "q" ]]> | *b* _i_ `c` [a](b) ![i](j) www.example.org \ ~~s~~'
controls=$(printf '\033[31m \007 \302\233 \377')

all_reports() {
	judge "$@" --html "$tmp/r.html" --markdown "$tmp/r.md" --junit "$tmp/r.xml"
}

# select_from FILE XPATH
select_from() {
	case $1 in
	*.html) xmllint --html --xpath "$2" "$tmp/$1" 2>/dev/null ;;
	*) xmllint --xpath "$2" "$tmp/$1" ;;
	esac
}

terminal_leads_with_the_verdict() {
	contract
	record rtt_ns=1500
	judge 1
	[ "$(awk 'NF { print $1 }' "$tmp/out" | head -n 3 | xargs)" = 'FAIL Cause Next' ]
	says 'simulated'
	grep -E '^round trip +1 us +1.5 us$' "$tmp/out"
	lacks "$(printf '\033')"
	judge 1 --full
	for part in 'ruled out' Resources Efficiency Sensitivity 'Does a miss have a named cause?'; do
		says "$part"
	done
}

only_a_terminal_gets_colour() {
	contract
	record tags=128
	set -- script -qec "$GATE check $tmp/c.ini --evidence $tmp/e.jsonl" /dev/null
	exits 0 env TERM=xterm NO_COLOR= "$@"
	says "$(printf '\033[1;32mPASS')"
	exits 0 env TERM=xterm NO_COLOR=1 "$@"
	lacks "$(printf '\033')"
}

page_is_whole_and_self_contained() {
	contract
	waive no_margin
	record
	for load in 8 512; do
		simulate "depth=$load" "--load=$load"
	done >"$tmp/sweep.jsonl"
	all_reports 3 --sweep "$tmp/sweep.jsonl"
	exits 0 cat "$tmp/r.html"
	for part in 'Rate against target' 'against the pool' 'Read cycles' Sensitivity \
		'Rate against load' Checklist 'speed for area'; do
		says "$part"
	done
	for outside in 'src=' 'href=' 'url(' '@import' '<script' nan; do
		lacks "$outside"
	done
	[ "$(select_from r.html 'count(//svg)')" -eq 4 ]
}

# junit STATUS FAILS [SETTING]
junit() {
	contract
	waive no_margin
	record "$3"
	all_reports "$1"
	[ "$(select_from r.xml 'boolean(//failure)')" = "$2" ]
	[ "$(select_from r.xml '//testsuite[@tests = count(testcase) and
		@failures = count(*/failure) and @skipped = count(*/skipped)] and true()')" = true ]
}

text_stays_text() {
	contract "target.name=$hostile $controls" "instrument.taps_verified_by=$hostile"
	waive no_margin
	record
	export hostile
	rewrite '.[0] += { command: ($ENV.hostile + "\u001b[2J\n# x"), kernel: $ENV.hostile,
		load: $ENV.hostile }'
	all_reports 3 --full
	says "$hostile"
	cmark-gfm --unsafe -e table -e autolink -e strikethrough "$tmp/r.md" >"$tmp/md.html"
	for file in r.html md.html; do
		[ "$(select_from $file 'count(//script | //a | //img | //em | //code | //del)')" -eq 0 ]
		select_from $file 'string(//body)' | grep -F -- "$hostile" >"$tmp/found"
		[ "$(wc -l <"$tmp/found")" -ge 5 ]
	done
	select_from r.xml 'string(//testsuite/@name)' | grep -F -- "$hostile"
	cat "$tmp/out" "$tmp/r.html" "$tmp/r.md" "$tmp/r.xml" >"$tmp/all"
	iconv -f UTF-8 -t UTF-8 "$tmp/all" >/dev/null
	exits 1 env LC_ALL=C.UTF-8 grep '[[:cntrl:]]' "$tmp/all"
	judge 3 --json
	holds '.name | startswith($ENV.hostile)'
}

errors_stay_text() {
	contract "target.rate=$controls"
	judge 2
	mv "$tmp/err" "$tmp/all"
	exits 1 env LC_ALL=C.UTF-8 grep -a '[[:cntrl:]]' "$tmp/all"
}

no_report_takes_the_place_of_an_input() {
	contract
	record tags=128
	cp "$tmp/e.jsonl" "$tmp/other.jsonl"
	ln -sf c.ini "$tmp/link"
	sha256sum "$tmp/c.ini" "$tmp/e.jsonl" "$tmp/other.jsonl" >"$tmp/sums"
	for file in c.ini e.jsonl other.jsonl link none/r.html .; do
		judge 2 --html "$tmp/$file"
	done
	judge 2 --html "$tmp/r" --junit "$tmp/./r"
	sha256sum -c "$tmp/sums"
	judge 2 --html /dev/full
	says 'No space'
}

report_to_standard_output() {
	contract
	record tags=128
	judge 0 --markdown -
	[ "$(head -c 8 "$tmp/out")" = '## PASS:' ]
	judge 2 --markdown - --json
}

invalid_evidence_has_reports_too() {
	contract
	record fault=idle
	all_reports 1 --full
	grep -q 'no traffic' "$tmp/r.html"
	[ "$(select_from r.xml 'boolean(//testcase[@name = "invalid_evidence"]/failure)')" = true ]
}

check 'the terminal report leads with the verdict' terminal_leads_with_the_verdict
check 'only a terminal gets colour' only_a_terminal_gets_colour
check 'the page is whole and self-contained' page_is_whole_and_self_contained
check 'JUnit for a pass' junit 0 false tags=128
check 'JUnit for a conditional pass' junit 3 false tags=64
check 'JUnit for a fail' junit 1 true tags=32
check 'text stays text' text_stays_text
check 'errors stay text' errors_stay_text
check 'no report takes the place of an input' no_report_takes_the_place_of_an_input
check 'a report on standard output' report_to_standard_output
check 'invalid evidence has reports too' invalid_evidence_has_reports_too
tap_done
