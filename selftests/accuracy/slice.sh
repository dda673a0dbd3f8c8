#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A seeded slice of the accuracy benchmark. It is too small for the benchmark's targets,
# so it asks only for what a working gate cannot miss.

. selftests/lib/tap.sh

# slice ARGUMENT...: status 1 is a missed target.
slice() {
	build/selftests/accuracy/accuracy --first-seed 1 --trials 0 --interval-runs 0 \
		--predictions 0 "$@" >"$tmp/slice" || [ $? -eq 1 ]
	cat "$tmp/slice"
}

# figure LABEL LEAST MOST: each figure with that label lies between those percentages.
figure() {
	sed -n "s/^ *$1  *\([0-9.]*\)%.*/\1/p" "$tmp/slice" | jq -s . >"$tmp/out"
	holds "length > 0 and min >= $2 and max <= $3"
}

names_true_limits() {
	slice --trials 30
	figure "A true limit is named first" 90 100
	figure "The miss passes" 0 0
	figure "The miss passes with the basic taps" 0 0
}

notices_a_wrong_gate() {
	cat >"$tmp/gate" <<-'END'
		#!/bin/sh
		echo '{"verdict": "pass", "limit": "tag_limit", "limits": ["tag_limit"]}'
	END
	chmod +x "$tmp/gate"
	slice --trials 3 --interval-runs 1 --predictions 1 --gate "$tmp/gate"
	figure "Only wrong limits are named" 100 100
	figure "The miss passes" 100 100
	figure "It covers the long-run rate" 0 0
	figure "The prediction is within 5%" 0 0
}

covers_and_predicts() {
	slice --interval-runs 4 --predictions 5
	figure "It covers the long-run rate" 75 100
	figure "The prediction is within 5%" 60 100
}

check "the gate names true limits, and passes no miss" names_true_limits
check "a gate that is wrong scores as wrong" notices_a_wrong_gate
check "intervals cover and predictions hold" covers_and_predicts
tap_done
