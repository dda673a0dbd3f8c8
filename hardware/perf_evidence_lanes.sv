// SPDX-License-Identifier: MIT
//
// How many transfers the lanes carried in the previous cycle, and how many bytes.
module perf_evidence_lanes #(
	parameter integer LANES = 1
) (
	input wire clk,
	input wire [LANES-1:0] strobe,
	input wire [16*LANES-1:0] bytes,
	output logic [31:0] count,
	output logic [31:0] total
);
	if (LANES < 1 || LANES > 16) begin : bad_lanes
		$error("ISSUE_LANES, RETIRE_LANES and WRITE_LANES must be from 1 to 16");
	end

	logic [LANES-1:0] strobe_q;
	logic [16*LANES-1:0] bytes_q;
	logic [$clog2(LANES+1)-1:0] transfers;
	logic [$clog2(LANES)+15:0] sum;

	always_ff @(posedge clk) begin
		strobe_q <= strobe;
		bytes_q <= bytes;
	end

	always_comb begin
		transfers = 0;
		sum = 0;
		for (int lane = 0; lane < LANES; lane++) begin
			transfers += $bits(transfers)'(strobe_q[lane]);
			sum += strobe_q[lane] ? $bits(sum)'(bytes_q[16*lane +: 16]) : 0;
		end
	end

	assign count = 32'(transfers);
	assign total = 32'(sum);
endmodule
