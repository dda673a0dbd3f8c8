#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A suite's file is read as people type it, and a slip in it is named before anything runs.

# shellcheck source=selftests/suite/lib.sh
. selftests/suite/lib.sh

contract
record tags=128

# refused TEXT LINE...: a suite of these lines is refused, with TEXT.
refused() {
	text=$1
	shift
	printf '%s\n' "$@" >"$tmp/s.ini"
	suite 2
	says "$text"
	lacks 'point 1 of'
}

slips_are_named() {
	good=$(point a evidence=e.jsonl)
	refused 'no [point NAME] section' '[suite]'
	refused 's.ini:1: the point has no name' '[point]'
	refused 'unknown section [target]; a suite has' '[target]'
	refused 's.ini:4: [point b]: it lacks contract' "$good" '[point b]' evidence=e.jsonl
	refused 'nothing to judge' "$(point a)"
	refused 'takes no command' "$good" command=true
	refused 'takes no command' "$good" probe=true
	refused 'unknown key "evidense"; [point] takes: contract' "$good" evidense=x
	refused 'repeated from line 3' "$good" evidence=e.jsonl
	refused 'has no value' "$good" 'baseline = ""'
	refused 'the point "a" of line 1' "$good" "$(point A evidence=e.jsonl)"
	refused 'cannot be told from' '[point a b]' '[point a/b]'
	refused 'no shell runs this' "$(point a 'command = load | tee log')"
	refused 'ambiguous' "$(point a command=load 'probe = load ; at depth 1')"
	refused 'newer' '[suite]' 'version = 2' 'new = key'
}

missing_files_are_named_first() {
	for key in contract baseline sweep; do
		refused "[point b]: cannot open $tmp/none" "$(point a evidence=e.jsonl)" \
			"$(point b evidence=e.jsonl $key=none)"
	done
	refused "cannot open $tmp/none" "$(point a evidence=e.jsonl)" "$(point b evidence=none)"
}

bounds_hold() {
	refused 'over 100 bytes' "[point $(printf '%0101d' 0)]"
	refused 's.ini:1001: there are over 1000 points' "$(seq -f '[point %g]' 1001)"
	point "$(printf '%0100d' 0)" evidence=e.jsonl >"$tmp/s.ini"
	suite 0
}

typed_loosely() {
	cp "$tmp/e.jsonl" "$tmp/run #2.jsonl"
	printf '\357\273\277; a note\r\n[ Point  "64 B Reads" ] ; the first\r\n' >"$tmp/s.ini"
	printf '  Contract: "c.ini"\r\n\tEVIDENCE=run #2.jsonl ; the latest' >>"$tmp/s.ini"
	suite 0 --json
	holds '.points | length == 1 and .[0].name == "64 B Reads"'
}

paths_start_at_the_file() {
	mkdir -p "$tmp/deep/er"
	cp "$tmp/e.jsonl" "$tmp/deep/er/-"
	{
		point up contract=../../c.ini evidence=../../e.jsonl
		point absolute "contract=$tmp/c.ini" evidence=-
	} >"$tmp/deep/er/s.ini"
	cd "$tmp/deep"
	exits 0 "$GATE" check --suite er/s.ini
	cd er
	exits 0 "$GATE" check --suite s.ini
	exits 0 "$GATE" check --suite - <s.ini
}

options_of_one_run_are_refused() {
	point a evidence=e.jsonl >"$tmp/s.ini"
	for options in "$tmp/c.ini" '--from 1us' '--probe true' '--sweep x' '-- true'; do
		# shellcheck disable=SC2086
		suite 2 $options
		says 'gives each point'
	done
	suite 2 --evidence "$tmp"
	says 'would do nothing'
	suite 2 -o "$tmp/new"
	[ ! -e "$tmp/new" ]
}

check 'slips are named' slips_are_named
check 'missing files are named before any point is judged' missing_files_are_named_first
check 'the bounds hold' bounds_hold
check 'a file that is typed loosely' typed_loosely
check 'paths start at the file' paths_start_at_the_file
check 'the options of one run are refused' options_of_one_run_are_refused
tap_done
