// SPDX-License-Identifier: MIT
//
// The counter block beside two segmented streams of TLPs with separate headers,
// as on Intel's P-tile and R-tile. `tx` is toward the host. It only listens: every
// port of the streams is an input. Documentation/integration.rst has an instance.
module perf_evidence_tlp #(
	parameter integer SEGMENTS = 2,		// 1 to 4
	parameter integer TX_READY_LATENCY = 0,	// unless it is 0, `valid` alone is a transfer
	parameter integer RX_READY_LATENCY = 0,
	parameter integer TAG_BITS = 8,		// 5 to 10
	parameter integer TAG_HOLD_CYCLES = 32,	// from a read's end until its tag is used again
	parameter [0:0] PENDING = 0,		// read_pending and write_pending are connected
	parameter [0:0] CREDITS = 0,		// tx_free_* are
	parameter integer CREDIT_RESERVE = 0,	// header credits that the engine leaves unused
	`include "monitors/perf_evidence_bus_parameters.svh"
) (
	input wire clk,
	input wire rst_n,			// the streams'; synchronous
	input wire [15:0] pool_tags,		// the most reads that can be in flight

	// Segment 0 is first. Dword 0 of a header is its bits 127:96.
	input wire [SEGMENTS-1:0] tx_valid, tx_sop, tx_eop,
	input wire tx_ready,
	input wire [128*SEGMENTS-1:0] tx_hdr,
	input wire [SEGMENTS-1:0] rx_valid, rx_sop, rx_eop,
	input wire rx_ready,
	input wire [128*SEGMENTS-1:0] rx_hdr,

	input wire read_pending, write_pending,
	input wire [15:0] tx_free_nph, tx_free_ph, tx_free_pd,	// the limit less what was sent

	`include "monitors/perf_evidence_bus_port.svh"
);
	`include "perf_evidence_map.svh"

	localparam integer ISSUE_LANES = SEGMENTS, RETIRE_LANES = SEGMENTS, WRITE_LANES = SEGMENTS;
	localparam [31:0] BUS_TAPS =
		1 << TAP_WRITES | (CREDITS ? 1 << TAP_CREDITS | 1 << TAP_CREDIT_WAITS : 0);
	localparam [31:0] BUS_INFERRED =
		TX_READY_LATENCY != 0 && !PENDING ? FLAG_INFERRED_HOST | FLAG_INFERRED_WRITE_HOST : 0;

	`include "monitors/perf_evidence_bus_block.svh"

	perf_evidence_tlp_monitor #(
		.SEGMENTS(SEGMENTS), .TX_READY_LATENCY(TX_READY_LATENCY),
		.RX_READY_LATENCY(RX_READY_LATENCY), .TAG_BITS(TAG_BITS),
		.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING), .CREDITS(CREDITS),
		.CREDIT_RESERVE(CREDIT_RESERVE)
	) monitor (.*);
endmodule
