// SPDX-License-Identifier: MIT
//
// The bytes asked for and not yet retired, as the cycle begins. A clear starts
// bytes_issued from here, so that bytes_retired cannot overtake it.
module perf_evidence_flight (
	input wire clk,
	input wire reset,
	input wire empty,			// no tag is in use
	input wire [31:0] issued_bytes,
	input wire [31:0] retired_bytes,
	output wire [31:0] bytes_in_flight
);
	logic [31:0] balance;

	// A failed read retires short, and a read issued before reset retires
	// unannounced. Neither error outlives the next empty pool.
	assign bytes_in_flight = empty || balance[31] ? 0 : balance;

	always_ff @(posedge clk)
		balance <= reset ? 0 : bytes_in_flight + issued_bytes - retired_bytes;
endmodule
