// SPDX-License-Identifier: MIT
//
// Sorts transfers into eight buckets by their application bytes: up to 32, up
// to 64, and so on. Pure overhead goes in no bucket.
module perf_evidence_sizes #(
	parameter integer LANES = 1,
	parameter [0:0] OVERHEAD = 1
) (
	input wire clk,
	input wire [LANES-1:0] strobe,
	input wire [16*LANES-1:0] bytes,
	input wire [16*LANES-1:0] overhead,
	output wire [32*8-1:0] buckets,		// two cycles later
	output wire [31:0] overhead_total	// three cycles later
);
	localparam integer COUNT_BITS = $clog2(LANES + 1);

	logic [LANES-1:0] moved;
	wire [16*LANES-1:0] spent;

	always_ff @(posedge clk)
		moved <= strobe;

	genvar n, size;
	generate for (n = 0; n < LANES; n++) begin : lane
		wire [15:0] all = bytes[16*n +: 16];
		wire [15:0] extra = OVERHEAD ? overhead[16*n +: 16] : 16'd0;
		// The offset of the last application byte, negative if there is none.
		// verilator lint_off UNUSEDSIGNAL
		wire [16:0] offset = {1'b0, all} + {1'b1, ~extra};
		// verilator lint_on UNUSEDSIGNAL
		logic [16:5] last;
		logic [15:0] least;

		always_ff @(posedge clk) begin
			last <= offset[16:5];
			least <= OVERHEAD && offset[16] ? all : extra;
		end

		assign spent[16*n +: 16] = least;

		wire counts = moved[n] && !last[16];

		for (size = 0; size < 8; size++) begin : bucket
			wire fits = size == 7 || last[15:5] >> size == 0;
			wire fits_less = size > 0 && last[15:5] >> (size + 7) % 8 == 0;
			wire [COUNT_BITS-1:0] own = COUNT_BITS'(counts && fits && !fits_less);
			wire [COUNT_BITS-1:0] so_far;

			if (n == 0) begin : first
				assign so_far = own;
			end else begin : later
				assign so_far = lane[n-1].bucket[size].so_far + own;
			end
		end
	end endgenerate

	generate for (size = 0; size < 8; size++) begin : bucket
		logic [COUNT_BITS-1:0] count;

		always_ff @(posedge clk)
			count <= lane[LANES-1].bucket[size].so_far;

		assign buckets[32*size +: 32] = 32'(count);
	end endgenerate

	perf_evidence_lanes #(.LANES(LANES)) overhead_lanes (
		.clk, .strobe(moved), .bytes(spent), .total(overhead_total));
endmodule
