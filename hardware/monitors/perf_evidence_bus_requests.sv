// SPDX-License-Identifier: MIT
//
// Packets toward the host become requests, three cycles after their last beat.
module perf_evidence_bus_requests #(
	parameter integer SEGMENTS = 4
) (
	input wire clk,
	input wire rst_n,

	input wire [SEGMENTS-1:0] tx_start, tx_stop,
	input wire tx_spoil,
	// Beside tx_start
	input wire [SEGMENTS-1:0] tx_read, tx_write,
	input wire [SEGMENTS-1:0] tx_other,	// takes a tag, and is no DMA
	input wire [11*SEGMENTS-1:0] tx_dwords,
	input wire [4*SEGMENTS-1:0] tx_first_be, tx_last_be,
	input wire [10*SEGMENTS-1:0] tx_tag,

	output logic [SEGMENTS-1:0] is_read, is_write, is_other,
	output logic [13*SEGMENTS-1:0] bytes,
	output logic [10*SEGMENTS-1:0] tag,
	output wire broken
);
	`include "monitors/perf_evidence_bus_count.svh"

	localparam integer BITS = 3 + 11 + 4 + 4 + 10;

	wire [SEGMENTS*BITS-1:0] header, packet;
	wire [SEGMENTS-1:0] done, spoiled;

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_packets #(.SEGMENTS(SEGMENTS), .BITS(BITS)) packets (
		.start(tx_start), .stop(tx_stop), .spoil(tx_spoil), .inside_packet(), .*);
	// verilator lint_on PINCONNECTEMPTY

	genvar n;
	generate
		for (n = 0; n < SEGMENTS; n = n + 1) begin : segment
			wire [2:0] kind;
			wire [10:0] dwords;
			wire [3:0] first_be, last_be;
			wire [9:0] its_tag;

			// A single dword has no last one, so nothing of that is left out.
			assign header[BITS*n +: BITS] = {
				tx_read[n], tx_write[n], tx_other[n], tx_dwords[11*n +: 11],
				tx_first_be[4*n +: 4],
				tx_dwords[11*n +: 11] == 1 ? 4'hf : tx_last_be[4*n +: 4],
				tx_tag[10*n +: 10]};
			assign {kind, dwords, first_be, last_be, its_tag} = packet[BITS*n +: BITS];

			wire [3:0] left_out = 4'(ones(~first_be)) + 4'(ones(~last_be));

			always_ff @(posedge clk) begin
				{is_read[n], is_write[n], is_other[n]} <=
					rst_n && done[n] && !spoiled[n] ? kind : 3'd0;
				bytes[13*n +: 13] <= {dwords, 2'd0} - 13'(left_out);
				tag[10*n +: 10] <= its_tag;
			end
		end
	endgenerate
endmodule
