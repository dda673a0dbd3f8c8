// SPDX-License-Identifier: MIT
//
// An AXI4-Lite subordinate, 32 or 64 bits wide, in front of 64-bit words. It
// takes one read and one write at a time. No output depends on an input of the
// same cycle.
//
// Fetching a word takes three cycles, in which nothing may change it. So reads
// and writes take turns, and both wait while the block is busy with a command.
`include "perf_evidence_require.svh"

module perf_evidence_axil #(
	parameter integer DATA_BITS = 32
) (
	input wire clk,
	input wire rst_n,

	// verilator lint_off UNUSEDSIGNAL
	input wire [11:0] awaddr,		// the low bits are ignored: strobes pick bytes
	input wire [11:0] araddr,
	// verilator lint_on UNUSEDSIGNAL
	input wire awvalid,
	output wire awready,			// also WREADY
	input wire [DATA_BITS-1:0] wdata,
	input wire [DATA_BITS/8-1:0] wstrb,
	input wire wvalid,
	output logic bvalid,
	input wire bready,
	input wire arvalid,
	output wire arready,
	output logic [DATA_BITS-1:0] rdata,
	output logic rvalid,
	input wire rready,

	input wire busy,
	output logic register_write,
	output wire [8:0] write_word,
	output wire [63:0] write_data,
	output wire [7:0] write_strobes,
	output logic register_read,		// until the word is fetched
	output logic [8:0] read_word,
	input wire [63:0] read_data		// after two cycles of register_read
);
	`PERF_EVIDENCE_REQUIRE(bad_data_bits, DATA_BITS == 32 || DATA_BITS == 64,
		"AXI_DATA_BITS must be 32 or 64")

	assign awready = register_write;
	assign arready = !register_read && !rvalid;

	localparam [0:0] NARROW = DATA_BITS == 32;

	assign write_word = awaddr[11:3];
	assign write_data = NARROW ? {2{wdata[31:0]}} : 64'(wdata);
	assign write_strobes = 8'(wstrb) << (NARROW && awaddr[2] ? 4 : 0);

	logic [2:1] fetching;			// for so many cycles
	logic upper;

	wire read_accepted = arvalid && arready;
	wire fetches = register_read && !fetching[2] && !register_write && !busy;

	always_ff @(posedge clk) begin
		if (!rst_n) begin
			register_write <= 0;
			bvalid <= 0;
			register_read <= 0;
			fetching <= 0;
			rvalid <= 0;
		end else begin
			register_write <= awvalid && wvalid && !register_write &&
					  !bvalid && !register_read && !busy;
			bvalid <= register_write || (bvalid && !bready);
			register_read <= read_accepted || (register_read && !fetching[2]);
			fetching <= fetches ? {fetching[1], 1'b1} : 2'b00;
			rvalid <= fetching[2] || (rvalid && !rready);
		end
		if (read_accepted) begin
			read_word <= araddr[11:3];
			upper <= NARROW && araddr[2];
		end
		if (fetching[2])
			rdata <= DATA_BITS'(upper ? read_data >> 32 : read_data);
	end
endmodule
