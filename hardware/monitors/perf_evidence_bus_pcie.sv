// SPDX-License-Identifier: MIT
//
// What the two PCIe monitors share: from the fields of packets, by segment, to
// taps. `tx` is toward the host. Every input is from one cycle of the bus.
module perf_evidence_bus_pcie #(
	parameter integer ISSUE_LANES = 4,	// 2 with CORE_TAGS, else WRITE_LANES
	parameter integer RETIRE_LANES = 4,	// the segments of rx
	parameter integer WRITE_LANES = 4,	// the segments of tx
	parameter integer TAG_BITS = 8,
	parameter integer TAG_HOLD_CYCLES = 32,
	parameter integer CREDIT_RESERVE = 0,
	parameter [0:0] CORE_TAGS = 0,
	parameter [0:0] ENDS_BY_COUNT = 0,
	parameter [0:0] READY_ALONE = 0,
	parameter [0:0] PENDING = 0,
	parameter [0:0] CREDITS = 0
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool_tags,

	input wire tx_beat, tx_refused, tx_spoil,
	input wire [WRITE_LANES-1:0] tx_start, tx_stop, tx_read, tx_write, tx_other,
	input wire [11*WRITE_LANES-1:0] tx_dwords,
	input wire [4*WRITE_LANES-1:0] tx_first_be, tx_last_be,
	input wire [10*WRITE_LANES-1:0] tx_tag,

	input wire rx_beat, rx_refused, rx_spoil,
	input wire [RETIRE_LANES-1:0] rx_start, rx_stop, rx_completion, rx_failed, rx_ends,
	input wire [11*RETIRE_LANES-1:0] rx_dwords,
	input wire [2*RETIRE_LANES-1:0] rx_offset,
	input wire [13*RETIRE_LANES-1:0] rx_lacking,
	input wire [10*RETIRE_LANES-1:0] rx_tag,

	// verilator lint_off UNUSEDSIGNAL
	input wire [1:0] tag_given,
	input wire [19:0] given_tag,
	// verilator lint_on UNUSEDSIGNAL
	input wire reads_wait, writes_wait,
	input wire free_known,
	input wire [15:0] free_nph, free_ph, free_pd,

	output wire [15:0] credits_nph, credits_ph, credits_pd,
	`include "monitors/perf_evidence_bus_taps.svh"
);
	localparam integer DECODE_CYCLES = 3, QUEUE_CYCLES = CORE_TAGS ? 3 : 0;
	localparam integer MATCH_CYCLES = 3, RETIRE_CYCLES = 4;
	// The data credits of a write of 256 B
	localparam integer WRITE_CREDITS = 16;

	wire [WRITE_LANES-1:0] sent_read, sent_write, sent_other;
	wire [13*WRITE_LANES-1:0] sent_bytes;
	// verilator lint_off UNUSEDSIGNAL
	wire [10*WRITE_LANES-1:0] sent_tag;
	// verilator lint_on UNUSEDSIGNAL
	wire [RETIRE_LANES-1:0] came, came_failed, came_last;
	wire [13*RETIRE_LANES-1:0] came_bytes;
	wire [10*RETIRE_LANES-1:0] came_tag;
	wire came_beat, tx_broken, rx_broken, queue_lost, tags_lost;

	perf_evidence_bus_requests #(.SEGMENTS(WRITE_LANES)) tx (
		.is_read(sent_read), .is_write(sent_write), .is_other(sent_other), .bytes(sent_bytes),
		.tag(sent_tag), .broken(tx_broken), .*);
	perf_evidence_bus_completions #(.SEGMENTS(RETIRE_LANES), .ENDS_BY_COUNT(ENDS_BY_COUNT)) rx (
		.arrived(came), .failed(came_failed), .ends(came_last), .bytes(came_bytes),
		.tag(came_tag), .moves(came_beat), .broken(rx_broken), .*);

	// A request issues when it has its tag.
	wire [ISSUE_LANES-1:0] is_read, is_other;
	wire [13*ISSUE_LANES-1:0] request_bytes;
	wire [10*ISSUE_LANES-1:0] request_tag;

	generate
		if (CORE_TAGS) begin : core_tags
			wire [1:0] read = 2'(sent_read);
			wire [1:0] given, pop, was_read;
			wire [25:0] bytes = 26'(sent_bytes);
			wire [19:0] tag;

			perf_evidence_bus_delay #(.CYCLES(DECODE_CYCLES + 1), .STROBES(2), .BITS(20)) delay (
				.clk, .rst_n, .strobes(tag_given), .late_strobes(given),
				.values(given_tag), .late_values(tag));
			perf_evidence_bus_tag_queue #(.BITS(14)) queue (
				.clk, .rst_n, .push(read | 2'(sent_other)),
				.pushed({read[1], bytes[25:13], read[0], bytes[12:0]}), .given, .pop,
				.popped({was_read[1], request_bytes[25:13], was_read[0], request_bytes[12:0]}),
				.lost(queue_lost));

			logic [39:0] tags;

			always_ff @(posedge clk)
				tags <= {tags[19:0], tag};

			assign request_tag = tags[39:20];
			assign is_read = pop & was_read;
			assign is_other = pop & ~was_read;
		end else begin : client_tags
			assign {is_read, is_other, request_bytes, request_tag} =
				{sent_read, sent_other, sent_bytes, sent_tag};
			assign queue_lost = 0;
		end
	endgenerate

	wire [RETIRE_LANES-1:0] arrived, failed, ends, answered, refused, delivers, finished;
	wire [13*RETIRE_LANES-1:0] payload;
	wire [10*RETIRE_LANES-1:0] completion_tag, matched_tag;
	wire [ISSUE_LANES-1:0] expired;

	perf_evidence_bus_delay #(
		.CYCLES(QUEUE_CYCLES), .STROBES(RETIRE_LANES), .BITS(12 * RETIRE_LANES)
	) beside_queue (
		.clk, .rst_n, .strobes(came), .late_strobes(arrived),
		.values({came_failed, came_last, came_tag}), .late_values({failed, ends, completion_tag}));

	perf_evidence_bus_tags #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .TAG_BITS(TAG_BITS)
	) tags (.lost(tags_lost), .*);

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_delay #(
		.CYCLES(QUEUE_CYCLES + MATCH_CYCLES), .BITS(23 * RETIRE_LANES)
	) beside_tags (
		.clk, .rst_n, .strobes(1'b0), .late_strobes(),
		.values({came_bytes, came_tag}), .late_values({payload, matched_tag}));
	// verilator lint_on PINCONNECTEMPTY

	wire [RETIRE_LANES-1:0] retired;
	wire [16*RETIRE_LANES-1:0] retired_bytes, retired_tag;
	wire [3:0] answers, failures;

	perf_evidence_bus_retires #(.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES)) retires (
		.tag(matched_tag), .*);

	// Everything else waits for the retires.
	wire [ISSUE_LANES-1:0] issued;
	wire [13*ISSUE_LANES-1:0] late_bytes;
	wire [10*ISSUE_LANES-1:0] late_tag;
	wire [16*ISSUE_LANES-1:0] issued_bytes, issued_tag;
	wire [WRITE_LANES-1:0] written;
	wire [13*WRITE_LANES-1:0] late_write_bytes;
	wire [16*WRITE_LANES-1:0] written_bytes;
	wire data_moves, data_refused, moves, stands, read_waits, write_waits;

	perf_evidence_bus_delay #(
		.CYCLES(MATCH_CYCLES + RETIRE_CYCLES), .STROBES(ISSUE_LANES), .BITS(23 * ISSUE_LANES)
	) reads (
		.clk, .rst_n, .strobes(is_read), .late_strobes(issued),
		.values({request_bytes, request_tag}), .late_values({late_bytes, late_tag}));
	perf_evidence_bus_delay #(
		.CYCLES(QUEUE_CYCLES + MATCH_CYCLES + RETIRE_CYCLES), .STROBES(WRITE_LANES + 1),
		.BITS(13 * WRITE_LANES)
	) writes (
		.clk, .rst_n, .strobes({sent_write, came_beat}), .late_strobes({written, data_moves}),
		.values(sent_bytes), .late_values(late_write_bytes));

	genvar n;
	generate
		for (n = 0; n < ISSUE_LANES; n = n + 1) begin : issue_lane
			assign issued_bytes[16*n +: 16] = 16'(late_bytes[13*n +: 13]);
			assign issued_tag[16*n +: 16] = 16'(late_tag[10*n +: 10]);
		end
		for (n = 0; n < WRITE_LANES; n = n + 1) begin : write_lane
			assign written_bytes[16*n +: 16] = 16'(late_write_bytes[13*n +: 13]);
		end
	endgenerate

	wire valid = CREDITS && free_known;
	wire [2:0] lacks;
	wire out_of_nph, out_of_ph, out_of_pd;

	perf_evidence_bus_credits #(.LEAST(CREDIT_RESERVE + 1)) nph (
		.free(free_nph), .advertised(credits_nph), .out_of(lacks[2]), .*);
	perf_evidence_bus_credits #(.LEAST(CREDIT_RESERVE + 1)) ph (
		.free(free_ph), .advertised(credits_ph), .out_of(lacks[1]), .*);
	perf_evidence_bus_credits #(.LEAST((CREDIT_RESERVE + 1) * WRITE_CREDITS)) pd (
		.free(free_pd), .advertised(credits_pd), .out_of(lacks[0]), .*);

	logic [4:0] state;
	logic credits_seen, lost;

	// Credits that were never seen would read as unlimited.
	always_ff @(posedge clk) begin
		state <= {tx_beat, tx_refused, rx_refused, PENDING && reads_wait, PENDING && writes_wait};
		credits_seen <= credits_seen || valid;
		lost <= lost || tx_broken || rx_broken || queue_lost || tags_lost ||
			(CREDITS && !credits_seen && moves);
		if (!rst_n)
			{state, credits_seen, lost} <= '0;
	end

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_delay #(
		.CYCLES(DECODE_CYCLES + QUEUE_CYCLES + MATCH_CYCLES + RETIRE_CYCLES - 1), .STROBES(8)
	) handshakes (
		.clk, .rst_n, .strobes({state, lacks}),
		.late_strobes({moves, stands, data_refused, read_waits, write_waits, out_of_nph,
			       out_of_ph, out_of_pd}),
		.values(1'b0), .late_values());
	// verilator lint_on PINCONNECTEMPTY

	perf_evidence_bus_stalls #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES),
		.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING), .ONE_STREAM(1'b1),
		.READY_ALONE(READY_ALONE)
	) stalls (
		.read_moves(moves), .write_moves(moves), .read_refused(stands), .write_refused(stands),
		.*);
endmodule
