// SPDX-License-Identifier: MIT
//
// The counter block beside an AXI4 bus. It only listens: every port of the bus
// is an input. Documentation/integration.rst has an instance.
module perf_evidence_axi4 #(
	parameter integer DATA_BITS = 512,	// 8 to 1024
	parameter integer ID_BITS = 4,		// 1 to 32
	parameter integer BURSTS = 256,		// the most reads that it can follow; a power of two
	parameter integer TAG_HOLD_CYCLES = 4,	// from a read's end until the engine starts another
	parameter [0:0] WRITES = 1,		// the write channels are connected
	parameter [0:0] PENDING = 0,		// read_pending and write_pending are
	`include "monitors/perf_evidence_bus_parameters.svh"
) (
	input wire clk,
	input wire rst_n,			// the bus's; synchronous
	input wire [15:0] pool_tags,		// the most reads that can be in flight

	input wire arvalid, arready,
	input wire [ID_BITS-1:0] arid,
	input wire [7:0] arlen,
	input wire [2:0] arsize,
	input wire rvalid, rready, rlast,
	input wire [ID_BITS-1:0] rid,
	input wire [1:0] rresp,
	input wire awvalid, awready,
	input wire wvalid, wready, wlast,
	input wire [DATA_BITS/8-1:0] wstrb,
	input wire bvalid, bready,
	input wire [1:0] bresp,
	input wire read_pending, write_pending,

	`include "monitors/perf_evidence_bus_port.svh"
);
	`include "perf_evidence_map.svh"

	localparam integer ISSUE_LANES = 1, RETIRE_LANES = 1, WRITE_LANES = 1;
	localparam [31:0] BUS_TAPS = WRITES ? 1 << TAP_WRITES : 0;
	localparam [31:0] BUS_INFERRED = FLAG_INFERRED_COMPLETIONS;

	`include "monitors/perf_evidence_bus_block.svh"

	assign {credits_nph, credits_ph, credits_pd} = '0;

	perf_evidence_axi4_monitor #(
		.DATA_BITS(DATA_BITS), .ID_BITS(ID_BITS), .BURSTS(BURSTS),
		.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .WRITES(WRITES), .PENDING(PENDING)
	) monitor (.*);
endmodule
