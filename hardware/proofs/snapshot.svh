// SPDX-License-Identifier: MIT
//
// Every latch loads as the cycle of a snapshot command reaches its stage, and at no
// other time, and SEQUENCE counts those cycles. The upper bits are told of the same
// commands and the same low bits, as totals.svh assumes. readout.svh takes the
// latches from there to the bus.

(* hierconn *) wire [31:0] \dut.registers.snapshots ;
(* hierconn *) wire [4:1] \dut.counters.bank.snapshot ;
(* hierconn *) wire [4:1] \dut.counters.bank.reset , \dut.counters.bank.clear ;
(* hierconn *) wire \dut.counters.bank.totals.snapshot , \dut.counters.bank.totals.clear ;
(* hierconn *) wire \dut.counters.bank.totals.ordered , \dut.counters.bank.totals.overflow ;
(* hierconn *) wire \dut.counters.bank.totals.sample , \dut.counters.bank.totals.copying ;
(* hierconn *) wire [63:0] \dut.counters.bank.totals.odd ;
(* hierconn *) wire [8*64-1:0] \dut.counters.bank.totals.low_bits ;

// Two steps, which the solver finds far easier than one: the block's strobes
// are those of the ports, and each latch obeys those strobes.
for (genvar stage = 1; stage <= 4; stage++) begin : strobes
	always @* begin
		if (past[stage-1]) begin
			assert(\dut.counters.bank.snapshot [stage] == snapshot[stage]);
			assert(\dut.counters.bank.clear [stage] == clear[stage]);
			assert(\dut.counters.bank.reset [stage] == reset[stage]);
		end
	end
end

wire [NR_COUNTERS-1:0] obeys;

for (genvar id = 0; id < NR_COUNTERS; id++) begin : each
	localparam integer ROW = counter_row(id);

	wire loads = \dut.counters.bank.snapshot [stage_of(id)];
	wire [39:0] latch = latches[40*id +: 40];
	logic [39:0] value;

	if (ROW % 4 == KIND_SUM) begin : sum
		localparam integer SLOT = counter_slot(id), BITS = low_bits_of(id);

		wire [39:0] count = counts[40*id +: 40];
		wire odd = \dut.counters.bank.totals.odd [SLOT];
		logic sampled;

		always @(posedge clk) begin
			value <= loads ? count : latch;
			sampled <= odd;
			if (\dut.counters.bank.totals.sample )
				sampled <= \dut.counters.bank.totals.copying ? latch[BITS] : count[BITS];
		end

		assign obeys[id] = latch == value && odd == sampled && SLOT < NR_SUMS &&
				   \dut.counters.bank.totals.low_bits [8*SLOT +: 8] == BITS;
	end else if (id == ID_OVERFLOW) begin : flag
		assign obeys[id] = latch == \dut.counters.bank.totals.overflow ;
	end else begin : level
		wire [31:0] level = TAPS[ROW/4] ? `FEED(id) : 0;

		always @(posedge clk)
			value <= loads ? level : latch;

		assign obeys[id] = latch == value;
	end
end

logic [31:0] taken;

always @(posedge clk)
	taken <= reset[1] ? 0 : \dut.registers.snapshots + snapshot[1];
always @* begin
	if (past[0]) begin
		assert(&obeys);
		assert(\dut.counters.bank.totals.snapshot == snapshot[1]);
		assert(\dut.counters.bank.totals.clear == clear[1]);
	end
	if (past[1]) begin
		assert(\dut.registers.snapshots == taken);
		// Only a reset comes while a command is being carried out.
		if (\dut.counters.bank.totals.ordered )
			assert(!snapshot[1] && clear[1] == reset[1]);
	end
end
