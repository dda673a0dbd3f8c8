// SPDX-License-Identifier: MIT
//
// The most or the least of the samples before this cycle. A restart keeps the
// sample of its own cycle, which the snapshot beside it has not seen.
module perf_evidence_peak #(
	parameter integer BITS = 16,
	parameter [0:0] LEAST = 0
) (
	input wire clk,
	input wire reset,
	input wire restart,			// also high in a reset
	input wire valid,
	input wire [BITS-1:0] sample,
	output logic [BITS-1:0] peak,
	output logic none			// there has been no sample, and peak is 0
);
	wire beats = LEAST ? none || sample < peak : sample > peak;

	always_ff @(posedge clk) begin
		if (reset || (restart && !valid))
			peak <= 0;
		else if (restart || (valid && beats))
			peak <= sample;
		none <= reset || ((restart || none) && !valid);
	end
endmodule
