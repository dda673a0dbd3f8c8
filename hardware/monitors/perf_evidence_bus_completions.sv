// SPDX-License-Identifier: MIT
//
// Packets toward the device become completions, three cycles after their last beat.
module perf_evidence_bus_completions #(
	parameter integer SEGMENTS = 4,
	parameter [0:0] ENDS_BY_COUNT = 0	// one that brings all that is lacking ends its read
) (
	input wire clk,
	input wire rst_n,

	input wire rx_beat,
	input wire [SEGMENTS-1:0] rx_start, rx_stop,
	input wire rx_spoil,
	// Beside rx_start
	input wire [SEGMENTS-1:0] rx_completion, rx_failed, rx_ends,
	input wire [11*SEGMENTS-1:0] rx_dwords,
	input wire [2*SEGMENTS-1:0] rx_offset,	// of the first byte in its dword
	input wire [13*SEGMENTS-1:0] rx_lacking, // the byte count, which includes this payload
	input wire [10*SEGMENTS-1:0] rx_tag,

	output logic [SEGMENTS-1:0] arrived, failed, ends,
	output logic [13*SEGMENTS-1:0] bytes,
	output logic [10*SEGMENTS-1:0] tag,
	output logic moves,
	output wire broken
);
	localparam integer BITS = 3 + 13 + 13 + 10;

	wire [SEGMENTS*BITS-1:0] header, packet;
	wire [SEGMENTS-1:0] inside_packet, done, spoiled, is_completion;
	logic [1:0] beats;

	perf_evidence_bus_packets #(.SEGMENTS(SEGMENTS), .BITS(BITS)) packets (
		.start(rx_start), .stop(rx_stop), .spoil(rx_spoil), .*);

	// At 64 bits, a completion's first beat comes before its start.
	wire has_completion = inside_packet == 0 || (inside_packet & is_completion) != 0;

	always_ff @(posedge clk)
		{moves, beats} <= rst_n ? {beats[1] && has_completion, beats[0], rx_beat} : '0;

	genvar n;
	generate
		for (n = 0; n < SEGMENTS; n = n + 1) begin : segment
			wire bad, last;
			wire [12:0] room, lacking;
			wire [9:0] its_tag;
			wire [1:0] offset = rx_dwords[11*n +: 11] != 0 ? rx_offset[2*n +: 2] : 2'd0;

			assign header[BITS*n +: BITS] = {
				rx_completion[n], rx_failed[n], rx_ends[n],
				{rx_dwords[11*n +: 11], 2'd0} - 13'(offset),
				rx_lacking[13*n +: 13], rx_tag[10*n +: 10]};
			assign {is_completion[n], bad, last, room, lacking, its_tag} =
				packet[BITS*n +: BITS];

			always_ff @(posedge clk) begin
				arrived[n] <= rst_n && done[n] && is_completion[n];
				failed[n] <= bad || spoiled[n];
				ends[n] <= last || (ENDS_BY_COUNT && lacking <= room);
				bytes[13*n +: 13] <= lacking <= room ? lacking : room;
				tag[10*n +: 10] <= its_tag;
			end
		end
	endgenerate
endmodule
