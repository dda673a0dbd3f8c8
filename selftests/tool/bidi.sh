#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A bidirectional control character in users' text would reorder what stands beside it, so every
# report shows it as an escape. Right-to-left letters stay as they are.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

export LC_ALL=C.UTF-8
controls=$(env printf '\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069')
letters=$(env printf '\u05d0\u05d1')
text=$letters$controls
shown=$letters$(printf '<U+%s>' 061C 200E 200F 202A 202B 202C 202D 202E 2066 2067 2068 2069)

# escaped FILE...: each shows the text, and holds none of the characters.
escaped() {
	for file; do
		sed 's/&lt;/</g; s/&gt;/>/g; s/\\//g' "$file" | grep -F -- "$shown" >/dev/null ||
			{ echo "$file lacks $shown" && false; }
		if grep "[$controls]" "$file"; then false; fi
	done
}

# reports STATUS ARGUMENT...: as text and as JSON.
reports() {
	status=$1
	shift
	for form in '' --json; do
		exits "$status" "$GATE" "$@" $form
		escaped "$tmp/out"
	done
}

verdicts() {
	contract "target.name=$text"
	waive no_margin
	record tags=64
	export text
	rewrite '.[0] += { command: env.text, kernel: env.text }'
	reports 3 check "$tmp/c.ini" --evidence "$tmp/e.jsonl" --full \
		--html "$tmp/r.html" --markdown "$tmp/r.md" --junit "$tmp/r.xml"
	escaped "$tmp/r.html" "$tmp/r.md" "$tmp/r.xml"
	reports 0 compare "$tmp/e.jsonl" --vs "$tmp/e.jsonl"
}

# A device's name is cut at about 100 bytes.
devices() {
	text=$letters$(env printf '\u202e') shown=$letters'<U+202E>'
	sed "s/^\([0-9a-f:.]\{7\} [^:]*\): .*/\1: $text/" selftests/stability/fixtures/lspci.txt >"$tmp/lspci"
	reports 0 inspect --lspci "$tmp/lspci" --full
}

experiments() {
	cd "$tmp"
	printf '%s\n' '[experiment]' "hypothesis = $text" "preserves = $text" 'blocks = 2' \
		'[control]' "command = true $text" '[treatment]' 'command = true' \
		'[outcome]' 'metric = wall_time' 'change = -1%' '[mediators]' 'up = rate' \
		'[negative control]' 'metric = read_share' | sed '/^command/s/$/ {evidence}/' >plan.ini
	reports 0 experiment plan.ini
}

errors() {
	exits 2 "$GATE" compare "$text"
	escaped "$tmp/err"
}

check "check's reports in every form, and compare's" verdicts
check "inspect's" devices
check "experiment's" experiments
check "error messages" errors
tap_done
