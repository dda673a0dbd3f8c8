#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Every reader refuses huge, deep and endless input, within 256 MiB and a few seconds of
# CPU. The sanitizers cannot run under such a cap, so this is the ordinary build.

. selftests/lib/tap.sh

fixtures=selftests/stability/fixtures
mkdir "$tmp/results"
ln -s /dev/stdin "$tmp/results/results.jsonl"

gate() {
	prlimit --as=$((256 << 20)) --cpu=10 build/pcie-gate "$@"
}

# read_as KIND: reads standard input.
read_as() {
	case $1 in
	contract) gate check - --evidence $fixtures/run.jsonl ;;
	evidence) gate check $fixtures/contract.ini --evidence - ;;
	sweep) gate check $fixtures/contract.ini --sweep - ;;
	suite) gate check --suite - ;;
	lspci) gate inspect --lspci - ;;
	perf-stat) gate compare - ;;
	plan) gate experiment --check - ;;
	results) gate experiment $fixtures/plan.ini --report -o "$tmp/results" ;;
	esac
}

# repeated TEXT BYTES: on one line.
repeated() {
	yes "$1" | tr -d '\n' | head -c "$2"
}

gigabyte_line() { repeated x 1000000000; }
deep_arrays() { repeated [ 60000 && echo; }
deep_objects() { repeated '{"a":' 60000 && echo; }
zeros() { cat /dev/zero; }
short_lines() { yes; }
long_lines() { yes "$(repeated 'garbage ' 1000)"; }
blank_lines() { yes ''; }
comments() { yes '# comment'; }

GARBAGE="gigabyte_line deep_arrays deep_objects zeros short_lines long_lines blank_lines comments"

refuses() {
	for garbage in $GARBAGE; do
		echo "$garbage"
		$garbage | exits 2 read_as "$1"
		says "pcie-gate: "
		lacks "out of memory"
	done
}

# after_start FILE STATUS KIND: the same, once the first two lines have been accepted.
after_start() {
	for garbage in $GARBAGE; do
		echo "$garbage"
		{ head -n 2 "$1" && $garbage; } | exits "$2" read_as "$3"
		lacks "out of memory"
	done
}

names_the_limit() {
	gigabyte_line | exits 2 read_as evidence
	says "limit of 262144 bytes"
	deep_objects | exits 2 read_as evidence
	says "nested too deeply"
	comments | exits 2 read_as contract
	says "over 10000 lines"
}

endless_recordings() {
	yes "$(cat $fixtures/run.jsonl)" | exits 1 read_as sweep
	says 256
	yes "$(cat $fixtures/run.jsonl)" | exits 1 read_as evidence
	says "several recordings"
}

for kind in contract evidence sweep suite lspci perf-stat plan results; do
	check "$kind: huge, deep and endless input is refused" refuses "$kind"
done
check "evidence that turns to garbage fails" after_start $fixtures/run.jsonl 1 evidence
check "results that turn to garbage are refused" \
	after_start $fixtures/results/results.jsonl 2 results
check "a refusal names the limit" names_the_limit
check "endless sound recordings end" endless_recordings
tap_done
