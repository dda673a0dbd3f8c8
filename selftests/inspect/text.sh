#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Pastes that could lead to a wrong value, or to a value under the wrong address.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

A='01:00.0 Ethernet controller: Device 1234:5678'
B='02:00.0 Non-Volatile memory controller: Device 1234:5679'
CAP='\t\tLnkCap:\tPort #0, Speed 16GT/s, Width x16, ASPM L1'
FAST='\t\tLnkSta:\tSpeed 16GT/s (ok), Width x16 (ok)'
SLOW='\t\tLnkSta:\tSpeed 2.5GT/s (downgraded), Width x4 (downgraded)'
SUPPORTS='\t\tDevCap:\tMaxPayload 512 bytes, PhantFunc 0'
MPS128='\t\t\tMaxPayload 128 bytes, MaxReadReq 512 bytes'
MPS256='\t\t\tMaxPayload 256 bytes, MaxReadReq 512 bytes'

# gives RESULT LINE...: RESULT has "address link/capability MPS;" for each device.
gives() {
	want=$1
	shift
	printf '%b\n' "$@" >"$tmp/in"
	inspect "$tmp/in"
	got=$(jq -j '.devices[] | "\(.address) \(.speed_gts)x\(.width)/\(.max_speed_gts)x\(.max_width) " +
		"\(.mps_bytes);" | gsub("null"; "?") | gsub("\\?x\\?"; "?") | sub("^0000:"; "")' "$tmp/out")
	[ "$got" = "$want" ] || { echo "expected $want, found $got" && return 1; }
}

lspci_forms() {
	inspect "$MACHINE.hex"
	mv "$tmp/out" "$tmp/hex.json"
	for options in -vv -nvv -nnvvv -kDvv -PPvv -DPPvv -vvx -vvxxx -nxxxx -bvv; do
		lspci -F "$MACHINE.hex" "$options" >"$tmp/in" 2>/dev/null
		inspect "$tmp/in"
		agree "$tmp/hex.json" "$tmp/out"
		holds '.devices | length == 29'
	done
}

old_wording() {
	gives '01:00.0 2.5x4/2.5x8 128;' "$A" '\tCapabilities: [60] Express Legacy Endpoint IRQ 0' \
		'\t\tDevice: Supported: MaxPayload 256 bytes, PhantFunc 0, ExtTag+' \
		'\t\tDevice: RlxdOrd+ ExtTag- PhantFunc- AuxPwr- NoSnoop+' \
		'\t\tDevice: MaxPayload 128 bytes, MaxReadReq 512 bytes' \
		'\t\tLink: Supported Speed 2.5Gb/s, Width x8, ASPM L0s L1, Port 0' \
		'\t\tLink: Speed 2.5Gb/s, Width x4'
	first '.type == "legacy_endpoint" and .extended_tags == false and .extended_tags_supported'
}

new_wording() {
	gives '01:00.0 64x16/? ?;' "$A" 'LnkCtl: ASPM Disabled; FltModeDis-' \
		'LnkSta: Speed 64GT/s, Width x16' '10BitTagComp+ 10BitTagReq+ OBFF Not Supported' \
		'DevCtl2: Completion Timeout: 50us to 50ms, TimeoutDis-' \
		'IDOReq- IDOCompl- LTR+ EmergencyPowerReductionReq-' '10BitTagReq+ OBFF Disabled' \
		'CrosslinkRes: unsupported, FltMode+' 'IOVCap: Migration- 10BitTagReq- IntMsgNum 0'
	first '.flit_mode and .tag_limit == 768'
}

capabilities_only() {
	gives '01:00.0 ?/16x16 ?;' "$A" "$SUPPORTS" '\tExtTag+ AttnBtn- AttnInd-' "$CAP" \
		'10BitTagComp+ 10BitTagReq+ OBFF Not Supported' 'IOVCap: Migration- 10BitTagReq+' \
		'LnkCtl2: Target Link Speed: 8GT/s' 'MaxPayload 256 bytes' 'Speed 8GT/s, Width x8'
	first '[.extended_tags, .ten_bit_tags, .tag_limit_at_least] == [null, null, null]'
}

refused_side_by_side() {
	printf '%b\n' "$A" "$CAP | $CAP" "$SLOW | $FAST" >"$tmp/in"
	exits 2 "$GATE" inspect --lspci "$tmp/in"
	says "side by side"
}

readings_pair_up() {
	dump '00:01.0 root bus=01 mps=128 supports=128' '00:01.0 root bus=01' \
		'01:00.0 endpoint mps=128' '01:00.0 endpoint' >"$tmp/in"
	inspect "$tmp/in" 01:00.0
	holds '[.devices[] | [.reading, [.findings[].id]]] == [[1, ["mps_held"]], [2, []]]'
	dump '00:01.0 root bus=01' '00:02.0 root bus=01' '01:00.0 endpoint' >"$tmp/in"
	inspect "$tmp/in" 01:00.0
	first '.path == []'
}

hex_beats_text() {
	dump '01:00.0 endpoint' | sed "1a\\$SLOW" >"$tmp/in"
	inspect "$tmp/in"
	first '.width == 16 and .notes[0].id == "conflict"'
}

virtual_count_is_mended() {
	sed 's/Number of VFs/Number o\nf VFs/' "$MACHINE.txt" >"$tmp/in"
	inspect "$tmp/in" 0001:02:00.2
	first '.physical_function == "0001:01:00.0"'
}

name_ends_at_its_last_word() {
	printf '%b\n' "$A  " "$FAST" "$B   Control: I/O-" "$SLOW" >"$tmp/in"
	inspect "$tmp/in"
	holds "[.devices[].name] == [\"${A#* }\", \"${B#* }\"]"
}

boundary_is_stated_or_unknown() {
	for bytes in 128 12; do
		printf '%b\n' "$A" "\t\tLnkCtl:\tASPM Disabled; RCB $bytes bytes, Disabled-" "$FAST"
	done >"$tmp/in"
	inspect "$tmp/in"
	holds '[.devices[] | .rcb_bytes, .dump_bytes] == [128, null, null, null]'
}

check "every form that lspci prints" lspci_forms
check "pciutils 2" old_wording
check "the newest pciutils" new_wording
check "a capability is never a negotiated value" capabilities_only
check "grep with no device lines" gives '? 16x16/16x16 ?;? 2.5x4/16x16 ?;' \
	"$CAP" "$FAST" "$CAP" "$SLOW"
check "grep that starts in the middle of a device" gives '? 16x16/? ?;? 2.5x4/16x16 ?;' \
	"$FAST" "$CAP" "$SLOW"
check "grep that keeps the device lines" gives '02:00.0 2.5x4/? ?;' "$A" "$B" "$SLOW"
check "grep -n, whose numbers look like domains" gives '01:00.0 2.5x4/? ?;02:00.0 16x16/? ?;' \
	"1200:$A" "1234:$SLOW" "1301:$B" "1333:$FAST"
check "addresses at the ends of lines" gives '? 2.5x4/? ?;? 16x16/? ?;' \
	'LnkSta: Speed 2.5GT/s, Width x4 01:00.0' 'LnkSta: Speed 16GT/s, Width x16 02:00.0'
check "a lost device line" gives '01:00.0 ?/16x16 ?;? 2.5x4/? ?;' \
	"$A" "$CAP" '\tKernel driver in use: igb' "$SLOW"
check "two lines swapped" gives '01:00.0 2.5x4/16x16 ?;' "$A" "$SLOW" "$CAP"
check "a command for each register" gives '01:00.0 2.5x4/16x16 ?;' \
	'$ sudo lspci -vvs 1:00.0 | grep LnkCap:' "$CAP" '# lspci -vvvs01:00.0 | grep LnkSta' "$SLOW"
check "the same command twice" gives '01:00.0 2.5x4/? ?;01:00.0 16x16/? ?;' \
	'lspci -s 01:00.0 -vv' "$SLOW" 'lspci -s 01:00.0 -vv' "$FAST"
check "two commands before any output" gives '? 2.5x4/? ?;? 16x16/? ?;' \
	'lspci -s 01:00.0 -vv; lspci -s 02:00.0 -vv' "$SLOW" "$FAST"
check "a command that selects by id" gives '? 2.5x4/? ?;' "$A" 'lspci -d 10de: -vv' "$SLOW"
check "talk after a plain listing" gives '? 2.5x4/? ?;' "$A" "$B" 'This is what I get:' "$SLOW"
check "talk of another function" gives '01:00.0 ?/16x16 ?;? 2.5x4/? ?;' \
	"$A" "$CAP" 'while its port 00:01.0 has this:' "$SLOW"
check "a reply and a kernel message in between" gives '01:00.0 2.5x4/16x16 ?;' \
	"> $A" "> $CAP" 'That is fine.' '[ 12.5] igb 0000:01:00.0: link up' "> $SLOW"
check "lspci's own complaint in between" gives '01:00.0 2.5x4/? ?;' \
	"$A" 'lspci: Unable to load libkmod resources: error -2' "$SLOW"
check "lspci -P hides the bus" gives '? 2.5x4/? ?;' "00:1c.0/${A#01:}" "$SLOW"
check "a terminal that breaks x16" gives '01:00.0 16x16/? ?;' \
	"$A" 'LnkSta: Speed 16GT/s, Width x1' '6'
check "x1 before a numbered point" gives '01:00.0 8x1/? ?;' \
	"$A" 'LnkSta: Speed 8GT/s, Width x1' '6. Then reboot'
check "a unified diff" gives '01:00.0 2.5x4/16x16 128;01:00.0 16x16/16x16 256;' \
	'--- before' '+++ after' '@@ -1,5 +1,5 @@' " $A" "-$MPS128" "+$MPS256" " $CAP" "-$SLOW" "+$FAST"
check "a diff's next hunk may be another device" gives \
	'01:00.0 ?/? 128;? 2.5x4/? ?;01:00.0 ?/? 256;? 16x16/? ?;' \
	" $A" "-$MPS128" "+$MPS256" '@@ -90,5 +90,5 @@' "-$SLOW" "+$FAST"
check "a plain diff" gives '? 2.5x4/? 128;? 16x16/? 256;' \
	'12,13c12,13' "< $MPS128" "< $SLOW" '---' "> $MPS256" "> $FAST"
check "a plain diff's next hunk may be another device" gives '01:00.0 ?/? 128;? 16x16/? ?;' \
	"$A" "$MPS128" '40a41' "> $FAST"
check "a wrapped device id is no diff" gives '01:00.0 16x16/? ?;' "${A%:*}" 0d93 "$FAST"
check "nor is it in a quoted mail" gives '01:00.0 16x16/? ?;' "> ${A%:*}" '> 10a5' "> $FAST"
check "a class's colon on the next line" gives '01:00.0 16x16/? ?;' \
	'01:00.0 Ethernet controller [0200]' ': Device 1234:5678' "$FAST"
check "a width broken after its x" gives '01:00.0 16x4/? ?;' \
	"$A" 'LnkSta: Speed 16GT/s, Width x' '4   <- too few'
check "a line number is no domain across a soft break" gives '01:00.0 16x16/? ?;' \
	"1190:${A%ce*}=" 'ce 1234:5678' "1191:$FAST"
check "or across an empty line of HTML" gives '01:00.0 16x16/? ?;' \
	"1190:$A<br>" '<br>' "1191:$FAST<br>"
check "what follows a soft break is no line number" gives '01:00.0 ?/? 256;' \
	"$A" 'MaxPayload 25=' '6 bytes, MaxReadReq 512 bytes, and so on to 1=' '7 more'
check "a count of virtual functions, broken" virtual_count_is_mended
check "columns are refused" refused_side_by_side
check "before goes with before, and after with after" readings_pair_up
check "where hex and text differ, it says so" hex_beats_text
check "a name ends at its last word" name_ends_at_its_last_word
check "the completion boundary is stated, or unknown" boundary_is_stated_or_unknown
tap_done
