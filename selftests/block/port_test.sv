// SPDX-License-Identifier: GPL-2.0-or-later
//
// What block.h cannot reach: an awkward AXI manager, several issue and write
// lanes, a timer that runs out, and sums that are about to saturate.
module port_test;
	`include "bus.svh"

	logic [1:0] issue = 0, retire = 0, write = 0;
	logic [31:0] issue_tag, retire_tag, issue_bytes, write_bytes;
	logic [15:0] occupancy = 0;
	logic [31:0] first, second;

	// verilator lint_off PINMISSING
	perf_evidence #(
		.TAPS('h083), .ISSUE_LANES(2), .RETIRE_LANES(2), .WRITE_LANES(2), .RTT_BITS(8),
		.STEADY_CYCLES(16), .STEADY_TAGS(0), .ADDRESS_BITS(32)
	) dut (
		.clk, .rst_n, .pool_tags(16'd64), .issue, .issue_tag, .issue_bytes, .retire,
		.retire_tag, .write, .write_bytes, .occupancy,
		.s_axil_awaddr, .s_axil_awvalid, .s_axil_awready, .s_axil_wdata, .s_axil_wstrb,
		.s_axil_wvalid, .s_axil_wready, .s_axil_bresp, .s_axil_bvalid, .s_axil_bready,
		.s_axil_araddr, .s_axil_arvalid, .s_axil_arready, .s_axil_rdata, .s_axil_rresp,
		.s_axil_rvalid, .s_axil_rready);

	task automatic test_writes;
		offer_write(REG_COOKIE, 'h11223344, 'hf, 0, 5);
		take_response();
		read_register(REG_COOKIE, first);
		check("address before data", first == 'h11223344);

		offer_write(REG_COOKIE, 'haabbccdd, 'b0101, 5, 0);
		take_response();
		read_register(REG_COOKIE, first);
		check("data before address, with byte strobes", first == 'h11bb33dd);

		offer_write(REG_COMMAND, '1, 'b1110);
		take_response();
		read_register(REG_SEQUENCE, first);
		check("a command needs its byte strobe", first == 0);

		offer_write(REG_COMMAND, COMMAND_SNAPSHOT);
		{s_axil_awvalid, s_axil_wvalid} = '1;
		cycles(9);
		read_register(REG_SEQUENCE, first);
		check("a second write waits for the first's response, and a read does not", first == 1);
		take_response();
		offer_write(REG_COMMAND, COMMAND_SNAPSHOT);
		take_response();
		read_register(REG_SEQUENCE, first);
		check("each write acts once", first == 2 && !s_axil_bvalid);
	endtask

	task automatic test_reads;
		command(COMMAND_SNAPSHOT);
		offer_read(REG_COUNTER_0);
		offer_write(REG_COMMAND, COMMAND_SNAPSHOT);
		take_response();
		s_axil_araddr = REG_ADDRESS_BITS;
		s_axil_arvalid = 1;
		cycles(9);
		take_data(first);
		read_register(REG_ADDRESS_BITS, second);
		check("waiting data outlasts a snapshot and the next address",
		      64'(first) == counter[ID_CYCLES] && second == 32 && !s_axil_rvalid);

		offer_read(REG_MAGIC);
		offer_write(REG_COOKIE, 1);
		pulse_reset();
		check("reset withdraws both responses", !s_axil_rvalid && !s_axil_bvalid);
	endtask

	task automatic test_lanes;
		pulse_reset();
		{issue, issue_tag, issue_bytes} = {2'b11, 16'd9, 16'd5, 16'd64, 16'd33};
		{write, write_bytes} = {2'b11, 16'd4096, 16'd4};
		cycles(1);
		{issue, write, occupancy} = {2'b00, 2'b10, 16'd2};
		cycles(1);
		write = 0;
		cycles(18);
		{retire, retire_tag, issue, issue_tag} = {2'b11, 16'd5, 16'd9, 2'b10, 16'd3, 16'd4};
		cycles(1);
		{retire, retire_tag, issue, occupancy} = {2'b01, 16'd0, 16'd3, 2'b00, 16'd1};
		cycles(1);
		{retire, occupancy} = 0;
		command(COMMAND_SNAPSHOT);
		check("two issue lanes",
		      counter[ID_ISSUE_CYCLES] == 2 && counter[ID_REQUESTS_ISSUED] == 3 &&
		      counter[ID_BYTES_ISSUED] == 161 && counter[ID_READ_SIZE_64] == 3);
		check("two write lanes",
		      counter[ID_WRITE_CYCLES] == 2 && counter[ID_WRITES_ISSUED] == 3 &&
		      counter[ID_WRITE_SIZE_32] == 1 && counter[ID_WRITE_SIZE_4096] == 2);
		check("the timer follows the lowest lane that issues",
		      counter[ID_RTT_UNLOADED_COUNT] == 2 && counter[ID_RTT_UNLOADED_SUM] == 21);
	endtask

	task automatic test_leaked_tag;
		pulse_reset();
		{issue, issue_tag} = {2'b01, 32'd1};
		cycles(1);
		{issue, occupancy} = {2'b00, 16'd1};
		cycles(300);
		{issue, issue_tag} = {2'b01, 32'd2};
		cycles(1);
		{issue, retire, retire_tag} = {2'b00, 2'b01, 32'd2};
		cycles(1);
		retire = 0;
		cycles(32);
		command(COMMAND_SNAPSHOT);
		check("the timer gives up on a leaked tag",
		      counter[ID_RTT_COUNT] == 1 && counter[ID_RTT_SUM] == 1);
		check("a short steady window",
		      counter[ID_STEADY] == 1 && counter[ID_WINDOW_MEAN_CURRENT] == 256);
	endtask

	task automatic test_saturation;
		occupancy = 60;
		command(COMMAND_CLEAR);
		// The upper bits, short of one wrap of the low bits, which then steps past all ones
		while (dut.block.counters.bank.totals.slot != 100)
			cycles(1);
		dut.block.counters.bank.totals.running[6'(counter_slot(7'(ID_OCCUPANCY_ACCUM)))] =
			{2'b00, ~40'd0, 16'd0};
		dut.block.counters.bank.counter[ID_OCCUPANCY_ACCUM].sum.present.low.count = 'hffff9c;
		cycles(9);
		command(COMMAND_SNAPSHOT | COMMAND_CLEAR);
		check("a sum that steps past all ones saturates, and says so",
		      &counter[ID_OCCUPANCY_ACCUM] && counter[ID_OVERFLOW] == 1);
		command(COMMAND_SNAPSHOT);
		check("a clear ends the overflow", counter[ID_OVERFLOW] == 0 &&
		      counter[ID_OCCUPANCY_ACCUM] == 60 * counter[ID_OCCUPANCY_SAMPLES]);
	endtask

	initial begin
		cycles(1);
		pulse_reset();
		test_writes();
		test_reads();
		test_lanes();
		test_leaked_tag();
		test_saturation();
		finish_tests();
	end
endmodule
