#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What inspect makes of each part of the made-up machine. Figures are worked out by hand.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

# finds_just ADDR 'ID,ADDRESS,LOSS'...: exactly these findings, from the hex and from the text.
finds_just() {
	address=$1
	shift
	for form in txt hex; do
		inspect "$MACHINE.$form" "$address"
		first "[.findings[] | \"\(.id),\(.address[5:]),\(.loss_percent)\"] | join(\" \") == \"$*\""
	done
}

healthy() {
	finds_just 01:00.0
	first '.notes == [] and .path == ["0000:00:01.0"] and .tag_limit == 256'
	# 16 GT/s x 16 x 128/130 / 8 is 31.5077 GB/s. Of that: 256/280, 256/276 and 64/84.
	first '.ceilings[] | select(.transfer_bytes == 512) | .write_bytes_per_s == 28807032967
		and .read_bytes_per_s == 29224526198 and .read_split_bytes_per_s == 24005860806'
}

slow() {
	finds_just 02:00.0 trained_down,02:00.0,87.3
	says "idle power saving"
	finds_just 04:00.0 trained_down,04:00.0,50
	says "Target Link Speed is gen3"
}

narrow() {
	finds_just 03:00.0 trained_down,03:00.0,50
	says "both its ends could do gen4 x8"
	lacks "power saving"
}

weak_slot() {
	finds_just 05:00.0 port_limit,00:06.0,75 mps_held,00:06.0,11.84
	lacks "trained down"
}

behind_switch() {
	finds_just 20:00.0 upstream_link,10:00.0,75 mps_held,30:00.0,7.89
	first '.path == ["0000:11:00.0", "0000:10:00.0", "0000:00:07.0"]'
	first '[.links[] | [.lower, .upper, .tightest]] ==
		[["0000:20:00.0", "0000:11:00.0", false], ["0000:10:00.0", "0000:00:07.0", true]]'
	first '.ceilings[1].write_bytes_per_s == 3316599190'
}

requests() {
	finds_just 40:00.0 small_mrrs,40:00.0,6.76 extended_tags_off,40:00.0,null
	says "at most 4.1 GB/s over a round trip of 1 us"
	finds_just 40:00.1
	says "0000:00:08.0 cannot complete them"
	finds_just 40:00.2 mps_low,40:00.2,7.89 mps_mismatch,00:08.0,null
	finds_just 40:00.3 mps_mismatch,00:08.0,null
}

one_end() {
	dump '01:00.0 endpoint link=3x8 can=4x8' >"$tmp/in"
	inspect "$tmp/in"
	first '[.findings[].id] == ["below_capability"] and .links[0].max_speed_gts == null'
	first '[.notes[].id] == ["path_incomplete"] and .reaches_root == false'
}

no_link() {
	finds_just 00:02.0
	first '.speed_gts == null and .links == [] and .mps_bytes == 256 and .notes[0].id == "no_link"'
	first 'all(.ceilings[]; .read_bytes_per_s == null and .write_bytes_per_s == null)'
	inspect "$MACHINE.hex" 11:02.0
	first '.width == 0 and .notes[0].id == "link_down" and .ceilings[0].read_bytes_per_s == null'
}

virtual() {
	for form in txt hex; do
		inspect "$MACHINE.$form" 0001:02:00.2
		first '.physical_function == "0001:01:00.0" and .path == ["0001:00:01.0"] and
			[.speed_gts, .width, .mps_bytes, .mrrs_bytes, .tag_limit] == [32, 8, 256, 4096, 256]'
	done
	dump '01:00.0 endpoint vfs=1,1,1 vf_ten=1' '01:00.1 virtual' '01:00.2 endpoint' >"$tmp/in"
	inspect "$tmp/in"
	holds '[.devices[] | [.virtual_function, .tag_limit]] == [[false, 256], [true, 768], [false, 256]]'
}

virtual_alone() {
	dump '01:00.1 virtual' >"$tmp/hex"
	lspci -F "$tmp/hex" -vv >"$tmp/text" 2>/dev/null
	for form in hex text; do
		inspect "$tmp/$form"
		first '.virtual_function and .findings == [] and
			[.width, .mps_bytes, .mrrs_bytes, .extended_tags] == [null, null, null, null]'
		says "inspect its physical function"
	done
}

domains() {
	inspect "$MACHINE.hex" 0001:01:00.0
	first '.path == ["0001:00:01.0"] and .tag_limit == 768'
	dump '10000:e1:00.0 endpoint' >"$tmp/in"
	inspect "$tmp/in" e1:00.0
	first '.address == "10000:e1:00.0"'
}

flits() {
	inspect "$MACHINE.hex" 0002:01:00.0
	first '.flit_mode and .links[0].capacity_bytes_per_s == 118e9'
	inspect "$MACHINE.txt" 0002:01:00.0
	first '.flit_mode == null and .links[0].capacity_bytes_per_s == null'
	says "its status bit is not shown"
	dump '01:00.0 endpoint link=3x4 flit=1' >"$tmp/in"
	inspect "$tmp/in"
	first '.links[0].capacity_bytes_per_s == 3687500000'
}

missing_rows() {
	dump '01:00.0 endpoint bytes=64' >"$tmp/in"
	inspect "$tmp/in"
	first '.mps_bytes == null and .notes[0].id == "cut_short"'
	dump '01:00.0 endpoint' | grep -v '^80:' >"$tmp/in"
	inspect "$tmp/in"
	first '[.speed_gts, .width, .max_width, .mps_bytes] == [null, null, 16, 256]'
	says "Not known: link speed, link width."
	dump '01:00.0 endpoint' | sed '/^90:/s/ ..$//' >"$tmp/in"
	inspect "$tmp/in"
	first '.width == 16 and .tag_limit == null and .tag_limit_at_least == 256'
}

for_people() {
	exits 0 "$GATE" inspect --lspci "$MACHINE.hex"
	says "held down by 0000:30:00.0"
	lacks "write ceiling"
	exits 0 "$GATE" inspect --full --lspci - <"$MACHINE.hex"
	says "Tightest link  gen3 x4 at 0000:10:00.0"
	says "28.81 GB/s"
	exits 0 "$GATE" inspect --lspci "$PASTES/arc-nominal-gen1-x1.txt"
	says "probably nominal"
	exits 0 "$GATE" inspect --lspci "$PASTES/access-denied.txt"
	says "as root with -vv"
}

check "a healthy device has no findings, and its ceilings" healthy
check "a slow link may be power saving" slow
check "a narrow link is held against both its ends" narrow
check "a weak slot is named, and is no training fault" weak_slot
check "a narrow uplink and a neighbour's MPS are named" behind_switch
check "small requests and disabled tags" requests
check "with one end of a link, the cause stays open" one_end
check "an integrated endpoint and an empty slot have no ceiling" no_link
check "a virtual function takes its physical function's values" virtual
check "alone, its reserved zeros are not values" virtual_alone
check "domains are kept apart" domains
check "flit mode comes from its status bit" flits
check "missing rows are unknown, not all ones" missing_rows
check "the text for people" for_people
tap_done
