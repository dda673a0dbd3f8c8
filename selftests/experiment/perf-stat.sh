#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# perf stat's output is read rightly in each form that people save, or refused with the reason.

. selftests/experiment/lib.sh

samples=$top/selftests/experiment/perf-stat

# read_back FILE: compares it with itself.
read_back() {
	exits 0 pcie-gate compare "$1" --vs "$1" --json
}

# An event's rows in expected.tsv are its values in order, over runs and repeated names.
sample() {
	read_back "$samples/$1"
	grep "^$1	" "$samples/expected.tsv" | cut -f 2,3 >rows
	cut -f 1 rows | sort -u | while read -r event; do
		awk -F '\t' -v event="$event" '$1 == event { print $2 }' rows |
			sed 's/^not-\(.*\)/"not \1"/' | paste -s -d , >values
		holds "[.metrics[] | select(.name == \"$event\") | .a_values[] as \$value |
			\$value // .a_state] == [$(cat values)]"
	done
	lacks 'were not read'
	holds '[.metrics[].name | select(test("blocks|queued|Topdown"))] == []'
	holds 'all(.metrics[]; (.a == null) == (.a_state != "counted"))'
}

# reads TEXT FILTER: of the metrics in TEXT, as an object of each one's values.
reads() {
	printf '%b\n' "$1" >in.txt
	read_back in.txt
	holds "[.metrics[] | {(.name): .a_values}] | add | $2"
}

refuses() {
	printf '%b\n' "$1" >in.txt
	exits 2 pcie-gate compare in.txt --vs in.txt
	says "$2"
}

numbers() {
	for number in 1234567 1,234,567 1.234.567 '1 234 567' "1'234'567" 12,34,567 \
		'1\0342\0200\0257234\0342\0200\0257567' '1\0240234\0240567'; do
		reads "  $number      cycles" '. == {cycles: [1234567]}'
	done
	for number in 1,234.50 1.234,50 '1 234,50' 1234,50; do
		reads "  $number msec task-clock" '. == {"task-clock": [1234.5]}'
	done
	reads '  1.234 msec task-clock  # 0.5 CPUs utilized' '.["task-clock"] == [1.234]'
	reads ' 55,400 +- 0,123 seconds time elapsed ( +- 0,2% )' '.[] == [55.4]'
}

ambiguous_numbers() {
	refuses '\n  1,234 msec task-clock' 'in.txt:2: "1,234" is ambiguous'
	refuses '  812.752   cycles\n  3.000912448 seconds time elapsed' \
		'in.txt:1: "812.752" is ambiguous'
	refuses '1,234;;cycles;100;100,00' 'in.txt:1: "1,234" is ambiguous'
	refuses '  7   faults\n  12,34,5   cycles' 'in.txt:2: "12,34,5" is not a number'
	refuses '{"counter-value" : "-5", "event" : "cycles"}' 'in.txt:1: "-5" is not a number'
	refuses '{"counter-value" : "5", "event" : "cyc' 'in.txt:1: this row of JSON is damaged'
	refuses '5,,faults,9,100.00\n1.2E+9,,cycles,9,100.00' 'in.txt:2: this row of CSV is not as'
	refuses '5,,cycles,"342,052,055",100.00' 'in.txt:1: this row of CSV is not as'
}

program_output() {
	heading=" Performance counter stats for 'x':"
	end='  1.5 seconds time elapsed'
	reads "500 cycles\n1,2,3\n$heading\n  7   cycles\n  3 jobs done\n$end\n9 cycles\n4 files" \
		'. == {cycles: [7], "seconds time elapsed": [1.5]}'
	reads "50%... $heading\n  7   cycles\n$end" '.cycles == [7]'
	reads "$(printf '%s\n' "$heading" '  7   cycles' "$end" | sed 's/ /\xc2\xa0/g')" 'length == 2'
	reads '  7   cycles  (\033[31m50.00%\033[m)' '.cycles == [7]'
	holds '.metrics[0].a_running_percent == 50'
	reads '12,,rows,4\n5,,cycles,9,100.00\n8 cycles\n3,,faults,9,100.00' \
		'. == {cycles: [5], faults: [3]}'
	refuses 'hello\n3 jobs done' 'in.txt holds no counts from perf stat'
}

