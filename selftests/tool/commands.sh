#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What every command owes its user: help, clear refusals, and the right exit status.

# shellcheck source=selftests/tool/lib.sh
. selftests/tool/lib.sh

every_command_has_help() {
	exits 0 "$GATE" --help
	commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' "$tmp/out")
	[ "$(echo "$commands" | wc -l)" -ge 7 ]
	for command in $commands; do
		exits 0 "$GATE" "$command" --help
		says Example:
		says --json
		exits 2 "$GATE" "$command" --no-such-option
		says --no-such-option
		[ ! -s "$tmp/out" ]
	done
}

# sizes TAGS RATE RTT PAYLOAD
sizes() {
	exits 0 "$GATE" size --rate "$2" --rtt "$3" --payload "$4" --json
	holds ".required_tags == $1 and .undersized == null and .margin_percent == null"
}

size_gives_margin() {
	exits 0 "$GATE" size --rate 16GB/s --rtt 1us --payload 256B --tags 64 --json
	holds '.undersized == false and .margin_percent == 2.4'
	holds '[.sensitivity[].required_tags] == [63, 125, 32, 94, 125, 125]'
	exits 0 "$GATE" size --rate 16GB/s --rtt 1us --payload 256B --tags 62 --json
	holds '.undersized'
}

# refuses TEXT ARGUMENT...
refuses() {
	text=$1
	shift
	exits 2 "$GATE" "$@"
	says "$text"
	[ ! -s "$tmp/out" ]
}

init_needs_only_the_taps_verified() {
	"$GATE" init >"$tmp/c.ini"
	record tags=128
	judge 1 --json
	holds '.findings == ["missing_evidence"]'
	sed -i 's/^;taps_verified_by.*/taps_verified_by = a test bench/' "$tmp/c.ini"
	judge 0
}

full_output_is_an_error() {
	status=0
	"$GATE" init >/dev/full 2>"$tmp/err" || status=$?
	[ "$status" -eq 2 ]
	grep -q 'No space' "$tmp/err"
}

# A machine that runs the tests must not have the driver loaded.
no_device_is_explained() {
	contract
	refuses 'module is not loaded'
	refuses 'module is not loaded' watch
	refuses 'module is not loaded' record -o "$tmp/new" --duration 1s
	refuses 'module is not loaded' check "$tmp/c.ini" -- true
	refuses 'there is no device' record -o "$tmp/new" --device ffff:ff:1f.7
	[ ! -e "$tmp/new" ]
}

check 'every command has help, and refuses unknown options' every_command_has_help
check 'size: 63' sizes 63 16GB/s 1us 256B
check 'size: 125 at 128 B' sizes 125 16GB/s 1us 128B
check 'size: 94 at 1.5 us' sizes 94 16GB/s 1.5us 256B
check 'size: 125 at 2 us' sizes 125 16GB/s 2us 256B
check 'size: 125 at 32 GB/s' sizes 125 32GB/s 1us 256B
check 'size: 32 at 512 B' sizes 32 16GB/s 1us 512B
check 'size: a whole answer is not rounded up' sizes 110 25.6GB/s 1.1us 256B
check 'size: one byte a second more is' sizes 111 25600000001B/s 1.1us 256B
check 'size: margin and sensitivity' size_gives_margin
check 'size: a zero term' refuses zero size --rate 0GB/s --rtt 1us --payload 256B
check 'size: no unit' refuses unit size --rate 16 --rtt 1us --payload 256B
check 'size: bits or bytes' refuses Gb/s size --rate 16gb/s --rtt 1us --payload 256B
check 'size: a missing term' refuses --rtt size --rate 16GB/s --payload 256B
check 'size: an unquoted value' refuses quote size --rate 16 GB/s --rtt 1us --payload 256B
check 'an unknown command' refuses 'unknown command' chekc
check 'an abbreviated option' refuses 'unknown option' size --rat 16GB/s
check 'a repeated option' refuses twice size --rate 1GB/s --rate 2GB/s
check 'an option with no value' refuses 'needs a value' size --rate
check 'check with nothing to judge' refuses 'nothing to judge' check c.ini
check 'check of a file and a command' refuses 'no command' check c.ini --evidence e -- true
check 'check of two standard inputs' refuses 'only one' check - --evidence -
check 'record with no file' refuses '-o FILE' record -- true
check 'sweep with no place for the load' refuses '{load}' sweep --loads 1,2 -o f -- true
check 'sweep with falling loads' refuses rise sweep --loads 4,2 -o f -- echo '{load}'
check 'sweep with one load' refuses 'two or more' sweep --loads 4 -o f -- echo '{load}'
check 'init' init_needs_only_the_taps_verified
check 'a full disk' full_output_is_an_error
check 'no device' no_device_is_explained
tap_done
