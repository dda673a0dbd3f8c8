#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What perf prints beside plain counts: metrics, tables, boxes and shares. What looks like a count
# is read or reported. The lines follow the formats in perf's util/stat-display.c.

. selftests/experiment/lib.sh
GATE=$top/build/sanitized/pcie-gate
# shellcheck source=selftests/lib/cases.sh
. "$top/selftests/lib/cases.sh"

heading=" Performance counter stats for 'x':"
end='  1.5 seconds time elapsed'

# reads FILTER LINE...: of the metrics in those lines, as an object of each one's values.
reads() {
	filter=$1
	shift
	printf '%s\n' "$@" >in.txt
	exits 0 pcie-gate compare in.txt --vs in.txt --json
	holds "[.metrics[] | {(.name): .a_values}] | add | del(.[\"seconds time elapsed\"]) | $filter"
}

# whole FILTER LINE...: likewise, with no line left over.
whole() {
	reads "$@"
	lacks 'were not read'
}

ran() {
	holds "[.metrics[].a_running_percent] == $1"
}

metrics() {
	want='. == {cas: [9], "bw_total": [4000.5], "tma_bad": [null], CPI: [0.5]}'
	whole "$want" "$heading" '  9      cas   #   4000.5 MB/s  bw_total' \
		'   #     -nan %  tma_bad' '   #     0.50 CPI' "$end"
	holds '[.metrics[1, 2] | [.unit, .derived, .a_state]] ==
		[["MB/s", true, "counted"], ["%", true, "not counted"]]'
	whole "$want" '9,,cas,10,100.00,4000.5,MB/s  bw_total' ',,,,,%  tma_bad' ',,,,0.50,CPI'
	whole "$want" \
		'{"counter-value" : "9", "event" : "cas", "metric-value" : 4000,5, "metric-unit" : "MB/s  bw_total"}' \
		'{"metric-value" : -nan, "metric-unit" : "%  tma_bad"}' \
		'{"metric-value" : "0.500000", "metric-unit" : "CPI"}'
	whole '. == {cas: [9], bw_total: [4000.5], ipc: [-1.25]}' "$heading" \
		' 9 cas # 4000,5 MB/s bw_total' '#  -1,250 per cycle  ipc' '1,5 seconds time elapsed'
	whole '. == {"tma_retiring": [25, 27]}' '  #  25.0 %  tma_retiring' '  #  27.0 %  tma_retiring'
}

restatements() {
	whole 'keys == ["branch-misses", "cs", "cycles", "task-clock"]' "$heading" \
		'  1.00 msec task-clock   #  0.9 CPUs utilized' '  5   cs   #  1.2 K/sec' \
		'  7   cycles   #  3.1 GHz' '     #  0.17  stalled cycles per insn' \
		'  2   branch-misses   #  2.00% of all branches' '  #  3 runs' "$end"
}

places() {
	whole '. == {"S0:cas": [9], "S0:bw_a": [1.5], "S0:bw_b": [2.5], "S1:cas": [8], "S1:bw_a": [3.5]}' \
		"$heading" 'S0   1   9   cas  #  1.5 MB/s  bw_a' 'S0   1      #  2.5 MB/s  bw_b' \
		'S1   1   8   cas  #  3.5 MB/s  bw_a' "$end"
	whole '[.["tma_x [cpu_core]", "tma_y [cpu_core]", "tma_x [cpu_atom]"][]] == [1.5, 2.5, 3.5]' \
		"$heading" '  7   cycles' '  TopdownL1 (cpu_core)  #  1.5 %  tma_x' \
		'   #  2.5 %  tma_y   (40.00%)' '  TopdownL1 (cpu_atom)  #  3.5 %  tma_x' "$end"
	ran '[100, 40, 40, 100, 100]'
	whole '.["IPC [cpu_core]"] == [2] and length == 4' '  4   cycles [cpu_core]' \
		'  1   cycles [cpu_atom]' '  8   instructions [cpu_core]'
}

metrics_over_intervals() {
	whole '. == {cas: [6], bw_a: [18], bw_b: [2]}' '#  time   counts unit events' \
		'  1.000000000   1   cas  #  10.0 MB/s  bw_a' '  1.000000000      #   1.0 %  bw_b' \
		'  2.000000000   2   cas  #  20.0 MB/s  bw_a' '  2.000000000      #   nan %  bw_b' \
		'  2.500000000   3   cas  #  30.0 MB/s  bw_a' '  2.500000000      #   4.0 %  bw_b'
	says 'means over the intervals'
}

shares() {
	whole 'length == 3' "$heading" '  5   cycles' '(10.00%)' '  6   faults   #' '1.2 K/sec (20.00%)' \
		'  7   branches  #  3.0 M/sec' '( +- 0.10% )  (30.00%)' "$end"
	ran '[10, 20, 30, 100]'
	whole '. == {cas: [5], bw_total: [4.5]}' "$heading" '> 5   cas   #  4.5 MB/s' '> bw_total' "$end"
	whole '.cycles == [5]' '  5   cycles   (scaled from 25.00%)'
	ran '[25]'
	whole '.instructions == [3]' ' 1.000000000  1  instructions  #  1.00  insn per cycle' \
		' 1.000000000    #  0.10  stalled cycles per insn  (50.00%)' ' 2.000000000  2  instructions'
	ran '[50]'
}

