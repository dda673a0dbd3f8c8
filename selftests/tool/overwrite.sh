#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# No output takes the place of a recording, however that was saved, or of an input.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

STORED=selftests/stability/fixtures
contract
cp $STORED/run.jsonl "$tmp/e.jsonl"

# kept COMMAND...: what COMMAND prints is safe from each kind of output.
kept() {
	"$@" >"$tmp/saved"
	cp "$tmp/saved" "$tmp/copy"
	for option in --html --markdown --junit; do
		judge 2 $option "$tmp/saved"
		says 'never overwritten'
	done
	judge 2 --html /dev/fd/3 3<"$tmp/saved"
	exits 2 "$GATE" watch --prometheus --count 1 -o "$tmp/saved"
	says 'never overwritten'
	cmp "$tmp/saved" "$tmp/copy"
}

after_blank_lines() {
	yes '' | head -n 5000
	cat "$tmp/e.jsonl"
}

inputs_are_kept() {
	cp "$tmp/c.ini" "$tmp/copy"
	ln "$tmp/c.ini" "$tmp/link"
	judge 2 --html "$tmp/link"
	says 'named twice'
	# shellcheck disable=SC2094
	exits 2 "$GATE" check - --evidence "$tmp/e.jsonl" --html "$tmp/c.ini" <"$tmp/c.ini"
	cmp "$tmp/c.ini" "$tmp/copy"
}

reports_are_replaced() {
	echo earlier >"$tmp/report"
	for option in --html --junit --markdown; do
		"$GATE" check "$tmp/c.ini" --evidence "$tmp/e.jsonl" $option "$tmp/report" || [ $? -ne 2 ]
	done
	grep -q '^#' "$tmp/report"
}

check 'a recording' kept cat "$tmp/e.jsonl"
check 'in UTF-16' kept iconv -t UTF-16 "$tmp/e.jsonl"
check 'after blank lines' kept after_blank_lines
check 'with escapes' kept sed -n '1s/pcie-gate/pcie\\u002dgate/p' "$tmp/e.jsonl"
check 'without its header' kept sed 1d "$tmp/e.jsonl"
check 'compressed' kept gzip -c "$tmp/e.jsonl"
check 'a sweep' kept cat $STORED/sweep.jsonl
check 'results' kept cat $STORED/results/results.jsonl
check 'an input by another name' inputs_are_kept
check 'a report replaces a report' reports_are_replaced
tap_done
