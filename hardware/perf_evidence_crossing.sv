// SPDX-License-Identifier: MIT
//
// Carries AXI4-Lite accesses, one at a time, from the port's clock to the
// engine's, and answers each one whatever the engine does. While the engine is in
// reset, or when it does not reply within TIMEOUT cycles of the port's clock, a
// read gives all ones, as from a device that is gone, and a write may be lost.
// After that `forget` zeroes the cookie, so software cannot take what it read
// for a count.
//
// An access is under way while `request` and `acknowledge` differ. No reset
// touches that pair: an access that the port gives up still runs to its end, and
// its reply cannot be taken for that of the next. The sent_* registers and
// `reply` hold still while the other side may look. constraints/ names them.
`include "perf_evidence_require.svh"

module perf_evidence_crossing #(
	parameter integer DATA_BITS = 32,
	parameter integer TIMEOUT = 4096
) (
	input wire s_axil_aclk,
	input wire s_axil_aresetn,		// synchronous
	input wire [11:0] s_axil_awaddr,
	input wire s_axil_awvalid,
	output logic s_axil_awready,
	input wire [DATA_BITS-1:0] s_axil_wdata,
	input wire [DATA_BITS/8-1:0] s_axil_wstrb,
	input wire s_axil_wvalid,
	output wire s_axil_wready,
	output logic s_axil_bvalid,
	input wire s_axil_bready,
	input wire [11:0] s_axil_araddr,
	input wire s_axil_arvalid,
	output logic s_axil_arready,
	output logic [DATA_BITS-1:0] s_axil_rdata,
	output logic s_axil_rvalid,
	input wire s_axil_rready,

	// A manager on the engine's clock, which is always ready for a response
	input wire clk,
	input wire rst_n,
	output wire [11:0] address,
	output wire [DATA_BITS-1:0] wdata,
	output wire [DATA_BITS/8-1:0] wstrb,
	output logic awvalid,
	input wire awready,
	input wire bvalid,
	output logic arvalid,
	input wire arready,
	input wire [DATA_BITS-1:0] rdata,
	input wire rvalid,
	output logic forget
);
	`PERF_EVIDENCE_REQUIRE(bad_timeout, TIMEOUT >= 256, "AXI_TIMEOUT must be 256 or more")

	localparam integer TIMER_BITS = $clog2(TIMEOUT);

	// Any initial values would do, once both clocks have run for a few cycles.
	logic request = 0, acknowledge = 0;
	(* ASYNC_REG = "TRUE" *) logic request_meta = 0, request_seen = 0;
	(* ASYNC_REG = "TRUE" *) logic acknowledge_meta = 0, acknowledge_seen = 0;

	logic sent_write, sent_missed;
	logic [11:0] sent_address;
	logic [DATA_BITS-1:0] sent_data, reply;
	logic [DATA_BITS/8-1:0] sent_strobes;

	// The port's side. The bus holds an access until it has its answer.
	logic serving, writing, launched, missed, expired;
	logic [TIMER_BITS-1:0] waited;

	wire wants_write = s_axil_awvalid && s_axil_wvalid && !s_axil_awready && !s_axil_bvalid;
	wire wants_read = s_axil_arvalid && !s_axil_arready && !s_axil_rvalid;
	wire quiet = request == acknowledge_seen;
	wire launches = s_axil_aresetn && serving && !launched && quiet && !expired;
	wire replied = launched && quiet;
	wire ends = serving && (replied || expired);

	assign s_axil_wready = s_axil_awready;

	always_ff @(posedge s_axil_aclk) begin
		{acknowledge_seen, acknowledge_meta} <= {acknowledge_meta, acknowledge};
		if (launches) begin
			request <= !request;
			sent_write <= writing;
			sent_missed <= missed;
			sent_address <= writing ? s_axil_awaddr : s_axil_araddr;
			sent_data <= s_axil_wdata;
			sent_strobes <= s_axil_wstrb;
		end
		if (ends && !writing)
			s_axil_rdata <= replied ? reply : '1;
		waited <= serving ? waited + 1'b1 : '0;
		expired <= serving && waited == TIMER_BITS'(TIMEOUT - 1);
		// The channel that was just served wants nothing yet, so the two take turns.
		if (!serving)
			writing <= wants_write;

		if (!s_axil_aresetn) begin
			{serving, launched, s_axil_awready, s_axil_arready} <= 0;
			{s_axil_bvalid, s_axil_rvalid} <= 0;
			missed <= 1;
		end else begin
			serving <= serving ? !ends : wants_write || wants_read;
			launched <= (launched || launches) && !ends;
			missed <= ends ? !replied : missed;
			s_axil_awready <= ends && writing;
			s_axil_arready <= ends && !writing;
			s_axil_bvalid <= s_axil_awready || (s_axil_bvalid && !s_axil_bready);
			s_axil_rvalid <= s_axil_arready || (s_axil_rvalid && !s_axil_rready);
		end
	end

	// The engine's side
	logic started;

	wire pending = request_seen != acknowledge;
	wire starts = rst_n && pending && !started;
	wire finishes = pending && (!rst_n || bvalid || rvalid);

	assign address = sent_address;
	assign wdata = sent_data;
	assign wstrb = sent_strobes;

	always_ff @(posedge clk) begin
		{request_seen, request_meta} <= {request_meta, request};
		started <= rst_n && pending && !finishes;
		awvalid <= starts ? sent_write : rst_n && awvalid && !awready;
		arvalid <= starts ? !sent_write : rst_n && arvalid && !arready;
		forget <= starts && sent_missed;
		if (finishes) begin
			acknowledge <= request_seen;
			reply <= rst_n ? rdata : '1;
		end
	end
endmodule
