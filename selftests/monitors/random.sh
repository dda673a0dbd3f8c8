#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: random.sh [SEED]...
#
# In each shape, a monitor's taps are what happened in random traffic, cycle by cycle.
. selftests/lib/tap.sh
. selftests/monitors/lib.sh

for seed in "${@:-1}"; do
	while read -r name shape; do
		case $name in '#'*) continue ;; esac
		# shellcheck disable=SC2086
		check "$name, seed $seed" follows hardware $shape seed="$seed"
	done <selftests/monitors/shapes
done
tap_done
