// SPDX-License-Identifier: MIT
//
// A test bench that ends in evidence: a small engine reads 64 B at a time from a
// memory over AXI4. perf_evidence_bench.ini is its contract.
//
// +latency=CYCLES makes the memory slower, and +fail=N fails the Nth read.
module perf_evidence_bench;
	localparam integer TAGS = 16, PROBE_READS = 1200, RUN_READS = 11000;

	logic clk = 0, rst_n = 0;
	integer latency, failing;

	initial forever #2 clk = !clk;

	initial begin
		if (!$value$plusargs("latency=%d", latency))
			latency = 4;
		if (!$value$plusargs("fail=%d", failing))
			failing = 0;
	end

	// The engine probes with one read at a time, and then keeps all its tags in use.
	integer now = 0, sent = 0, received = 0;
	integer due[0:TAGS-1];

	wire run = received >= PROBE_READS;
	wire stop = received == PROBE_READS + RUN_READS;
	wire arvalid = rst_n && sent < PROBE_READS + RUN_READS && sent - received < (run ? TAGS : 1);
	wire arready = 1, rready = 1;
	wire arid = 0, rid = 0;
	wire [7:0] arlen = 0;
	wire [2:0] arsize = 6;

	// The memory
	wire rvalid = received < sent && now >= due[received % TAGS];
	wire rlast = 1;
	wire [1:0] rresp = received + 1 == failing ? 2'd2 : 2'd0;

	always @(posedge clk) begin
		now <= now + 1;
		rst_n <= now >= 4;
		if (arvalid && arready) begin
			sent <= sent + 1;
			due[sent % TAGS] <= now + latency;
		end
		if (rvalid && rready)
			received <= received + 1;
	end

	// verilator lint_off PINCONNECTEMPTY
	// evidence begin
	wire [11:0] s_axil_awaddr, s_axil_araddr;
	wire [63:0] s_axil_wdata, s_axil_rdata;
	wire [7:0] s_axil_wstrb;
	wire s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready, s_axil_bvalid;
	wire s_axil_bready, s_axil_arvalid, s_axil_arready, s_axil_rvalid, s_axil_rready, done;

	perf_evidence_axi4 #(
		.DATA_BITS(512), .ID_BITS(1), .WRITES(0), .AXI_DATA_BITS(64), .SIMULATED(1)
	) monitor (
		.pool_tags(16'(TAGS)),
		// Not used
		.awvalid(1'b0), .awready(1'b0), .wvalid(1'b0), .wready(1'b0), .wlast(1'b0),
		.wstrb(64'd0), .bvalid(1'b0), .bready(1'b0), .bresp(2'd0),
		.read_pending(1'b0), .write_pending(1'b0),
		.s_axil_aclk(1'b0), .s_axil_aresetn(1'b0), .s_axil_bresp(), .s_axil_rresp(),
		.*);

	perf_evidence_recorder #(
		.AXI_DATA_BITS(64), .LINK_GENERATION(4), .LINK_WIDTH(16)
	) recorder (.*);

	always @(posedge clk) begin
		if (done)
			$finish;
	end
	// evidence end
	// verilator lint_on PINCONNECTEMPTY
endmodule
