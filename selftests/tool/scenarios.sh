#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Every scenario gives the predicted rate, limit and verdict, from the evidence alone.

# shellcheck source=selftests/tool/scenario.sh
. selftests/tool/scenario.sh

scenario() {
	scenario_contract "$1"
	# shellcheck disable=SC2046
	record $(cell "$1" device)
	judge "$(scenario_status "$1")" --json
	scenario_holds "$1"
	# One screen of 80 by 24 holds the report and the next prompt.
	export COLUMNS=80
	judge "$(scenario_status "$1")"
	[ "$(wc -l <"$tmp/out")" -le 23 ]
	[ "$(wc -L <"$tmp/out")" -le 80 ]
}

for name in $(scenario_names); do
	check "$name" scenario "$name"
done
tap_done
