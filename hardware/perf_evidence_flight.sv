// SPDX-License-Identifier: MIT
//
// The bytes asked for and not yet retired, as the cycle begins. A clear starts
// bytes_issued from here, so that bytes_retired cannot overtake it.
module perf_evidence_flight (
	input wire clk,
	// A cycle ahead of the other ports
	input wire empty,			// no tag is in use
	input wire [20:0] issued_bytes,
	input wire [20:0] retired_bytes,

	input wire reset,
	output wire [31:0] bytes_in_flight
);
	logic was_empty;
	logic [20:0] change;			// signed
	logic [31:0] balance;

	// A failed read retires short, and a read issued before reset retires
	// unannounced. Neither error outlives the next empty pool.
	assign bytes_in_flight = was_empty || balance[31] ? 0 : balance;

	always_ff @(posedge clk) begin
		was_empty <= empty;
		change <= issued_bytes - retired_bytes;
		balance <= reset ? 0 : {{11{change[20]}}, change} + bytes_in_flight;
	end
endmodule
