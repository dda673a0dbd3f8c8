#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Dumps of real machines, and text mangled as in real reports, against their known values.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

# shellcheck disable=SC2016
TABLE='def table($file): $tsv | rtrimstr("\n") | split("\n") | map(split("\t")) | .[0] as $keys
		| [.[1:][] | [$keys, .] | transpose | map({(.[0]): .[1]}) | add
		   | select(.file == $file)];
	def number: if . == "?" or . == "-" then null else tonumber end;
	def flag: number | if . == null then null else . == 1 end;
	def common: [(.link_gts, .link_width, .cap_gts | number),
		(.cap_width | number | if . == 0 then null else . end), (.mps, .mrrs | number),
		(.ext_tag | flag)];
	def found: [.speed_gts, .width, .max_speed_gts, .max_width, .mps_bytes, .mrrs_bytes,
		.extended_tags];'

# same FOLDER FILE EXPECTED FOUND: two jq filters, over the table's rows and over the devices.
same() {
	inspect "$1/$2"
	jq -e --rawfile tsv "$1/expected.tsv" --arg file "$2" "$TABLE
		[table(\$file)[] | $3] as \$want | .devices as \$all | [\$all[] | $4] as \$got
		| \$want == \$got or error(\"expected \(\$want), found \(\$got)\")" "$tmp/out"
}

paste_holds() {
	same "$PASTES" "$1" '[(.bdf | if . == "?" then null elif length == 7 then "0000:" + .
		else . end), common]' '[.address, found]'
}

# shellcheck disable=SC2016
dump_holds() {
	same "$dumps" "$1" '[.bdf, common, (.config_bytes, .rcb_bit, .switches, .mps_cap | number),
		(.ext_tag_cap, .tag10_enabled, .tag10_req_cap, .tag10_comp_cap, .flit_cap,
		 .flit_active, .reaches_root_port | flag), (.path_upward | split(" ") - ["-"]),
		({"root-port": "root_port", "legacy-endpoint": "legacy_endpoint",
		  rciep: "integrated_endpoint", rcec: "event_collector", upstream: "upstream_port",
		  downstream: "downstream_port", "pci-to-pcie": "from_pci_bridge"}[.type] // .type)]' \
		'[.address, found, .dump_bytes, .rcb_bytes,
		(.path - [$all[] | select(.type != "upstream_port") | .address] | length),
		.max_mps_bytes, .extended_tags_supported, .ten_bit_tags, .ten_bit_requester_supported,
		.ten_bit_completer_supported, .flit_mode_supported, .flit_mode == true,
		.reaches_root and .path != [], .path, .type]'
	holds '[.devices[].notes[].id] | index("conflict") == null'
}

# Both the text that came with the dump, from the pciutils of its day, and today's.
text_agrees() {
	grep -E '^[0-9a-f]+:([0-9a-f]| [0-9a-f]{2} )' "$1" >"$tmp/hex"
	inspect "$tmp/hex"
	mv "$tmp/out" "$tmp/hex.json"
	lspci -F "$1" -vvv >"$tmp/text" 2>/dev/null
	inspect "$tmp/text"
	agree "$tmp/hex.json" "$tmp/out"
	holds ".devices | length == $(jq '.devices | length' "$tmp/hex.json")"
	grep -q DevCtl: "$1" || return 0
	grep -vE '^[0-9a-f]{2,3}: ' "$1" >"$tmp/text"
	inspect "$tmp/text"
	agree "$tmp/hex.json" "$tmp/out"
}

dump_has_none() {
	exits 2 "$GATE" inspect --lspci "$1"
	says "no PCIe device"
}

for file in "$PASTES"/*.txt; do
	check "${file##*/} gives its values" paste_holds "${file##*/}"
done
check "hex and text of the made-up machine agree" text_agrees "$MACHINE.hex"

dumps=${PCIE_GATE_SAMPLES-}/lspci-dumps
if [ -f "$dumps/expected.tsv" ]; then
	for file in "$dumps"/*; do
		grep -q '^00: ' "$file" || continue
		if cut -f 1 "$dumps/expected.tsv" | grep -qx "${file##*/}"; then
			check "${file##*/} gives its values" dump_holds "${file##*/}"
			check "${file##*/}: hex and text agree" text_agrees "$file"
		else
			check "${file##*/} has no PCIe device" dump_has_none "$file"
		fi
	done
else
	skip "the pciutils dumps" "PCIE_GATE_SAMPLES is not set"
fi

# Their few fast NICs, FPGAs and RAID cards are all that a setting can slow.
quiet_machine() {
	inspect "$1"
	holds '[.devices[] | select(.findings != []) | .name] |
		length > 0 and all(test("Netronome|40GbE|Xilinx|RAID"))'
}

if [ -d "${PCIE_GATE_SAMPLES-}/real-cards/lspci" ]; then
	for file in "$PCIE_GATE_SAMPLES"/real-cards/lspci/*; do
		check "${file##*/} raises no false alarm" quiet_machine "$file"
	done
else
	skip "the reports of real machines" "PCIE_GATE_SAMPLES is not set"
fi
tap_done
