// SPDX-License-Identifier: MIT
//
// An AMD stream without straddle: where packets start and stop, and the first
// four dwords of each. At 64 bits those take two beats, and the packet counts as
// starting with the second.
module perf_evidence_bus_framing #(
	parameter integer DATA_BITS = 256
) (
	input wire clk,
	input wire rst_n,
	input wire beat, tlast,
	// verilator lint_off UNUSEDSIGNAL
	input wire [127:0] tdata,
	// verilator lint_on UNUSEDSIGNAL
	input wire [7:0] byte_enables,		// count on the first beat
	input wire discontinue,

	output wire start, stop, spoil,
	output wire [127:0] descriptor,
	output wire [7:0] enables
);
	logic first;

	always_ff @(posedge clk) begin
		if (!rst_n)
			first <= 1;
		else if (beat)
			first <= tlast;
	end

	assign stop = beat && tlast;

	generate
		if (DATA_BITS == 64) begin : two_beats
			logic [72:0] earlier;
			logic second;

			always_ff @(posedge clk) begin
				if (beat) begin
					earlier <= {discontinue, byte_enables, tdata[63:0]};
					second <= first && !tlast;
				end
				if (!rst_n)
					second <= 0;
			end

			assign start = beat && second;
			assign spoil = beat && (discontinue || (second && earlier[72]));
			assign descriptor = {tdata[63:0], earlier[63:0]};
			assign enables = earlier[71:64];
		end else begin : one_beat
			assign start = beat && first;
			assign spoil = beat && discontinue;
			assign descriptor = tdata;
			assign enables = byte_enables;
		end
	endgenerate
endmodule
