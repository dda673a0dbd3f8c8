#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A suite gives the worst verdict of its points, and one report of each kind.
# shellcheck disable=SC2016

# shellcheck source=selftests/suite/lib.sh
. selftests/suite/lib.sh

contract
waive no_margin
simulate tags=128 >"$tmp/pass.jsonl"
simulate tags=64 >"$tmp/waived.jsonl"
simulate rtt_ns=1500 >"$tmp/fail.jsonl"

# points NAME...: a suite of those recordings.
points() {
	number=0
	for name; do
		number=$((number + 1))
		point "$name-$number" "evidence=$name.jsonl"
	done >"$tmp/s.ini"
}

the_worst_counts() {
	points pass pass
	suite 0
	says 'PASS  s.ini: 2 of 2 points pass (simulated device)'
	says 'point 2 of 2: judging pass-2'
	points pass waived
	suite 3
	says 'CONDITIONAL PASS  s.ini: 1 of 2 points needs a waiver'
	suite 0 --allow-conditional
	suite 1 --at 2100-01-01
	points fail waived pass fail
	suite 1 --allow-conditional
	says 'round_trip at 2 points; at fail-1, the unloaded round trip is 1.5 us'
	grep -E '^fail-4 +FAIL +rate +10.92 GB/s +16 GB/s +target_missed by round_trip' "$tmp/out"
}

json_is_that_of_each_check() {
	points fail waived pass
	suite 1 --json
	holds '.verdict == "fail" and [.points[].name] == ["fail-1", "waived-2", "pass-3"]'
	jq -S '.points[] | .name = .contract_name | del(.contract_name, .evidence)' "$tmp/out" \
		>"$tmp/together"
	for name in fail waived pass; do
		"$GATE" check "$tmp/c.ini" --evidence "$tmp/$name.jsonl" --json | jq -S .
	done | diff - "$tmp/together"
}

damage_fails_and_garbage_stops() {
	head -n 20 "$tmp/pass.jsonl" >"$tmp/cut.jsonl"
	points cut pass
	suite 1 --html "$tmp/r.html"
	says 'invalid_evidence at cut-1'
	exits 1 grep -w 'nan\|inf' "$tmp/r.html"
	echo hello >"$tmp/garbage.jsonl"
	points pass garbage
	suite 2
	says '[point garbage-2]'
}

one_report_of_each_kind() {
	points pass fail waived fail
	suite 1 --junit "$tmp/r.xml" --html "$tmp/r.html" --markdown "$tmp/r.md" --full
	[ "$(grep -c '^Checklist' "$tmp/out")" -eq 4 ]
	selects r.xml 'count(/testsuites/testsuite)' 4
	selects r.xml '//testcase[@name = "verdict"][failure]/@classname' \
		' classname="pcie-gate.fail-2.verdict"| classname="pcie-gate.fail-4.verdict"'
	selects r.html '/html/body/div/table//tr[@class = "bad"]/td[1][not(../th)]/text()' \
		'fail-2|fail-4'
	selects r.html '/html/body/details[@open]/summary/text()' ' fail-2| waived-3'
	selects r.html 'count(/html/body/details)' 4
	grep -F '| **fail-2** | **FAIL** |' "$tmp/r.md"
	[ "$(grep -c '^### ' "$tmp/r.md")" -eq 3 ]
}

baselines_from_the_file_or_a_folder() {
	simulate tags=128 link=gen3x16 >"$tmp/slower.jsonl"
	simulate tags=128 completer_gb_s=20 >"$tmp/new.jsonl"
	{
		point a evidence=new.jsonl baseline=pass.jsonl
		point b evidence=new.jsonl
	} >"$tmp/s.ini"
	suite 1 --json
	holds '.points | .[0].findings == ["regressed"] and .[1].baseline == null'
	mkdir "$tmp/old"
	suite 2 --baseline "$tmp/old"
	says 'holds none'
	cp "$tmp/slower.jsonl" "$tmp/old/a.jsonl"
	suite 0 --baseline "$tmp/old"
	says 'only 1 of the 2'
}

mixed_builds_are_noted() {
	cp "$tmp/pass.jsonl" "$tmp/e.jsonl"
	rewrite '.[0].device.build_id = "0000000000000007"'
	points pass e
	suite 0
	says 'not all recorded on one build'
	points pass pass
	suite 0
	lacks 'one build'
}

notes_of_points_come_up() {
	cp "$tmp/pass.jsonl" "$tmp/e.jsonl"
	rewrite '.[0].contract_sha256 = "0" * 64'
	points pass e e
	suite 0
	says 'at e-2, this contract is not the one that was given at recording'
	says '2 points have notes'
	suite 1 --strict
	says 'chosen_afterwards at 2 points'
}

no_report_takes_the_place_of_an_input() {
	sed 's/^name = .*/name = another/' "$tmp/c.ini" >"$tmp/d.ini"
	echo notes >"$tmp/notes"
	{
		point a evidence=pass.jsonl
		point b contract=d.ini evidence=fail.jsonl baseline=notes
	} >"$tmp/s.ini"
	(cd "$tmp" && sha256sum s.ini c.ini d.ini notes ./*.jsonl) >"$tmp/sums"
	for file in s.ini c.ini d.ini notes fail.jsonl waived.jsonl; do
		suite 2 --html "$tmp/$file"
		lacks 'point 1 of'
	done
	(cd "$tmp" && sha256sum -c sums)
}

names_stay_text() {
	hostile='<script>x</script> &amp; "q" | *b* `c` www.example.org'
	{
		printf '[suite]\nname = %s\n' "$hostile"
		point "$hostile $(printf '\033(0 \377')" evidence=fail.jsonl
	} >"$tmp/s.ini"
	suite 1 --junit "$tmp/r.xml" --html "$tmp/r.html" --markdown "$tmp/r.md"
	cmark-gfm --unsafe -e table -e autolink "$tmp/r.md" >"$tmp/md.html"
	for file in r.html md.html; do
		selects $file 'count(//script | //a | //em | //code)' 0
		selects $file "count(//td[starts-with(., '$hostile')]) > 0" true
	done
	selects r.xml "starts-with(//testsuite/@name, '$hostile')" true
	cat "$tmp/out" "$tmp/err" "$tmp/r.html" "$tmp/r.md" "$tmp/r.xml" >"$tmp/all"
	iconv -f UTF-8 -t UTF-8 "$tmp/all" >/dev/null
	exits 1 env LC_ALL=C.UTF-8 grep '[[:cntrl:]]' "$tmp/all"
}

check 'the worst verdict counts' the_worst_counts
check 'the JSON of a point is that of its own check' json_is_that_of_each_check
check 'damaged evidence fails, and what is none stops the suite' damage_fails_and_garbage_stops
check 'one report of each kind' one_report_of_each_kind
check 'baselines from the file, or from a folder' baselines_from_the_file_or_a_folder
check 'mixed builds are noted' mixed_builds_are_noted
check 'the notes of points come up' notes_of_points_come_up
check 'no report takes the place of an input' no_report_takes_the_place_of_an_input
check 'names stay text' names_stay_text
tap_done
