// SPDX-License-Identifier: MIT
//
// Matches completions to the requests that hold their tags, in three cycles.
// Within a cycle, completions come first, in the order of their lanes.
//
// A completion that no request awaits has failed, and retires nothing. A read
// whose tag is issued again has expired: its engine gave up on it.
module perf_evidence_bus_tags #(
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer TAG_BITS = 8
) (
	input wire clk,
	input wire rst_n,

	input wire [ISSUE_LANES-1:0] is_read, is_other,
	input wire [13*ISSUE_LANES-1:0] request_bytes,
	input wire [10*ISSUE_LANES-1:0] request_tag,
	input wire [RETIRE_LANES-1:0] arrived, failed, ends,
	input wire [10*RETIRE_LANES-1:0] completion_tag,

	output logic [ISSUE_LANES-1:0] expired,
	output logic [RETIRE_LANES-1:0] answered, refused, delivers, finished,
	output logic lost
);
	localparam integer TAGS = 1 << TAG_BITS, ROWS = TAGS / 16;

	// A tag is free, or held by a read, by a read of no bytes (both bits), or by a request
	// that is not counted (`dataless` alone). The completions of the last two deliver nothing.
	logic [TAGS-1:0] reading, dataless;

	// Each tag is decoded as a row and a column, which all the flip-flops then share.
	function automatic [ROWS-1:0] row_of(input valid, input [9:0] tag);
		row_of = valid ? ROWS'(1) << (tag >> 4) : '0;
	endfunction

	function automatic [TAGS-1:0] mask_of(input [ROWS-1:0] rows, input [15:0] columns);
		for (int row = 0; row < ROWS; row++)
			mask_of[16*row +: 16] = rows[row] ? columns : 16'd0;
	endfunction

	// The digit in a name is the cycle that it belongs to.
	logic [ISSUE_LANES-1:0] takes1, takes2, reads1, empty1, was_read2, just_freed2;
	logic [10*ISSUE_LANES-1:0] request_tag1;
	logic [ROWS*ISSUE_LANES-1:0] request_row1;
	logic [16*ISSUE_LANES-1:0] request_column1;
	logic [RETIRE_LANES-1:0] arrived1, arrived2, failed1, failed2, ends1, ends2;
	logic [RETIRE_LANES-1:0] reading2, dataless2, late2;
	logic [10*RETIRE_LANES-1:0] completion_tag1;
	logic [ROWS*RETIRE_LANES-1:0] completion_row1;
	logic [16*RETIRE_LANES-1:0] completion_column1;
	logic confused2;

	always_ff @(posedge clk) begin
		takes1 <= rst_n ? is_read | is_other : '0;
		reads1 <= is_read;
		request_tag1 <= request_tag;
		for (int n = 0; n < ISSUE_LANES; n++) begin
			empty1[n] <= is_other[n] || request_bytes[13*n +: 13] == 0;
			request_row1[ROWS*n +: ROWS] <=
				row_of(rst_n && (is_read[n] || is_other[n]), request_tag[10*n +: 10]);
			request_column1[16*n +: 16] <= 16'd1 << request_tag[10*n +: 4];
		end

		arrived1 <= rst_n ? arrived : '0;
		failed1 <= failed;
		ends1 <= arrived & ends;
		completion_tag1 <= completion_tag;
		for (int n = 0; n < RETIRE_LANES; n++) begin
			completion_row1[ROWS*n +: ROWS] <=
				row_of(arrived[n] && ends[n], completion_tag[10*n +: 10]);
			completion_column1[16*n +: 16] <= 16'd1 << completion_tag[10*n +: 4];
		end
	end

	// verilator lint_off BLKSEQ
	always_ff @(posedge clk) begin : update
		logic [TAGS-1:0] mask, next_reading, next_dataless;

		{next_reading, next_dataless} = {reading, dataless};
		for (int n = 0; n < RETIRE_LANES; n++) begin
			mask = mask_of(completion_row1[ROWS*n +: ROWS], completion_column1[16*n +: 16]);
			next_reading = next_reading & ~mask;
			next_dataless = next_dataless & ~mask;
		end
		for (int n = 0; n < ISSUE_LANES; n++) begin
			mask = mask_of(request_row1[ROWS*n +: ROWS], request_column1[16*n +: 16]);
			next_reading = reads1[n] ? next_reading | mask : next_reading & ~mask;
			next_dataless = empty1[n] ? next_dataless | mask : next_dataless & ~mask;
		end
		{reading, dataless} <= rst_n ? {next_reading, next_dataless} : '0;
	end
	// verilator lint_on BLKSEQ

	always_ff @(posedge clk) begin
		takes2 <= rst_n ? takes1 : '0;
		arrived2 <= rst_n ? arrived1 : '0;
		failed2 <= failed1;
		ends2 <= ends1;
		{just_freed2, late2, confused2} <= '0;
		for (int n = 0; n < ISSUE_LANES; n++) begin
			was_read2[n] <= reading[request_tag1[10*n +: TAG_BITS]];
			for (int m = 0; m < RETIRE_LANES; m++) begin
				if (ends1[m] && completion_tag1[10*m +: 10] == request_tag1[10*n +: 10])
					just_freed2[n] <= 1;
			end
			// Two requests with one tag, or a tag that the table has no room for
			for (int m = 0; m < ISSUE_LANES; m++) begin
				if (m < n && takes1[n] && takes1[m] &&
				    request_tag1[10*m +: 10] == request_tag1[10*n +: 10])
					confused2 <= rst_n;
			end
			if (takes1[n] && request_tag1[10*n +: 10] >> TAG_BITS != 0)
				confused2 <= rst_n;
		end
		for (int n = 0; n < RETIRE_LANES; n++) begin
			reading2[n] <= reading[completion_tag1[10*n +: TAG_BITS]];
			dataless2[n] <= dataless[completion_tag1[10*n +: TAG_BITS]];
			for (int m = 0; m < RETIRE_LANES; m++) begin
				if (m < n && ends1[m] &&
				    completion_tag1[10*m +: 10] == completion_tag1[10*n +: 10])
					late2[n] <= 1;
			end
			if (completion_tag1[10*n +: 10] >> TAG_BITS != 0)
				late2[n] <= 1;
		end
	end

	wire [RETIRE_LANES-1:0] of_read = arrived2 & ~late2 & reading2;
	wire [RETIRE_LANES-1:0] stray = arrived2 & (late2 | ~(reading2 | dataless2));

	always_ff @(posedge clk) begin
		expired <= takes2 & was_read2 & ~just_freed2;
		answered <= of_read | stray;
		refused <= (of_read & failed2) | stray;
		delivers <= of_read & ~failed2 & ~dataless2;
		finished <= of_read & ends2;
		lost <= confused2;
		if (!rst_n)
			{expired, answered, refused, delivers, finished, lost} <= '0;
	end
endmodule
