# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Suites for the tests. Source it from the top of the tree.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

# point NAME [KEY=VALUE]...: prints a point that has the contract c.ini, unless it gives another.
point() {
	printf '[point %s]\n' "$1"
	shift
	case $* in
	*contract=*) ;;
	*) echo 'contract = c.ini' ;;
	esac
	printf '%s\n' "$@"
}

# suite STATUS [OPTION]...: checks $tmp/s.ini.
suite() {
	suite_status=$1
	shift
	exits "$suite_status" "$GATE" check --suite "$tmp/s.ini" "$@"
}

# selects FILE XPATH EXPECTED: of a page or of JUnit, in $tmp.
selects() {
	case $1 in
	*.html) found=$(xmllint --html --xpath "$2" "$tmp/$1" 2>/dev/null) ;;
	*) found=$(xmllint --xpath "$2" "$tmp/$1") ;;
	esac
	[ "$(echo "$found" | paste -sd '|')" = "$3" ] && return
	echo "$2 gave \"$found\", expected \"$3\""
	return 1
}
