# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# The rows of fixtures/scenarios.tsv: a device, changes to the contract, waivers, and the
# result that the arithmetic predicts. An empty cell is not checked.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

scenario_names() {
	sed 1d "$FIXTURES/scenarios.tsv" | cut -f1
}

# cell NAME COLUMN
cell() {
	awk -F '\t' -v name="$1" -v title="$2" '
		NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
		$1 == name { print $column[title] }' "$FIXTURES/scenarios.tsv"
}

# scenario_contract NAME
scenario_contract() {
	changes=$(cell "$1" contract) waivers=$(cell "$1" waivers)
	# shellcheck disable=SC2086
	(IFS=';' && contract $changes)
	for id in $waivers; do
		waive "$id"
	done
}

scenario_status() {
	case $(cell "$1" verdict) in
	pass) echo 0 ;;
	fail) echo 1 ;;
	conditional) echo 3 ;;
	esac
}

# scenario_holds NAME: of the last JSON result.
scenario_holds() {
	holds ".verdict == \"$(cell "$1" verdict)\" and .simulated"
	holds '[.questions[].number] == [range(1; 25)]'
	want=$(cell "$1" gb_s)
	[ -z "$want" ] || near .rate_bytes_per_s "${want}e9" 0.02
	want=$(cell "$1" required_tags)
	[ -z "$want" ] || near .required_tags "$want" 0.02
	want=$(cell "$1" limit)
	[ -z "$want" ] || holds ".limit == \"$want\""
	want=$(cell "$1" finding)
	[ -z "$want" ] || finds "$want"
}
