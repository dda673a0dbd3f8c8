// SPDX-License-Identifier: MIT
//
// Sorts the previous cycle's transfers into eight buckets by their application
// bytes: up to 32, up to 64, and so on. Pure overhead goes in no bucket.
module perf_evidence_sizes #(
	parameter integer LANES = 1,
	parameter [0:0] OVERHEAD = 1
) (
	input wire clk,
	input wire [LANES-1:0] strobe,
	input wire [16*LANES-1:0] bytes,
	input wire [16*LANES-1:0] overhead,
	output wire [31:0] overhead_total,
	output wire [32*8-1:0] buckets
);
	localparam integer COUNT_BITS = $clog2(LANES + 1);

	// One-hot, or 0 if there is no application data.
	function automatic [7:0] bucket_of(input [15:0] size, input [15:0] extra);
		logic [15:0] last;
		logic [7:0] reached;

		last = size - extra - 16'd1;
		for (int n = 0; n < 8; n++)
			reached[n] = n == 0 ? size > extra : last >> (n + 4) != 0;
		bucket_of = reached[0] ? reached & ~(reached >> 1) : 0;
	endfunction

	logic [LANES-1:0] strobe_q;
	logic [16*LANES-1:0] bytes_q, overhead_q;
	logic [8*COUNT_BITS-1:0] counts;
	logic [$clog2(LANES)+15:0] sum;

	always_ff @(posedge clk) begin
		strobe_q <= strobe;
		bytes_q <= bytes;
		overhead_q <= OVERHEAD ? overhead : 0;
	end

	logic [15:0] lane_bytes, lane_overhead;
	logic [7:0] bucket;

	always_comb begin
		counts = 0;
		sum = 0;
		for (int lane = 0; lane < LANES; lane++) begin
			lane_bytes = bytes_q[16*lane +: 16];
			lane_overhead = overhead_q[16*lane +: 16];
			bucket = 0;
			if (strobe_q[lane]) begin
				bucket = bucket_of(lane_bytes, lane_overhead);
				if (lane_bytes <= lane_overhead)
					lane_overhead = lane_bytes;
				sum += $bits(sum)'(lane_overhead);
				for (int n = 0; n < 8; n++)
					counts[COUNT_BITS*n +: COUNT_BITS] += COUNT_BITS'(bucket[n]);
			end
		end
	end

	assign overhead_total = 32'(sum);
	for (genvar n = 0; n < 8; n++) begin : widen
		assign buckets[32*n +: 32] = 32'(counts[COUNT_BITS*n +: COUNT_BITS]);
	end
endmodule
