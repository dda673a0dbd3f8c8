# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# TAP for shell tests. Source it from the top of the tree, call `check` once
# for each test, and end with `tap_done`. $tmp is a scratch folder.

tap_count=0
tap_failed=0
tmp=$(mktemp -d) || exit 1
trap 'rm -rf "$tmp"' EXIT
trap 'exit 130' INT TERM

# check NAME COMMAND...: runs COMMAND in a subshell that stops at its first failure.
# The shell does not stop for "! command" or the left of "a && b": use `exits` and `lacks`.
check() {
	tap_name=$1
	shift
	tap_count=$((tap_count + 1))
	(
		set -e
		"$@"
	) >"$tmp/.log" 2>&1 </dev/null
	# Testing the subshell with "if" would switch off its "set -e".
	# shellcheck disable=SC2181
	if [ $? -eq 0 ]; then
		echo "ok $tap_count $tap_name"
	else
		tap_failed=$((tap_failed + 1))
		# Unlike sed, awk ends a last line that was cut short, so "not ok" starts its own.
		awk '{ print "# " $0 }' "$tmp/.log"
		echo "not ok $tap_count $tap_name"
	fi
}

# skip NAME REASON
skip() {
	tap_count=$((tap_count + 1))
	echo "ok $tap_count $1 # SKIP $2"
}

tap_done() {
	echo "1..$tap_count"
	[ "$tap_failed" -eq 0 ]
}

# exits STATUS COMMAND...: keeps the command's output in $tmp/out and $tmp/err.
exits() {
	tap_want=$1
	shift
	tap_got=0
	"$@" >"$tmp/out" 2>"$tmp/err" || tap_got=$?
	[ "$tap_got" -eq "$tap_want" ] && return
	echo "$*: exit status $tap_got, expected $tap_want"
	cat "$tmp/out" "$tmp/err"
	return 1
}

# says TEXT: the last command run by `exits` printed TEXT.
says() {
	grep -qF -- "$1" "$tmp/out" "$tmp/err" && return
	echo "expected \"$1\" in:"
	cat "$tmp/out" "$tmp/err"
	return 1
}

# lacks TEXT: it did not.
lacks() {
	grep -F -- "$1" "$tmp/out" "$tmp/err" || return 0
	echo "did not expect \"$1\""
	return 1
}

# holds FILTER: the jq FILTER is true of its standard output.
holds() {
	[ -s "$tmp/out" ] && jq -e "$1" "$tmp/out" >/dev/null && return
	echo "expected $1 of:"
	head -c 6000 "$tmp/out"
	return 1
}