several_runs() {
	row=',9,100.00\n'
	reads "1,,cycles${row}2,,faults${row}3,,cycles${row}4,,faults$row" \
		'. == {cycles: [1, 3], faults: [2, 4]}'
	reads "1,,cycles,one${row}2,,cycles,two$row" 'length == 1'
	holds '[.metrics[].a] == [1, 2] and .setup[0].a == "one, two"'
	reads "5,,cpu/event=1,umask=2/u$row" '.["cpu/event=1,umask=2/u"] == [5]'
}

intervals() {
	reads ' 1.000000001  5   cycles\n 2.000000001  6   cycles\n 1.000000002  7   cycles' \
		'.cycles == [11, 7]'
	reads ' 1.000000001  5   cycles\n 2.000000001  <not counted>   cycles' '.cycles == [5]'
	reads ' 1.000000001  5   cycles\n 2.000000001  <not counted>   cycles  (0.00%)' \
		'.cycles == [null]'
}

# row_in_pieces FORM SECOND COUNT EVENT: a row of perf stat -I, with a "|" after each of its writes.
row_in_pieces() {
	case $1 in
	text) printf '%6d.000000001 |%18d |     |%-32s| # |  22.285| K/sec |\n' "$2" "$3" "$4" ;;
	csv) printf '%6d.000000001,|%d,|,|%s|,3373161,100.00|,22.234,K/sec|\n' "$2" "$3" "$4" ;;
	json)
		printf '{"interval" : %d.000000001, |"counter-value" : "%d.000000", |' "$2" "$3"
		printf '"unit" : "", |"event" : "%s", |"pcnt-running" : 100.00, |' "$4"
		printf '"metric-value" : 22.234, |"metric-unit" : "K/sec"|}|\n'
		;;
	esac
}

# torn FORM EVENT...: a program prints before each write in turn. Each total is then right or
# unknown, and the user is told why.
torn() {
	form=$1
	shift
	fresh
	for second in 1 2 3; do
		for event; do
			row_in_pieces "$form" $second $((100 << second)) "$event"
		done
	done >pieces
	for text in 'done\n' '1+0 records in\n' '16777216 bytes (17 MB) copied'; do
		for at in $(seq "$(tr -cd '|' <pieces | wc -c)"); do
			sed -z "s/|/$text/$at; s/|//g" pieces >in.txt
			"$top/build/pcie-gate" compare in.txt --vs in.txt --json >>results 2>>errors ||
				[ $? = 2 ]
		done
	done
	if grep -v 'the program printed into it' errors; then false; fi
	jq -es 'length > 0 and all(.[]; any(.warnings[]; test("^An interval lacks")) as $told |
		(.metrics | map({(.name): .a}) | add) as $totals |
		all($totals[$ARGS.positional[]]; . == 1400 or (. == null and $told)))' \
		results --args "$@"
}

missing_rows() {
	first='     1.000000001  5   cycles\n     1.000000001  1   faults'
	reads "$first\n     2.000000001  6   cycles" '. == {cycles: [11], faults: [null]}'
	holds 'any(.warnings[]; test("^An interval lacks its row of faults"))'
	reads "$first\n\r50% done     2.000000001  6   cycles\n     2.000000001  2   faults" \
		'. == {cycles: [11], faults: [3]}'
	reads "$first\n1.500000001\ncopied, 0.000171234 s" '. == {cycles: [5], faults: [1]}'
	first='     1.000000001  a-1  5   cycles\n     1.000000001  b-2  1   cycles'
	reads "$first\n     2.000000001  a-1  6   cycles" '.["b-2:cycles"] == [1]'
	reads "$first\n     2.000000001  a-1  6   cycles\n     2.000000001  b-2 done\n  1   cycles" \
		'. == {"a-1:cycles": [11], "b-2:cycles": [null]}'
}

limits() {
	exits 2 capped compare /dev/zero --vs /dev/zero
	says 'this is not text'
	yes | exits 2 capped compare - --vs /dev/null
	says "are not perf's"
	yes "$(printf '%0100000d' 0 | tr 0 x)" | exits 2 capped compare - --vs /dev/null
	says "are not perf's"
	tr '\0' x </dev/zero | head -c 1G | exits 2 capped compare - --vs /dev/null
	says 'standard input:1: the line is longer than the limit'
	yes '1,,cycles,9,100.00' | exits 2 capped compare - --vs /dev/null
	says 'over 16384 counters'
	yes '1.5 seconds time elapsed' | exits 2 capped compare - --vs /dev/null
	says 'over 10000 runs'
}

