#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: traces.sh [FOLDER]
#
# Other people's bus traffic, from FOLDER or the fixtures: each trace is counted exactly, and judged
# rightly from the bus alone.
. selftests/tool/lib.sh

# Each row of a table, as an object.
rows() {
	jq -cRs 'split("\n") | map(select(. != "") | split("\t")) | .[0] as $keys |
		.[1:][] | [$keys, map(tonumber? // .)] | transpose | map({(.[0]): .[1]}) | add' "$1"
}

is_counted_exactly() {
	jq -r 'to_entries | .[:map(.key) | index("run_starts_ns")][] | "--set=\(.key)=\(.value)"' \
		"$tmp/row" >"$tmp/sets"
	rm -f "$tmp/e.jsonl"
	xz -dc "$folder/$name.vcd.xz" >"$tmp/trace.vcd"
	xargs -d '\n' -a "$tmp/sets" build/replay "$bus" "$tmp/trace.vcd" --record "$tmp/e.jsonl" \
		--run-from "$(jq .run_starts_ns "$tmp/row")ns"
	exits 0 jq -s 'map(.counters | values) | last + {peak: map(.occupancy_max) | max}' "$tmp/e.jsonl"
	holds "$(cat "$tmp/row") as \$true | .requests_issued == \$true.read_requests and
		.requests_retired == \$true.read_requests and .bytes_retired == \$true.read_bytes and
		.completions == (\$true.completions // .requests_retired) and
		.completions_failed == \$true.failed_reads and .peak == \$true.occupancy_max and
		.writes_issued == \$true.write_requests and .bytes_written == \$true.write_bytes and
		.lost_cycles + .stall_overlap + .stall_while_issuing + .occupancy_over_pool == 0"
}

is() {
	jq -e "$1" "$tmp/row" >/dev/null
}

# On AMD's bus, only the first of the true limits counts.
is_judged_rightly() {
	cp "$folder/$name.ini" "$tmp/c.ini"
	if is '.failed_reads > 0'; then
		judge 1 --json
		finds invalid_evidence
		return
	fi
	if is '.met == 1'; then
		printf '[design]\nph_credits = unlimited\npd_credits = unlimited\n' >>"$tmp/c.ini"
		judge 0 --json
	else
		judge 1 --json
		finds target_missed
		holds '.findings - ["target_missed", "no_margin", "missing_evidence"] == []'
	fi
	near .rate_bytes_per_s "$(jq .gb_s "$tmp/row")e9" 0.02
	limits=$(jq -c --arg bus "$bus" '.true_limits / "," | if $bus == "amd" then .[:1] else . end' \
		"$tmp/row")
	holds "(.limit | IN(${limits}[])) or
		(${limits}[0] == \"engine\" and (.limits + .cannot_rule_out | any(. == \"engine\")))"
}

for bus in axi4 amd; do
	folder=${1-selftests/monitors/fixtures}/traces-$bus
	if [ ! -f "$folder/traces.tsv" ]; then
		skip "the samples in traces-$bus" "PCIE_GATE_SAMPLES has no traces-$bus"
		continue
	fi
	rows "$folder/traces.tsv" >"$tmp/rows"
	while read -r row; do
		printf '%s\n' "$row" >"$tmp/row"
		name=$(jq -r .name "$tmp/row")
		check "$name is counted exactly" is_counted_exactly
		check "$name is judged rightly" is_judged_rightly
	done <"$tmp/rows"
done
tap_done
