#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The manual's tables of limits, questions, findings and thresholds say what the code does.

. selftests/lib/tap.sh

GATE=build/pcie-gate
untidy=selftests/tool/fixtures/untidy

# rows PAGE: each row of its list table but the heading, as cells between tabs, in lower case.
rows() {
	sed -n '/^.. list-table::/,$p' "Documentation/$1.rst" >"$tmp/tables"
	awk '/^   \* - / { if (row) print row; row = substr($0, 8); next }
		/^     -/ { row = row "\t" substr($0, 8); next }
		/^       / { row = row " " substr($0, 8) }
		END { print row }' "$tmp/tables" | tail -n +2 | tr -d '`' | lower
}

lower() {
	tr '[:upper:]' '[:lower:]'
}

# agree: the code gave some rows in $tmp/code, and the page has just those.
agree() {
	[ -s "$tmp/code" ]
	diff "$tmp/code" -
}

limits_agree() {
	printf '#include "gate/limits.h"\n#define ROW(ID, name, tap, reads, experiment) @name@tap@experiment\nLIMITS(ROW)\n' |
		"${CC:-cc}" -E -P -Iuserspace -Iuapi - | tail -n 1 | tr '@' '\n' | tail -n +2 |
		sed 's/^BASIC$//; s/^"//; s/" *$//' | paste - - - | lower >"$tmp/code"
	rows limits | grep -v '^unexplained' | cut -f 1,3,4 | agree
}

questions_agree() {
	exits 0 $GATE check $untidy/reads-16.ini --evidence $untidy/drain.jsonl --json
	jq -r '.questions[] | [.number, .topic, .question] | @tsv' "$tmp/out" | lower >"$tmp/code"
	rows questions | cut -f 1-3 | agree
}

findings_agree() {
	sed -n 's/.*\[FINDING_[A-Z_]*\] = "\(.*\)",/\1/p' userspace/gate/ids.c | sort >"$tmp/code"
	sed -n '/^Finding  /,/^$/s/^..\([a-z_]*\)`.*/\1/p' Documentation/gate.rst | sort | agree
}

thresholds_agree() {
	awk '$1 == "#define" && NF > 2 { print $2 "\t" $3 }' userspace/measure/thresholds.h |
		lower >"$tmp/code"
	rows gate | cut -f 1,2 | agree
}

check 'each limit, its tap and its experiment' limits_agree
check 'the 24 questions' questions_agree
check 'the findings' findings_agree
check 'the thresholds' thresholds_agree
tap_done
