#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What an experiment concludes: on the reference device, with perf, and in each way that it can.

. selftests/experiment/lib.sh

examples=$top/Documentation/examples

more_tags() {
	exits 0 pcie-gate experiment "$examples/plan-more-tags.ini" --json
	holds '.outcome == "supported" and .failed_runs == [] and .runs == 12'
	holds '.levels[0] | .effect.ci95_percent[0] > 47 and (.noise.change_percent | fabs) < 1'
	holds '[.setup[] | select(.changed) | [.name, .a, .b]] == [["tag_pool", "64", "192"]]'
}

more_credits() {
	exits 0 pcie-gate experiment "$examples/plan-more-credits.ini" --json
	holds '.outcome == "refuted"'
	holds '.levels[0].mediators[0] | .name == "stall_no_credit" and .a > 0.1 and .as_predicted'
}

# A pool that is full gives a rate in inverse proportion to the round trip.
dose() {
	sed 's/--set rtt_ns=1500 .*nph=14/--no-probe/; s/^blocks.*/blocks = 2/' \
		"$examples/plan-more-tags.ini" >dose.ini
	cat >>dose.ini <<'END'
[dose]
command = sh -c 'refdev --no-probe --set rtt_ns=$((1000 + $1)) --record "$2"' sh {delay_ns} {evidence}
delays = 0, 250 ns, 1 us
adds_to = 1 us
END
	exits 0 pcie-gate experiment dose.ini --json
	holds '.levels[0].dose_response | map(.predicted_percent) == [0, -20, -50] and
		all(.change_percent - .predicted_percent | fabs < 1)'
	exits 0 pcie-gate experiment dose.ini --report
	says 'does not prove the gain from speeding it up'
}

# Counts of faults hardly vary, however busy the machine is.
real_perf() {
	sed 's/^blocks.*/blocks = 3/; s/^values.*/values = 64M/; s/= task-clock/= page-faults/
		s/^down.*/down = minor-faults/' "$examples/plan-cpu.ini" >cpu.ini
	exits 0 pcie-gate experiment cpu.ini --json
	holds '.failed_runs == [] and (.levels[0] | .effect.a > .effect.b and .effect.b > 10 and
		.negative_control.as_predicted and .overhead.a > 0 and .overhead.ci95_percent != null)'
	exits 0 pcie-gate compare cpu.results/*-control.perf --vs cpu.results/*-treatment.perf --json
	holds '.a_runs == 3 and .metrics[0].change_percent < 0'
}

# gives OUTCOME REASON TREATMENT [MORE]
gives() {
	fresh
	fake_perf
	plan "work${level-}" "$3" "$(printf '%b' "${4-}")"
	[ -z "${edit-}" ] || sed -i "$edit" plan.ini
	exits 0 pcie-gate experiment plan.ini --json
	holds ".outcome == \"$1\" and (.reason | contains(\"$2\"))"
}

exact_outcomes() {
	gives supported 'as predicted' 'work cycles=800 cache-misses=500'
	gives refuted 'fell short' 'work cycles=810 cache-misses=500'
	gives refuted 'fell short' 'work cycles=1300 cache-misses=500'
	gives inconclusive 'cache-misses did not clearly move' 'work cycles=700'
	gives inconclusive 'moved the other way' 'work cycles=700 cache-misses=2000'
	gives inconclusive 'negative control moved' 'work cycles=700 cache-misses=5 instructions=700'
}

noisy_outcomes() {
	# shellcheck disable=SC2016
	noise='sh -c '\''echo >>n.$0; work cache-misses=5 $1=$(($(wc -l <n.$0) % 2 * 300 + $2)) $3'\'
	gives inconclusive 'cycles is too noisy' "$noise {arm} cycles 600"
	gives inconclusive 'too noisy to show that it stayed' "$noise {arm} instructions 800 cycles=700"
}

negative_arm() {
	edit='s/^metric = instructions/command = work cycles=990/'
	gives supported 'as predicted' 'work cycles=700 cache-misses=5'
	edit='s/^metric = instructions/command = work cycles=700/'
	gives inconclusive 'negative control moved' 'work cycles=700 cache-misses=5'
}

levels() {
	level=' x={n}'
	treatment='work cache-misses=5 cycles={n}'
	gives supported 'at each n' "$treatment" '[levels]\nname = n\nvalues = 700, 600'
	gives refuted 'at n 900' "$treatment" '[levels]\nname = n\nvalues = 700, 900'
	holds '[.levels[] | .level + " " + .outcome] == ["700 supported", "900 refuted"]'
	edit='s/-20%/-20%, -5%/'
	gives supported 'at each n' "$treatment" '[levels]\nname = n\nvalues = 700, 900'
}

derived_metric() {
	edit='s/^down.*/up = IPC/'
	gives supported 'as predicted' 'work cycles=500'
	holds '.levels[0].mediators[0] | .a == 1 and .b == 2'
}

check "on a tag-limited device, more tags is supported" more_tags
check "more credits is refuted, although credit stalls are not zero" more_credits
check "a dose series follows the predicted curve" dose
with_perf "CPU events come from the installed perf, with no device" real_perf
check "support needs the outcome, the mediators and the negative control" exact_outcomes
check "noise is inconclusive" noisy_outcomes
check "a negative control may be a command" negative_arm
check "each level is judged, and one can refute" levels
check "a ratio of events can be a metric" derived_metric
tap_done
