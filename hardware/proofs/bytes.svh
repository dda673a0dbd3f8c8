// SPDX-License-Identifier: MIT
//
// Byte counters move only on a transfer, and then by its size.

function automatic [31:0] bytes_on(input [3:0] strobes, input [63:0] lanes);
	logic [16:0] lower, upper;

	for (int lane = 0; lane < 4; lane++)
		lanes[16*lane +: 16] = strobes[lane] ? lanes[16*lane +: 16] : 16'd0;
	lower = lanes[15:0] + lanes[31:16];
	upper = lanes[47:32] + lanes[63:48];
	bytes_on = {1'b0, lower} + {1'b0, upper};
endfunction

function automatic [63:0] least(input [63:0] a, input [63:0] b);
	for (int n = 0; n < 64; n += 16)
		least[n +: 16] = a[n +: 16] > b[n +: 16] ? b[n +: 16] : a[n +: 16];
endfunction

`COUNTS(issued, ID_BYTES_ISSUED, bytes_on(issue, issue_bytes))
`COUNTS(retired, ID_BYTES_RETIRED, bytes_on(retire, retire_bytes))
`COUNTS(written, ID_BYTES_WRITTEN, bytes_on(write, write_bytes))
`COUNTS(read_overhead, ID_READ_OVERHEAD_BYTES,
	bytes_on(issue, least(issue_bytes, issue_overhead_bytes)))
`COUNTS(write_overhead, ID_WRITE_OVERHEAD_BYTES,
	TAPS[TAP_WRITES] ? bytes_on(write, least(write_bytes, write_overhead_bytes)) : 0)
`COUNTS(replayed_rx, ID_REPLAY_RX_BYTES, 32'(replay_rx_bytes))
`COUNTS(replayed_tx, ID_REPLAY_TX_BYTES, 32'(replay_tx_bytes))
