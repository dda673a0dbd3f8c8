#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# build/replay counts random traffic exactly, finds its signals in a user's dump, and names what
# is wrong with one.

# The dollars in single quotes are for sed and jq.
# shellcheck disable=SC2016
. selftests/tool/lib.sh
. selftests/monitors/lib.sh

# waveform BUS [SETTING=VALUE]...: without the optional wires, so that few shapes are compiled.
waveform() {
	"$traffic" vcd "$@" resets=0 | sed '/^.var.*\(_pending\|cfg_fc_\|tx_free_\)/d' >"$tmp/t.vcd"
	"$traffic" totals "$@" resets=0 >"$tmp/totals"
}

# replays STATUS BUS [OPTION]...
replays() {
	replay_status=$1 bus=$2
	shift 2
	rm -f "$tmp/e.jsonl"
	exits "$replay_status" build/replay "$bus" "$tmp/t.vcd" --run-from 2us \
		--record "$tmp/e.jsonl" "$@"
}

has_the_totals() {
	exits 0 jq -s 'map(.counters | values) | last' "$tmp/e.jsonl"
	holds "$(cat "$tmp/totals") as \$true | . + \$true == . and .lost_cycles == 0"
}

# counts BUS KEY=VALUE [SETTING=VALUE]...
counts() {
	bus=$1 pool=$2
	shift 2
	waveform "$bus" "$@"
	# On a TLP stream, a read that times out is in flight until its tag is used again.
	replays 0 "$bus" --set "$pool" --set drained=0
	has_the_totals
}

# edited SCRIPT: sound traffic on AXI4, after sed.
edited() {
	waveform axi4 errors=0
	sed -i "$1" "$tmp/t.vcd"
}

# accepted SCRIPT [OPTION]...
accepted() {
	edited "$1"
	shift
	replays 0 axi4 --set max_outstanding=24 "$@"
	has_the_totals
}

# refused MESSAGE SCRIPT [OPTION]...
refused() {
	message=$1
	edited "$2"
	shift 2
	replays 2 axi4 --set max_outstanding=24 "$@"
	says "$message"
	[ ! -e "$tmp/e.jsonl" ]
}

the_header_holds_the_settings() {
	accepted 's/timescale 1ns/timescale\n 800 ps\n/' --set 'link=gen5 x8' --set mps=512 \
		--set mrrs=1024 --set name=trial
	exits 0 head -n 1 "$tmp/e.jsonl"
	holds '.device.clock_hz == 312500000 and .device.tags == 24 and .command == "trial" and
		(.path[0].express | .lnksta == 133 and .devctl == 12608)'
}

the_run_starts_at_its_time() {
	accepted '' --run-from 6us
	exits 0 jq -s 'map(.name // .counters.cycles | values)' "$tmp/e.jsonl"
	holds '.[0] == "probe" and (index("run") as $at | .[$at - 1] == .[$at + 1] and
		(.[$at + 1] - 1500 | fabs) < 5)'
}

# As Questa dumps a port.
bits_may_be_declared_apart() {
	waveform axi4 errors=0
	awk '$5 == "arlen" {
		code = $4
		for (n = 0; n < 8; n++)
			print "$var wire 1 len" n " arlen [" n "] $end"
		next
	}
	code && $2 == code {
		for (n = 0; n < 8; n++)
			print substr($1 "xxxxxxx", 9 - n, 1) "len" n
		next
	} 1' "$tmp/t.vcd" >"$tmp/apart.vcd"
	mv "$tmp/apart.vcd" "$tmp/t.vcd"
	replays 0 axi4 --set max_outstanding=24
	has_the_totals
}

a_cut_anywhere_is_named() {
	edited ''
	mv "$tmp/t.vcd" "$tmp/whole.vcd"
	for cut in '-c 0' '-c 300' '-n 9' '-n 2000' '-n 30000' '-c 300001'; do
		# shellcheck disable=SC2086
		head $cut "$tmp/whole.vcd" >"$tmp/t.vcd"
		replays 2 axi4 --set max_outstanding=24
		says 'cut short'
	done
	head -n 30000 "$tmp/whole.vcd" >"$tmp/t.vcd"
	replays 0 axi4 --set max_outstanding=24 --set drained=0
}

