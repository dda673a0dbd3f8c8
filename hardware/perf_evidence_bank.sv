// SPDX-License-Identifier: MIT
//
// Every counter of the table whose tap is connected, and its latch. A snapshot
// takes sums over the cycles before its own, and levels as its own begins.
module perf_evidence_bank #(
	parameter [31:0] TAPS = 'h001,
	parameter integer COUNTERS = 71
) (
	input wire clk,
	input wire reset,
	input wire snapshot,
	input wire restart_peaks,
	input wire clear,
	// verilator lint_off UNUSEDSIGNAL
	input wire [32*COUNTERS-1:0] feed,	// those of absent taps go nowhere
	input wire timed,			// the round trip's peaks have a sample
	// verilator lint_on UNUSEDSIGNAL
	input wire [31:0] requests_in_flight,
	input wire [31:0] bytes_in_flight,

	input wire read,
	input wire [6:0] read_id,
	output wire [63:0] read_value		// from the next cycle until the next read
);
	// verilator lint_off VARHIDDEN
	`include "perf_evidence_map.svh"
	// verilator lint_on VARHIDDEN

	wire [COUNTERS-1:0] saturated;

	for (genvar id = 0; id < COUNTERS; id++) begin : counter
		localparam integer TAP = counter_row(id) / 4;
		localparam integer KIND = counter_row(id) % 4;

		wire [63:0] live;
		wire live_ones;			// it reads as all ones, whatever `live` is

		if (!TAPS[TAP]) begin : absent
			assign live = 0;
			assign live_ones = 0;
		end else if (KIND == KIND_SUM) begin : sum
			perf_evidence_sum sum (
				.clk, .reset, .clear, .step(feed[32*id +: 32]),
				.base(id == ID_REQUESTS_ISSUED ? requests_in_flight :
				      id == ID_BYTES_ISSUED ? bytes_in_flight : 32'd0),
				.count(live), .saturated(live_ones));
		end else if (KIND == KIND_LEVEL) begin : level
			assign live = id == ID_OVERFLOW ? 64'(saturated != 0) : 64'(feed[32*id +: 32]);
			assign live_ones = 0;
		end else begin : peak
			wire [31:0] now = feed[32*id +: 32];
			wire [31:0] so_far;
			wire none;

			perf_evidence_peak #(.LEAST(KIND == KIND_MIN)) tracker (
				.clk, .reset, .restart(restart_peaks || clear),
				.valid(id == ID_OCCUPANCY_MAX || id == ID_STUCK_MAX || timed),
				.sample(now), .peak(so_far), .none);

			// The peak of a level is never below the level in the same snapshot.
			assign live = {32'd0, id == ID_OCCUPANCY_MAX && now > so_far ? now : so_far};
			assign live_ones = KIND == KIND_MIN && none;
		end

		logic [63:0] value;
		logic ones;

		always_ff @(posedge clk) begin
			if (reset) begin
				value <= 0;
				ones <= 0;
			end else if (snapshot) begin
				value <= live;
				ones <= live_ones;
			end
		end

		assign saturated[id] = KIND == KIND_SUM && live_ones;
	end

	// A tree of multiplexers: node n of a tier picks 2n or 2n + 1 of the tier below.
	for (genvar depth = 0; depth <= 7; depth++) begin : tier
		for (genvar n = 0; n < 128 >> depth; n++) begin : node
			wire [63:0] value;
			wire ones;

			if (depth > 0) begin : branch
				assign value = read_id[depth-1] ? tier[depth-1].node[2*n+1].value :
								  tier[depth-1].node[2*n].value;
				assign ones = read_id[depth-1] ? tier[depth-1].node[2*n+1].ones :
								 tier[depth-1].node[2*n].ones;
			end else if (n < COUNTERS) begin : leaf
				assign value = counter[n].value;
				assign ones = counter[n].ones;
			end else begin : unused
				assign value = 0;
				assign ones = 0;
			end
		end
	end

	logic [63:0] selected;
	logic selected_ones;

	always_ff @(posedge clk) begin
		if (read) begin
			selected <= tier[7].node[0].value;
			selected_ones <= tier[7].node[0].ones;
		end
	end

	assign read_value = selected_ones ? '1 : selected;
endmodule
