# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Contracts and evidence for the tool's tests. Source it from the top of the tree.

# shellcheck source=selftests/lib/tap.sh
. selftests/lib/tap.sh

unset COLUMNS
GATE=${GATE:-$PWD/build/sanitized/pcie-gate}
FIXTURES=$PWD/selftests/tool/fixtures
# A sanitizer's finding must not look like a FAIL.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

# contract [SECTION.KEY=VALUE]...: writes the reference contract, changed, to $tmp/c.ini.
# An empty VALUE removes the key.
contract() {
	cp "$FIXTURES/contract.ini" "$tmp/c.ini"
	for change; do
		key=${change%%=*}
		sed -i "/^${key#*.} = /d" "$tmp/c.ini"
		[ -z "${change#*=}" ] ||
			printf '[%s]\n%s = %s\n' "${key%.*}" "${key#*.}" "${change#*=}" >>"$tmp/c.ini"
	done
}

# waive ID [FLOOR [EXPIRES]]: adds a waiver to that contract.
waive() {
	printf '[waiver %s]\ntraded = speed for area\nowner = the test\nfloor = %s\nexpires = %s\n' \
		"$1" "${2:-10 GB/s}" "${3:-2099-12-31}" >>"$tmp/c.ini"
}

# simulate [KEY=VALUE | --OPTION]...: prints a recording of the reference device.
simulate() {
	for word; do
		shift
		case $word in
		-*) set -- "$@" "$word" ;;
		*) set -- "$@" --set "$word" ;;
		esac
	done
	build/refdev "$@" --record -
}

# record ...: the same, in $tmp/e.jsonl.
record() {
	simulate "$@" >"$tmp/e.jsonl"
}

# judge STATUS [OPTION]...: checks that evidence against that contract.
judge() {
	judge_status=$1
	shift
	exits "$judge_status" "$GATE" check "$tmp/c.ini" --evidence "$tmp/e.jsonl" "$@"
}

# rewrite FILTER: passes the records of that evidence, as an array, through jq, and then
# numbers and seals them by the documented format, as someone's own test bench would.
rewrite() {
	jq -cs "map(if .counters then .counters.rtt_min = null else . end) | $1 |
		to_entries[] | .value.number = .key | .value" "$tmp/e.jsonl" >"$tmp/records"
	sed '$d' "$tmp/records" >"$tmp/e.jsonl"
	sum=$(gzip <"$tmp/e.jsonl" | tail -c 8 | od -An -N4 -tx4 | tr -d ' ')
	tail -n 1 "$tmp/records" |
		jq -c --arg sum "$sum" '.count = .number | .checksum = $sum' >>"$tmp/e.jsonl"
}

# finds ID: the last JSON result has that finding.
finds() {
	holds "any(.findings[]; . == \"$1\")"
}

# near PATH VALUE SHARE: its figure at PATH lies within SHARE of VALUE.
near() {
	holds "$1 != null and ($1 / $2 - 1 | fabs) <= $3"
}
