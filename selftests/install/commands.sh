#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# make walkthrough proves the manual only if no command is lost on the way, and no failure.

# The text in single quotes is for the pages.
# shellcheck disable=SC2016
. selftests/lib/tap.sh

# walks STATUS LINE...: runs a page of those lines.
walks() {
	status=$1
	shift
	printf '%s\n' "$@" >"$tmp/page"
	selftests/install/commands "$tmp/page" >"$tmp/script"
	exits "$status" bash "$tmp/script"
}

markdown() {
	walks 0 '```sh' '# A remark' "a='one" "two'" "echo \$a \\" '  three' '```' 'false' \
		'```text' 'false' '```' '```sh' 'tr a-z A-Z <<END' '$a' 'END' '```'
	says "one two three"
	says "TWO"
	says "3 commands ran"
}

restructured_text() {
	walks 0 '.. code-block:: sh' '   :caption: x' '' '   echo sum=$((40 + 2))' '' \
		'   tr a-z A-Z <<END' '   word' '   END' '' 'false' '' '.. code-block:: ini' '' \
		'   false'
	says sum=42
	says WORD
	says "2 commands ran"
}

statuses() {
	walks 1 '```sh' 'true' 'false' 'echo sum=$((40 + 2))' '```'
	says "page:3: exit status 1, expected 0"
	lacks sum=42
	walks 0 '```sh' '(exit 3)  # exit status 3' '```'
	walks 1 '```sh' 'true  # exits 1' '```'
}

stops_early() {
	export UNTIL=^true
	walks 0 '```sh' 'true' 'false' '```'
}

bad_pages() {
	printf '%s\n' '```sh' 'echo "open' '```' >"$tmp/page"
	exits 2 selftests/install/commands "$tmp/page"
	says "page:2: this command never ends"
	exits 2 selftests/install/commands LICENSES/MIT
	says "has no commands"
}

check "commands are taken whole from Markdown" markdown
check "commands are taken whole from reStructuredText" restructured_text
check "an unexpected exit status ends the run" statuses
check "UNTIL ends it early" stops_early
check "a broken or empty page is refused" bad_pages
tap_done
