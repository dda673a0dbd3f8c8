// SPDX-License-Identifier: GPL-2.0-or-later
//
// Reads a bus from standard input, a line a cycle, and prints a monitor's taps for score.c.
module bench #(
	parameter BUS = "axi4",
	// verilator lint_off UNUSEDPARAM
	parameter integer DATA_BITS = 256, ID_BITS = 4, BURSTS = 256, SEGMENTS = 2, TAG_BITS = 8,
	parameter integer TX_READY_LATENCY = 0, RX_READY_LATENCY = 0, TAG_HOLD_CYCLES = 5,
	parameter integer CREDIT_RESERVE = 0, POOL = 24,
	parameter [0:0] RQ_STRADDLE = 0, RC_STRADDLE = 0, CORE_TAGS = 0, PENDING = 0, CREDITS = 0
	// verilator lint_on UNUSEDPARAM
);
	localparam integer STDIN = 32'h8000_0000;
	localparam integer PLAIN_LANES = 32'(BUS) == 32'("tlp") ? SEGMENTS : 1;
	localparam integer WRITE_LANES = RQ_STRADDLE ? 2 : PLAIN_LANES;
	localparam integer ISSUE_LANES = CORE_TAGS ? 2 : WRITE_LANES;
	localparam integer RETIRE_LANES = RC_STRADDLE ? DATA_BITS / 128 : PLAIN_LANES;

	`include "monitors/perf_evidence_bus_wires.svh"

	logic clk = 0, rst_n, read_pending, write_pending;
	wire [15:0] pool_tags = 16'(POOL);

	// The lanes that are not in use may hold anything.
	function automatic [63:0] in_use(input [3:0] strobes, input [63:0] lanes);
		for (int n = 0; n < 4; n++)
			in_use[16*n +: 16] = strobes[n] ? lanes[16*n +: 16] : 16'd0;
	endfunction

	task automatic cycle;
		#1 $write("%h %h %h ", issue, in_use(4'(issue), 64'(issue_bytes)),
			  in_use(4'(issue), 64'(issue_tag)));
		$write("%h %h %h ", retire, in_use(4'(retire), 64'(retire_bytes)),
		       in_use(4'(retire), 64'(retire_tag)));
		$write("%h %h %h %h %h %h %h ", write, in_use(4'(write), 64'(write_bytes)), occupancy,
		       completions, completions_failed, completions_held, completion_beat);
		$display("%h %h %h %h %h", {stall_no_work, stall_no_tag, stall_no_credit, stall_host},
			 {write_stall_no_work, 1'b0, write_stall_no_credit, write_stall_host},
			 {credit_wait_nph, credit_wait_ph, credit_wait_pd},
			 {credits_nph, credits_ph, credits_pd}, lost_track);
		clk = 1;
		#1 clk = 0;
	endtask

	generate
		if (32'(BUS) == "axi4") begin : axi4
			logic arvalid, arready, rvalid, rready, rlast, awvalid, awready;
			logic wvalid, wready, wlast, bvalid, bready;
			logic [ID_BITS-1:0] arid, rid;
			logic [7:0] arlen;
			logic [2:0] arsize;
			logic [1:0] rresp, bresp, unused_arburst;
			logic [DATA_BITS/8-1:0] wstrb;

			assign {credits_nph, credits_ph, credits_pd} = '0;

			perf_evidence_axi4_monitor #(
				.DATA_BITS(DATA_BITS), .ID_BITS(ID_BITS), .BURSTS(BURSTS),
				.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING)
			) monitor (.*);

			initial begin
				while ($fscanf(STDIN, "%h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h",
					       rst_n, arvalid, arready, arid, arlen, arsize, unused_arburst,
					       rvalid, rready, rid, rlast, rresp, awvalid, awready, wvalid, wready,
					       wstrb, wlast, bvalid, bready, bresp, read_pending, write_pending) > 0)
					cycle();
			end
		end else if (32'(BUS) == 32'("amd")) begin : amd
			logic rq_tvalid, rq_tready, rq_tlast, rc_tvalid, rc_tready, rc_tlast;
			logic pcie_rq_tag_vld0, pcie_rq_tag_vld1;
			logic [DATA_BITS-1:0] rq_tdata, rc_tdata;
			logic [(DATA_BITS == 512 ? 137 : 62)-1:0] rq_tuser;
			logic [(DATA_BITS == 512 ? 161 : 75)-1:0] rc_tuser;
			logic [7:0] pcie_rq_tag0, pcie_rq_tag1, cfg_fc_nph, cfg_fc_ph;
			logic [2:0] cfg_fc_sel;
			logic [11:0] cfg_fc_pd;

			perf_evidence_amd_monitor #(
				.DATA_BITS(DATA_BITS), .RQ_STRADDLE(RQ_STRADDLE), .RC_STRADDLE(RC_STRADDLE),
				.CORE_TAGS(CORE_TAGS), .TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING),
				.CREDITS(CREDITS), .CREDIT_RESERVE(CREDIT_RESERVE)
			) monitor (.*);

			initial begin
				while ($fscanf(STDIN, "%h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h",
					       rst_n, rq_tvalid, rq_tready, rq_tlast, rq_tdata, rq_tuser,
					       rc_tvalid, rc_tready, rc_tlast, rc_tdata, rc_tuser,
					       pcie_rq_tag_vld0, pcie_rq_tag_vld1, pcie_rq_tag0, pcie_rq_tag1,
					       read_pending, write_pending, cfg_fc_sel, cfg_fc_nph, cfg_fc_ph,
					       cfg_fc_pd) > 0)
					cycle();
			end
		end else begin : tlp
			logic [SEGMENTS-1:0] tx_valid, tx_sop, tx_eop, rx_valid, rx_sop, rx_eop;
			logic tx_ready, rx_ready;
			logic [128*SEGMENTS-1:0] tx_hdr, rx_hdr;
			logic [15:0] tx_free_nph, tx_free_ph, tx_free_pd;

			perf_evidence_tlp_monitor #(
				.SEGMENTS(SEGMENTS), .TX_READY_LATENCY(TX_READY_LATENCY),
				.RX_READY_LATENCY(RX_READY_LATENCY), .TAG_BITS(TAG_BITS),
				.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING), .CREDITS(CREDITS),
				.CREDIT_RESERVE(CREDIT_RESERVE)
			) monitor (.*);

			initial begin
				while ($fscanf(STDIN, "%h %h %h %h %h %h %h %h %h %h %h %h %h %h %h %h",
					       rst_n, tx_valid, tx_sop, tx_eop, tx_ready, tx_hdr,
					       rx_valid, rx_sop, rx_eop, rx_ready, rx_hdr, read_pending,
					       write_pending, tx_free_nph, tx_free_ph, tx_free_pd) > 0)
					cycle();
			end
		end
	endgenerate
endmodule
