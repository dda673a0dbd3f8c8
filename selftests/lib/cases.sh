# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Folders of cases. Each row of FOLDER/cases.tsv has a name, the tool's arguments, a jq filter
# over its JSON that sees the exit status as $status, and the reason. Source it after tap.sh,
# with GATE set to the tool's absolute path.

# cases_hold FOLDER: names each row that comes out wrong.
cases_hold() (
	cd "$1" || exit
	right=0 wrong=0
	sed 1d cases.tsv >"${tmp:?}/cases"
	while IFS='	' read -r name arguments filter why; do
		status=0
		eval "\"\$GATE\" $arguments --json" >"$tmp/case" 2>/dev/null </dev/null || status=$?
		if [ "$(jq -s --argjson status $status ".[0] | $filter" "$tmp/case")" = true ]; then
			right=$((right + 1))
		else
			wrong=$((wrong + 1))
			echo "wrong: $name: $why"
		fi
	done <"$tmp/cases"
	[ $wrong -eq 0 ] && [ $right -gt 0 ]
)

# check_sample_cases NAME: all the cases in that folder of PCIE_GATE_SAMPLES, or a skip.
check_sample_cases() {
	if [ -f "${PCIE_GATE_SAMPLES:-}/$1/cases.tsv" ]; then
		check "the samples in $1" "$PCIE_GATE_SAMPLES/run-cases" "$PCIE_GATE_SAMPLES/$1" "$GATE"
	else
		skip "the samples in $1" "PCIE_GATE_SAMPLES has no $1"
	fi
}