iostat() {
	titles='Inbound Read(MB)    Inbound Write(MB)    Outbound Read(MB)   Outbound Write(MB)'
	want='.["0000:3a:Inbound Read"] == [30] and .["0000:3a:Outbound Write"] == [8] and length == 4'
	whole "$want" "#          time    port      $titles" '  1.000000001 0000:3a   10   100   0   4' \
		"#          time    port      $titles" '  2.000000001 0000:3a   20   200   0   4'
	titles='Inbound Read(MB);Inbound Write(MB);Outbound Read(MB);Outbound Write(MB);'
	whole "$want" " time;port,$titles" '  1.000000001;0000:3a;10;1;0;4;' '  2.000000001;0000:3a;20;2;0;4;'
	whole '.["0000:3a:Inbound Read"] == [10, 20]' "port,$titles" '0000:3a;10;1;0;4;' \
		"port,$titles" '0000:3a;20;2;0;4;'
	whole '.["0000:3a:Inbound Read"] == [20480]' "$(echo "port;$titles" | sed 's/[^;][^;]*/"&"/g')" \
		'"0000:3a";"20.480";"1";"0";"4";""'
	whole '.["0000:3a:Inbound Write"] == [1]' "$(echo "port,$titles" | tr ';' '\t')" \
		"$(printf '%s\t' 0000:3a 10 1 0 4)"
}

metric_only() {
	whole '. == {GHz: [3.1], "insn per cycle": [1.2], "branch-misses of all branches": [2.5]}' \
		"$heading" '      GHz       insn per cycle branch-misses of all branches ' \
		'    3.100       1.20       2.50% ' "$end"
	want='. == {"S0:bw_read": [1.5], "S0:tma_x": [null], "S1:bw_read": [2.5], "S1:tma_x": [7]}'
	whole "$want" "$heading" '   MB/s  bw_read %  tma_x' 'S0  4  1.5  nan' 'S1  4  2.5  7.0' "$end"
	whole "$want" 'socket,cpus,MB/s  bw_read,%  tma_x,' 'S0,4,1.5,,' 'S1,4,2.5,7.0,'
	whole '. == {bw_read: [2], IPC: [1]}' '#   time   MB/s  bw_read       IPC' \
		'  1.000000000   1.0   0.50' '  2.000000000   3.0   1.50'
	whole '. == {bw_read: [1.5, 2.5]}' '{"MB/s  bw_read" : "1.5"}' '{"MB/s  bw_read" : "2.5"}'
	whole '. == {cycles: [7]}' 'threads   ops' '4   1000' "$heading" '  7   cycles' "$end"
}

undefined_counts() {
	whole '. == {cycles: [1, null], faults: [2, 3]}' '1,,cycles,9,100.00' '2,,faults,9,100.00' \
		'nan,,cycles,9,100.00' '3,,faults,9,100.00'
	whole '.cycles == [null]' ' 1.000000001  5   cycles' ' 2.000000001  -nan   cycles'
}

headless_runs() {
	whole '. == {cycles: [1, 2, 3]}' '  1   cycles' '  2   cycles' '  3   cycles'
	whole '. == {"a_b.c": [1, 2], bw_a: [null, 4]}' '  1   a_b.c' '  2   a_b.c  #  4.0 MB/s  bw_a'
	printf '  %s\n' '1   cycles  (30.00%)' '2   cycles  (70.00%)' >twins.txt
	exits 0 pcie-gate compare twins.txt --vs twins.txt --json
	holds '.a_runs == 1 and [.metrics[].a] == [1, 2]'
}

# reported TEXT LINE...
reported() {
	text=$1
	shift
	reads '.cycles == [7]' "$@"
	jq -r '.warnings[]' "$tmp/out" | grep -F "were not read (1 of A): $text"
}

unread() {
	reported 'in.txt:3 "1.2E+9 faults"' "$heading" '  7   cycles' '  1.2E+9   faults' "$end"
	reported 'in.txt:2 "12,345"' "$heading" '  12,345' 'faults' '  7   cycles' "$end"
	reported 'in.txt:1 "5 faults"' '  5   faults' "$heading" '  7   cycles' "$end"
	reported 'in.txt:4 "9 faults"' "$heading" '  7   cycles' "$end" '  9   faults'
	reported 'in.txt:2 "12,345 r01c2"' '  7   cycles' '  12,345      r01c2'
	reported 'in.txt:2 "1.2M faults"' '  7   cycles' '  1.2M faults'
	reported 'in.txt:3 "1.5"' "$heading" '  MB/s  bw_a   MB/s  bw_b' '   1.5' '  7   cycles' "$end"
	whole '.cycles == [7]' '$ perf stat -e cycles sleep 1' '3 jobs done' \
		'12:00:01 opened a_b.txt' "$heading" '  7   cycles' "$end"
	echo '  1.2M faults' >in.txt
	exits 2 pcie-gate compare in.txt --vs in.txt
	says 'could not be read: in.txt:1 "1.2M faults"'
}

check "a few samples of each kind" cases_hold "$top/selftests/experiment/perf-forms"
check_sample_cases perf-forms
check "-M metrics are read from text, CSV and JSON" metrics
check "what only restates a count is no metric" restatements
check "metrics and ratios keep their socket and their PMU" places
check "a metric is averaged over intervals by their length" metrics_over_intervals
check "the share is found wherever it was printed or wrapped" shares
check "perf iostat's intervals add up, and its runs do not" iostat
check "--metric-only is read in each form, and a program's table is not" metric_only
check "a count of nan is unknown" undefined_counts
check "runs with no heading are split, but not a hybrid CPU's twins" headless_runs
check "a line that looks like a count and is not read is reported" unread
tap_done
