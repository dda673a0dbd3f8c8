// SPDX-License-Identifier: GPL-2.0-or-later
//
// For a test bench: a clock, a 32-bit AXI4-Lite manager, and TAP.
// Stimulus changes on the falling edge.

`include "perf_evidence_map.svh"
`include "tap.svh"

logic clk = 0, rst_n = 0;
logic [11:0] s_axil_awaddr, s_axil_araddr;
logic [31:0] s_axil_wdata, s_axil_rdata;
logic [3:0] s_axil_wstrb;
logic [1:0] s_axil_bresp, s_axil_rresp;
logic s_axil_awvalid = 0, s_axil_wvalid = 0, s_axil_arvalid = 0;
logic s_axil_bready = 0, s_axil_rready = 0;
logic s_axil_awready, s_axil_wready, s_axil_arready, s_axil_bvalid, s_axil_rvalid;

initial forever #1 clk = !clk;

initial begin
	#1000000 $fatal(1, "the bench hangs");
end

task automatic cycles(int count);
	for (int n = 0; n < count; n++)
		@(negedge clk);
endtask

task automatic pulse_reset;
	rst_n = 0;
	cycles(1);
	rst_n = 1;
endtask

// Each channel offers its part after a delay of its own.
task automatic offer_write(logic [11:0] offset, logic [31:0] data, logic [3:0] strobes = 'hf,
			   int address_delay = 0, int data_delay = 0);
	bit address_taken = 0, data_taken = 0;

	for (int n = 0; !address_taken || !data_taken; n++) begin
		s_axil_awvalid = n >= address_delay && !address_taken;
		s_axil_wvalid = n >= data_delay && !data_taken;
		s_axil_awaddr = s_axil_awvalid ? offset : REG_COMMAND;
		s_axil_wdata = s_axil_wvalid ? data : '1;
		s_axil_wstrb = s_axil_wvalid ? strobes : '1;
		address_taken |= s_axil_awvalid && s_axil_awready;
		data_taken |= s_axil_wvalid && s_axil_wready;
		cycles(1);
	end
	{s_axil_awvalid, s_axil_wvalid} = 0;
endtask

task automatic take_response;
	while (!s_axil_bvalid)
		cycles(1);
	if (s_axil_bresp != 0)
		$fatal(1, "a write failed");
	s_axil_bready = 1;
	cycles(1);
	s_axil_bready = 0;
endtask

task automatic offer_read(logic [11:0] offset);
	s_axil_araddr = offset;
	s_axil_arvalid = 1;
	while (!s_axil_arready)
		cycles(1);
	cycles(1);
	s_axil_araddr = ~offset;
	s_axil_arvalid = 0;
endtask

task automatic take_data(output logic [31:0] data);
	while (!s_axil_rvalid)
		cycles(1);
	if (s_axil_rresp != 0)
		$fatal(1, "a read failed");
	data = s_axil_rdata;
	s_axil_rready = 1;
	cycles(1);
	s_axil_rready = 0;
endtask

task automatic read_register(logic [11:0] offset, output logic [31:0] data);
	offer_read(offset);
	take_data(data);
endtask

logic [63:0] counter[NR_COUNTERS];

// Sends a command, and reads every latch into `counter`.
task automatic command(int bits);
	logic [31:0] low, high;

	offer_write(REG_COMMAND, bits);
	take_response();
	for (int id = 0; id < NR_COUNTERS; id++) begin
		read_register(REG_COUNTER_0 + 12'(8 * id), low);
		read_register(REG_COUNTER_0 + 12'(8 * id + 4), high);
		counter[id] = {high, low};
	end
endtask
