// SPDX-License-Identifier: MIT
//
// One kind of credit, from the core's count of those that are free. All are free
// on an idle link, so the most ever seen is what was advertised. A count that
// stays 0 is a link partner with no limit.
module perf_evidence_bus_credits #(
	parameter integer LEAST = 1		// with fewer than this, a request has to wait
) (
	input wire clk,
	input wire rst_n,
	input wire valid,
	input wire [15:0] free,
	output logic [15:0] advertised,
	output logic out_of
);
	always_ff @(posedge clk) begin
		if (!rst_n) begin
			advertised <= 0;
			out_of <= 0;
		end else if (valid) begin
			if (free > advertised)
				advertised <= free;
			out_of <= free < 16'(LEAST) && advertised != 0;
		end
	end
endmodule
