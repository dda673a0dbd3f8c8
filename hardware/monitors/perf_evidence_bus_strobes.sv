// SPDX-License-Identifier: MIT
//
// The bytes of each AXI4 write burst, by its strobes, four cycles after its last
// beat. AWLEN would count padding, and W may come before AW, so AW is not used.
module perf_evidence_bus_strobes #(
	parameter integer BYTES = 64		// up to 128
) (
	input wire clk,
	input wire rst_n,
	input wire w,
	input wire [BYTES-1:0] wstrb,
	input wire wlast,
	output logic written,
	output logic [15:0] written_bytes
);
	`include "monitors/perf_evidence_bus_count.svh"

	wire [127:0] strobes = 128'(wstrb);
	logic [8*4-1:0] of_8_low, of_8_high;
	logic [4*6-1:0] of_32;
	logic [7:0] of_beat;
	logic [2:0] moved, ended;

	function automatic [5:0] sum_of_four(input [15:0] counts);
		sum_of_four = (6'(counts[3:0]) + 6'(counts[7:4])) + (6'(counts[11:8]) + 6'(counts[15:12]));
	endfunction

	always_ff @(posedge clk) begin
		for (int n = 0; n < 8; n++) begin
			of_8_low[4*n +: 4] <= 4'(ones(strobes[8*n +: 4])) + 4'(ones(strobes[8*n+4 +: 4]));
			of_8_high[4*n +: 4] <=
				4'(ones(strobes[8*n+64 +: 4])) + 4'(ones(strobes[8*n+68 +: 4]));
		end
		of_32 <= {sum_of_four(of_8_high[31:16]), sum_of_four(of_8_high[15:0]),
			  sum_of_four(of_8_low[31:16]), sum_of_four(of_8_low[15:0])};
		of_beat <= (8'(of_32[5:0]) + 8'(of_32[11:6])) + (8'(of_32[17:12]) + 8'(of_32[23:18]));
		moved <= {moved[1:0], w};
		ended <= {ended[1:0], w && wlast};
		written <= ended[2];
		written_bytes <= (written ? 16'd0 : written_bytes) + (moved[2] ? 16'(of_beat) : 16'd0);
		if (!rst_n)
			{moved, ended, written, written_bytes} <= '0;
	end
endmodule
