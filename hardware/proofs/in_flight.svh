// SPDX-License-Identifier: MIT
//
// The bytes that a clear leaves in bytes_issued are those in flight. With the
// rules for sums, issued less retired is then unchanged by any clear.
// It assumes an engine that keeps honest books.

// The steps of the two sums, which bytes.svh ties to the ports.
(* hierconn *) wire [31:0] \dut.issued_bytes , \dut.retired_bytes ;

logic [31:0] bytes;

always @(posedge clk)
	bytes <= reset ? 0 : bytes + \dut.issued_bytes - \dut.retired_bytes ;

always @* begin
	if (age[1]) begin
		assume(!bytes[31] && (occupancy_1 != 0 || bytes == 0));
		assert(\dut.bytes_in_flight == bytes);
	end
end
