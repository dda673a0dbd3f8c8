// SPDX-License-Identifier: GPL-2.0-or-later
//
// The register port on a clock of its own. Each epoch draws two clock rates from
// 1:40 to 40:1, and whether the engine is reset, its clock stops, or the port is
// reset. A manager reads and writes at once all the while. +epochs=N runs longer.
module crossing_test;
	`include "perf_evidence_map.svh"

	localparam int TIMEOUT = 256, EPOCH_CYCLES = 1500;
	// The other channel may go first.
	localparam int LONGEST_WAIT = 2 * (TIMEOUT + 4);

	logic clk = 0, rst_n = 0, s_axil_aclk = 0, s_axil_aresetn = 0;
	logic [11:0] s_axil_awaddr, s_axil_araddr;
	logic [31:0] s_axil_wdata, s_axil_rdata;
	logic [1:0] s_axil_bresp, s_axil_rresp;
	logic s_axil_awvalid = 0, s_axil_wvalid = 0, s_axil_arvalid = 0;
	logic s_axil_bready = 0, s_axil_rready = 0;
	logic s_axil_awready, s_axil_wready, s_axil_arready, s_axil_bvalid, s_axil_rvalid;

	// verilator lint_off PINMISSING
	perf_evidence_block #(.BUILD_ID('h1234), .AXI_OWN_CLOCK(1), .AXI_TIMEOUT(TIMEOUT)) dut (
		.clk, .rst_n, .pool_tags(16'd64), .occupancy(16'd7), .s_axil_aclk, .s_axil_aresetn,
		.s_axil_awaddr, .s_axil_awvalid, .s_axil_awready, .s_axil_wdata, .s_axil_wstrb(4'hf),
		.s_axil_wvalid, .s_axil_wready, .s_axil_bresp, .s_axil_bvalid, .s_axil_bready,
		.s_axil_araddr, .s_axil_arvalid, .s_axil_arready, .s_axil_rdata, .s_axil_rresp,
		.s_axil_rvalid, .s_axil_rready);

	// The bench's own books are kept in program order.
	// verilator lint_off BLKSEQ
	int unsigned seed = 1;

	function automatic int below(int bound);
		seed = seed * 1664525 + 1013904223;
		return int'(seed >> 8) % bound;
	endfunction

	// The epoch. In a calm one, once it has settled, every access must get through.
	int engine_half = 3, port_half = 2, now = 0, epochs = 0;
	bit resets_engine = 0, stops_engine = 0, resets_port = 0, stopped = 0, calm = 0;

	initial forever #(port_half) s_axil_aclk = !s_axil_aclk;
	initial forever #(engine_half) clk = !clk && !stopped;

	always @(posedge clk)
		rst_n <= rst_n ? !resets_engine || below(300) != 0 : below(1 << below(7)) == 0;

	function automatic void next_epoch();
		engine_half = 1 + below(40);
		port_half = 1 + below(40);
		{resets_engine, stops_engine, resets_port} = below(4) == 0 ? 0 : 3'(below(8));
		epochs++;
	endfunction

	always @(posedge s_axil_aclk) begin
		now = (now + 1) % EPOCH_CYCLES;
		if (now == 0)
			next_epoch();
		stopped = stops_engine && (stopped ^ (below(400) == 0));
		calm = {resets_engine, stops_engine, resets_port} == 0 &&
		       engine_half <= 2 * port_half && now > LONGEST_WAIT;
		s_axil_aresetn <= s_axil_aresetn ? !resets_port || below(200) != 0 : below(3) == 0;
	end

	// The manager
	logic [31:0] cookies = 0;

	function automatic [11:0] any_offset();
		case (below(6))
		0: return REG_MAGIC;
		1: return REG_BUILD_ID_LO;
		2: return REG_TAGS;
		3: return REG_COUNTER_0 + 12'(8 * ID_OCCUPANCY);
		default: return REG_COOKIE;
		endcase
	endfunction

	always @(posedge s_axil_aclk) begin
		s_axil_rready <= below(3) != 0;
		s_axil_bready <= below(3) != 0;
		if (!s_axil_aresetn || (s_axil_arvalid && s_axil_arready)) begin
			s_axil_arvalid <= 0;
		end else if (!s_axil_arvalid) begin
			s_axil_arvalid <= below(3) == 0;
			s_axil_araddr <= any_offset();
		end

		if (!s_axil_aresetn || (s_axil_awvalid && s_axil_awready)) begin
			{s_axil_awvalid, s_axil_wvalid} <= 0;
		end else if (s_axil_awvalid != s_axil_wvalid) begin
			if (below(3) == 0)
				{s_axil_awvalid, s_axil_wvalid} <= '1;
		end else if (!s_axil_awvalid && below(60) == 0) begin
			{s_axil_awvalid, s_axil_wvalid} <= 2'(1 + below(3));
			cookies++;
			{s_axil_awaddr, s_axil_wdata} <=
				below(2) == 0 ? {REG_COOKIE, cookies} : {REG_COMMAND, 32'(below(8))};
		end
	end

	// The scoreboard
	int unanswered = 0, unasked = 0, untrue = 0, stale_cookies = 0, calm_failures = 0;
	int reads = 0, writes = 0, misses = 0, misses_while_stopped = 0, calm_cookies = 0;
	int read_wait = 0, write_wait = 0;
	bit read_owed = 0, write_owed = 0, cookie_spoilt = 1, cookie_safe = 0;
	logic [31:0] cookie = 0, answer;

	function automatic bit is_true(logic [11:0] offset, logic [31:0] value);
		case (offset)
		REG_MAGIC: return value == MAGIC;
		REG_BUILD_ID_LO: return value == 'h1234;
		REG_TAGS: return value == 64;
		REG_COOKIE: return value == cookie || value == 0;
		default: return value == 7 || value == 0;
		endcase
	endfunction

	// The port serves one access at a time, so their order is that of the handshakes.
	function automatic void judge_read();
		reads++;
		answer = s_axil_rdata;
		if (answer == '1) begin
			misses++;
			misses_while_stopped += int'(stopped);
			calm_failures += int'(calm);
			cookie_spoilt = 1;
			return;
		end
		untrue += int'(!is_true(s_axil_araddr, answer));
		if (s_axil_araddr == REG_COOKIE) begin
			stale_cookies += int'(cookie_spoilt && answer != 0);
			calm_cookies += int'(cookie_safe);
			calm_failures += int'(cookie_safe && answer != cookie);
		end
	endfunction

	always @(posedge s_axil_aclk) begin
		cookie_safe &= calm;
		if (s_axil_aresetn) begin
			unanswered += int'(read_owed && !s_axil_rvalid);
			unanswered += int'(write_owed && !s_axil_bvalid);
			unasked += int'(s_axil_rvalid && !read_owed) + int'(s_axil_bvalid && !write_owed);
			untrue += int'(s_axil_rvalid && (s_axil_rdata != answer || s_axil_rresp != 0));
			untrue += int'(s_axil_bvalid && s_axil_bresp != 0);
			read_owed &= !s_axil_rready;
			write_owed &= !s_axil_bready;
			if (s_axil_arvalid && s_axil_arready) begin
				read_owed = 1;
				judge_read();
			end
			if (s_axil_awvalid && s_axil_awready && s_axil_wvalid && s_axil_wready) begin
				write_owed = 1;
				writes++;
				if (s_axil_awaddr == REG_COOKIE)
					{cookie, cookie_spoilt, cookie_safe} = {s_axil_wdata, 1'b0, calm};
			end
		end else begin
			{read_owed, write_owed} = 0;
		end
		read_wait = s_axil_arvalid && !read_owed ? read_wait + 1 : 0;
		write_wait = s_axil_awvalid && s_axil_wvalid && !write_owed ? write_wait + 1 : 0;
		unanswered += int'(read_wait == LONGEST_WAIT) + int'(write_wait == LONGEST_WAIT);
	end

	`include "tap.svh"

	initial begin
		int wanted;

		if (!$value$plusargs("epochs=%d", wanted))
			wanted = 100;
		wait (epochs == wanted);
		$display("# %0d epochs, %0d writes, %0d reads, of which %0d gave all ones",
			 epochs, writes, reads, misses);
		check("every access is answered in time, and once", unanswered == 0 && unasked == 0);
		check("an answer is true, or all ones", untrue == 0);
		check("after all ones the cookie is gone", stale_cookies == 0);
		check("nothing is lost while the engine runs", calm_failures == 0);
		check("the draw met each of these", calm_cookies > 100 && misses_while_stopped > 10 &&
		      misses > misses_while_stopped + 10 && writes > 100);
		finish_tests();
	end
endmodule
