// SPDX-License-Identifier: MIT
//
// From the taps to what each counter sees, in a pipeline of four stages. Stage 1
// is the taps' own flip-flops, so that listening costs the engine no timing
// slack. Reset and commands travel beside the taps, and so keep their place.
// perf_evidence_feeds.svh must give the stage and the width of each feed.
module perf_evidence_counters #(
	parameter [31:0] TAPS = 'h001,
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer STEADY_CYCLES = 65536,
	parameter integer STEADY_TAGS = 2,
	parameter integer RTT_BITS = 24
) (
	input wire clk,

	// The block's own inputs
	input wire rst_n,
	input wire [15:0] pool_tags,
	input wire [ISSUE_LANES-1:0] issue,
	input wire [16*ISSUE_LANES-1:0] issue_bytes,
	input wire [RETIRE_LANES-1:0] retire,
	input wire [16*RETIRE_LANES-1:0] retire_bytes,
	input wire [15:0] occupancy,
	input wire stall_no_tag,
	input wire stall_no_credit,
	input wire stall_no_work,
	input wire stall_host,
	input wire [16*ISSUE_LANES-1:0] issue_tag,
	input wire [16*RETIRE_LANES-1:0] retire_tag,
	input wire [7:0] completions,
	input wire [7:0] completions_failed,
	input wire [15:0] tag_limit,
	input wire stall_no_buffer,
	input wire credit_wait_nph,
	input wire credit_wait_ph,
	input wire credit_wait_pd,
	input wire completions_held,
	input wire [WRITE_LANES-1:0] write,
	input wire [16*WRITE_LANES-1:0] write_bytes,
	input wire write_stall_no_credit,
	input wire write_stall_no_work,
	input wire write_stall_host,
	input wire [15:0] credits_nph,
	input wire [15:0] credits_ph,
	input wire [15:0] credits_pd,
	input wire [16*ISSUE_LANES-1:0] issue_overhead_bytes,
	input wire [16*WRITE_LANES-1:0] write_overhead_bytes,
	input wire [15:0] replay_rx_bytes,
	input wire [15:0] replay_tx_bytes,
	input wire [7:0] drops,
	input wire completion_beat,
	input wire engine_full,
	input wire lost_track,

	// At stage 1
	input wire reset,
	input wire clear,
	input wire restart_peaks,
	input wire snapshot,
	output logic [15:0] pool,

	output wire busy,
	input wire register_read,
	input wire [6:0] counter_id,
	output wire [63:0] counter_value
);
	// verilator lint_off VARHIDDEN
	`include "perf_evidence_map.svh"
	// verilator lint_on VARHIDDEN

	localparam integer SENDING_LANES = ISSUE_LANES > WRITE_LANES ? ISSUE_LANES : WRITE_LANES;
	localparam integer MOST_LANES = RETIRE_LANES > SENDING_LANES ? RETIRE_LANES : SENDING_LANES;

	function automatic [4:0] count_of(input [15:0] strobes);
		integer lane;

		count_of = 0;
		for (lane = 0; lane < MOST_LANES; lane = lane + 1)
			count_of = count_of + {4'd0, strobes[lane]};
	endfunction

	// The strobes of each stage
	logic [4:2] later_resets, later_clears, later_snapshots;
	logic later_restart;

	wire [4:1] resets = {later_resets, reset};
	wire [4:1] clears = {later_clears, clear};
	wire [4:1] snapshots = {later_snapshots, snapshot};

	always_ff @(posedge clk) begin
		later_resets <= resets[3:1];
		later_clears <= clears[3:1];
		later_snapshots <= snapshots[3:1];
		later_restart <= restart_peaks;
	end

	// What each counter sees in this cycle: a sum's step, or a level's or a peak's value.
	wire [32*NR_COUNTERS-1:0] feed;
	`define PERF_EVIDENCE_FEED(id) feed[32*(id) +: 32]

	// Stage 1
	logic [ISSUE_LANES-1:0] issues;
	logic [RETIRE_LANES-1:0] retires;
	logic [WRITE_LANES-1:0] writes;
	logic [16*ISSUE_LANES-1:0] issue_sizes, issue_extras, issue_tags;
	logic [16*RETIRE_LANES-1:0] retire_sizes, retire_tags;
	logic [16*WRITE_LANES-1:0] write_sizes, write_extras;
	logic [15:0] in_use, usable, nph, ph, pd, replay_rx, replay_tx;
	logic [7:0] arrived, failed, dropped;
	logic no_tag, no_credit, no_work, host, no_buffer, held, beat, full, lost;
	logic wait_nph, wait_ph, wait_pd, write_no_credit, write_no_work, write_host;

	always_ff @(posedge clk) begin
		issues <= issue;
		issue_sizes <= issue_bytes;
		issue_extras <= issue_overhead_bytes;
		issue_tags <= issue_tag;
		retires <= retire;
		retire_sizes <= retire_bytes;
		retire_tags <= retire_tag;
		writes <= TAPS[TAP_WRITES] ? write : '0;
		write_sizes <= write_bytes;
		write_extras <= write_overhead_bytes;
		pool <= pool_tags;
		in_use <= occupancy;
		usable <= tag_limit;
		no_tag <= stall_no_tag;
		no_credit <= stall_no_credit;
		no_work <= stall_no_work;
		host <= stall_host;
		no_buffer <= TAPS[TAP_BUFFER] && stall_no_buffer;
		arrived <= completions;
		failed <= completions_failed;
		held <= completions_held;
		wait_nph <= credit_wait_nph;
		wait_ph <= credit_wait_ph;
		wait_pd <= credit_wait_pd;
		write_no_credit <= TAPS[TAP_WRITES] && write_stall_no_credit;
		write_no_work <= TAPS[TAP_WRITES] && write_stall_no_work;
		write_host <= TAPS[TAP_WRITES] && write_stall_host;
		nph <= credits_nph;
		ph <= credits_ph;
		pd <= credits_pd;
		replay_rx <= replay_rx_bytes;
		replay_tx <= replay_tx_bytes;
		dropped <= drops;
		beat <= TAPS[TAP_ARRIVALS] && completion_beat;
		full <= engine_full;
		lost <= TAPS[TAP_MONITOR] && rst_n && (lost || lost_track);
	end

	wire issuing = issues != 0;
	wire writing = writes != 0;
	wire [4:0] retired = count_of(16'(retires));
	wire [15:0] most_before;

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_peak most_in_use (
		.clk, .reset, .restart(restart_peaks), .valid(1'b1), .sample(in_use),
		.peak(most_before), .none());
	// verilator lint_on PINCONNECTEMPTY

	perf_evidence_steady #(
		.CYCLES(STEADY_CYCLES), .TAGS(STEADY_TAGS), .MEAN_SHIFT(MEAN_SHIFT)
	) detector (
		.clk, .reset, .clear, .occupancy(in_use),
		.windows(`PERF_EVIDENCE_FEED(ID_WINDOWS)),
		.previous(`PERF_EVIDENCE_FEED(ID_WINDOW_MEAN_PREVIOUS)),
		.current(`PERF_EVIDENCE_FEED(ID_WINDOW_MEAN_CURRENT)),
		.steady(`PERF_EVIDENCE_FEED(ID_STEADY)));

	// The peak of a level is never below the level in the same snapshot.
	wire [15:0] most = in_use > most_before ? in_use : most_before;

	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_MAX) = 32'(most);
	assign `PERF_EVIDENCE_FEED(ID_OVERFLOW) = 0; // the bank supplies it
	assign `PERF_EVIDENCE_FEED(ID_CYCLES) = 1;
	assign `PERF_EVIDENCE_FEED(ID_ISSUE_CYCLES) = 32'(issuing);
	assign `PERF_EVIDENCE_FEED(ID_REQUESTS_ISSUED) = 32'(count_of(16'(issues)));
	assign `PERF_EVIDENCE_FEED(ID_REQUESTS_RETIRED) = 32'(retired);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY) = 32'(in_use);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_ACCUM) = 32'(in_use);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_SAMPLES) = 1;
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_TAG) = 32'(no_tag);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_CREDIT) = 32'(no_credit);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_WORK) = 32'(no_work);
	assign `PERF_EVIDENCE_FEED(ID_STALL_HOST) = 32'(host);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS) = 32'(arrived);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS_FAILED) = 32'(failed);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_BUFFER) = 32'(no_buffer);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_NPH) = 32'(wait_nph);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_PH) = 32'(wait_ph);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_PD) = 32'(wait_pd);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS_HELD) = 32'(held);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_CYCLES) = 32'(writing);
	assign `PERF_EVIDENCE_FEED(ID_WRITES_ISSUED) = 32'(count_of(16'(writes)));
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_NO_CREDIT) = 32'(write_no_credit);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_NO_WORK) = 32'(write_no_work);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_HOST) = 32'(write_host);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_NPH) = 32'(nph);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_PH) = 32'(ph);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_PD) = 32'(pd);
	assign `PERF_EVIDENCE_FEED(ID_REPLAY_RX_BYTES) = 32'(replay_rx);
	assign `PERF_EVIDENCE_FEED(ID_REPLAY_TX_BYTES) = 32'(replay_tx);
	assign `PERF_EVIDENCE_FEED(ID_DROPS) = 32'(dropped);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETION_CYCLES) = 32'(beat);
	assign `PERF_EVIDENCE_FEED(ID_ENGINE_FULL) = 32'(full);
	assign `PERF_EVIDENCE_FEED(ID_LOST_CYCLES) = 32'(lost);

	// Stage 2
	wire [4:0] read_stalls = {no_tag, no_credit, no_work, host, no_buffer};
	wire [4:0] write_stalls = {2'b00, write_no_credit, write_no_work, write_host};
	wire waiting = in_use != 0 || !no_work || (TAPS[TAP_WRITES] && !write_no_work);
	wire moving = issuing || retires != 0 || writing || beat;
	logic overlap, stall_while_issuing, over_pool, pool_full, reading, stuck;

	function automatic several(input [4:0] flags);
		several = (flags & (flags >> 1 | flags >> 2 | flags >> 3 | flags >> 4)) != 0;
	endfunction

	always_ff @(posedge clk) begin
		// Software that does not know lost_cycles refuses a run for this one.
		overlap <= several(read_stalls) || several(write_stalls) || lost;
		stall_while_issuing <= (issuing && read_stalls != 0) || (writing && write_stalls != 0);
		over_pool <= in_use > pool;
		pool_full <= in_use >= usable || in_use >= pool;
		reading <= in_use != 0;
		stuck <= waiting && !moving;
	end

	perf_evidence_stuck stretch (
		.clk, .reset(resets[2]), .restart(later_restart), .stuck,
		.longest(`PERF_EVIDENCE_FEED(ID_STUCK_MAX)));

	wire [RTT_BITS-1:0] round_trip, shortest, longest;
	wire timed, unloaded, no_round_trip;

	perf_evidence_timer #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .BITS(RTT_BITS)
	) timer (
		.clk, .reset, .issue(issues), .issue_tag(issue_tags), .retire(retires),
		.retire_tag(retire_tags), .empty(in_use[15:5] == 0 && in_use[4:0] <= retired),
		.timed, .unloaded, .round_trip);

	perf_evidence_peak #(.BITS(RTT_BITS), .LEAST(1)) shortest_trip (
		.clk, .reset(resets[2]), .restart(later_restart), .valid(timed), .sample(round_trip),
		.peak(shortest), .none(no_round_trip));
	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_peak #(.BITS(RTT_BITS)) longest_trip (
		.clk, .reset(resets[2]), .restart(later_restart), .valid(timed), .sample(round_trip),
		.peak(longest), .none());
	// verilator lint_on PINCONNECTEMPTY

	wire timed_unloaded = timed && unloaded;

	assign `PERF_EVIDENCE_FEED(ID_STALL_OVERLAP) = 32'(overlap);
	assign `PERF_EVIDENCE_FEED(ID_STALL_WHILE_ISSUING) = 32'(stall_while_issuing);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_OVER_POOL) = 32'(over_pool);
	assign `PERF_EVIDENCE_FEED(ID_POOL_FULL) = 32'(pool_full);
	assign `PERF_EVIDENCE_FEED(ID_READ_BUSY) = 32'(reading);
	assign `PERF_EVIDENCE_FEED(ID_RTT_COUNT) = 32'(timed);
	assign `PERF_EVIDENCE_FEED(ID_RTT_MIN) = 32'(shortest);
	assign `PERF_EVIDENCE_FEED(ID_RTT_MAX) = 32'(longest);
	assign `PERF_EVIDENCE_FEED(ID_RTT_UNLOADED_COUNT) = 32'(timed_unloaded);
	assign `PERF_EVIDENCE_FEED(ID_RTT_SUM) = timed ? 32'(round_trip) : 0;
	assign `PERF_EVIDENCE_FEED(ID_RTT_UNLOADED_SUM) = timed_unloaded ? 32'(round_trip) : 0;

	// Stages 3 and 4
	wire [31:0] issued_bytes, retired_bytes, bytes_in_flight;
	logic [31:0] issued_bytes_later;
	logic empty;

	perf_evidence_lanes #(.LANES(ISSUE_LANES)) issue_lanes (
		.clk, .strobe(issues), .bytes(issue_sizes), .total(issued_bytes));
	perf_evidence_lanes #(.LANES(RETIRE_LANES)) retire_lanes (
		.clk, .strobe(retires), .bytes(retire_sizes), .total(retired_bytes));
	perf_evidence_lanes #(.LANES(WRITE_LANES)) write_lanes (
		.clk, .strobe(writes), .bytes(write_sizes),
		.total(`PERF_EVIDENCE_FEED(ID_BYTES_WRITTEN)));

	perf_evidence_sizes #(.LANES(ISSUE_LANES), .OVERHEAD(TAPS[TAP_OVERHEAD])) read_histogram (
		.clk, .strobe(issues), .bytes(issue_sizes), .overhead(issue_extras),
		.overhead_total(`PERF_EVIDENCE_FEED(ID_READ_OVERHEAD_BYTES)),
		.buckets(feed[32*ID_READ_SIZE_32 +: 32*SIZE_BUCKETS]));
	perf_evidence_sizes #(.LANES(WRITE_LANES), .OVERHEAD(TAPS[TAP_OVERHEAD])) write_histogram (
		.clk, .strobe(writes), .bytes(write_sizes), .overhead(write_extras),
		.overhead_total(`PERF_EVIDENCE_FEED(ID_WRITE_OVERHEAD_BYTES)),
		.buckets(feed[32*ID_WRITE_SIZE_32 +: 32*SIZE_BUCKETS]));

	always_ff @(posedge clk) begin
		empty <= !reading;
		issued_bytes_later <= issued_bytes;
	end

	perf_evidence_flight flight (
		.clk, .reset(resets[4]), .empty, .issued_bytes(issued_bytes[20:0]),
		.retired_bytes(retired_bytes[20:0]), .bytes_in_flight);

	assign `PERF_EVIDENCE_FEED(ID_BYTES_RETIRED) = retired_bytes;
	assign `PERF_EVIDENCE_FEED(ID_BYTES_ISSUED) = issued_bytes_later;
	`undef PERF_EVIDENCE_FEED

	// Without this copy, Icarus would hand all the feeds to every counter whenever one changes.
	logic [32*NR_COUNTERS-1:0] feeds;

	always_comb
		feeds = feed;

	perf_evidence_bank #(
		.TAPS(TAPS), .COUNTERS(NR_COUNTERS), .ISSUE_LANES(ISSUE_LANES),
		.RETIRE_LANES(RETIRE_LANES), .WRITE_LANES(WRITE_LANES), .RTT_BITS(RTT_BITS)
	) bank (
		.clk, .reset(resets), .clear(clears), .snapshot(snapshots), .feed(feeds),
		.no_round_trip, .requests_in_flight(32'(in_use)), .bytes_in_flight, .busy,
		.read(register_read), .read_id(counter_id), .read_value(counter_value));
endmodule
