// SPDX-License-Identifier: MIT
//
// The register map, as 64-bit words. What is not mapped reads as zero and
// ignores writes.
module perf_evidence_registers #(
	parameter [31:0] CLOCK_HZ = 0,
	parameter [63:0] BUILD_ID = 0,
	parameter [0:0] SIMULATED = 0,
	parameter [0:0] READ64 = 0,
	parameter integer ADDRESS_BITS = 0,
	parameter [31:0] TAPS = 0,
	parameter integer STEADY_CYCLES = 0,
	parameter integer STEADY_TAGS = 0,
	parameter [31:0] INFERRED = 0
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool,
	input wire forget,			// zeroes the cookie

	input wire register_write,
	input wire [8:0] write_word,
	input wire [63:0] write_data,
	input wire [7:0] write_strobes,
	input wire register_read,
	input wire [8:0] read_word,
	output wire [63:0] read_data,		// after two cycles of register_read

	// A cycle after the write or the reset. A reset is also a clear, and a clear a restart.
	output logic reset,
	output logic clear,
	output logic restart_peaks,
	output logic snapshot,

	output wire [6:0] counter_id,
	input wire [63:0] counter_value
);
	// verilator lint_off VARHIDDEN
	`include "perf_evidence_map.svh"
	// verilator lint_on VARHIDDEN

	logic [31:0] snapshots, cookie;

	wire [3:0] cookie_strobes =
		write_word == REG_COOKIE[11:3] ? write_strobes[REG_COOKIE[2:0] +: 4] : 0;
	wire commanded = register_write && write_word == REG_COMMAND[11:3] &&
			 write_strobes[REG_COMMAND[2:0]];
	wire [31:0] command = commanded ? write_data[8*REG_COMMAND[2:0] +: 32] : 0;
	wire latches = (command & COMMAND_SNAPSHOT) != 0;
	wire clears = !rst_n || (command & COMMAND_CLEAR) != 0;

	always_ff @(posedge clk) begin
		reset <= !rst_n;
		clear <= clears;
		restart_peaks <= clears || (latches && (command & COMMAND_RESTART_PEAKS) != 0);
		snapshot <= rst_n && latches;
		snapshots <= reset ? 0 : snapshots + 32'(snapshot);
		if (reset || forget) begin
			cookie <= 0;
		end else if (register_write) begin
			for (int n = 0; n < 4; n++) begin
				if (cookie_strobes[n])
					cookie[8*n +: 8] <= write_data[8*REG_COOKIE[2:0] + 8*n +: 8];
			end
		end
	end

	function automatic [31:0] register_at(input [11:0] offset);
		case (offset)
		REG_MAGIC: register_at = MAGIC;
		REG_VERSION: register_at = VERSION_MAJOR << 16 | VERSION_MINOR;
		REG_BUILD_ID_LO: register_at = BUILD_ID[31:0];
		REG_BUILD_ID_HI: register_at = BUILD_ID[63:32];
		REG_CLOCK_HZ: register_at = CLOCK_HZ;
		REG_TAGS: register_at = 32'(pool);
		REG_TAPS: register_at = TAPS;
		REG_FLAGS: register_at =
			INFERRED | (SIMULATED ? FLAG_SIMULATED : 0) | (READ64 ? FLAG_READ64 : 0);
		REG_ADDRESS_BITS: register_at = ADDRESS_BITS;
		REG_COUNTERS: register_at = NR_COUNTERS;
		REG_STEADY_CYCLES: register_at = STEADY_CYCLES;
		REG_STEADY_TAGS: register_at = STEADY_TAGS;
		REG_SEQUENCE: register_at = snapshots;
		REG_COOKIE: register_at = cookie;
		default: register_at = 0;
		endcase
	endfunction

	logic [63:0] word;
	logic is_counter;

	always_ff @(posedge clk) begin
		if (register_read) begin
			word <= {register_at({read_word, 3'd4}), register_at({read_word, 3'd0})};
			is_counter <= read_word[8:7] == REG_COUNTER_0[11:10];
		end
	end

	assign counter_id = read_word[6:0];
	assign read_data = is_counter ? counter_value : word;
endmodule