lost_track_never_passes() {
	waveform axi4 errors=0 mishap=1
	replays 0 axi4 --set max_outstanding=24
	cp selftests/monitors/fixtures/both-1k.ini "$tmp/c.ini"
	judge 1
	says "the bus monitor's losing track"
}

evidence_is_never_overwritten() {
	accepted ''
	exits 2 build/replay axi4 - --set max_outstanding=24 --run-from 0ns --record "$tmp/e.jsonl" \
		<"$tmp/t.vcd"
	says 'never overwritten'
	has_the_totals
}

bad_options_are_named() {
	refused 'no key of this bus' '' --set straddle=1
	refused 'max_outstanding: "257" is not a whole number from 1 to 256' '' --set max_outstanding=257
	refused 'bus.wstrb has 32 bits, where data_bits calls for 64' '' --set data_bits=512
	refused 'bus.arid has 4 bits, where id_bits calls for 2' '' --set id_bits=2
	refused 'these are the ports' '' --signal araddr=0
	refused '--run-from: ' '' --run-from 2000
	replays 2 axi4
	says 'give --set max_outstanding=N'
	replays 2 apb
	says '"apb" is no bus'
}

# In the traffic's waveform, s0 is rst_n, s1 arvalid, s2 arready and s4 arlen.
SECOND_BUS='s/^$upscope.*/$scope module dut $end $var wire 1 q arvalid $end $upscope $end &/'
RENAMED='s/ s\([1-9][0-9]*\) \([a-z]*\) \$end/ s\1 m_axi_\U\2\E $end/; s/ clk / ACLK /'

check 'AXI4 is counted exactly' counts axi4 max_outstanding=24
check "AMD's streams are counted exactly" counts amd tags=24
check 'a TLP stream is counted exactly' counts tlp tags=24 tag_bits=10
check 'the header holds the settings' the_header_holds_the_settings
check 'the run starts at its time' the_run_starts_at_its_time
check 'a prefix, in either case' accepted "$RENAMED" --prefix m_axi_
check 'a scope chooses between buses' accepted "$SECOND_BUS" --scope bus
check 'a signal may have another name' accepted 's/ rlast / last /' --signal rlast=bus.last
check 'or be tied' accepted '/ bresp /d' --signal bresp=0
check 'bits may be declared apart' bits_may_be_declared_apart
check 'CRLF does no harm' accepted 's/$/\r/'
check 'nor does an x before the reset' accepted '0,/^b0 s0/s//b1 s0/; 0,/^b. s2$/s//bx s2/'
check 'two buses are not guessed between' refused 'in both bus and bus.dut' "$SECOND_BUS"
check 'a missing signal is named' refused 'no signal rresp in bus' '/ rresp /d'
check 'also among the writes' refused 'no signal wstrb in bus' '/ wstrb /d'
check 'and a missing reset' refused 'no signal rst in bus' '/ rst_n /d'
check 'an x on a handshake is named' refused 'bus.arready is x or z at #4004 (4004 ns)' \
	'/^#4000$/,/^#4002$/s/^b. s2$/bx s2/'
check 'also in the probe' refused 'bus.arvalid is x or z at #404' '/^#400$/,/^#402$/s/^b. s1$/bz s1/'
check 'and in a field that counts' refused 'bus.arlen is x or z' '/^#4000$/,$s/^b.* s4$/b1x s4/'
check 'a reset in the run is named' refused 'reset at 4004 ns' '/^#4000$/,/^#4002$/s/^b1 s0$/b0 s0/'
check 'so is a clock that stops' refused 'bus.clk changes its period' '/^#4000$/,/^#4100$/{/^1!/d}'
check 'and time that runs backward' refused '"#7" is no time after' 's/^#4000$/#7/'
check 'a cut anywhere is named' a_cut_anywhere_is_named
check 'a monitor that lost track never passes' lost_track_never_passes
check 'evidence is never overwritten' evidence_is_never_overwritten
check 'bad options are named' bad_options_are_named
tap_done
