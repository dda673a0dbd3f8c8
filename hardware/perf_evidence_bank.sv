// SPDX-License-Identifier: MIT
//
// Every counter of the table whose tap is connected, and its latch. A snapshot
// takes sums over the cycles before its own, and levels as its own begins.
//
// A counter's feed is as many cycles behind the taps as its stage, from 1 to 4.
// It obeys the strobes of that stage, so all see one cycle as the command's.
//
// Only the low bits of a sum are flip-flops. perf_evidence_totals has the rest.
`include "perf_evidence_require.svh"

module perf_evidence_bank #(
	parameter [31:0] TAPS = 'h001,
	parameter integer COUNTERS = 71,
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer RTT_BITS = 24
) (
	input wire clk,
	// verilator lint_off UNUSEDSIGNAL
	input wire [4:1] reset,
	input wire [4:1] snapshot,
	input wire [4:1] clear,			// also high in a reset
	input wire [32*COUNTERS-1:0] feed,	// those of absent taps go nowhere
	input wire no_round_trip,		// rtt_min has had no sample
	input wire [31:0] requests_in_flight,
	input wire [31:0] bytes_in_flight,
	// verilator lint_on UNUSEDSIGNAL
	output wire busy,			// with a command or a reset: the latches are changing

	input wire read,
	input wire [6:0] read_id,
	output wire [63:0] read_value		// after two cycles of `read`
);
	// verilator lint_off VARHIDDEN
	`include "perf_evidence_map.svh"
	// verilator lint_on VARHIDDEN
	`include "perf_evidence_feeds.svh"

	`PERF_EVIDENCE_REQUIRE(bad_sums, NR_SUMS <= 64, "The memories must have a word for each sum")

	wire sample, copying, overflow, saturated;
	wire [63:0] upper;
	wire [8*64-1:0] low_bits;
	logic [63:0] odd;

	genvar id, depth, n;
	generate for (id = 0; id < COUNTERS; id++) begin : counter
		localparam integer ROW = counter_row(id);
		localparam integer STAGE = stage_of(id);
		localparam integer FEED = feed_bits_of(id);

		// verilator lint_off UNUSEDSIGNAL
		wire [31:0] now = feed[32*id +: 32];
		// verilator lint_on UNUSEDSIGNAL
		wire [39:0] value;

		if (ROW % 4 == KIND_SUM) begin : sum
			localparam [5:0] SLOT = 6'(counter_slot(7'(id)));
			localparam [0:0] BASED = id == ID_REQUESTS_ISSUED || id == ID_BYTES_ISSUED;
			localparam integer BITS = low_bits_of(id);

			wire [BITS:0] count;
			logic [BITS:0] latch;

			if (TAPS[ROW/4]) begin : present
				wire [BITS-1:0] base = id == ID_BYTES_ISSUED ?
					BITS'(bytes_in_flight) : BITS'(requests_in_flight);

				perf_evidence_sum #(.STEP_BITS(FEED), .BITS(BITS), .BASED(BASED)) low (
					.clk, .reset(reset[STAGE]), .clear(clear[STAGE]), .base,
					.step(now[FEED-1:0]), .count);
			end else begin : absent
				assign count = 0;
			end

			always_ff @(posedge clk) begin
				if (snapshot[STAGE])
					latch <= count;
				if (sample)
					odd[SLOT] <= copying ? latch[BITS] : count[BITS];
			end

			assign low_bits[8*SLOT +: 8] = 8'(BITS);
			assign value = 40'(latch[BITS-1:0]);
		end else if (id == ID_OVERFLOW) begin : flag
			assign value = 40'(overflow);
		end else begin : level
			logic [FEED-1:0] latch;

			always_ff @(posedge clk) begin
				if (snapshot[STAGE])
					latch <= TAPS[ROW/4] ? now[FEED-1:0] : '0;
			end

			assign value = 40'(latch);
		end
	end endgenerate

	generate for (n = NR_SUMS; n < 64; n++) begin : spare
		always_ff @(posedge clk) begin
			if (sample)
				odd[n] <= 0;
		end

		assign low_bits[8*n +: 8] = 8;
	end endgenerate

	// A tree of multiplexers: node n of a tier picks 2n or 2n + 1 of the tier below.
	generate for (depth = 0; depth <= 7; depth++) begin : tier
		for (n = 0; n < 128 >> depth; n++) begin : node
			// verilator lint_off UNUSEDSIGNAL
			wire [39:0] value;
			// verilator lint_on UNUSEDSIGNAL

			if (n << depth >= COUNTERS) begin : unused
				assign value = 0;
			end else if (depth == 0) begin : leaf
				assign value = counter[n].value;
			end else if (depth == 4 || depth == 7) begin : registered
				logic [39:0] picked;

				always_ff @(posedge clk) begin
					if (read)
						picked <= read_id[depth-1] ? tier[depth-1].node[2*n+1].value :
									     tier[depth-1].node[2*n].value;
				end

				assign value = picked;
			end else begin : branch
				assign value = read_id[depth-1] ? tier[depth-1].node[2*n+1].value :
								  tier[depth-1].node[2*n].value;
			end
		end
	end endgenerate

	localparam integer RTT_STAGE = stage_of(ID_RTT_MIN);

	logic blank;				// no snapshot has followed the reset
	logic none, is_none, is_sum;
	logic [6:0] read_slot;

	always_ff @(posedge clk) begin
		blank <= reset[1] || (blank && !snapshot[1]);
		if (snapshot[RTT_STAGE])
			none <= TAPS[TAP_TAG_IDS] && no_round_trip;
		if (read) begin
			read_slot <= counter_slot(read_id);
			is_sum <= !read_slot[6];
			is_none <= none && read_id == 7'(ID_RTT_MIN);
		end
	end

	perf_evidence_totals #(.SUMS(NR_SUMS), .DELAY(4)) totals (
		.clk, .snapshot(snapshot[1]), .clear(clear[1]), .busy, .sample, .copying, .odd,
		.low_bits, .read, .read_slot(read_slot[5:0]), .upper, .saturated, .overflow);

	wire ones = is_none || (is_sum && saturated);
	wire [63:0] whole = 64'(tier[7].node[0].value) | (is_sum ? upper : 64'd0) | {64{ones}};

	assign read_value = blank ? 64'd0 : whole;
endmodule
