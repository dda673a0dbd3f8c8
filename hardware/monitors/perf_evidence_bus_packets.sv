// SPDX-License-Identifier: MIT
//
// Carries each packet's header from the segment where it starts to the one where
// it ends, in two cycles. A segment holds part of one packet at most.
module perf_evidence_bus_packets #(
	parameter integer SEGMENTS = 1,
	parameter integer BITS = 1
) (
	input wire clk,
	input wire rst_n,
	input wire [SEGMENTS-1:0] start, stop,
	input wire [SEGMENTS*BITS-1:0] header,	// counts beside `start`
	input wire spoil,			// voids the last packet in this beat

	output logic [SEGMENTS-1:0] inside_packet, done, spoiled,
	output logic [SEGMENTS*BITS-1:0] packet,
	output logic broken			// a start inside a packet, or an end outside one
);
	logic [SEGMENTS-1:0] starts, stops, spoils;
	logic [SEGMENTS*BITS-1:0] headers;
	logic was_open, was_spoiled;
	logic [BITS-1:0] carried;

	// verilator lint_off BLKSEQ
	always_ff @(posedge clk) begin : walk
		logic open, voided, fault;
		logic [BITS-1:0] current;

		starts <= start;
		stops <= stop;
		headers <= header;
		for (int n = 0; n < SEGMENTS; n++)
			spoils[n] <= spoil && start >> (n + 1) == 0;

		{open, voided, current, fault} = {was_open, was_spoiled, carried, 1'b0};
		for (int n = 0; n < SEGMENTS; n++) begin
			fault = fault || (starts[n] ? open : stops[n] && !open);
			if (starts[n])
				{open, voided, current} = {2'b10, headers[BITS*n +: BITS]};
			voided = voided || spoils[n];
			inside_packet[n] <= open;
			done[n] <= open && stops[n];
			spoiled[n] <= voided;
			packet[BITS*n +: BITS] <= current;
			open = open && !stops[n];
		end
		{was_open, was_spoiled, carried, broken} <= {open, voided, current, fault};

		if (!rst_n)
			{starts, stops, was_open, inside_packet, done, broken} <= '0;
	end
	// verilator lint_on BLKSEQ
endmodule
