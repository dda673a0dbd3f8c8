#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A plan is read however it was saved, and one with two readings or none is refused.

. selftests/experiment/lib.sh

examples() {
	pcie-gate experiment --template >template.ini
	sed '/^; \[levels/,$ s/^; \([][a-z_]*\( =\|$\)\)/\1/; s/dma-test/& {size}/' template.ini >full.ini
	for file in template.ini "$top"/Documentation/examples/plan-*.ini full.ini; do
		exits 0 pcie-gate experiment --check "$file" --json
	done
	holds '.planned_runs == 10 * 2 * 7'
}

as_saved() {
	plan 'a' 'b'
	{
		printf '\357\273\277'
		sed 's/^metric/  METRIC/; s/-20%/−20,0 % ; a fifth/; s/$/\r/
			s|cache-misses|"LLC-loads", cpu/event=1,umask=2/u,stall_host|' plan.ini
	} | exits 0 pcie-gate experiment --check - --json
	holds '[.metrics[] | .name + " " + .source] == ["wall_time clock", "cycles perf",
		"LLC-loads perf", "cpu/event=1,umask=2/u perf", "stall_host counters",
		"instructions perf"]'
}

own_metrics_in_any_case() {
	plan 'a' 'b'
	sed 's/= cycles/= Wall_Time/; s/cache-misses/RATE, Stall_Host/' plan.ini |
		exits 0 pcie-gate experiment --check - --json
	holds '[.metrics[] | .name + " " + .source] == ["wall_time clock", "rate counters",
		"stall_host counters", "instructions perf"]'
}

# refused SED MESSAGE [MORE]
refused() {
	plan 'old' 'new' "$(printf '%b' "${3-}")"
	sed -i "$1" plan.ini
	exits 2 pcie-gate experiment plan.ini
	says "$2"
	[ ! -e plan.results ]
}

structure() {
	refused 's/^.outcome./[result]/' 'plan.ini:5: unknown section [result]'
	refused 's/^change/gain/' 'plan.ini:7: unknown key "gain"; [outcome] takes: metric change'
	refused 's/^change/blocks/' 'blocks does not belong in [outcome]; move it to [experiment]'
	refused '/^change/d' 'plan.ini:5: [outcome] lacks change'
	refused '10,11d' 'plan.ini: there is no [negative control] section'
	refused '' 'plan.ini:18: blocks is repeated from line 15' 'blocks = 4'
	refused '' 'plan.ini:18: version: this plan is of version 2, newer than 1' 'version = 2'
	refused 's/blocks = 3/blocks = 1/' 'plan.ini:15: blocks: an interval needs 2'
	refused 's/blocks = 3/blocks = 1000/' 'the plan makes 400000 runs' 'repeats = 100'
	refused '' 'plan.ini:18: timeout: "5" has no unit' 'timeout = 5'
	refused '' 'plan.ini:18: this plan takes no counters from a live device' 'probe = true'
}

predictions() {
	refused 's/-20%/20%/' 'plan.ini:7: change: "20%" is ambiguous'
	refused 's/-20%/+1,500%/' 'plan.ini:7: change: "+1,500%" is ambiguous'
	refused 's/-20%/-20/' 'has no unit'
	refused 's/-20%/0%/' 'cannot be refuted'
	refused 's/-20%/-20%, -30%/' 'one for each level'
	refused 's/= cycles/= read rate/' 'plan.ini:6: metric: "read rate" holds a space'
	refused '/^down/d' 'plan.ini:8: [mediators] names none'
	refused 's/cache-misses/cycles/' 'plan.ini:9: down: cycles is the outcome or a mediator'
	refused 's/= instructions/= cycles/' 'plan.ini:11: metric: cycles is predicted to move'
}

commands() {
	refused 's/= new/= new | tee log/' 'plan.ini:4: command: no shell runs this, so "|"'
	refused 's/= new/= new ; faster/' 'plan.ini:4: command: ";" is ambiguous'
	refused 's/= new/= FAST=1 new/' 'write env before FAST=1'
	refused 's/= new/= new "x/' 'plan.ini:4: command: a " is not closed'
	refused 's/= new/= new {size}/' 'plan.ini:4: command: {size} means nothing here'
	refused 's/= new/= new {evidence}/' "in every arm's command, or in none"
	refused 's/= new/&\nsetup = true/' 'plan.ini:5: setup: it would last into'
	refused '' 'in the control arm: cannot run "old"'
}

levels_and_doses() {
	refused '' 'plan.ini:2: command: it would be the same at every level' '[levels]\nvalues = 1, 2'
	refused '' 'plan.ini:19: values: "1,000, 2,000" is ambiguous' '[levels]\nvalues = 1,000, 2,000'
	refused '' 'quote each item, not the list' '[levels]\nvalues = "1, 2"'
	refused '' 'name: "block size" holds a space' '[levels]\nname = block size'
	refused '' 'give at most 16 items' "[levels]\nvalues = $(seq -s ', ' 17)"
	refused "s/= \(old\|new\)/= sh -c 'echo {level}'/" 'the shell would take "a b" apart' \
		'[levels]\nvalues = a b'
	dose='[dose]\ncommand = x {delay}\ndelays ='
	refused '' 'plan.ini:20: delays: start at 0' "$dose 1us, 2us"
	refused '' 'needs either adds_to' "$dose 0, 2us"
	refused '' 'one change for each delay' "$dose 0, 1us, 2us\npredicted = 0%, +5%"
}

limits() {
	exits 2 capped experiment --check /dev/zero
	says 'this is not text'
	yes '; comment' | exits 2 capped experiment --check -
	says 'over 10000 lines'
	yes | exits 2 capped experiment --check -
	says 'standard input:1: expected'
	tr '\0' x </dev/zero | head -c 1G | exits 2 capped experiment --check -
	says 'longer than the limit of 4096 bytes'
}

check "the template and the examples are sound" examples
check "a BOM, CRLF, case, comments and commas change nothing" as_saved
check "our own metrics may be typed in any case" own_metrics_in_any_case
check "faults of structure are refused with their line" structure
check "so are predictions that cannot be tested" predictions
check "so are commands that would not do what they say" commands
check "so are doubtful levels and doses" levels_and_doses
check "endless input is refused in little memory" limits
tap_done
