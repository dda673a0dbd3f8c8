// SPDX-License-Identifier: MIT
//
// perf_evidence_block with taps 0 to 11, and its register port on `clk`.
//
// These ports are final. An instance that is connected by `.*` does not build
// beside a port that it has no wire for, so later ports are on the block alone.
// Their taps are never claimed here, whatever TAPS says.
module perf_evidence #(
	parameter [31:0] CLOCK_HZ = 250_000_000,
	parameter [63:0] BUILD_ID = 0,
	parameter [0:0] SIMULATED = 0,
	parameter [0:0] READ64 = 0,		// the host's aligned 64-bit reads get through
	parameter integer ADDRESS_BITS = 64,	// of the engine's DMA addresses: 32 or 64
	parameter integer AXI_DATA_BITS = 32,	// 32 or 64
	parameter [31:0] TAPS = 'h001,		// bit n: tap n is connected
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer STEADY_CYCLES = 65536, // a power of two
	parameter integer STEADY_TAGS = 2,
	parameter integer RTT_BITS = 24		// a longer round trip is taken for lost
) (
	input wire clk,
	input wire rst_n,			// synchronous
	input wire [15:0] pool_tags,

	// Tap 0, basic
	input wire [ISSUE_LANES-1:0] issue,
	input wire [16*ISSUE_LANES-1:0] issue_bytes,
	input wire [RETIRE_LANES-1:0] retire,
	input wire [16*RETIRE_LANES-1:0] retire_bytes,
	input wire [15:0] occupancy,		// before this cycle's issues and retires
	input wire stall_no_tag,
	input wire stall_no_credit,
	input wire stall_no_work,
	input wire stall_host,
	// Tap 1, tag_ids
	input wire [16*ISSUE_LANES-1:0] issue_tag,
	input wire [16*RETIRE_LANES-1:0] retire_tag,
	// Tap 2, completions
	input wire [7:0] completions,
	input wire [7:0] completions_failed,
	// Tap 3, tag_limit
	input wire [15:0] tag_limit,
	// Tap 4, buffer
	input wire stall_no_buffer,
	// Tap 5, credit_waits
	input wire credit_wait_nph,
	input wire credit_wait_ph,
	input wire credit_wait_pd,
	// Tap 6, held
	input wire completions_held,
	// Tap 7, writes
	input wire [WRITE_LANES-1:0] write,
	input wire [16*WRITE_LANES-1:0] write_bytes,
	input wire write_stall_no_credit,
	input wire write_stall_no_work,
	input wire write_stall_host,
	// Tap 8, credits
	input wire [15:0] credits_nph,
	input wire [15:0] credits_ph,
	input wire [15:0] credits_pd,
	// Tap 9, overhead
	input wire [16*ISSUE_LANES-1:0] issue_overhead_bytes,
	input wire [16*WRITE_LANES-1:0] write_overhead_bytes,
	// Tap 10, replays
	input wire [15:0] replay_rx_bytes,
	input wire [15:0] replay_tx_bytes,
	// Tap 11, drops
	input wire [7:0] drops,

	input wire [11:0] s_axil_awaddr,
	input wire s_axil_awvalid,
	output wire s_axil_awready,
	input wire [AXI_DATA_BITS-1:0] s_axil_wdata,
	input wire [AXI_DATA_BITS/8-1:0] s_axil_wstrb,
	input wire s_axil_wvalid,
	output wire s_axil_wready,
	output wire [1:0] s_axil_bresp,
	output wire s_axil_bvalid,
	input wire s_axil_bready,
	input wire [11:0] s_axil_araddr,
	input wire s_axil_arvalid,
	output wire s_axil_arready,
	output wire [AXI_DATA_BITS-1:0] s_axil_rdata,
	output wire [1:0] s_axil_rresp,
	output wire s_axil_rvalid,
	input wire s_axil_rready
);
	localparam [31:0] LATER_TAPS = 'h7000;

	perf_evidence_block #(
		.CLOCK_HZ(CLOCK_HZ), .BUILD_ID(BUILD_ID), .SIMULATED(SIMULATED), .READ64(READ64),
		.ADDRESS_BITS(ADDRESS_BITS), .AXI_DATA_BITS(AXI_DATA_BITS),
		.TAPS(TAPS & ~LATER_TAPS), .ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES),
		.WRITE_LANES(WRITE_LANES), .STEADY_CYCLES(STEADY_CYCLES), .STEADY_TAGS(STEADY_TAGS),
		.RTT_BITS(RTT_BITS)
	) block (
		.completion_beat(1'b0), .engine_full(1'b0), .lost_track(1'b0),
		.s_axil_aclk(1'b0), .s_axil_aresetn(1'b0), .*);
endmodule
