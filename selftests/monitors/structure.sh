#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# No monitor drives its bus, other shapes pass lint, and a bad parameter is refused.
. selftests/lib/tap.sh
. selftests/monitors/lib.sh

# lints FILE [PARAMETER=VALUE]...
lints() {
	file=$1
	shift
	# shellcheck disable=SC2046
	verilator --lint-only -Wall -y hardware -y hardware/monitors \
		$(printf '%s\n' "$@" | sed 's/^/-G/') "hardware/$file.sv"
}

other_shapes_pass_lint() {
	lints monitors/perf_evidence_axi4_monitor DATA_BITS=8 ID_BITS=32 BURSTS=2 TAG_HOLD_CYCLES=0
	lints monitors/perf_evidence_amd_monitor DATA_BITS=64 RQ_USER_BITS=60 "CORE_TAGS=1'b1"
	lints monitors/perf_evidence_amd_monitor "RC_STRADDLE=1'b1" "CREDITS=1'b1"
	lints monitors/perf_evidence_amd_monitor DATA_BITS=512 "RQ_STRADDLE=1'b1" "RC_STRADDLE=1'b1"
	lints monitors/perf_evidence_tlp_monitor SEGMENTS=3 TAG_BITS=5 TX_READY_LATENCY=3
}

# refuses FILE PARAMETER=VALUE...
refuses() {
	refusing=$1
	shift
	for bad; do
		exits 1 lints "$refusing" "$bad"
		says "${bad%=*} must "
	done
}

bad_parameters_are_refused() {
	refuses monitors/perf_evidence_axi4_monitor DATA_BITS=2048 ID_BITS=33 BURSTS=48 \
		TAG_HOLD_CYCLES=257
	refuses monitors/perf_evidence_amd_monitor DATA_BITS=1024 RQ_STRADDLE=1 RQ_USER_BITS=183
	refuses monitors/perf_evidence_tlp_monitor SEGMENTS=5 TAG_BITS=11
	refuses export/perf_evidence_recorder LINK_GENERATION=8 LINK_WIDTH=3 MPS=64 MRRS=500 \
		TAG_SPACE=64
}

recorder_names_every_counter() {
	sed -nE 's/^\tX\([0-9]+, +([A-Z_0-9]+), +([a-z_0-9]+), +[A-Z_]+, +[A-Z]+, .*/\1 \2/p' \
		uapi/perf_evidence.h >"$tmp/header"
	sed -nE 's/^\tID_(.*): counter_name = "(.*)";/\1 \2/p' hardware/export/perf_evidence_names.svh |
		diff - "$tmp/header"
}

# The bus's own wires are left undeclared, so only the names of ports and parameters are held.
the_guides_instances_build() {
	for bus in axi4 amd tlp; do
		{
			echo 'module guide #(AXI_DATA_BITS = 32) (input clk, rst_n,'
			cat hardware/monitors/perf_evidence_bus_port.svh
			echo ');'
			sed -n "/^   perf_evidence_$bus #/,/\.\*);/p" Documentation/integration.rst | grep .
			echo endmodule
		} >"$tmp/guide.sv"
		verilator --lint-only -Wno-IMPLICIT -Wno-WIDTH -y hardware -y hardware/monitors "$tmp/guide.sv"
	done
}

check 'the AXI4 monitor only listens' only_listens hardware axi4 PENDING=1
check 'the AMD monitor only listens' only_listens hardware amd DATA_BITS=64
check 'likewise with straddle' only_listens hardware amd DATA_BITS=512 RQ_STRADDLE=1 RC_STRADDLE=1 \
	CORE_TAGS=1 CREDITS=1
check 'likewise with straddle at 256 bits' only_listens hardware amd RC_STRADDLE=1
check 'the TLP monitor only listens' only_listens hardware tlp TX_READY_LATENCY=3 CREDITS=1
check 'other shapes pass lint' other_shapes_pass_lint
check 'a bad parameter is refused by name' bad_parameters_are_refused
check 'the recorder names every counter' recorder_names_every_counter
check "the guide's instances build" the_guides_instances_build
tap_done
