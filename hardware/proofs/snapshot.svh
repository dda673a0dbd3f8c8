// SPDX-License-Identifier: MIT
//
// All latches load in the one cycle of a snapshot command and in no other,
// SEQUENCE counts those cycles, and the bus returns the latch that was asked for.

(* hierconn *) wire [31:0] \dut.registers.snapshots , \dut.registers.cookie ;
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

logic [11:0] asked;
logic was_asked, was_fetched, is_checked, upper;
logic [64:0] answer;
logic [31:0] taken_count;

always @(posedge clk) begin
	taken_count <= rst_n ? \dut.registers.snapshots + snapshot : 0;
	asked <= s_axil_araddr;
	upper <= AXI_DATA_BITS == 32 && asked[2];
	was_asked <= rst_n && s_axil_arvalid && s_axil_arready;
	was_fetched <= rst_n && was_asked;
	is_checked <= 0;
	for (int id = 0; id < NR_COUNTERS; id++) begin
		if (asked[11:3] == REG_COUNTER_0[11:3] + id) begin
			answer <= latched[65*id +: 65];
			is_checked <= 1;
		end
	end
	if (asked[11:3] == REG_SEQUENCE[11:3]) begin
		answer <= {\dut.registers.cookie , \dut.registers.snapshots };
		is_checked <= 1;
	end
end

wire [AXI_DATA_BITS-1:0] on_the_bus = answer[64] ? ~64'd0 : upper ? answer[63:32] : answer[63:0];

always @* begin
	if (settled) begin
		assert(\dut.registers.snapshots == taken_count);
		if (was_fetched && is_checked)
			assert(s_axil_rvalid && s_axil_rdata == on_the_bus);
	end
end

// An answer that the manager is slow to take does not change, snapshot or not.
always @(posedge clk) begin
	if (settled && $past(rst_n && s_axil_rvalid && !s_axil_rready))
		assert(s_axil_rvalid && $stable(s_axil_rdata));
	if (settled)
		assert(s_axil_rvalid + was_asked + s_axil_arready == 1);
end
