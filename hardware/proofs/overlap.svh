// SPDX-License-Identifier: MIT
//
// Every cycle with overlapping stalls is counted, and no other, until a monitor
// loses track. From then until a reset every cycle is, here and in lost_cycles.

(* hierconn *) wire \dut.counters.lost ;

logic was_lost;
wire lost = TAPS[TAP_MONITOR] && rst_n && (was_lost || lost_track);

always @(posedge clk)
	was_lost <= lost;
always @* begin
	if (past[0])
		assert(was_lost == \dut.counters.lost );
end

`COUNTS(overlap, ID_STALL_OVERLAP, 32'(!$onehot0(read_stalls) || !$onehot0(write_stalls) || lost))
`COUNTS(lost_cycles, ID_LOST_CYCLES, 32'(lost))
