// SPDX-License-Identifier: MIT
//
// The counter block. It listens to a DMA engine's taps, on the engine's clock,
// and its only outputs are those of the AXI4-Lite register port.
//
// Documentation/integration.rst says how to wire it, and
// Documentation/registers.rst what it counts. Lane n of a 16-bit tap is bits
// [16 * n +: 16], and means nothing unless that lane's strobe is high. The
// inputs of a tap that is not connected are ignored.
`include "perf_evidence_require.svh"

module perf_evidence_block #(
	parameter [31:0] CLOCK_HZ = 250_000_000,
	parameter [63:0] BUILD_ID = 0,
	parameter [0:0] SIMULATED = 0,
	parameter [0:0] READ64 = 0,		// the host's aligned 64-bit reads get through
	parameter integer ADDRESS_BITS = 64,	// of the engine's DMA addresses: 32 or 64
	parameter integer AXI_DATA_BITS = 32,	// 32 or 64
	parameter [31:0] TAPS = 'h001,		// bit n: tap n is connected; 'h7fff is all
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer STEADY_CYCLES = 65536, // a power of two
	parameter integer STEADY_TAGS = 2,
	parameter integer RTT_BITS = 24,	// a longer round trip is taken for lost
	parameter [31:0] INFERRED = 0,		// FLAG_INFERRED_* and FLAG_FAILURES_UNSEEN
	parameter [0:0] AXI_OWN_CLOCK = 0,	// the register port is on s_axil_aclk, not on clk
	parameter integer AXI_TIMEOUT = 4096	// how long it then waits for the engine, in its cycles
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
	// Tap 12, arrivals
	input wire completion_beat,
	// Tap 13, engine
	input wire engine_full,
	// Tap 14, monitor
	input wire lost_track,			// once is enough: it holds until reset

	// verilator lint_off UNUSEDSIGNAL
	input wire s_axil_aclk,			// these two are ignored without AXI_OWN_CLOCK
	input wire s_axil_aresetn,
	// verilator lint_on UNUSEDSIGNAL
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
	`include "perf_evidence_map.svh"

	`PERF_EVIDENCE_REQUIRE(bad_taps, TAPS[TAP_BASIC] && TAPS >> TAP_MONITOR <= 1,
		"TAPS must have bit 0 set, and no bit above 14")
	`PERF_EVIDENCE_REQUIRE(bad_address_bits, ADDRESS_BITS == 32 || ADDRESS_BITS == 64,
		"ADDRESS_BITS must be 32 or 64")
	`PERF_EVIDENCE_REQUIRE(bad_inferred, (INFERRED & ~32'h1ff0) == 0,
		"INFERRED must hold only bits 4 to 12 of FLAGS")
	`PERF_EVIDENCE_REQUIRE(bad_clock, CLOCK_HZ != 0, "CLOCK_HZ must be the rate of clk, not 0")

	// The register port, on the engine's clock
	wire [11:0] awaddr, araddr;
	wire [AXI_DATA_BITS-1:0] wdata, rdata;
	wire [AXI_DATA_BITS/8-1:0] wstrb;
	wire awvalid, awready, wvalid, bvalid, bready, arvalid, arready, rvalid, rready, forget;

	assign s_axil_bresp = 0;
	assign s_axil_rresp = 0;

	generate if (AXI_OWN_CLOCK) begin : own_clock
		perf_evidence_crossing #(.DATA_BITS(AXI_DATA_BITS), .TIMEOUT(AXI_TIMEOUT))
			perf_evidence_crossing (.address(awaddr), .*);

		assign {araddr, wvalid, bready, rready} = {awaddr, awvalid, 2'b11};
	end else begin : one_clock
		assign awaddr = s_axil_awaddr;
		assign awvalid = s_axil_awvalid;
		assign s_axil_awready = awready;
		assign wdata = s_axil_wdata;
		assign wstrb = s_axil_wstrb;
		assign wvalid = s_axil_wvalid;
		assign s_axil_wready = awready;
		assign s_axil_bvalid = bvalid;
		assign bready = s_axil_bready;
		assign araddr = s_axil_araddr;
		assign arvalid = s_axil_arvalid;
		assign s_axil_arready = arready;
		assign s_axil_rdata = rdata;
		assign s_axil_rvalid = rvalid;
		assign rready = s_axil_rready;
		assign forget = 0;
	end endgenerate

	wire busy, register_write, register_read;
	wire [8:0] write_word, read_word;
	wire [63:0] write_data, read_data, counter_value;
	wire [7:0] write_strobes;
	wire [6:0] counter_id;
	wire [15:0] pool;
	wire reset, clear, restart_peaks, snapshot;

	perf_evidence_axil #(.DATA_BITS(AXI_DATA_BITS)) port (.*);

	perf_evidence_registers #(
		.CLOCK_HZ(CLOCK_HZ), .BUILD_ID(BUILD_ID), .SIMULATED(SIMULATED), .READ64(READ64),
		.ADDRESS_BITS(ADDRESS_BITS), .TAPS(TAPS), .STEADY_CYCLES(STEADY_CYCLES),
		.STEADY_TAGS(STEADY_TAGS), .INFERRED(INFERRED)
	) registers (.*);

	perf_evidence_counters #(
		.TAPS(TAPS), .ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES),
		.WRITE_LANES(WRITE_LANES), .STEADY_CYCLES(STEADY_CYCLES), .STEADY_TAGS(STEADY_TAGS),
		.RTT_BITS(RTT_BITS)
	) counters (.*);
endmodule
