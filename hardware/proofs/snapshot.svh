// SPDX-License-Identifier: MIT
//
// All latches load in the one cycle of a snapshot command and in no other,
// and SEQUENCE counts those cycles. readout.svh takes them from there to the bus.

(* hierconn *) wire [31:0] \dut.registers.snapshots ;
(* hierconn *) wire \dut.reset , \dut.snapshot ;

// Two steps, which the solver finds far easier than one: the block's strobes
// are those of the ports, and each latch obeys those strobes.
always @* begin
	if (settled)
		assert(\dut.reset == reset && \dut.snapshot == snapshot);
end

for (genvar id = 0; id < NR_COUNTERS; id++) begin : each
	logic [63:0] value;
	logic ones;

	always @(posedge clk) begin
		value <= \dut.reset ? 0 : \dut.snapshot ? running[65*id +: 64] : latched[65*id +: 64];
		ones <= \dut.reset ? 0 : \dut.snapshot ? running[65*id + 64] : latched[65*id + 64];
	end
	always @* begin
		if (settled)
			assert(latched[65*id +: 64] == value && latched[65*id + 64] == ones);
	end
end

logic [31:0] taken;

always @(posedge clk)
	taken <= rst_n ? \dut.registers.snapshots + snapshot : 0;
always @* begin
	if (settled)
		assert(\dut.registers.snapshots == taken);
end
