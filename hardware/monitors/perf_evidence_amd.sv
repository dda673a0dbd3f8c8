// SPDX-License-Identifier: MIT
//
// The counter block beside the requester streams of an AMD UltraScale or
// UltraScale+ PCIe core, in dword-aligned mode. It only listens: every port of
// the core is an input. Documentation/integration.rst has an instance.
module perf_evidence_amd #(
	parameter integer DATA_BITS = 256,	// 64, 128, 256 or 512
	parameter [0:0] RQ_STRADDLE = 0,	// at 512 bits
	parameter [0:0] RC_STRADDLE = 0,	// at 256 or 512 bits
	parameter [0:0] CORE_TAGS = 0,		// the core gives the tags, on pcie_rq_tag*
	parameter integer TAG_HOLD_CYCLES = 32,	// from a read's end until its tag is used again
	parameter [0:0] PENDING = 0,		// read_pending and write_pending are connected
	parameter [0:0] CREDITS = 0,		// cfg_fc_* are
	parameter integer CREDIT_RESERVE = 0,	// header credits that the engine leaves unused
	parameter integer RQ_USER_BITS = DATA_BITS == 512 ? 137 : 62,	// UltraScale has 60
	`include "monitors/perf_evidence_bus_parameters.svh"
) (
	input wire clk,
	input wire rst_n,			// the streams'; synchronous
	input wire [15:0] pool_tags,		// the most reads that can be in flight

	input wire rq_tvalid, rq_tready, rq_tlast,
	input wire [DATA_BITS-1:0] rq_tdata,
	input wire [RQ_USER_BITS-1:0] rq_tuser,
	input wire rc_tvalid, rc_tready, rc_tlast,
	input wire [DATA_BITS-1:0] rc_tdata,
	input wire [(DATA_BITS == 512 ? 161 : 75)-1:0] rc_tuser,

	input wire pcie_rq_tag_vld0, pcie_rq_tag_vld1,
	input wire [7:0] pcie_rq_tag0, pcie_rq_tag1,
	input wire read_pending, write_pending,
	input wire [2:0] cfg_fc_sel,		// credits count while it is 4
	input wire [7:0] cfg_fc_nph, cfg_fc_ph,
	input wire [11:0] cfg_fc_pd,

	`include "monitors/perf_evidence_bus_port.svh"
);
	`include "perf_evidence_map.svh"

	localparam integer WRITE_LANES = RQ_STRADDLE ? 2 : 1;
	localparam integer ISSUE_LANES = CORE_TAGS ? 2 : WRITE_LANES;
	localparam integer RETIRE_LANES = RC_STRADDLE ? DATA_BITS / 128 : 1;
	localparam [31:0] BUS_TAPS =
		1 << TAP_WRITES | (CREDITS ? 1 << TAP_CREDITS | 1 << TAP_CREDIT_WAITS : 0);
	localparam [31:0] BUS_INFERRED = 0;

	`include "monitors/perf_evidence_bus_block.svh"

	perf_evidence_amd_monitor #(
		.DATA_BITS(DATA_BITS), .RQ_STRADDLE(RQ_STRADDLE), .RC_STRADDLE(RC_STRADDLE),
		.CORE_TAGS(CORE_TAGS), .TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING),
		.CREDITS(CREDITS), .CREDIT_RESERVE(CREDIT_RESERVE), .RQ_USER_BITS(RQ_USER_BITS)
	) monitor (.*);
endmodule
