// SPDX-License-Identifier: MIT
//
// The low bits of every sum rise by its feed, and have room for 256 steps. A clear
// re-bases every sum and peak, and loses nothing of its own cycle. stuck.svh has the
// one peak that is not here.

(* hierconn *) wire [31:0] \dut.counters.bytes_in_flight ;
// snapshot.svh shows that these are the commands on the bus.
(* hierconn *) wire [4:1] \dut.counters.bank.reset , \dut.counters.bank.clear ;

for (genvar id = 0; id < NR_COUNTERS; id++) begin : each
	localparam integer ROW = counter_row(id);

	if (ROW % 4 == KIND_SUM) begin : sum
		localparam integer STAGE = stage_of(id), BITS = low_bits_of(id);

		wire resets = \dut.counters.bank.reset [STAGE], clears = \dut.counters.bank.clear [STAGE];
		wire [BITS:0] count = counts[40*id +: 40];
		wire [31:0] step = TAPS[ROW/4] ? `FEED(id) : 0;
		wire [31:0] requests = id == ID_REQUESTS_ISSUED ? occupancy_1 : 0;
		// in_flight.svh shows that this is right.
		wire [31:0] base = id == ID_BYTES_ISSUED ? \dut.counters.bytes_in_flight : requests;
		logic [BITS:0] expected;

		wire [BITS:0] added = step, rebased = added + base[30:0], risen = added + count;

		always @(posedge clk) begin
			expected <= clears ? rebased : risen;
			if (resets && clears)
				expected <= 0;
		end
		always @* begin
			if (past[1])
				assert(count == expected && step >> (BITS - 8) == 0 && base >> BITS == 0);
		end
	end
end

(* hierconn *) wire \dut.counters.timed , \dut.counters.no_round_trip ;
(* hierconn *) wire [RTT_BITS-1:0] \dut.counters.round_trip ;

logic was_timed;
logic [RTT_BITS-1:0] trip;

always @(posedge clk) begin
	was_timed <= \dut.counters.timed ;
	trip <= \dut.counters.timed ? \dut.counters.round_trip : 0;
end

always @* begin
	if (past[1] && clear[2] && !reset[2])
		assert(`FEED(ID_OCCUPANCY_MAX) ==
		       (occupancy_1 > occupancy_2 ? occupancy_1 : occupancy_2));
	if (past[2] && clear[3] && !reset[3]) begin
		assert(`FEED(ID_RTT_MAX) == trip && `FEED(ID_RTT_MIN) == trip);
		assert(\dut.counters.no_round_trip == !was_timed);
	end
end
