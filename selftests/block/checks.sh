# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh
#
# Checks that run on hardware/ and on its mutated copies. Each takes the folder.

# Every tap, the wide bus and several lanes: all the logic that the block can have.
FULL="TAPS=32767 AXI_DATA_BITS=64 ISSUE_LANES=2 RETIRE_LANES=4 WRITE_LANES=2"

# with_yosys RTL "PARAMETER=VALUE..." COMMANDS
# "hierarchy -chparam" would be shorter, but Yosys 0.23 crashes on it with this top.
with_yosys() {
	yosys -q -e 'reset' -p "read_verilog -sv $(echo "$1"/*.sv)
		chparam $(echo "$2" | sed 's/\([A-Z_0-9]*\)=/-set \1 /g') perf_evidence_block
		hierarchy -check -top perf_evidence_block
		$3"
}

# Plain flip-flops on one clock: no latch, asynchronous reset, memory or logic loop.
synthesizes() {
	with_yosys "$1" "$FULL" "proc -norom; flatten; opt_clean; check -assert
		select -assert-none t:*latch* t:\$adff t:\$aldff t:\$dffsr t:\$mem*"
}

has_no_sizing_logic() {
	with_yosys "$1" "$FULL" "proc; flatten; opt_expr; opt_clean
		select -assert-none t:\$mul t:\$div* t:\$mod* t:\$pow"
}

# The block has no output but the register port's eight, and drives none of its inputs.
only_listens() {
	with_yosys "$1" "$FULL" "proc; flatten; check -assert
		select -assert-none o:* o:s_axil_* %d
		select -assert-count 8 o:*"
}
