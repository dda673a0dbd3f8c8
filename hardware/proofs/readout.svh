// SPDX-License-Identifier: MIT
//
// The bus returns the latch that was asked for, whatever the latches hold.

(* hierconn *) wire [31:0] \dut.registers.snapshots , \dut.registers.cookie ;

logic [11:0] asked;
logic was_asked, was_fetched, is_checked, upper;
logic [64:0] answer;

always @(posedge clk) begin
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
	if (settled && was_fetched && is_checked)
		assert(s_axil_rvalid && s_axil_rdata == on_the_bus);
end

// An answer that the manager is slow to take does not change, snapshot or not.
always @(posedge clk) begin
	if (settled && $past(rst_n && s_axil_rvalid && !s_axil_rready))
		assert(s_axil_rvalid && $stable(s_axil_rdata));
	if (settled)
		assert(s_axil_rvalid + was_asked + s_axil_arready == 1);
end
