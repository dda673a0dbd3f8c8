// SPDX-License-Identifier: MIT
//
// AXI4 in, taps out. perf_evidence_axi4 adds the block, and describes the
// parameters. A burst is one request. A read delivers its whole beats that have
// no error, and a write its strobes.
`include "perf_evidence_require.svh"

module perf_evidence_axi4_monitor #(
	parameter integer DATA_BITS = 512,
	parameter integer ID_BITS = 4,
	parameter integer BURSTS = 256,
	parameter integer TAG_HOLD_CYCLES = 4,
	parameter [0:0] WRITES = 1,
	parameter [0:0] PENDING = 0,
	// These follow from the bus; leave them.
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool_tags,

	input wire arvalid, arready,
	input wire [ID_BITS-1:0] arid,
	input wire [7:0] arlen,
	input wire [2:0] arsize,
	input wire rvalid, rready, rlast,
	input wire [ID_BITS-1:0] rid,
	input wire awvalid, awready,
	input wire wvalid, wready, wlast,
	input wire [DATA_BITS/8-1:0] wstrb,
	input wire bvalid, bready,
	// verilator lint_off UNUSEDSIGNAL
	input wire [1:0] rresp, bresp,		// bit 1 marks an error
	// verilator lint_on UNUSEDSIGNAL
	input wire read_pending, write_pending,

	`include "monitors/perf_evidence_bus_taps.svh"
);
	`PERF_EVIDENCE_REQUIRE(bad_data_bits, DATA_BITS >= 8 && DATA_BITS <= 1024 && DATA_BITS % 8 == 0,
		"DATA_BITS must be whole bytes, from 8 to 1024")
	`PERF_EVIDENCE_REQUIRE(bad_id_bits, ID_BITS >= 1 && ID_BITS <= 32,
		"ID_BITS must be from 1 to 32")
	`PERF_EVIDENCE_REQUIRE(bad_bursts, BURSTS >= 2 && BURSTS <= 256 && (BURSTS & BURSTS - 1) == 0,
		"BURSTS must be a power of two from 2 to 256")

	wire ar, r, w, last_beat, beat_failed, last_word;
	wire [ID_BITS-1:0] burst_id, beat_id;
	wire [7:0] length;
	wire [2:0] size;
	wire [DATA_BITS/8-1:0] strobes;

	perf_evidence_bus_delay #(.STROBES(3), .BITS(2 * ID_BITS + 14 + DATA_BITS / 8)) inputs (
		.clk, .rst_n,
		.strobes({arvalid && arready, rvalid && rready, WRITES && wvalid && wready}),
		.late_strobes({ar, r, w}),
		.values({arid, arlen, arsize, rid, rlast, rresp[1], wstrb, wlast}),
		.late_values({burst_id, length, size, beat_id, last_beat, beat_failed, strobes,
			      last_word}));

	wire issued, retired, read_failed, lost, written, summed;
	wire [15:0] issued_bytes, issued_tag, retired_bytes, retired_tag, written_bytes, sum;

	perf_evidence_bus_bursts #(.ID_BITS(ID_BITS), .BURSTS(BURSTS)) reads (
		.arid(burst_id), .arlen(length), .arsize(size), .rid(beat_id), .rlast(last_beat),
		.rerror(beat_failed), .failed(read_failed), .*);
	perf_evidence_bus_strobes #(.BYTES(DATA_BITS / 8)) writes (
		.clk, .rst_n, .w, .wstrb(strobes), .wlast(last_word), .written(summed),
		.written_bytes(sum));
	perf_evidence_bus_delay #(.CYCLES(3), .BITS(16)) write_delay (
		.clk, .rst_n, .strobes(summed), .late_strobes(written), .values(sum),
		.late_values(written_bytes));

	// An address that is taken while its data is refused gains nothing.
	wire data_stands = wvalid && !wready;
	wire w_moves = (wvalid && wready) || (awvalid && awready && !data_stands);
	wire w_refused = data_stands || (awvalid && !awready);
	wire read_refused, read_waits, data_moves, data_refused;
	wire write_moves, write_refused, write_waits, write_failed;

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_delay #(.CYCLES(8), .STROBES(8)) handshakes (
		.clk, .rst_n,
		.strobes({arvalid && !arready, PENDING && read_pending, rvalid && rready,
			  rvalid && !rready, {4{WRITES}} &
			  {w_moves, w_refused, PENDING && write_pending, bvalid && bready && bresp[1]}}),
		.late_strobes({read_refused, read_waits, data_moves, data_refused, write_moves,
			       write_refused, write_waits, write_failed}),
		.values(1'b0), .late_values());
	// verilator lint_on PINCONNECTEMPTY

	// The bridge hides its completions and its credits. A failed write voids a run as a
	// failed read does.
	perf_evidence_bus_stalls #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES),
		.TAG_HOLD_CYCLES(TAG_HOLD_CYCLES), .PENDING(PENDING)
	) stalls (
		.answers(4'(retired) + 4'(write_failed)), .failures(4'(read_failed) + 4'(write_failed)),
		.read_moves(issued), .out_of_nph(1'b0), .out_of_ph(1'b0), .out_of_pd(1'b0), .*);
endmodule
