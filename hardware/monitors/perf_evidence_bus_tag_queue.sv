// SPDX-License-Identifier: MIT
//
// Holds requests until the core gives them their tags, which it does in order,
// up to two a cycle. A tag may come in the cycle after its request, and both
// leave two cycles after that.
module perf_evidence_bus_tag_queue #(
	parameter integer BITS = 1,
	parameter integer DEPTH = 128
) (
	input wire clk,
	input wire rst_n,
	input wire [1:0] push,
	input wire [2*BITS-1:0] pushed,
	input wire [1:0] given,			// bit 0 is first
	output logic [1:0] pop,
	output logic [2*BITS-1:0] popped,
	output logic lost
);
	localparam integer PLACE_BITS = $clog2(DEPTH / 2);

	// Entries go to two banks in turn, so each bank has one port of each kind.
	logic push_turn, pop_turn, first_bank;
	logic [1:0] was_given;
	wire [BITS-1:0] first = push[0] ? pushed[0 +: BITS] : pushed[BITS +: BITS];
	wire [2*BITS-1:0] heads;
	wire [1:0] faults;

	genvar n;
	generate
		for (n = 0; n < 2; n = n + 1) begin : bank
			logic [BITS-1:0] entries[0:DEPTH/2-1];
			logic [BITS-1:0] head;
			logic [PLACE_BITS:0] ins, outs;
			wire writes = push_turn == 1'(n) ? |push : &push;
			wire reads = pop_turn == 1'(n) ? |given : &given;

			always_ff @(posedge clk) begin
				if (writes)
					entries[ins[PLACE_BITS-1:0]] <=
						push_turn == 1'(n) ? first : pushed[BITS +: BITS];
				head <= entries[outs[PLACE_BITS-1:0]];
				ins <= rst_n ? ins + (PLACE_BITS + 1)'(writes) : '0;
				outs <= rst_n ? outs + (PLACE_BITS + 1)'(reads) : '0;
			end

			assign heads[BITS*n +: BITS] = head;
			assign faults[n] = (reads && ins == outs) ||
					   (writes && (ins ^ outs) == {1'b1, PLACE_BITS'(0)});
		end
	endgenerate

	wire second_bank = first_bank ^ was_given[0];

	always_ff @(posedge clk) begin
		push_turn <= push_turn ^ (^push);
		pop_turn <= pop_turn ^ (^given);
		first_bank <= pop_turn;
		was_given <= given;
		pop <= was_given;
		popped[0 +: BITS] <= first_bank ? heads[BITS +: BITS] : heads[0 +: BITS];
		popped[BITS +: BITS] <= second_bank ? heads[BITS +: BITS] : heads[0 +: BITS];
		lost <= |faults;
		if (!rst_n)
			{push_turn, pop_turn, was_given, pop, lost} <= '0;
	end
endmodule
