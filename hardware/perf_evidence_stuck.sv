// SPDX-License-Identifier: MIT
//
// The longest stretch of stuck cycles before this one. A restart keeps the
// stretch that its own cycle belongs to, at its whole length.
module perf_evidence_stuck (
	input wire clk,
	input wire reset,
	input wire restart,
	input wire stuck,
	output logic [31:0] longest
);
	logic [31:0] length;
	logic full;				// length is all ones

	wire [31:0] longer = length + {31'd0, !full};

	always_ff @(posedge clk) begin
		length <= reset || !stuck ? 0 : longer;
		full <= !reset && stuck && &length[31:1];
		// A stretch grows by one, so it can only pass the longest by equalling it first.
		if (reset || (restart && !stuck))
			longest <= 0;
		else if (restart || (stuck && length == longest))
			longest <= longer;
	end
endmodule
