// SPDX-License-Identifier: MIT
//
// Makes retires of matched completions, in four cycles.
//
// A sum for each tag would need a memory with a write port for each lane. So
// payload goes into one sum, which the next retire takes with it: no byte counts
// before it has arrived, nor later than its own read ends.
module perf_evidence_bus_retires #(
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1
) (
	input wire clk,
	input wire rst_n,

	input wire [ISSUE_LANES-1:0] expired,
	input wire [RETIRE_LANES-1:0] answered, refused, delivers, finished,
	input wire [13*RETIRE_LANES-1:0] payload,
	input wire [10*RETIRE_LANES-1:0] tag,

	output logic [RETIRE_LANES-1:0] retired,
	output logic [16*RETIRE_LANES-1:0] retired_bytes, retired_tag,
	output logic [3:0] answers, failures
);
	`include "monitors/perf_evidence_bus_count.svh"

	// No request has this tag, so the block does not time a read that expired.
	localparam [15:0] NO_TAG = 16'hffff;

	wire [3:0] counts = 4'(delivers);
	wire [4*13-1:0] sizes = (4 * 13)'(payload);

	function automatic [13:0] pair(input [1:0] valid, input [25:0] two);
		pair = (valid[0] ? 14'(two[12:0]) : 14'd0) + (valid[1] ? 14'(two[25:13]) : 14'd0);
	endfunction

	// The digit in a name is the cycle that it belongs to.
	logic [RETIRE_LANES-1:0] finished1, retired2, retired3;
	logic [10*RETIRE_LANES-1:0] tag1, tag2, tag3;
	logic [2:0] expired1, answered1, refused1;
	logic [3:0] answers2, answers3, failures2, failures3;
	logic [13:0] low_pair1, high_pair1;
	logic [14:0] bytes2, sum, sum3;
	logic carry3, for_expired2, for_expired3;
	logic [10:0] unretired;			// reads that expired, and wait for lane 0
	logic [7:0] carries;			// of the sum, which a lane takes one at a time

	wire for_expired1 = unretired != 0 && !finished1[0];
	wire [15:0] total2 = 16'(sum) + 16'(bytes2);
	wire takes_carry3 = retired3 != 0 && (carry3 || carries != 0);

	always_ff @(posedge clk) begin
		finished1 <= finished;
		{tag3, tag2, tag1} <= {tag2, tag1, tag};
		{expired1, answered1, refused1} <=
			{ones(4'(expired)), ones(4'(answered)), ones(4'(refused))};
		low_pair1 <= pair(counts[1:0], sizes[25:0]);
		high_pair1 <= pair(counts[3:2], sizes[51:26]);

		retired2 <= finished1 | RETIRE_LANES'(for_expired1);
		for_expired2 <= for_expired1;
		unretired <= unretired + (for_expired1 ? 11'(expired1) - 11'd1 : 11'(expired1));
		bytes2 <= 15'(low_pair1) + 15'(high_pair1);
		answers2 <= 4'(answered1) + 4'(expired1);
		failures2 <= 4'(refused1) + 4'(expired1);

		{retired3, for_expired3, answers3, failures3} <=
			{retired2, for_expired2, answers2, failures2};
		{carry3, sum3} <= total2;
		sum <= retired2 != 0 ? 15'd0 : total2[14:0];

		{retired, answers, failures} <= {retired3, answers3, failures3};
		if (carry3 != takes_carry3)
			carries <= carry3 ? carries + 8'd1 : carries - 8'd1;
		for (int n = 0; n < RETIRE_LANES; n++) begin
			retired_tag[16*n +: 16] <= n == 0 && for_expired3 ? NO_TAG : 16'(tag3[10*n +: 10]);
			retired_bytes[16*n +: 16] <= retired3 >> (n + 1) == 0 ? {takes_carry3, sum3} : 16'd0;
		end

		if (!rst_n) begin
			{finished1, expired1, answered1, refused1, low_pair1, high_pair1} <= '0;
			{retired2, unretired, bytes2, answers2, failures2, sum} <= '0;
			{retired3, answers3, failures3, carry3, carries, retired, answers, failures} <= '0;
		end
	end
endmodule
