// SPDX-License-Identifier: MIT
//
// The bytes on the lanes whose strobes were high, two cycles ago.
`include "perf_evidence_require.svh"

module perf_evidence_lanes #(
	parameter integer LANES = 1
) (
	input wire clk,
	input wire [LANES-1:0] strobe,
	input wire [16*LANES-1:0] bytes,
	output wire [31:0] total
);
	`PERF_EVIDENCE_REQUIRE(bad_lanes, LANES >= 1 && LANES <= 16,
		"ISSUE_LANES, RETIRE_LANES and WRITE_LANES must be from 1 to 16")

	localparam integer PAIRS = (LANES + 1) / 2;
	localparam integer BITS = 16 + $clog2(LANES);
	localparam integer PAIR_BITS = LANES > 1 ? 17 : 16;

	function automatic [PAIR_BITS-1:0] on_lane(input high, input [15:0] size);
		on_lane = high ? PAIR_BITS'(size) : '0;
	endfunction

	genvar n;
	generate for (n = 0; n < PAIRS; n++) begin : pair
		localparam integer FIRST = 2 * n, SECOND = (2 * n + 1) % LANES;

		logic [PAIR_BITS-1:0] both;
		wire [BITS-1:0] so_far;

		always_ff @(posedge clk)
			both <= on_lane(strobe[FIRST], bytes[16*FIRST +: 16]) +
				on_lane(SECOND > FIRST && strobe[SECOND], bytes[16*SECOND +: 16]);

		if (n == 0) begin : first
			assign so_far = BITS'(both);
		end else begin : later
			assign so_far = pair[n-1].so_far + BITS'(both);
		end
	end endgenerate

	logic [BITS-1:0] sum;

	always_ff @(posedge clk)
		sum <= pair[PAIRS-1].so_far;

	assign total = 32'(sum);
endmodule
