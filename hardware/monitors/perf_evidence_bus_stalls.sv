// SPDX-License-Identifier: MIT
//
// The last two stages of every monitor. It adds occupancy and the stalls to
// what was decoded. A cycle that issues no read gets the first that applies of:
//
//   no work    nothing says that a read is wanted
//   no tag     the pool is full
//   no credit  the core has none, and nothing moves
//   host       the core refuses
//
// Writes go the same way, without tags. Where both share a stream, a beat of
// one hides whether the other waits: that cycle has no stall, and a refusal
// counts for both.
`include "perf_evidence_require.svh"

module perf_evidence_bus_stalls #(
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer TAG_HOLD_CYCLES = 0,
	parameter [0:0] PENDING = 0,
	parameter [0:0] ONE_STREAM = 0,
	parameter [0:0] READY_ALONE = 0		// a refusal does not show that work waits
) (
	input wire clk,
	input wire rst_n,
	input wire [15:0] pool_tags,

	input wire [ISSUE_LANES-1:0] issued,
	input wire [16*ISSUE_LANES-1:0] issued_bytes, issued_tag,
	input wire [RETIRE_LANES-1:0] retired,
	input wire [16*RETIRE_LANES-1:0] retired_bytes, retired_tag,
	input wire [WRITE_LANES-1:0] written,
	input wire [16*WRITE_LANES-1:0] written_bytes,
	input wire [3:0] answers, failures,
	input wire data_moves, data_refused, lost,

	input wire read_moves, read_refused, read_waits,
	input wire write_moves, write_refused, write_waits,
	input wire out_of_nph, out_of_ph, out_of_pd,

	`include "monitors/perf_evidence_bus_taps.svh"
);
	`include "monitors/perf_evidence_bus_count.svh"

	`PERF_EVIDENCE_REQUIRE(bad_hold, TAG_HOLD_CYCLES >= 0 && TAG_HOLD_CYCLES <= 256,
		"TAG_HOLD_CYCLES must be from 0 to 256")

	wire r_moves, r_refused, r_waits, w_moves, w_refused, w_waits, no_nph, no_ph, no_pd, held;

	perf_evidence_bus_delay #(
		.CYCLES(2), .STROBES(ISSUE_LANES + RETIRE_LANES + WRITE_LANES + 20),
		.BITS(32 * (ISSUE_LANES + RETIRE_LANES) + 16 * WRITE_LANES)
	) delay (
		.clk, .rst_n,
		.strobes({issued, retired, written, answers, failures, data_moves, data_refused, lost,
			  read_moves, read_refused, read_waits, write_moves, write_refused,
			  write_waits, out_of_nph, out_of_ph, out_of_pd}),
		.late_strobes({issue, retire, write, completions[3:0], completions_failed[3:0],
			       completion_beat, held, lost_track, r_moves, r_refused, r_waits,
			       w_moves, w_refused, w_waits, no_nph, no_ph, no_pd}),
		.values({issued_bytes, issued_tag, retired_bytes, retired_tag, written_bytes}),
		.late_values({issue_bytes, issue_tag, retire_bytes, retire_tag, write_bytes}));

	assign completions[7:4] = 0;
	assign completions_failed[7:4] = 0;

	// An engine takes some cycles to use a tag again, so its pool runs out before the bus
	// shows it full. `taken` counts a tag until TAG_HOLD_CYCLES after it retired.
	wire [2:0] issues = ones(4'(issued)), retires = ones(4'(retired));
	wire [2:0] releases;

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_delay #(.CYCLES(TAG_HOLD_CYCLES), .STROBES(3)) hold (
		.clk, .rst_n, .strobes(retires), .late_strobes(releases),
		.values(1'b0), .late_values());
	// verilator lint_on PINCONNECTEMPTY

	logic [3:0] in_use_step, taken_step;
	logic [15:0] pool, in_use, taken, was_in_use;
	logic full, all_taken, busy;

	always_ff @(posedge clk) begin
		pool <= pool_tags;
		in_use_step <= 4'(issues) - 4'(retires);
		taken_step <= 4'(issues) - 4'(releases);
		in_use <= in_use + {{12{in_use_step[3]}}, in_use_step};
		taken <= taken + {{12{taken_step[3]}}, taken_step};
		was_in_use <= in_use;
		full <= in_use >= pool;
		all_taken <= taken >= pool;
		busy <= in_use != 0;
		if (!rst_n)
			{in_use_step, taken_step, in_use, taken, was_in_use, full, all_taken, busy} <= '0;
	end

	assign occupancy = was_in_use;
	assign completions_held = held && busy;

	// A request on offer has its tag already, unless the far side owns the pool.
	wire no_tag = r_refused ? full : all_taken;
	wire r_offered = r_moves || (r_refused && !READY_ALONE);
	wire w_offered = w_moves || (w_refused && !READY_ALONE);
	wire r_wanted = PENDING ? r_waits || (r_offered && !(ONE_STREAM && w_waits)) :
				  r_moves || r_refused || no_tag || no_nph;
	wire w_wanted = PENDING ? w_waits || (w_offered && !(ONE_STREAM && r_waits)) :
				  w_moves || w_refused || no_ph || no_pd;
	wire has_tag = issue == 0 && r_wanted && !no_tag && !r_moves;
	wire write_stands = write == 0 && w_wanted && !w_moves;

	assign stall_no_work = issue == 0 && !r_wanted;
	assign stall_no_tag = issue == 0 && r_wanted && no_tag;
	assign stall_no_credit = has_tag && no_nph;
	assign stall_host = has_tag && !no_nph && r_refused;
	assign credit_wait_nph = stall_no_credit;

	assign write_stall_no_work = write == 0 && !w_wanted;
	assign credit_wait_ph = write_stands && no_ph;
	assign credit_wait_pd = write_stands && no_pd;
	assign write_stall_no_credit = credit_wait_ph || credit_wait_pd;
	assign write_stall_host = write_stands && !write_stall_no_credit && w_refused;
endmodule
