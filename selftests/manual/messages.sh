#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each message that troubleshooting.rst quotes is one string in the source, and has a fix.

. selftests/lib/tap.sh

export LC_ALL=C
page=Documentation/troubleshooting.rst

# Each string of the source on a line. Literals that adjoin, or have only a macro between, are one.
strings_of_source() {
	find userspace driver -name '*.[ch]' -exec cat {} + |
		sed "s/'\\\\\\{0,1\\}\"'//g; s/\\\\\"/\x01/g" | tr '\n\t' '  ' |
		sed -E 's/" +([A-Z][A-Za-z0-9_]* +)?"//g' | tr '"\001' '\n"'
}

# not_in_source PAGE: prints each of its messages that no string has, with a value for each "…".
not_in_source() {
	[ -s "$tmp/strings" ] || strings_of_source >"$tmp/strings"
	# The backquotes are the page's.
	# shellcheck disable=SC2016
	sed -n 's/^``\(.*\)``$/\1/p' "$1" >"$tmp/messages"
	[ -s "$tmp/messages" ]
	while read -r message; do
		pattern=$(printf '%s\n' "$message" | sed 's/[][\\.*^$]/\\&/g; s/…/%[^ ]*/g')
		grep -q -- "$pattern" "$tmp/strings" || echo "$message"
	done <"$tmp/messages"
}

all_in_source() {
	not_in_source $page >"$tmp/missing"
	exits 1 grep . "$tmp/missing"
}

a_change_is_seen() {
	sed 's/does not latch/will not latch/' $page >"$tmp/changed"
	not_in_source "$tmp/changed" | grep -F 'will not latch'
}

each_has_a_fix() {
	awk '/^``/ { if (open) print open; open = $0 } /^    \*\*Fix:/ { open = "" }
		END { if (open) print open }' $page >"$tmp/unfixed"
	exits 1 grep . "$tmp/unfixed"
}

check "each message of troubleshooting.rst is in the source" all_in_source
check "one that is reworded is noticed" a_change_is_seen
check "each has a fix" each_has_a_fix
tap_done
