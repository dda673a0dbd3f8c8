// SPDX-License-Identifier: MIT
//
// The mean occupancy of the two latest windows, and whether they agree. The
// verdict is logic on the means themselves, so it is never a window behind.
// The cycle of a clear is the first of a new window.
module perf_evidence_steady #(
	parameter integer CYCLES = 65536,
	parameter integer TAGS = 2,
	parameter integer MEAN_SHIFT = 8
) (
	input wire clk,
	input wire reset,
	input wire clear,
	input wire [15:0] occupancy,
	output wire [31:0] windows,
	output wire [31:0] previous,
	output wire [31:0] current,
	output wire [31:0] steady
);
	localparam integer LOG = $clog2(CYCLES);
	localparam integer SUM_BITS = 16 + LOG;
	localparam integer MEAN_BITS = 16 + MEAN_SHIFT;
	localparam [MEAN_BITS-1:0] TOLERANCE = MEAN_BITS'(TAGS << MEAN_SHIFT);

	if (CYCLES < 2 || CYCLES != 1 << LOG) begin : bad_cycles
		$error("STEADY_CYCLES must be a power of two, 2 or more");
	end
	if (TAGS < 0 || TAGS > 65535) begin : bad_tags
		$error("STEADY_TAGS must be from 0 to 65535");
	end

	logic [LOG-1:0] samples;
	logic [SUM_BITS-1:0] sum;
	logic [1:0] complete;
	logic [MEAN_BITS-1:0] older, newer;

	wire [SUM_BITS-1:0] total = sum + SUM_BITS'(occupancy);

	always_ff @(posedge clk) begin
		if (reset || clear) begin
			samples <= LOG'(!reset);
			sum <= reset ? 0 : SUM_BITS'(occupancy);
			complete <= 0;
			older <= 0;
			newer <= 0;
		end else if (&samples) begin
			samples <= 0;
			sum <= 0;
			complete <= complete == 0 ? 1 : 2;
			older <= newer;
			newer <= MEAN_BITS'({total, MEAN_SHIFT'(0)} >> LOG);
		end else begin
			samples <= samples + 1;
			sum <= total;
		end
	end

	wire [MEAN_BITS-1:0] gap = newer > older ? newer - older : older - newer;
	wire busy = older != 0 && newer != 0;

	assign windows = 32'(complete);
	assign previous = 32'(older);
	assign current = 32'(newer);
	assign steady = 32'(complete == 2 && busy && gap <= TOLERANCE);
endmodule
