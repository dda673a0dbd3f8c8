// SPDX-License-Identifier: MIT
//
// The most or the least of the samples before this cycle. A restart keeps the
// sample of its own cycle, which the snapshot beside it has not seen.
module perf_evidence_peak #(
	parameter [0:0] LEAST = 0
) (
	input wire clk,
	input wire reset,
	input wire restart,
	input wire valid,
	input wire [31:0] sample,
	output logic [31:0] peak,
	output logic none			// there has been no sample, and peak is 0
);
	always_ff @(posedge clk) begin
		if (reset || (restart && !valid)) begin
			peak <= 0;
			none <= 1;
		end else if (valid && (restart || none || (LEAST ? sample < peak : sample > peak))) begin
			peak <= sample;
			none <= 0;
		end
	end
endmodule
