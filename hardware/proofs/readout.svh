// SPDX-License-Identifier: MIT
//
// The bus returns the latch that was asked for, whatever the latches hold, and
// fetches it while no command is changing them. Until the first snapshot after a
// reset every counter reads as 0.

(* hierconn *) wire [31:0] \dut.registers.snapshots , \dut.registers.cookie ;
(* hierconn *) wire \dut.port.register_read , \dut.port.upper ;
(* hierconn *) wire [8:0] \dut.port.read_word ;
(* hierconn *) wire \dut.counters.bank.blank , \dut.counters.bank.none ;
(* hierconn *) wire \dut.counters.bank.totals.busy , \dut.counters.bank.totals.read ;
(* hierconn *) wire [5:0] \dut.counters.bank.totals.read_slot ;
(* hierconn *) wire [63:0] \dut.counters.bank.totals.upper ;
(* hierconn *) wire \dut.counters.bank.totals.saturated ;

logic [11:0] asked;
logic blank;

always @(posedge clk) begin
	if (s_axil_arvalid && s_axil_arready)
		asked <= s_axil_araddr;
	blank <= reset[1] || (blank && !snapshot[1]);
end

wire [8:0] id = asked[11:3] - REG_COUNTER_0[11:3];
wire [6:0] slot = counter_slot(id[6:0]);
wire is_counter = id < NR_COUNTERS, is_sum = slot < NR_SUMS;
wire is_sequence = asked[11:3] == REG_SEQUENCE[11:3];
wire upper_half = AXI_DATA_BITS == 32 && asked[2];

// The answer, were it to appear three, two and one cycles from now
logic [39:0] latch, latch_1;
logic [63:0] answer;
logic none, calm, calm_1, had_answer;

always @(posedge clk) begin
	for (int n = 0; n < NR_COUNTERS; n++) begin
		if (id == n)
			latch <= latches[40*n +: 40] & ~(~40'd0 << low_bits_of(n));
	end
	calm <= !\dut.counters.bank.totals.busy ;

	latch_1 <= latch;
	none <= id == ID_RTT_MIN && \dut.counters.bank.none ;
	calm_1 <= calm && !\dut.counters.bank.totals.busy && \dut.counters.bank.totals.read &&
		  (!is_counter || !is_sum || \dut.counters.bank.totals.read_slot == slot);

	answer <= latch_1 | (is_sum ? \dut.counters.bank.totals.upper : 64'd0);
	if (none || (is_sum && \dut.counters.bank.totals.saturated ))
		answer <= ~64'd0;
	if (blank)
		answer <= 0;
	if (is_sequence)
		answer <= $past({\dut.registers.cookie , \dut.registers.snapshots });
	had_answer <= s_axil_rvalid;
end

logic was_calm, was_held;
logic [AXI_DATA_BITS-1:0] held;

always @(posedge clk) begin
	was_calm <= calm_1;
	was_held <= rst_n && s_axil_rvalid && !s_axil_rready;
	held <= s_axil_rdata;
end

wire [AXI_DATA_BITS-1:0] on_the_bus = upper_half ? answer[63:32] : answer[63:0];

always @* begin
	if (past[1]) begin
		if (s_axil_rvalid && !had_answer)
			assert(was_calm && (s_axil_rdata == on_the_bus || !(is_counter || is_sequence)));
		// An answer that the manager is slow to take does not change, snapshot or not.
		if (was_held)
			assert(s_axil_rvalid && s_axil_rdata == held);
		assert(s_axil_rvalid + \dut.port.register_read + s_axil_arready == 1);
		// For the induction
		assert(blank == \dut.counters.bank.blank );
		if (\dut.port.register_read )
			assert({\dut.port.read_word , \dut.port.upper } == {asked[11:3], upper_half});
	end
end
