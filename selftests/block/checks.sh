# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh disable=SC2154
#
# Checks that run on hardware/ and on its mutated copies. Each takes the folder.

# Every tap, the wide bus and several lanes: all the logic that the block can have.
FULL="TAPS=32767 AXI_DATA_BITS=64 ISSUE_LANES=2 RETIRE_LANES=4 WRITE_LANES=2"

# with_yosys RTL "PARAMETER=VALUE..." COMMANDS [TOP]
# "hierarchy -chparam" would be shorter, but Yosys 0.23 crashes on it with this top.
with_yosys() {
	yosys -q -e 'reset' -p "read_verilog -sv $(echo "$1"/*.sv)
		chparam $(echo "$2" | sed 's/\([A-Z_0-9]*\)=/-set \1 /g') ${4:-perf_evidence_block}
		hierarchy -check -top ${4:-perf_evidence_block}
		$3"
}

# Plain flip-flops and two memories: no latch, asynchronous reset or logic loop.
synthesizes() {
	with_yosys "$1" "$FULL" "proc -norom; flatten; opt_clean; check -assert
		select -assert-none t:*latch* t:\$adff t:\$aldff t:\$dffsr
		select -assert-count 2 m:*"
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

# crosses FROM-CLOCK TO-CLOCK NAME...: Yosys commands that hold if the registers of the crossing
# with these names are on the one clock, and no other register there feeds the other.
crosses() {
	echo "select -set from w:$1 %a %co1:+[CLK] t:\$dff %i
		select -set read w:$2 %a %co1:+[CLK] c:* %i %ci1:-[CLK] %cie* %ci1:+[Q] @from %i"
	shift 2
	echo "select -set named $(printf 'w:*.perf_evidence_crossing.%s ' "$@") %u %a %ci1:+[Q] c:* %i
		select -assert-none @read @named %d
		select -assert-none @named @read %d"
}

# The constraints of both vendors name every register that the other clock reads.
constraints_are_whole() {
	sed -n 's/^\tperf_evidence_cross [^ ]* //p' "$1"/constraints/*.sdc >"$tmp/quartus"
	sed -n 's,.*{NAME =~ [*]/\(.*\) || NAME =~ [*]/\(.*\)}.*,\1 \2,p' "$1"/constraints/*.xdc |
		sed 's/[*]_reg[*]/*/; s/_reg//g' | diff - "$tmp/quartus"
	{ read -r flag data && read -r back_flag back_data; } <"$tmp/quartus"
	with_yosys "$1" AXI_OWN_CLOCK=1 "proc -norom; flatten; opt_clean
		$(crosses s_axil_aclk clk "$flag" "$data")
		$(crosses clk s_axil_aclk "$back_flag" "$back_data")"
}
