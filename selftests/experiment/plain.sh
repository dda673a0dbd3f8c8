#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# An A/B needs only its two commands, and any experiment can take the rate that they print.

# Commands in plans hold $ for their own shell.
# shellcheck disable=SC2016
. selftests/experiment/lib.sh

benchmarks=$top/selftests/inspect/benchmarks

# ab CONTROL TREATMENT [LINE]...: a short plain plan, with those lines under [experiment].
ab() {
	fresh
	printf '[control]\ncommand = %s\n[treatment]\ncommand = %s\n' "$1" "$2" >plan.ini
	shift 2
	printf '%s\n' '[experiment]' 'blocks = 3' 'warmup = 0' "$@" >>plan.ini
}

two_commands() {
	fresh
	exits 0 pcie-gate experiment 'echo 2 GB/s' --vs 'echo 3 GB/s' --json
	holds '.outcome == "different" and .runs == 30 and .hypothesis == null and (.levels[0] |
		.effect.name == "workload_rate" and (.effect.change_percent | round) == 50 and
		.effect.predicted_percent == null and .mediators == [] and
		.negative_control == null and .wall_time.a > 0)'
	folder=$(jq -r .results "$tmp/out")
	exits 0 pcie-gate experiment "$folder/plan.ini" -o "$folder" --report
	says 'DIFFERENT: workload_rate is higher with the treatment: +50.0%'
	lacks Hypothesis
	exits 0 pcie-gate compare "$folder"/*-control.out --vs "$folder"/*-treatment.out
	says '+50.0%'
	exits 0 pcie-gate experiment 'echo 2 GB/s' --vs 'echo 3 GB/s'
	says "saved in ${folder%1.results}2.results"
	sed -i '$d' "${folder%1.results}2.results/results.jsonl"
	exits 0 pcie-gate experiment 'echo 2 GB/s' --vs 'echo 3 GB/s'
	says 'resuming after run 29 of 30'
	exits 0 pcie-gate experiment 'echo 2 GB/s' --vs 'echo 2000 MB/s'
	says 'INCONCLUSIVE: workload_rate did not clearly change'
}

bad_commands() {
	fresh
	exits 2 pcie-gate experiment true --vs 'true | cat'
	says 'pcie-gate: command: no shell runs this'
	exits 2 pcie-gate experiment true --vs "$(printf 'true\n[levels]')"
	says 'keep the command on one line'
	exits 2 pcie-gate experiment true --vs absent
	says 'in the treatment arm: cannot run "absent"'
	exits 2 pcie-gate experiment plan.ini --metric rate
	says 'go with --vs'
	exits 2 pcie-gate experiment true --vs true --metric wall_time --direction read
	says 'which the plan does not use'
	[ -z "$(ls)" ]
}

no_rate() {
	ab 'echo 12 files' 'echo 1 GB/s'
	exits 0 pcie-gate experiment plan.ini --json
	holds '.levels[0].effect.name == "wall_time" and .failed_runs == [] and
		(.reason | test("only some runs printed a rate"))'
	[ -z "$(find plan.results -name '*-control.out')" ]
	ab "cat $benchmarks/ib-write-latency.txt" true
	exits 0 pcie-gate experiment plan.ini --json
	holds '.levels[0].effect.name == "wall_time" and
		(.run_warnings[0].problem | test("workload_rate is unknown.*latency"))'
}

rate_asked_for() {
	ab "sh -c 'echo 1 GB/s; echo no such disk >&2; exit 1'" 'echo finished' '[outcome]' \
		'metric = Workload_Rate'
	exits 0 pcie-gate experiment plan.ini
	says INCONCLUSIVE
	says 'exited with status 1; its output ends: 1 GB/s no such disk'
	says '-treatment.out: it holds no rate'
}

real_dd() {
	ab 'dd if=/dev/zero of=/dev/null bs=1k count=9' 'dd if=/dev/zero of=/dev/null count=9'
	exits 0 pcie-gate experiment plan.ini --json
	holds '.levels[0].effect | .name == "workload_rate" and .unit == "B/s" and .a > 0 and .b > 0'
	holds 'any(.setup[]; .name == "benchmark" and .a == "dd")'
}

choices() {
	sizes="cat $benchmarks/ib-write-all-sizes.txt"
	ab "$sizes" "$sizes" 'transfer = 1024 B' 'direction = read'
	exits 0 pcie-gate experiment plan.ini
	says '5.25 GB/s'
}

levels() {
	ab 'echo {level} GB/s' "sh -c 'echo \$((\$1 * \$1)) GB/s' sh {level}" '[levels]' 'values = 1, 2'
	exits 0 pcie-gate experiment plan.ini --json
	holds '.outcome == "different" and [.levels[].outcome] == ["inconclusive", "different"]'
}

hypothesis() {
	fresh
	fake_perf
	plan "sh -c 'work; echo 2 GB/s'" "sh -c 'work cache-misses=5; echo 3 GB/s'" \
		'verify = echo 9 GB/s'
	sed -i 's/= cycles/= workload_rate/; s/-20%/+40%/' plan.ini
	exits 0 pcie-gate experiment plan.ini --json
	holds '.outcome == "supported" and (.levels[0].effect.change_percent | round) == 50'
}

quoted() {
	ab '"echo 2 GB/s"' "'./my bench'"
	printf '#!/bin/sh\necho 1 GB/s\n' >'my bench'
	chmod +x 'my bench'
	exits 0 pcie-gate experiment plan.ini
	says 'lower with the treatment: -50.0%'
	exits 2 pcie-gate experiment true --vs './my bench --fast'
	says 'the name of the program "./my bench" holds a space; put it in quotes'
	exits 2 pcie-gate experiment true --vs '"true >log"'
	says 'no shell runs this'
}

# looks_up STATUS METRIC TEXT
looks_up() {
	exits "$1" pcie-gate experiment true --vs true --metric "$2" --check
	says "$3"
}

metrics_are_looked_up() {
	looks_up 2 rate. 'perf cannot count rate.: it is no event'
	says 'did you mean rate?'
	looks_up 2 stall-no-tag 'did you mean stall_no_tag?'
	looks_up 2 no_such_pmu/bytes/ 'it is no event'
	looks_up 0 no_such_pmu/event=1/ 'this machine lacks its PMU'
	looks_up 0 cs perf
	lacks Warning
	looks_up 0 cycles perf
}

without_perf() {
	exits 0 env PATH=/nowhere "$top/build/pcie-gate" experiment true --vs true --metric IPC --check
	says 'IPC would come from perf, which is missing'
	exits 2 env PATH=/nowhere "$top/build/pcie-gate" experiment true --vs true --metric rate. --check
}

check "two commands are enough, and their plan is kept" two_commands
check "faulty ones are refused before anything is made" bad_commands
check "wall time decides unless every run prints a rate" no_rate
check "a rate that the plan asks for must be there" rate_asked_for
check "dd's rate is taken from its standard error" real_dd
check "a plan picks a benchmark's size and direction" choices
check "any level can show a difference" levels
check "a hypothesis may be about the workload's rate" hypothesis
check "a command may be quoted whole, and a program's name may hold a space" quoted
with_perf "--check refuses a metric that perf does not have" metrics_are_looked_up
check "without perf, it warns of likely events and refuses the rest" without_perf
tap_done
