#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# How an experiment's runs are made: their order and arguments, failures, and resuming.

# Commands in plans hold $ for their own shell.
# shellcheck disable=SC2016
. selftests/experiment/lib.sh

results=plan.results/results.jsonl
better='work cycles=700 cache-misses=5'

start() {
	fresh
	fake_perf
}

arms() {
	jq -r 'select(.type == "run") | .arm' "$1" | paste -s -d ' '
}

# Saved results depend on this order, for ever.
order() {
	start
	plan work "$better"
	exits 0 pcie-gate experiment plan.ini
	[ "$(arms $results)" = \
		'treatment bare control aa treatment aa bare control control aa bare treatment' ]
	sed -i '/^seed/d; s/^blocks.*/blocks = 6/; s/^warmup.*/warmup = 1/' plan.ini
	exits 0 pcie-gate experiment plan.ini -o free --json
	[ "$(jq -r .type free/results.jsonl | uniq | paste -s -d ' ')" = 'header start warmup run' ]
	echo "seed = $(jq .seed "$tmp/out")" >>plan.ini
	exits 0 pcie-gate experiment plan.ini -o again
	[ "$(arms free/results.jsonl)" = "$(arms again/results.jsonl)" ]
}

one_argument() {
	start
	printf '#!/bin/sh\nprintf "%%s %%s\\n" $# "$1" >>seen\n' >bin/show
	chmod +x bin/show
	plan 'show {v}' 'show "{v}"' "$(printf '%s\n' '[levels]' 'name = v' \
		"values = two  words, \"it's, ; # \$(touch hit)\", '\"*\" \\ \`touch hit\`', {seed}, -n")"
	sed -i 's/^blocks.*/blocks = 2/' plan.ini
	exits 0 pcie-gate experiment plan.ini
	printf '1 %s\n' 'two  words' "it's, ; # \$(touch hit)" '"*" \ `touch hit`' '{seed}' -n |
		sort >expected
	sort -u seen | diff expected -
	[ ! -e hit ]
}

# fails TREATMENT PROBLEM [MORE]
fails() {
	start
	plan work "$1" "${3-}"
	exits 0 pcie-gate experiment plan.ini --json
	holds ".outcome == \"inconclusive\" and .runs == 12 and
		(.failed_runs | length > 0 and all(.arm == \"treatment\" and (.problem | test(\"$2\"))))"
	exits 0 pcie-gate experiment plan.ini --report
	says "(treatment): "
}

failures() {
	fails "sh -c 'mkdir once && exit 3; $better'" 'exited with status 3'
	says '1 of the runs that it rests on failed'
	says '-30.0%'
	fails "sh -c 'kill -KILL \$\$'" 'status 137'
	fails 'work "cycles=<not counted>"' 'cycles is unknown'
	fails "$better" 'verify exited with status 1' 'verify = test {arm} != treatment'
}

timeout() {
	start
	plan work "sh -c 'mkdir once && exec sleep 600; true'" 'timeout = 1 s'
	exits 0 pcie-gate experiment plan.ini --json
	holds 'any(.failed_runs[]; .arm == "treatment" and (.problem | test("timeout of 1 s")))'
}

bad_evidence() {
	fresh
	plan 'true {evidence}' 'refdev --set fault=overlap --record {evidence}'
	sed -i 's/cycles/rate/; s/cache-misses/stall_host/; s/instructions/request_size/
		s/^blocks.*/blocks = 2/' plan.ini
	exits 0 pcie-gate experiment plan.ini
	says INCONCLUSIVE
	says '(control): the command wrote no {evidence}'
	says '(treatment): the run is invalid evidence'
}

setups() {
	start
	plan 'cp state counts' 'cp state counts'
	sed -i "s/^.control./&\nsetup = cp \/dev\/null state/
		s/^.treatment./&\nsetup = sh -c '$better; cp counts state'/" plan.ini
	exits 0 pcie-gate experiment plan.ini --json
	holds '.outcome == "supported" and .levels[0].noise.change_percent == 0'
}

unknown_event() {
	fresh
	plan true true
	sed -i 's/cycles/rates/' plan.ini
	exits 2 pcie-gate experiment plan.ini
	says 'perf cannot count rates'
	[ ! -e plan.results ]
}

unprivileged() {
	start
	plan work "$better"
	exits 0 env PERF_MODIFIER=:u pcie-gate experiment plan.ini
	says SUPPORTED
	says 'perf counted in user space only'
}

# resumes SIGNAL STATUS: the tool gets the signal during its sixth run.
resumes() {
	start
	cat >bin/count <<END
#!/bin/sh
echo >>calls
if [ \$(wc -l <calls) -eq 6 ]; then
	pcie-gate experiment plan.ini 2>rival
	kill -$1 \$(cat pid)
	exit
fi
exec "\$@"
END
	chmod +x bin/count
	plan 'count work' "count $better"
	exits "$2" sh -c 'echo $$ >pid; exec pcie-gate experiment plan.ini'
	grep 'an experiment is running' rival
	exits 0 pcie-gate experiment plan.ini --report --json
	holds '.outcome == "inconclusive" and .runs == 5 and .failed_runs == []'
	cp $results before
	printf '{"type":"run","ru' >>$results
	exits 0 pcie-gate experiment plan.ini --json
	holds '.outcome == "supported" and .runs == 12 and .resumed'
	cmp -n "$(wc -c <before)" before $results
	[ "$(jq -s 'map(.run | values) == [range(1; 13)]' $results)" = true ]
	exits 0 pcie-gate experiment plan.ini
	says 'holds all the runs already'
	[ "$(wc -l <calls)" -eq 13 ]
}

# damaged SED MESSAGE: the file is refused, and left as it is.
damaged() {
	sed "$1" good >$results
	cp $results before
	exits 2 pcie-gate experiment plan.ini
	says "$2"
	cmp before $results
}

other_results() {
	start
	plan work "$better"
	exits 2 pcie-gate experiment plan.ini --report
	says 'holds no results'
	exits 2 pcie-gate experiment plan.ini -o bin
	says 'bin holds other files'
	exits 0 pcie-gate experiment plan.ini
	cp $results good
	damaged '1s/"version":1/"version":2/' 'results.jsonl:1: these results are of version 2, newer'
	damaged '1s/.*/hello/' "not an experiment's results"
	damaged 4d 'results.jsonl:4: this is not run 2'
	damaged '4s/}$//' 'results.jsonl:4: this is not JSON'
	damaged '/"control"/s/"cycles":1000.0/"cycles":null/' 'did not fail, yet has no cycles'
	damaged '$p' 'this is not run 13'
	sed -i 's/-20%/-10%/' plan.ini
	damaged '' 'the plan is not the one'
}

first_version() {
	exits 0 pcie-gate experiment "$top/selftests/experiment/version-1/plan.ini" --report \
		-o "$top/selftests/experiment/version-1" --json
	holds '.outcome == "supported" and (.levels[0].effect.change_percent | round) == -30'
}

check "the order follows from the recorded seed, after the warm-up" order
check "a level stays one argument, whatever it holds" one_argument
check "a failed run is reported, and leaves the outcome open" failures
check "a run that hangs is stopped" timeout
check "missing or invalid evidence fails its run" bad_evidence
check "each arm's setup comes before its command" setups
with_perf "an unknown event is refused before the first run" unknown_event
check "counts of user space alone come with a warning" unprivileged
check "an interrupted experiment resumes" resumes TERM 2
check "so does one that was killed" resumes KILL 137
check "results that are damaged, newer or another plan's are refused" other_results
check "a plan and results of the first version still open" first_version
tap_done
