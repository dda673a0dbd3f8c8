// SPDX-License-Identifier: MIT
//
// stuck_max is the longest stretch with work waiting and nothing moving, of those
// that reach past the last restart of the peaks. A length stops at all ones.

wire waiting = occupancy != 0 || !stall_no_work || (TAPS[TAP_WRITES] && !write_stall_no_work);
wire moving = issue || retire || (TAPS[TAP_WRITES] && write) ||
	      (TAPS[TAP_ARRIVALS] && completion_beat);

logic [2:1] stuck;
logic [31:0] length, longest;

wire [31:0] now = stuck[2] ? length + (length != ~32'd0) : 0;

always @(posedge clk) begin
	stuck <= {stuck[1], waiting && !moving};
	length <= now;
	if (restart[2] || now > longest)
		longest <= now;
	if (reset[2])
		{length, longest} <= 0;
end

(* hierconn *) wire [31:0] \dut.counters.stretch.length ;
(* hierconn *) wire \dut.counters.stretch.full ;

always @* begin
	assert(stage_of(ID_STUCK_MAX) == 2);
	if (past[2]) begin
		assert(`FEED(ID_STUCK_MAX) == longest);
		// For the induction
		assert(length == \dut.counters.stretch.length && length <= longest);
		assert(\dut.counters.stretch.full == (length == ~32'd0));
	end
end
