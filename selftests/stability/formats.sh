#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Files that release 0.1.0 read or wrote give the same results today, and files from a later
# format say so. Never edit a fixture: add another.

. selftests/lib/tap.sh

gate=$PWD/build/sanitized/pcie-gate
cd selftests/stability/fixtures || exit

recording() {
	exits 3 "$gate" check contract.ini --evidence run.jsonl --at 2027-01-01 --json
	holds '.verdict == "conditional" and .limit == "tag_pool" and .simulated'
	holds '(.rate_bytes_per_s / 16.384e9 - 1 | fabs) < 0.002 and .required_tags == 63'
}

targets() {
	exits 0 "$gate" check contract-targets.ini --evidence run.jsonl --baseline run.jsonl --json
	holds '[.targets[].bound] == [4e9, 30e6, 0.01, 1500] and .baseline.allowed_percent == 3'
}

no_block() {
	exits 3 "$gate" check contract-no-block.ini --measured 3GB/s 3.1GB/s --at 2027-01-01
}

sweep() {
	exits 0 "$gate" check contract-headroom.ini --sweep sweep.jsonl --json
	holds '.verdict == "pass" and (.sweep.steps | length) == 3'
}

suite() {
	exits 3 "$gate" check --suite suite.ini --at 2027-01-01 --json
	holds '.verdict == "conditional" and .name == "two points"'
	holds '[.points[] | .name, .baseline.change_percent] == ["256 B reads", 0, "again", null]'
}

experiment() {
	exits 0 "$gate" experiment plan.ini --report -o results --json
	holds '.outcome == "supported"'
}

# newer FILE ARGUMENT...: the command, in a copy of the fixtures where FILE has version 2.
newer() {
	rm -rf "$tmp/copy"
	cp -R . "$tmp/copy"
	cd "$tmp/copy"
	sed -i 's/^version = 1$/version = 2\nnew = key/; s/"version":1,/"version":2,/' "$1"
	shift
	exits 2 "$gate" "$@"
	says newer
	says upgrade
}

check "a stored contract and recording" recording
check "a stored contract with more targets" targets
check "a stored contract for no counter block" no_block
check "a stored sweep" sweep
check "a stored suite" suite
check "a stored plan and its results" experiment
check "a newer contract says so" newer contract-headroom.ini \
	check contract-headroom.ini --sweep sweep.jsonl
check "newer evidence says so" newer run.jsonl check contract.ini --evidence run.jsonl
check "a newer sweep says so" newer sweep.jsonl check contract.ini --sweep sweep.jsonl
check "a newer suite says so" newer suite.ini check --suite suite.ini
check "a newer plan says so" newer plan.ini experiment plan.ini --check
check "newer results say so" newer results/results.jsonl experiment plan.ini --report -o results
tap_done
