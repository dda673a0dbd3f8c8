// SPDX-License-Identifier: MIT
//
// The low bits of a sum, and one more that flips each time they wrap.
// perf_evidence_totals keeps the rest. A clear keeps the step of its own cycle.
module perf_evidence_sum #(
	parameter integer STEP_BITS = 1,
	parameter integer BITS = 9,
	parameter [0:0] BASED = 0		// a clear starts from `base`, not from 0
) (
	input wire clk,
	input wire reset,
	input wire clear,			// also high in a reset
	// verilator lint_off UNUSEDSIGNAL
	input wire [BITS-1:0] base,
	// verilator lint_on UNUSEDSIGNAL
	input wire [STEP_BITS-1:0] step,
	output logic [BITS:0] count
);
	wire [BITS:0] added = {{(BITS + 1 - STEP_BITS){1'b0}}, step};
	wire [BITS:0] fresh = reset ? '0 : added;

	generate if (BASED) begin : based
		wire [BITS:0] from = clear ? {1'b0, base} : count;

		always_ff @(posedge clk)
			count <= clear && reset ? fresh : added + from;
	end else begin : plain
		always_ff @(posedge clk)
			count <= clear ? fresh : added + count;
	end endgenerate
endmodule
