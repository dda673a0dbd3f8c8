#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Scenarios again, live: through the driver, in one guest with a device for each.

# shellcheck source=selftests/tool/scenario.sh
. selftests/tool/scenario.sh

names='roomy-pool no-margin-waived payload-halved extended-tags-off slow-host write-credits'
folder=$PWD/build/scenarios-guest

run_guest() {
	rm -rf "$folder"
	mkdir -p "$folder"
	for name in $names; do
		scenario_contract "$name"
		cp "$tmp/c.ini" "$folder/$name.ini"
		[ $# -eq 0 ] || set -- "$@" --add-device
		for setting in $(cell "$name" device) seed=1; do
			set -- "$@" --set "$setting"
		done
	done
	# shellcheck disable=SC2016
	selftests/vm "$@" -- "cd '$folder'; names='$names'"'
		set -- $DEVICES
		for name in $names; do
			pcie-gate check $name.ini --device $1 --json >$name.json \
				--probe "refload --device $1 --set depth=1 --cycles 1200000" \
				-- refload --device $1 --cycles 3000000
			echo $? >$name.status
			shift
		done'
}

scenario() {
	exits 0 cat "$folder/$1.json"
	scenario_holds "$1"
	holds '.run.kernel != null'
	[ "$(cat "$folder/$1.status")" -eq "$(scenario_status "$1")" ]
}

check 'the guest runs them' run_guest
for name in $names; do
	check "$name" scenario "$name"
done
tap_done
