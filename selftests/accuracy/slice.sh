#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A seeded slice of the accuracy benchmark. It is too small for the benchmark's targets,
# so it asks only for what a working gate cannot miss.

. selftests/lib/tap.sh

trials=$tmp/trials

accuracy() {
	build/selftests/accuracy/accuracy --first-seed 1 --trials 0 --untidy-trials 0 \
		--interval-runs 0 --predictions 0 "$@"
}

# score ARGUMENT...: status 1 is a missed target.
score() {
	accuracy --score "$trials" "$@" >"$tmp/slice" || [ $? -eq 1 ]
	cat "$tmp/slice"
}

# figure LABEL LEAST MOST: each figure with that label lies between those percentages.
figure() {
	sed -n "s/^ *$1  *\([0-9.]*\)%.*/\1/p" "$tmp/slice" | jq -s . >"$tmp/out"
	holds "length > 0 and min >= $2 and max <= $3"
}

# gate_that_says JSON
gate_that_says() {
	printf "#!/bin/sh\necho '%s'\n" "$1" >"$tmp/gate"
	chmod +x "$tmp/gate"
}

simulates_without_a_gate() {
	accuracy --simulate "$trials" --gate "$tmp/absent" --trials 20 --untidy-trials 16 \
		--interval-runs 4 --predictions 4
	cksum "$trials"/* >"$tmp/before"
	accuracy --simulate "$trials" --trials 20
	cksum "$trials"/* | cmp - "$tmp/before"
}

a_trial_can_be_reproduced() {
	command=$(jq -r .command "$trials/untidy-1.facts.json")
	# shellcheck disable=SC2086
	build/${command% run.jsonl} - | cmp - "$trials/untidy-1.jsonl"
	# shellcheck disable=SC2086
	build/${command% run.jsonl} - --set taps=basic_only | jq -c .counters >"$tmp/real"
	jq -c .counters "$trials/untidy-1-basic.jsonl" | cmp - "$tmp/real"
}

names_true_limits() {
	score --trials 1
	figure "A true limit is named first" 80 100
	figure "A miss passes, [a-z ]*[a-z]" 0 0
}

notices_a_wrong_gate() {
	gate_that_says '{"verdict": "fail", "findings": ["no_margin"], "limit": "tag_limit",
		"limits": ["tag_limit"]}'
	score --trials 1 --untidy-trials 1 --interval-runs 1 --predictions 1 --gate "$tmp/gate"
	figure "Only wrong limits are named" 80 100
	figure "A miss passes, [a-z ]*[a-z]" 100 100
	figure "It covers the long-run rate" 0 0
	figure "The prediction is within 5%" 0 0
	gate_that_says '{"verdict": "fail", "findings": ["not_steady"], "limit": "unexplained"}'
	score --untidy-trials 1 --gate "$tmp/gate"
	figure "A true limit is named first" 0 0
	figure "A device that meets its target is refused" 100 100
}

covers_and_predicts() {
	score --interval-runs 1 --predictions 1
	figure "It covers the long-run rate" 75 100
	figure "The prediction is within 5%" 60 100
}

refuses_what_it_cannot_score() {
	mkdir "$tmp/other"
	exits 2 accuracy --score "$tmp/other" --trials 1
	says "holds no trial"
	echo '{"outco' >"$tmp/other/tidy-7.facts.json"
	exits 2 accuracy --score "$tmp/other" --trials 1
	says "tidy-7.facts.json is damaged"
}

check "trials are simulated once, with no gate" simulates_without_a_gate
check "a trial's command gives its recordings again" a_trial_can_be_reproduced
check "the gate names true limits, and passes no miss" names_true_limits
check "a gate that is wrong scores as wrong" notices_a_wrong_gate
check "intervals cover and predictions hold" covers_and_predicts
check "an empty or damaged folder is refused" refuses_what_it_cannot_score
tap_done
