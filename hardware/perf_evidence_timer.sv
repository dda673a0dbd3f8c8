// SPDX-License-Identifier: MIT
//
// Times one request at a time, from the cycle its tag issues to the cycle it
// retires, and then takes the next to issue. Within a cycle, retires come
// before issues, so a tag may do both.
//
// If the retire never shows, the request is dropped without a sample as soon as
// its tag issues again, a request enters an empty pool, or the timer runs out.
`include "perf_evidence_require.svh"

module perf_evidence_timer #(
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer BITS = 24
) (
	input wire clk,
	input wire reset,
	input wire [ISSUE_LANES-1:0] issue,
	input wire [16*ISSUE_LANES-1:0] issue_tag,
	input wire [RETIRE_LANES-1:0] retire,
	input wire [16*RETIRE_LANES-1:0] retire_tag,
	input wire empty,			// the pool, after this cycle's retires

	// A cycle later
	output logic timed,			// the other outputs hold a sample
	output logic unloaded,			// the request entered an empty pool
	output logic [BITS-1:0] round_trip
);
	`PERF_EVIDENCE_REQUIRE(bad_bits, BITS >= 2 && BITS <= 32, "RTT_BITS must be from 2 to 32")

	logic following, alone, fresh, expired;
	logic [15:0] tag;
	logic [BITS-1:0] age;			// while `fresh`, the age is 1 instead

	wire [RETIRE_LANES-1:0] retired;
	wire [ISSUE_LANES-1:0] reissued;

	genvar n;
	generate for (n = 0; n < RETIRE_LANES; n++) begin : retiring
		assign retired[n] = retire[n] && retire_tag[16*n +: 16] == tag;
	end endgenerate

	generate for (n = 0; n < ISSUE_LANES; n++) begin : issuing
		wire [15:0] own = issue_tag[16*n +: 16];
		wire [15:0] first;		// of this lane and those above

		assign reissued[n] = issue[n] && own == tag;
		if (n == ISSUE_LANES - 1) begin : top
			assign first = own;
		end else begin : lower
			assign first = issue[n] ? own : issuing[n+1].first;
		end
	end endgenerate

	wire free = !following || retired != 0 || reissued != 0 || expired;
	wire starts = issue != 0 && (free || empty);

	always_ff @(posedge clk) begin
		following <= !reset && (starts || !free);
		fresh <= starts;
		age <= fresh ? BITS'(2) : age + 1'b1;
		expired <= !starts && !fresh && &age[BITS-1:1];
		if (starts) begin
			alone <= empty;
			tag <= issuing[0].first;
		end
		timed <= following && retired != 0;
		unloaded <= alone;
		round_trip <= fresh ? BITS'(1) : age;
	end
endmodule
