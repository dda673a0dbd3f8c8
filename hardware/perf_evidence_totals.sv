// SPDX-License-Identifier: MIT
//
// The upper bits of every sum, and their latches, in two small memories.
//
// A round takes 128 cycles. It samples, for each sum, the bit that flips when
// the low bits wrap, and then visits the sums in turn. Where that bit is not
// the one stored, it adds the wrap to the upper bits. A carry out of bit 63
// sticks, and makes the sum read as all ones.
//
// An order drops the round under way and starts one that also fills the latches
// (a snapshot), zeroes the sums (a clear), or both. Only a reset drops such a
// round. So a sum is sampled and visited at least every 256 cycles, in which
// its low bits cannot wrap twice.
module perf_evidence_totals #(
	parameter integer SUMS = 58,
	parameter integer DELAY = 4		// an order has reached every sum after so many cycles
) (
	input wire clk,
	input wire snapshot,
	input wire clear,			// also high in a reset
	output wire busy,			// with an order

	// A cycle with `sample` loads `odd`: from the latched low bits if `copying`.
	output logic sample,
	output logic copying,
	input wire [63:0] odd,
	input wire [8*64-1:0] low_bits,		// how many each sum has, from 8 to 39

	input wire read,
	input wire [5:0] read_slot,
	output wire [63:0] upper,		// as latched, in the cycle after a read
	output wire saturated,
	output logic overflow			// some sum was saturated at the snapshot
);
	localparam integer STAGES = 3;
	localparam [6:0] FIRST = 7'(-DELAY), LAST = 7'(SUMS + STAGES - 1);

	// Bit 65 is the stored odd bit, and bit 64 says that the sum is saturated.
	(* no_rw_check *) logic [65:8] running [0:63];
	(* no_rw_check *) logic [64:8] latched [0:63];

	logic [6:0] slot;
	logic ordered, zeroing;
	logic [STAGES:1] valid;

	wire order = snapshot || clear;

	assign busy = order || ordered;

	always_ff @(posedge clk) begin
		slot <= order ? FIRST : slot + 7'd1;
		sample <= slot == 7'h7e;
		valid <= order ? '0 : {valid[STAGES-1:1], slot < 7'(SUMS)};
		if (order)
			{ordered, copying, zeroing} <= {1'b1, snapshot, clear};
		else if (slot == LAST)
			{ordered, copying, zeroing} <= 0;
	end

	// A visit fetches, compares, adds in two halves, and stores.
	logic [65:8] fetched, compared, added;
	logic [5:0] weight, store_slot;
	logic [39:8] wrap;
	logic is_odd, carry;

	wire [24:0] high = {1'b0, added[63:40]} + {24'd0, carry};
	wire [64:8] total = {added[64] || high[24], high[23:0], added[39:8]};

	always_ff @(posedge clk) begin
		if (!slot[6]) begin
			fetched <= running[slot[5:0]];
			is_odd <= odd[slot[5:0]];
			weight <= low_bits[8*slot[5:0] +: 6] - 6'd8;
		end
		if (valid[1]) begin
			compared <= {is_odd, fetched[64:8]};
			wrap <= {31'd0, is_odd != fetched[65]} << weight;
		end
		if (valid[2]) begin
			{carry, added[39:8]} <= {1'b0, compared[39:8]} + {1'b0, wrap};
			added[65:40] <= compared[65:40];
			store_slot <= slot[5:0] - 6'd2;
		end
		if (valid[3])
			running[store_slot] <= zeroing ? '0 : {added[65], total};
	end

	logic [64:8] selected;

	always_ff @(posedge clk) begin
		if (valid[3] && copying)
			latched[store_slot] <= total;
		if (read)
			selected <= latched[read_slot];
		if (snapshot)
			overflow <= 0;
		else if (valid[3] && copying && total[64])
			overflow <= 1;
	end

	assign upper = {selected[63:8], 8'd0};
	assign saturated = selected[64];
endmodule
