// SPDX-License-Identifier: MIT
//
// An AXI4-Lite subordinate, 32 or 64 bits wide, in front of 64-bit words. It
// takes one read and one write at a time and always answers OKAY. No output
// depends on an input of the same cycle.
module perf_evidence_axil #(
	parameter integer DATA_BITS = 32
) (
	input wire clk,
	input wire rst_n,

	// verilator lint_off UNUSEDSIGNAL
	input wire [11:0] s_axil_awaddr,	// the low bits are ignored: strobes pick bytes
	input wire [11:0] s_axil_araddr,
	// verilator lint_on UNUSEDSIGNAL
	input wire s_axil_awvalid,
	output wire s_axil_awready,
	input wire [DATA_BITS-1:0] s_axil_wdata,
	input wire [DATA_BITS/8-1:0] s_axil_wstrb,
	input wire s_axil_wvalid,
	output wire s_axil_wready,
	output wire [1:0] s_axil_bresp,
	output logic s_axil_bvalid,
	input wire s_axil_bready,
	input wire s_axil_arvalid,
	output wire s_axil_arready,
	output wire [DATA_BITS-1:0] s_axil_rdata,
	output wire [1:0] s_axil_rresp,
	output logic s_axil_rvalid,
	input wire s_axil_rready,

	output logic register_write,
	output wire [8:0] write_word,
	output wire [63:0] write_data,
	output wire [7:0] write_strobes,
	output logic register_read,
	output logic [8:0] read_word,
	input wire [63:0] read_data
);
	assign s_axil_awready = register_write;
	assign s_axil_wready = register_write;
	assign s_axil_bresp = 0;
	assign s_axil_arready = !register_read && !s_axil_rvalid;
	assign s_axil_rresp = 0;
	assign write_word = s_axil_awaddr[11:3];

	wire read_accepted = s_axil_arvalid && s_axil_arready;

	always_ff @(posedge clk) begin
		if (!rst_n) begin
			register_write <= 0;
			s_axil_bvalid <= 0;
			register_read <= 0;
			s_axil_rvalid <= 0;
		end else begin
			register_write <=
				s_axil_awvalid && s_axil_wvalid && !register_write && !s_axil_bvalid;
			s_axil_bvalid <= register_write || (s_axil_bvalid && !s_axil_bready);
			register_read <= read_accepted;
			s_axil_rvalid <= register_read || (s_axil_rvalid && !s_axil_rready);
		end
		if (read_accepted)
			read_word <= s_axil_araddr[11:3];
	end

	if (DATA_BITS == 64) begin : wide
		assign write_data = s_axil_wdata;
		assign write_strobes = s_axil_wstrb;
		assign s_axil_rdata = read_data;
	end else if (DATA_BITS == 32) begin : narrow
		logic upper;

		always_ff @(posedge clk) begin
			if (read_accepted)
				upper <= s_axil_araddr[2];
		end

		assign write_data = {2{s_axil_wdata}};
		assign write_strobes = s_axil_awaddr[2] ? {s_axil_wstrb, 4'd0} : {4'd0, s_axil_wstrb};
		assign s_axil_rdata = upper ? read_data[63:32] : read_data[31:0];
	end else begin : bad_data_bits
		$error("AXI_DATA_BITS must be 32 or 64");
	end
endmodule
