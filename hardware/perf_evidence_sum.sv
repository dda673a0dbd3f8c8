// SPDX-License-Identifier: MIT
//
// A 64-bit sum. Its carry sticks in `saturated`, which makes it read as all
// ones: one gate a bit at the read port, in place of one in every counter.
// A clear keeps the step of its own cycle.
module perf_evidence_sum (
	input wire clk,
	input wire reset,
	input wire clear,
	input wire [31:0] base,			// where a clear starts from
	input wire [31:0] step,
	output logic [63:0] count,
	output logic saturated
);
	wire [63:0] next = count + 64'(step);

	always_ff @(posedge clk) begin
		if (reset || clear) begin
			count <= reset ? 0 : 64'(base) + 64'(step);
			saturated <= 0;
		end else begin
			count <= next;
			// A step is far below 2^63, so only a carry lowers the top bit.
			if (count[63] && !next[63])
				saturated <= 1;
		end
	end
endmodule
