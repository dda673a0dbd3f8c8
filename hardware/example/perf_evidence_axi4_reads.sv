// SPDX-License-Identifier: MIT
//
// A worked example of the adapter: the block beside an engine that reads host
// memory through an AXI4 bridge, and gives each burst in flight an ID of its own.
//
// An ID that is used twice voids the counts. There is no port for RRESP, so the
// evidence says that failed reads go unseen, and passes only with a waiver.
// perf_evidence_axi4 has neither fault; use that on a real bus.
module perf_evidence_axi4_reads #(
	parameter [31:0] CLOCK_HZ = 250_000_000,
	parameter [0:0] SIMULATED = 0,
	parameter integer ID_BITS = 3
) (
	input wire clk,
	input wire rst_n,

	// Between engine and bridge
	input wire arvalid, arready,
	input wire [ID_BITS-1:0] arid,
	input wire [7:0] arlen,
	input wire [2:0] arsize,
	input wire rvalid, rready, rlast,
	input wire [ID_BITS-1:0] rid,

	// From inside the engine
	input wire read_pending,
	input wire out_of_tags,

	// To a 4 KiB window of a BAR
	input wire [11:0] s_axil_awaddr, s_axil_araddr,
	input wire [31:0] s_axil_wdata,
	input wire [3:0] s_axil_wstrb,
	input wire s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
	output wire s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid,
	output wire [1:0] s_axil_bresp, s_axil_rresp,
	output wire [31:0] s_axil_rdata
);
	`include "perf_evidence_map.svh"

	wire issue, stall_no_work, stall_no_tag, stall_no_credit, stall_host;
	wire [15:0] occupancy;
	wire [15:0] issue_bytes = (16'(arlen) + 16'd1) << arsize;
	wire retire = rvalid && rready && rlast;

	// The last beat does not say how long its burst was.
	logic [15:0] bytes_of[0:(1<<ID_BITS)-1];
	logic [(1<<ID_BITS)-1:0] in_flight;
	wire lost_track = issue && in_flight[arid] && !(retire && rid == arid);

	always_ff @(posedge clk) begin
		if (retire)
			in_flight[rid] <= 0;
		if (issue) begin
			in_flight[arid] <= 1;
			bytes_of[arid] <= issue_bytes;
		end
		if (!rst_n)
			in_flight <= 0;
	end

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_adapter adapter (
		.read_valid(arvalid), .read_ready(arready),
		.out_of_buffer(1'b0), .out_of_nph(1'b0), .stall_no_buffer(), .credit_wait_nph(),
		.write_valid(1'b0), .write_ready(1'b0), .write_last(1'b0), .write_pending(1'b0),
		.out_of_ph(1'b0), .out_of_pd(1'b0), .credit_wait_ph(), .credit_wait_pd(),
		.write(), .write_stall_no_work(), .write_stall_no_credit(), .write_stall_host(),
		.*);
	// verilator lint_on PINCONNECTEMPTY

	perf_evidence_block #(
		.CLOCK_HZ(CLOCK_HZ), .SIMULATED(SIMULATED),
		.TAPS(1 << TAP_BASIC | 1 << TAP_TAG_IDS | 1 << TAP_HELD | 1 << TAP_MONITOR),
		.INFERRED(FLAG_INFERRED_NO_CREDIT | FLAG_FAILURES_UNSEEN)
	) block (
		.pool_tags(16'd1 << ID_BITS),
		.issue_tag(16'(arid)), .retire_tag(16'(rid)), .retire_bytes(bytes_of[rid]),
		.completions_held(rvalid && !rready),
		// Not connected
		.completions(8'd0), .completions_failed(8'd0), .tag_limit(16'd0),
		.stall_no_buffer(1'b0), .credit_wait_nph(1'b0), .credit_wait_ph(1'b0),
		.credit_wait_pd(1'b0), .write(1'b0), .write_bytes(16'd0),
		.write_stall_no_credit(1'b0), .write_stall_no_work(1'b0), .write_stall_host(1'b0),
		.credits_nph(16'd0), .credits_ph(16'd0), .credits_pd(16'd0),
		.issue_overhead_bytes(16'd0), .write_overhead_bytes(16'd0),
		.replay_rx_bytes(16'd0), .replay_tx_bytes(16'd0), .drops(8'd0),
		.completion_beat(1'b0), .engine_full(1'b0), .s_axil_aclk(1'b0), .s_axil_aresetn(1'b0),
		.*);
endmodule