in_locale() {
	env -u LC_ALL LOCPATH="$tmp" LANG=C LC_NUMERIC="${numeric-C}" "$@"
}

# Touching 16 MB takes about 4,000 faults, or a few hundred with huge pages. The program and perf
# share the file, and each writes whole lines, so that neither tears the other's by chance.
measure() {
	: >live.txt
	# shellcheck disable=SC2016
	in_locale perf stat --log-fd 3 --append -e task-clock,page-faults,cycles "$@" -- sh -c '
		echo 1,024 blocks queued
		echo "$(dd if=/dev/zero of=/dev/null bs=16M count=1 2>&1)"
		sleep 0.03' >>live.txt 2>&1 3>&1
	read_back live.txt
}

# installed [LOCALE]: each form gives what plain CSV in the C locale does.
installed() {
	measure -x ';'
	faults=$(grep ';page-faults' live.txt | cut -d ';' -f 1)
	if [ $# -gt 0 ]; then
		printf 'LC_NUMERIC\ncopy "%s"\nEND LC_NUMERIC\n' "$1" >numeric
		localedef -c -f UTF-8 -i ./numeric "./$1.UTF-8" 2>/dev/null || [ -d "$1.UTF-8" ]
		numeric=$1.UTF-8
		[ -n "$(in_locale locale thousands_sep)" ]
	fi
	for form in '' '-x,' '-x;' -j; do
		for mode in '' '-r 2' '-I 20' '-I 20 --summary'; do
			# shellcheck disable=SC2086
			measure $form $mode
			lacks 'were not read'
			holds "[.metrics[] | {(.name | sub(\":u\$\"; \"\")): .}] | add |
				(.[\"page-faults\"].a / $faults | . > 0.8 and . < 1.25) and
				(.[\"task-clock\"] | .unit == \"msec\" and .a > 0.5 and .a < 20000) and
				.cycles.a != 0 and (.cycles.a_values | length) == 1 and
				(keys - [\"page-faults\", \"task-clock\", \"cycles\", \"workload_rate\"] |
					all(startswith(\"seconds\")))" || { cat live.txt && false; }
		done
	done
}

installed_options() {
	measure -r 2 --table
	holds '[.metrics[].name][-1] == "seconds time elapsed"'
	lacks 'were not read'
	for form in '' '-x,' '-x|' '-x:' -j; do
		rm -f saved.txt
		for program in true pwd; do
			perf stat -e page-faults:u,task-clock -o saved.txt --append $form $program
		done
		read_back saved.txt
		holds '.a_runs == 2 and .metrics[0].name == "page-faults:u" and .metrics[0].a > 9'
	done
}

installed_scopes() {
	for form in '' '-x,' -j; do
		for scope in -A:CPU0 --per-core:S0-D0-C0 --per-socket:S0 --per-node:N0; do
			measure -a $form "${scope%:*}"
			holds "any(.metrics[]; .name == \"${scope#*:}:task-clock\" and .a > 20)"
		done
	done
}

for file in $(sed 1d "$samples/expected.tsv" | cut -f 1 | uniq); do
	check "$file gives its expected values" sample "$file"
done
check "numbers are read in each locale's form" numbers
check "an ambiguous number is refused with its line" ambiguous_numbers
check "a program's own output is passed over" program_output
check "appended runs and cgroups are told apart" several_runs
check "intervals add up, unless one was missed" intervals
check "an interval that lacks a row leaves that total unknown" missing_rows
for form in text csv json; do
	check "a program that prints into the only row ($form) makes no wrong total" \
		torn $form page-faults
	check "likewise with two events" torn $form page-faults cycles
done
check "endless input is refused in little memory" limits
with_perf "the installed perf is read in each form" installed
for locale in en_US de_DE fr_FR de_CH en_IN; do
	with_perf "likewise in $locale" installed $locale
done
with_perf "likewise with --table, --append and other separators" installed_options
if perf stat -a -e task-clock true >/dev/null 2>&1; then
	check "likewise by CPU, core, socket and node" installed_scopes
else
	skip "likewise by CPU, core, socket and node" "perf may not count on every CPU here"
fi
tap_done
