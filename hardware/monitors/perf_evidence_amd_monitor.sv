// SPDX-License-Identifier: MIT
//
// The RQ and RC streams of an AMD UltraScale or UltraScale+ core in, taps out.
// perf_evidence_amd adds the block, and describes the parameters.
`include "perf_evidence_require.svh"

module perf_evidence_amd_monitor #(
	parameter integer DATA_BITS = 256,
	parameter [0:0] RQ_STRADDLE = 0,
	parameter [0:0] RC_STRADDLE = 0,
	parameter [0:0] CORE_TAGS = 0,
	parameter integer TAG_HOLD_CYCLES = 32,
	parameter [0:0] PENDING = 0,
	parameter [0:0] CREDITS = 0,
	parameter integer CREDIT_RESERVE = 0,
	parameter integer RQ_USER_BITS = DATA_BITS == 512 ? 137 : 62,
	// These follow from the bus; leave them.
	parameter integer WRITE_LANES = RQ_STRADDLE ? 2 : 1,
	parameter integer ISSUE_LANES = CORE_TAGS ? 2 : WRITE_LANES,
	parameter integer RETIRE_LANES = RC_STRADDLE ? DATA_BITS / 128 : 1
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool_tags,

	input wire rq_tvalid, rq_tready, rq_tlast,
	input wire rc_tvalid, rc_tready, rc_tlast,
	input wire [DATA_BITS-1:0] rq_tdata, rc_tdata,
	// verilator lint_off UNUSEDSIGNAL
	input wire [RQ_USER_BITS-1:0] rq_tuser,
	input wire [(DATA_BITS == 512 ? 161 : 75)-1:0] rc_tuser,
	// verilator lint_on UNUSEDSIGNAL

	input wire pcie_rq_tag_vld0, pcie_rq_tag_vld1,
	input wire [7:0] pcie_rq_tag0, pcie_rq_tag1,
	input wire read_pending, write_pending,
	input wire [2:0] cfg_fc_sel,
	input wire [7:0] cfg_fc_nph, cfg_fc_ph,
	input wire [11:0] cfg_fc_pd,

	output wire [15:0] credits_nph, credits_ph, credits_pd,
	`include "monitors/perf_evidence_bus_taps.svh"
);
	`PERF_EVIDENCE_REQUIRE(bad_data_bits, DATA_BITS == 64 || DATA_BITS == 128 || DATA_BITS == 256 ||
		DATA_BITS == 512,
		"DATA_BITS must be 64, 128, 256 or 512")
	`PERF_EVIDENCE_REQUIRE(bad_rq_straddle, !RQ_STRADDLE || DATA_BITS == 512,
		"RQ_STRADDLE must be 0 below 512 bits")
	`PERF_EVIDENCE_REQUIRE(bad_rc_straddle, !RC_STRADDLE || DATA_BITS >= 256,
		"RC_STRADDLE must be 0 below 256 bits")
	`PERF_EVIDENCE_REQUIRE(bad_rq_user, DATA_BITS == 512 ? RQ_USER_BITS == 137 :
		RQ_USER_BITS == 60 || RQ_USER_BITS == 62,
		"RQ_USER_BITS must be 60 or 62, or 137 at 512 bits")

	localparam [0:0] WIDE = DATA_BITS == 512;
	localparam [2:0] SELECT_TX_AVAILABLE = 4;
	localparam [3:0] MEMORY_READ = 0, MEMORY_WRITE = 1, FIRST_MESSAGE = 12, NO_SUCH_TAG = 6;

	// Synthesis keeps only the few bits that are decoded.
	// verilator lint_off UNUSEDSIGNAL
	logic [511:0] rq_data, rc_data;
	logic [36:0] rq_user;
	logic [96:0] rc_user;
	logic rq_last, rc_last;
	wire [128*WRITE_LANES-1:0] rq_descriptor;
	wire [128*RETIRE_LANES-1:0] rc_descriptor;
	// verilator lint_on UNUSEDSIGNAL
	logic tx_beat, tx_refused, rx_beat, rx_refused, reads_wait, writes_wait;
	logic [1:0] tag_given;
	logic [19:0] given_tag;
	logic [15:0] free_nph, free_ph, free_pd;
	logic [3:0] selected;			// the outputs follow cfg_fc_sel some cycles late

	always_ff @(posedge clk) begin
		{rq_data, rq_user, rq_last} <= {512'(rq_tdata), 37'(rq_tuser), rq_tlast};
		{rc_data, rc_user, rc_last} <= {512'(rc_tdata), 97'(rc_tuser), rc_tlast};
		{tx_beat, tx_refused} <= {rq_tvalid && rq_tready, rq_tvalid && !rq_tready};
		{rx_beat, rx_refused} <= {rc_tvalid && rc_tready, rc_tvalid && !rc_tready};
		tag_given <= {pcie_rq_tag_vld1, pcie_rq_tag_vld0};
		given_tag <= {10'(pcie_rq_tag1), 10'(pcie_rq_tag0)};
		{reads_wait, writes_wait} <= {read_pending, write_pending};
		{free_nph, free_ph, free_pd} <= {16'(cfg_fc_nph), 16'(cfg_fc_ph), 16'(cfg_fc_pd)};
		selected <= {selected[2:0], cfg_fc_sel == SELECT_TX_AVAILABLE};
		if (!rst_n)
			{tx_beat, tx_refused, rx_beat, rx_refused, reads_wait, writes_wait, tag_given,
			 selected} <= '0;
	end

	wire tx_spoil, rx_spoil;
	wire [WRITE_LANES-1:0] tx_start, tx_stop, tx_read, tx_write, tx_other;
	wire [11*WRITE_LANES-1:0] tx_dwords;
	wire [4*WRITE_LANES-1:0] tx_first_be, tx_last_be;
	wire [10*WRITE_LANES-1:0] tx_tag;
	wire [RETIRE_LANES-1:0] rx_start, rx_stop, rx_failed, rx_ends;
	wire [11*RETIRE_LANES-1:0] rx_dwords;
	wire [2*RETIRE_LANES-1:0] rx_offset;
	wire [13*RETIRE_LANES-1:0] rx_lacking;
	wire [10*RETIRE_LANES-1:0] rx_tag;

	// With straddle, flags and pointers go by their order in the beat. This turns those of
	// one kind into a bit for each segment.
	function automatic [3:0] by_segment(input [3:0] flags, input [7:0] segments);
		by_segment = 0;
		for (int n = 0; n < 4; n++)
			by_segment = by_segment | (flags[n] ? 4'd1 << segments[2*n +: 2] : 4'd0);
	endfunction

	genvar n;
	generate
		if (RQ_STRADDLE) begin : rq_straddled
			wire [1:0] starts = 2'(by_segment(4'(rq_user[21:20]),
							  {5'd0, rq_user[25], 1'b0, rq_user[23]}));
			wire [1:0] stops = 2'(by_segment(4'(rq_user[27:26]),
							 {5'd0, rq_user[35], 1'b0, rq_user[31]}));

			assign {tx_start, tx_stop, tx_spoil} = tx_beat ? {starts, stops, rq_user[36]} : '0;
			assign rq_descriptor = {rq_data[256 +: 128], rq_data[0 +: 128]};
			assign tx_first_be = {rq_user[21] ? rq_user[7:4] : rq_user[3:0], rq_user[3:0]};
			assign tx_last_be = {rq_user[21] ? rq_user[15:12] : rq_user[11:8], rq_user[11:8]};
		end else begin : rq_plain
			perf_evidence_bus_framing #(.DATA_BITS(DATA_BITS)) framing (
				.clk, .rst_n, .beat(tx_beat), .tlast(rq_last), .tdata(rq_data[127:0]),
				.byte_enables({WIDE ? rq_user[11:8] : rq_user[7:4], rq_user[3:0]}),
				.discontinue(WIDE ? rq_user[36] : rq_user[11]),
				.start(tx_start), .stop(tx_stop), .spoil(tx_spoil),
				.descriptor(rq_descriptor), .enables({tx_last_be, tx_first_be}));
		end

		if (RC_STRADDLE && WIDE) begin : rc_in_four
			wire [3:0] starts = by_segment(rc_user[67:64], rc_user[75:68]);
			wire [3:0] stops = by_segment(rc_user[79:76],
				{rc_user[95:94], rc_user[91:90], rc_user[87:86], rc_user[83:82]});

			assign {rx_start, rx_stop, rx_spoil} = rx_beat ? {starts, stops, rc_user[96]} : '0;
			assign rc_descriptor = rc_data;
		end else if (RC_STRADDLE) begin : rc_in_two
			// There are no start pointers: the first start is in the upper half if a
			// packet was open.
			logic open;
			wire [1:0] starts = {rc_user[33] || (rc_user[32] && open), rc_user[32] && !open};
			wire [1:0] stops = 2'(by_segment({2'd0, rc_user[38], rc_user[34]},
							 {5'd0, rc_user[41], 1'b0, rc_user[37]}));

			always_ff @(posedge clk)
				open <= rst_n && (open ^ (^rx_start) ^ (^rx_stop));

			assign {rx_start, rx_stop, rx_spoil} = rx_beat ? {starts, stops, rc_user[42]} : '0;
			assign rc_descriptor = rc_data[255:0];
		end else begin : rc_plain
			// verilator lint_off PINCONNECTEMPTY
			perf_evidence_bus_framing #(.DATA_BITS(DATA_BITS)) framing (
				.clk, .rst_n, .beat(rx_beat), .tlast(rc_last), .tdata(rc_data[127:0]),
				.byte_enables(8'd0), .discontinue(WIDE ? rc_user[96] : rc_user[42]),
				.start(rx_start), .stop(rx_stop), .spoil(rx_spoil),
				.descriptor(rc_descriptor), .enables());
			// verilator lint_on PINCONNECTEMPTY
		end

		for (n = 0; n < WRITE_LANES; n = n + 1) begin : request
			wire [3:0] kind = rq_descriptor[128*n+75 +: 4];

			assign tx_read[n] = kind == MEMORY_READ;
			assign tx_write[n] = kind == MEMORY_WRITE;
			assign tx_other[n] = kind > MEMORY_WRITE && kind < FIRST_MESSAGE;
			assign tx_dwords[11*n +: 11] = rq_descriptor[128*n+64 +: 11];
			assign tx_tag[10*n +: 10] = 10'(rq_descriptor[128*n+96 +: 8]);
		end

		for (n = 0; n < RETIRE_LANES; n = n + 1) begin : completion
			wire [3:0] error_code = rc_descriptor[128*n+12 +: 4];

			assign rx_failed[n] = error_code != 0;
			assign rx_ends[n] = rc_descriptor[128*n+30] && error_code != NO_SUCH_TAG;
			assign rx_offset[2*n +: 2] = rc_descriptor[128*n +: 2];
			assign rx_lacking[13*n +: 13] = rc_descriptor[128*n+16 +: 13];
			assign rx_dwords[11*n +: 11] = rc_descriptor[128*n+32 +: 11];
			assign rx_tag[10*n +: 10] = 10'(rc_descriptor[128*n+64 +: 8]);
		end
	endgenerate

	perf_evidence_bus_pcie #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES),
		.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .CREDIT_RESERVE(CREDIT_RESERVE),
		.CORE_TAGS(CORE_TAGS), .PENDING(PENDING), .CREDITS(CREDITS)
	) pcie (.rx_completion({RETIRE_LANES{1'b1}}), .free_known(&selected), .*);
endmodule
