# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=sh disable=SC2154
#
# What the tests of the monitors share. Source it after tap.sh.

traffic=build/selftests/monitors/traffic

# follows RTL BUS [PARAMETER=VALUE]... [setting=VALUE]...
# The monitor in the folder RTL gives the right taps for random traffic. Status 1 says that it
# does not, and any other that the test could not run.
follows() {
	rtl=$1 bus=$2
	shift 2
	# shellcheck disable=SC2046
	iverilog -g2012 -I"$rtl" -y "$rtl/monitors" -y "$rtl" -Y .sv -o "$tmp/bench" \
		-Pbench.BUS="\"$bus\"" $(printf '%s\n' "$@" | sed -n 's/^[A-Z]/-Pbench.&/p') \
		selftests/monitors/bench.sv || return 2
	"$traffic" stimulus "$bus" "$@" | vvp -n "$tmp/bench" >"$tmp/taps" || return 2
	"$traffic" score "$bus" "$@" <"$tmp/taps"
}

# only_listens RTL BUS [PARAMETER=VALUE]...
# The top has no output but the register port's eight, and no cell or assignment drives an input of
# any module in it. The block is a black box: selftests/block shows the same of it.
only_listens() {
	rtl=$1 top=perf_evidence_$2
	shift 2
	yosys -q -w 'Replacing memory' -p "read_verilog -sv -I$rtl -lib $rtl/perf_evidence_block.sv
		read_verilog -sv -I$rtl -defer $(echo "$rtl"/monitors/*.sv)
		hierarchy -top $top $(echo "$*" | sed 's/\([A-Z_]*\)=/-chparam \1 /g')
		proc; insbuf
		select -assert-none i:* %ci1 i:* %d
		cd $top
		select -assert-none o:* o:s_axil_* %d
		select -assert-count 8 o:*"
}
