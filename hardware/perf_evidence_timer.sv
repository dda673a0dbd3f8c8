// SPDX-License-Identifier: MIT
//
// Times one request at a time, from the cycle its tag issues to the cycle it
// retires, and then takes the next to issue. Within a cycle, retires come
// before issues, so a tag may do both.
//
// If the retire never shows, the request is dropped without a sample as soon as
// its tag issues again, a request enters an empty pool, or the timer runs out.
module perf_evidence_timer #(
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer BITS = 24
) (
	input wire clk,
	input wire reset,
	// The taps themselves. All other ports are a cycle later.
	input wire [ISSUE_LANES-1:0] issue,
	input wire [16*ISSUE_LANES-1:0] issue_tag,
	input wire [RETIRE_LANES-1:0] retire,
	input wire [16*RETIRE_LANES-1:0] retire_tag,

	input wire empty,			// the pool, after this cycle's retires
	output logic timed,			// the other outputs hold a sample
	output logic unloaded,			// the request entered an empty pool
	output wire [31:0] round_trip
);
	if (BITS < 2 || BITS > 32) begin : bad_bits
		$error("RTT_BITS must be from 2 to 32");
	end

	logic [ISSUE_LANES-1:0] issue_q;
	logic [16*ISSUE_LANES-1:0] issue_tag_q;
	logic [RETIRE_LANES-1:0] retire_q;
	logic [16*RETIRE_LANES-1:0] retire_tag_q;

	always_ff @(posedge clk) begin
		issue_q <= issue;
		issue_tag_q <= issue_tag;
		retire_q <= retire;
		retire_tag_q <= retire_tag;
	end

	logic following, reissued;
	logic [15:0] tag, first_tag;
	logic [BITS-1:0] age;

	always_comb begin
		timed = 0;
		for (int lane = 0; lane < RETIRE_LANES; lane++)
			timed |= following && retire_q[lane] && retire_tag_q[16*lane +: 16] == tag;
	end

	always_comb begin
		reissued = 0;
		first_tag = issue_tag_q[16*(ISSUE_LANES-1) +: 16];
		for (int lane = ISSUE_LANES - 1; lane >= 0; lane--) begin
			if (issue_q[lane]) begin
				reissued |= issue_tag_q[16*lane +: 16] == tag;
				first_tag = issue_tag_q[16*lane +: 16];
			end
		end
	end

	wire free = !following || timed || reissued || &age;

	always_ff @(posedge clk) begin
		if (reset) begin
			following <= 0;
			unloaded <= 0;
			tag <= 0;
			age <= 0;
		end else if (issue_q != 0 && (free || empty)) begin
			following <= 1;
			unloaded <= empty;
			tag <= first_tag;
			age <= 1;
		end else begin
			following <= !free;
			age <= age + 1;
		end
	end

	assign round_trip = 32'(age);
endmodule
