// SPDX-License-Identifier: MIT
//
// Delays strobes, which a reset clears, and the values that go with them.
module perf_evidence_bus_delay #(
	parameter integer CYCLES = 1,
	parameter integer STROBES = 1,
	parameter integer BITS = 1
) (
	// verilator lint_off UNUSEDSIGNAL
	input wire clk,
	input wire rst_n,
	// verilator lint_on UNUSEDSIGNAL
	input wire [STROBES-1:0] strobes,
	input wire [BITS-1:0] values,
	output wire [STROBES-1:0] late_strobes,
	output wire [BITS-1:0] late_values
);
	generate
		if (CYCLES == 0) begin : none
			assign late_strobes = strobes;
			assign late_values = values;
		end else begin : line
			logic [CYCLES*STROBES-1:0] past_strobes;
			logic [CYCLES*BITS-1:0] past_values;

			always_ff @(posedge clk) begin
				past_strobes <= rst_n ? (CYCLES * STROBES)'({past_strobes, strobes}) : '0;
				past_values <= (CYCLES * BITS)'({past_values, values});
				// This keeps the last stage out of a shift-register LUT, which is slow.
				if (!rst_n && CYCLES > 1)
					past_values[(CYCLES-1)*BITS +: BITS] <= '0;
			end

			assign late_strobes = past_strobes[(CYCLES-1)*STROBES +: STROBES];
			assign late_values = past_values[(CYCLES-1)*BITS +: BITS];
		end
	endgenerate
endmodule
