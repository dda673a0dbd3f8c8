// SPDX-License-Identifier: MIT
//
// The bytes that a clear leaves in bytes_issued are those in flight. With the
// rules for sums, issued less retired is then unchanged by any clear.
// It assumes an engine that keeps honest books.

(* hierconn *) wire [31:0] \dut.counters.bytes_in_flight ;

// From the steps of the two sums, which bytes.svh ties to the ports.
logic [31:0] retired, bytes;

always @(posedge clk) begin
	retired <= `FEED(ID_BYTES_RETIRED);
	bytes <= reset[4] ? 0 : bytes + (`FEED(ID_BYTES_ISSUED) - retired);
end

always @* begin
	assert(stage_of(ID_BYTES_ISSUED) == 4 && stage_of(ID_BYTES_RETIRED) == 3);
	if (past[4]) begin
		assume(!bytes[31] && (occupancy_4 != 0 || bytes == 0));
		assert(\dut.counters.bytes_in_flight == bytes);
	end
end
