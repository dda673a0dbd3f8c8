// SPDX-License-Identifier: MIT
//
// Two streams of TLPs with separate headers in, taps out. perf_evidence_tlp adds
// the block, and describes the parameters. The host's own accesses to the device,
// and their completions, are not counted.
`include "perf_evidence_require.svh"

module perf_evidence_tlp_monitor #(
	parameter integer SEGMENTS = 2,
	parameter integer TX_READY_LATENCY = 0,
	parameter integer RX_READY_LATENCY = 0,
	parameter integer TAG_BITS = 8,
	parameter integer TAG_HOLD_CYCLES = 32,
	parameter [0:0] PENDING = 0,
	parameter [0:0] CREDITS = 0,
	parameter integer CREDIT_RESERVE = 0,
	// These follow from the bus; leave them.
	parameter integer ISSUE_LANES = SEGMENTS,
	parameter integer RETIRE_LANES = SEGMENTS,
	parameter integer WRITE_LANES = SEGMENTS
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool_tags,

	input wire [SEGMENTS-1:0] tx_valid, tx_sop, tx_eop,
	input wire tx_ready,
	input wire [128*SEGMENTS-1:0] tx_hdr,
	input wire [SEGMENTS-1:0] rx_valid, rx_sop, rx_eop,
	input wire rx_ready,
	input wire [128*SEGMENTS-1:0] rx_hdr,

	input wire read_pending, write_pending,
	input wire [15:0] tx_free_nph, tx_free_ph, tx_free_pd,

	output wire [15:0] credits_nph, credits_ph, credits_pd,
	`include "monitors/perf_evidence_bus_taps.svh"
);
	`PERF_EVIDENCE_REQUIRE(bad_segments, SEGMENTS >= 1 && SEGMENTS <= 4,
		"SEGMENTS must be from 1 to 4")
	`PERF_EVIDENCE_REQUIRE(bad_tag_bits, TAG_BITS >= 5 && TAG_BITS <= 10,
		"TAG_BITS must be from 5 to 10")

	// With a ready latency, `valid` alone is a transfer, and the stream stands still for as
	// long as `ready` was low that many cycles before.
	wire tx_closed, rx_closed;

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_delay #(.CYCLES(TX_READY_LATENCY)) tx_latency (
		.clk, .rst_n, .strobes(!tx_ready), .late_strobes(tx_closed), .values(1'b0),
		.late_values());
	perf_evidence_bus_delay #(.CYCLES(RX_READY_LATENCY)) rx_latency (
		.clk, .rst_n, .strobes(!rx_ready), .late_strobes(rx_closed), .values(1'b0),
		.late_values());
	// verilator lint_on PINCONNECTEMPTY

	wire [SEGMENTS-1:0] tx_moves = TX_READY_LATENCY == 0 && tx_closed ? '0 : tx_valid;
	wire [SEGMENTS-1:0] rx_moves = RX_READY_LATENCY == 0 && rx_closed ? '0 : rx_valid;

	// Synthesis keeps only the few bits that are decoded.
	// verilator lint_off UNUSEDSIGNAL
	logic [128*SEGMENTS-1:0] tx_header, rx_header;
	// verilator lint_on UNUSEDSIGNAL
	logic [SEGMENTS-1:0] tx_start, tx_stop, rx_start, rx_stop;
	logic tx_beat, tx_refused, rx_beat, rx_refused, reads_wait, writes_wait;
	logic [15:0] free_nph, free_ph, free_pd;

	always_ff @(posedge clk) begin
		{tx_header, rx_header} <= {tx_hdr, rx_hdr};
		{tx_start, tx_stop, tx_beat} <= {tx_moves & tx_sop, tx_moves & tx_eop, |tx_moves};
		{rx_start, rx_stop, rx_beat} <= {rx_moves & rx_sop, rx_moves & rx_eop, |rx_moves};
		tx_refused <= tx_closed && (TX_READY_LATENCY == 0) == |tx_valid;
		rx_refused <= rx_closed && (RX_READY_LATENCY == 0) == |rx_valid;
		{reads_wait, writes_wait} <= {read_pending, write_pending};
		{free_nph, free_ph, free_pd} <= {tx_free_nph, tx_free_ph, tx_free_pd};
		if (!rst_n) begin
			{tx_start, tx_stop, tx_beat, tx_refused, reads_wait, writes_wait} <= '0;
			{rx_start, rx_stop, rx_beat, rx_refused, free_nph, free_ph, free_pd} <= '0;
		end
	end

	wire [SEGMENTS-1:0] tx_read, tx_write, tx_other, rx_completion, rx_failed, rx_ends;
	wire [11*SEGMENTS-1:0] tx_dwords, rx_dwords;
	wire [4*SEGMENTS-1:0] tx_first_be, tx_last_be;
	wire [10*SEGMENTS-1:0] tx_tag, rx_tag;
	wire [2*SEGMENTS-1:0] rx_offset;
	wire [13*SEGMENTS-1:0] rx_lacking;

	genvar n;
	generate
		for (n = 0; n < SEGMENTS; n = n + 1) begin : segment
			// verilator lint_off UNUSEDSIGNAL
			wire [127:0] tx = tx_header[128*n +: 128], rx = rx_header[128*n +: 128];
			// verilator lint_on UNUSEDSIGNAL
			wire is_memory = !tx[127] && tx[124:120] == 0;
			wire is_completion = tx[124:121] == 4'b0101, is_message = tx[124:123] == 2'b10;

			assign tx_read[n] = is_memory && !tx[126];
			assign tx_write[n] = is_memory && tx[126];
			assign tx_other[n] = !tx[127] && !is_memory && !is_completion && !is_message;
			assign tx_dwords[11*n +: 11] = {tx[105:96] == 0, tx[105:96]};
			assign {tx_last_be[4*n +: 4], tx_first_be[4*n +: 4]} = tx[71:64];
			assign tx_tag[10*n +: 10] = {tx[119], tx[115], tx[79:72]};

			wire has_data = rx[126], bad_status = rx[79:77] != 0, poisoned = rx[110];

			assign rx_completion[n] = !rx[127] && rx[124:121] == 4'b0101;
			assign rx_failed[n] = bad_status || poisoned || !has_data;
			assign rx_ends[n] = bad_status || !has_data;
			assign rx_dwords[11*n +: 11] = {rx[105:96] == 0, rx[105:96]};
			assign rx_offset[2*n +: 2] = rx[33:32];
			assign rx_lacking[13*n +: 13] = {rx[75:64] == 0, rx[75:64]};
			assign rx_tag[10*n +: 10] = {rx[119], rx[115], rx[47:40]};
		end
	endgenerate

	perf_evidence_bus_pcie #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES),
		.TAG_BITS(TAG_BITS), .TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .CREDIT_RESERVE(CREDIT_RESERVE),
		.ENDS_BY_COUNT(1'b1), .READY_ALONE(TX_READY_LATENCY != 0), .PENDING(PENDING),
		.CREDITS(CREDITS)
	) pcie (
		.tx_spoil(1'b0), .rx_spoil(1'b0), .tag_given(2'd0), .given_tag(20'd0), .free_known(1'b1),
		.*);
endmodule
