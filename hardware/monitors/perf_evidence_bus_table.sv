// SPDX-License-Identifier: MIT
//
// A value for each key, which can be read and changed in every cycle. A reset
// zeroes them all, though they are in RAM.
module perf_evidence_bus_table #(
	parameter integer KEY_BITS = 1,
	parameter integer BITS = 1
) (
	input wire clk,
	input wire rst_n,

	input wire open,
	input wire [KEY_BITS-1:0] key,
	output logic [BITS-1:0] value,		// in the cycle after `open`
	input wire [BITS-1:0] next,		// what it becomes, in that same cycle

	// A second look, which lacks the changes of the last two cycles
	input wire [KEY_BITS-1:0] peek_key,
	output logic [BITS-1:0] peek_value
);
	// A block RAM would be too slow for the loop through `next`.
	(* ram_style = "distributed" *) logic [BITS-1:0] values[0:(1<<KEY_BITS)-1];
	logic [(1<<KEY_BITS)-1:0] used;
	logic [KEY_BITS-1:0] open_key;
	logic is_open;

	always_ff @(posedge clk) begin
		is_open <= rst_n && open;
		open_key <= key;
		peek_value <= used[peek_key] ? values[peek_key] : '0;
		if (is_open && open_key == key)
			value <= next;
		else
			value <= used[key] ? values[key] : '0;
		if (is_open)
			values[open_key] <= next;
		if (!rst_n)
			used <= '0;
		else if (is_open)
			used <= used | (1 << KEY_BITS)'(1) << open_key;
	end
endmodule
