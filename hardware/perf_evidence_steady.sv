// SPDX-License-Identifier: MIT
//
// The mean occupancy of the two latest windows, and whether they agree. The
// verdict follows the means by two cycles, and so is never a window behind.
// The cycle of a clear is the first of a new window.
`include "perf_evidence_require.svh"

module perf_evidence_steady #(
	parameter integer CYCLES = 65536,
	parameter integer TAGS = 2,
	parameter integer MEAN_SHIFT = 8
) (
	input wire clk,
	input wire reset,
	input wire clear,			// also high in a reset
	input wire [15:0] occupancy,
	output wire [31:0] windows,
	output wire [31:0] previous,
	output wire [31:0] current,
	output wire [31:0] steady
);
	localparam integer LOG = $clog2(CYCLES);
	localparam integer SUM_BITS = 16 + LOG;
	localparam integer MEAN_BITS = 16 + MEAN_SHIFT;
	localparam [MEAN_BITS:0] TOLERANCE = {1'b0, MEAN_BITS'(TAGS << MEAN_SHIFT)};

	`PERF_EVIDENCE_REQUIRE(bad_cycles, CYCLES >= 2 && CYCLES == 1 << LOG,
		"STEADY_CYCLES must be a power of two, 2 or more")
	`PERF_EVIDENCE_REQUIRE(bad_tags, TAGS >= 0 && TAGS <= 65535,
		"STEADY_TAGS must be from 0 to 65535")

	logic [LOG-1:0] samples;
	logic ending;				// this is a window's last sample
	logic [SUM_BITS-1:0] sum;
	logic [1:0] complete;
	logic [MEAN_BITS-1:0] older, newer;

	wire [SUM_BITS-1:0] total = sum + SUM_BITS'(occupancy);

	always_ff @(posedge clk) begin
		ending <= clear ? CYCLES == 2 && !reset : samples == LOG'(CYCLES - 2);
		if (clear) begin
			samples <= LOG'(!reset);
			sum <= reset ? 0 : SUM_BITS'(occupancy);
			complete <= 0;
			older <= 0;
			newer <= 0;
		end else if (ending) begin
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

	logic [MEAN_BITS:0] rise;		// signed
	logic comparable, agree;

	always_ff @(posedge clk) begin
		rise <= {1'b0, newer} - {1'b0, older};
		comparable <= complete == 2 && older != 0 && newer != 0;
		// verilator lint_off UNSIGNED
		agree <= comparable && (rise <= TOLERANCE || (TAGS != 0 && rise >= -TOLERANCE));
		// verilator lint_on UNSIGNED
	end

	assign windows = 32'(complete);
	assign previous = 32'(older);
	assign current = 32'(newer);
	assign steady = 32'(agree);
endmodule
