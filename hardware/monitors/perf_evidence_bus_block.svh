// SPDX-License-Identifier: MIT
//
// The block inside a top, which has set the lanes, PENDING, BUS_TAPS and BUS_INFERRED.
`include "monitors/perf_evidence_bus_wires.svh"

perf_evidence_block #(
	.CLOCK_HZ(CLOCK_HZ), .BUILD_ID(BUILD_ID), .SIMULATED(SIMULATED), .READ64(READ64),
	.ADDRESS_BITS(ADDRESS_BITS), .AXI_DATA_BITS(AXI_DATA_BITS), .STEADY_CYCLES(STEADY_CYCLES),
	.STEADY_TAGS(STEADY_TAGS), .RTT_BITS(RTT_BITS), .AXI_OWN_CLOCK(AXI_OWN_CLOCK),
	.AXI_TIMEOUT(AXI_TIMEOUT),
	.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES),
	.TAPS(BUS_TAPS | 1 << TAP_BASIC | 1 << TAP_TAG_IDS | 1 << TAP_COMPLETIONS | 1 << TAP_HELD |
	      1 << TAP_ARRIVALS | 1 << TAP_MONITOR),
	.INFERRED(BUS_INFERRED | FLAG_INFERRED_NO_TAG | FLAG_INFERRED_NO_CREDIT |
		  FLAG_INFERRED_WRITE_NO_CREDIT |
		  (PENDING ? 0 : FLAG_INFERRED_NO_WORK | FLAG_INFERRED_WRITE_NO_WORK))
) block (
	// No bus shows these.
	.tag_limit(16'd0), .stall_no_buffer(1'b0), .engine_full(1'b0), .drops(8'd0),
	.issue_overhead_bytes({ISSUE_LANES{16'd0}}), .write_overhead_bytes({WRITE_LANES{16'd0}}),
	.replay_rx_bytes(16'd0), .replay_tx_bytes(16'd0),
	.*);
