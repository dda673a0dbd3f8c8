#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# usage: guest.sh TOPOLOGY
#
# Live config space under a real kernel, against what lspci shows. One boot gathers it all.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

topology=$1
case $topology in
direct) hops=0 ;;
root-port) hops=1 ;;
*) hops=3 ;;
esac

# shellcheck disable=SC2016
gather='part() { echo "@@@ $1"; shift; "$@" 2>/dev/null; }
part address echo $DEVICE
part before lspci -Dxxx
part all pcie-gate inspect --json
part one pcie-gate inspect --json perf_evidence0
part text lspci -Dvv
part own lspci -vv -s $DEVICE
part path lspci -DPP -s $DEVICE
part user as-user pcie-gate inspect --json $DEVICE
part size pcie-gate size --json --rate 16GB/s --rtt 1us
part init pcie-gate init --device $DEVICE
part after lspci -Dxxx'
# shellcheck disable=SC2016
[ "$topology" = direct ] || gather=$gather'
part check pcie-gate check Documentation/examples/contract.ini --json \
	--probe "refload --set depth=1 --cycles $PROBE" -- refload --cycles $RUN'

boot() {
	selftests/vm --topology "$topology" --set request_limit=mps -- \
		"PROBE=1200000 RUN=2000000; $gather; true" >"$tmp/guest"
	awk -v folder="$tmp" '/^@@@ / { file = folder "/" $2; next } { print >file }' "$tmp/guest"
}

# about PART FILTER
about() {
	cp "$tmp/$1" "$tmp/out"
	holds "$2"
}

agrees_with_text() {
	inspect "$tmp/text"
	agree "$tmp/all" "$tmp/out"
	about all ".devices | length == $(grep -c 'Capabilities: .* Express (v' "$tmp/text")"
}

# Without our reader of lspci's text, in case both have the same fault.
agrees_by_grep() {
	jq -r '.devices[0] | "LnkSta:.Speed \(.speed_gts)GT/s.*, Width x\(.width)\\b",
		"LnkCap:.* Speed \(.max_speed_gts)GT/s, Width x\(.max_width),",
		"MaxPayload \(.mps_bytes) bytes, MaxReadReq \(.mrrs_bytes) bytes",
		"RlxdOrd. ExtTag\(if .extended_tags then "[+]" else "-" end)"' "$tmp/one" >"$tmp/want"
	[ "$(grep -cEf "$tmp/want" "$tmp/own")" -eq 4 ]
	path=$(jq -r '.devices[0] | [.address] + .path | reverse | map(.[5:]) | join("/")' "$tmp/one")
	grep "^0000:$path " "$tmp/path"
	about one ".devices[0].path | length == $hops"
}

without_root() {
	about user ".devices[0] | [.mps_bytes, .mrrs_bytes, .tag_limit] == [null, null, null] and
		[.speed_gts, .width] == [16, 16] and (.path | length) == $hops"
	about user '.devices[0].notes | (.[0].text | test("sudo")) and
		(.[1].text | test("MPS, MRRS, Extended Tags"))'
}

sizes_and_starts() {
	mps=$(jq '.devices[0].mps_bytes' "$tmp/one")
	about size ".required_tags == 32 and .required_tags_at_mps == (16000 / $mps | ceil)"
	grep -x "payload = $mps B" "$tmp/init"
}

port_holds_mps() {
	port=$(jq '.devices[0].path[0]' "$tmp/one")
	about one "any(.devices[0].findings[]; .id == \"mps_held\" and .address == $port)"
	about check ".limit == \"request_size\" and
		(.causes[] | select(.id == \"request_size\") | .hop == $port)"
}

switch_is_tightest() {
	switch=$(jq '.devices[0].path[1]' "$tmp/one")
	about one "any(.devices[0].findings[]; .id == \"upstream_link\" and .address == $switch)"
	about check ".causes[] | select(.id == \"link\") | .hop == $switch"
}

check "the guest boots" boot
check "every function agrees with lspci -vv" agrees_with_text
check "so do the device's values and path, by grep" agrees_by_grep
check "config space is left as it was" cmp "$tmp/before" "$tmp/after"
check "without root it says what it could not read" without_root
check "size and init take the device's values" sizes_and_starts
case $topology in
root-port) check "inspect and check name the port that holds MPS down" port_holds_mps ;;
switch) check "inspect and check name the switch's link" switch_is_tightest ;;
esac
tap_done
