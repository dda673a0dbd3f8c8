// SPDX-License-Identifier: MIT
//
// The counter block. It listens to a DMA engine's taps, on the engine's clock,
// and its only outputs are those of the AXI4-Lite register port.
//
// Documentation/integration.rst says how to wire it, and
// Documentation/registers.rst what it counts. Lane n of a 16-bit tap is bits
// [16 * n +: 16], and means nothing unless that lane's strobe is high. The
// inputs of a tap that is not connected are ignored.
module perf_evidence_block #(
	parameter [31:0] CLOCK_HZ = 250_000_000,
	parameter [63:0] BUILD_ID = 0,
	parameter [0:0] SIMULATED = 0,
	parameter [0:0] READ64 = 0,		// the host's aligned 64-bit reads get through
	parameter integer ADDRESS_BITS = 64,	// of the engine's DMA addresses: 32 or 64
	parameter integer AXI_DATA_BITS = 32,	// 32 or 64
	parameter [31:0] TAPS = 'h001,		// bit n: tap n is connected; 'h7fff is all
	parameter integer ISSUE_LANES = 1,
	parameter integer RETIRE_LANES = 1,
	parameter integer WRITE_LANES = 1,
	parameter integer STEADY_CYCLES = 65536, // a power of two
	parameter integer STEADY_TAGS = 2,
	parameter integer RTT_BITS = 24,	// a longer round trip is taken for lost
	parameter [31:0] INFERRED = 0		// FLAG_INFERRED_* and FLAG_FAILURES_UNSEEN
) (
	input wire clk,
	input wire rst_n,			// synchronous
	input wire [15:0] pool_tags,

	// Tap 0, basic
	input wire [ISSUE_LANES-1:0] issue,
	input wire [16*ISSUE_LANES-1:0] issue_bytes,
	input wire [RETIRE_LANES-1:0] retire,
	input wire [16*RETIRE_LANES-1:0] retire_bytes,
	input wire [15:0] occupancy,		// before this cycle's issues and retires
	input wire stall_no_tag,
	input wire stall_no_credit,
	input wire stall_no_work,
	input wire stall_host,
	// Tap 1, tag_ids
	input wire [16*ISSUE_LANES-1:0] issue_tag,
	input wire [16*RETIRE_LANES-1:0] retire_tag,
	// Tap 2, completions
	input wire [7:0] completions,
	input wire [7:0] completions_failed,
	// Tap 3, tag_limit
	input wire [15:0] tag_limit,
	// Tap 4, buffer
	input wire stall_no_buffer,
	// Tap 5, credit_waits
	input wire credit_wait_nph,
	input wire credit_wait_ph,
	input wire credit_wait_pd,
	// Tap 6, held
	input wire completions_held,
	// Tap 7, writes
	input wire [WRITE_LANES-1:0] write,
	input wire [16*WRITE_LANES-1:0] write_bytes,
	input wire write_stall_no_credit,
	input wire write_stall_no_work,
	input wire write_stall_host,
	// Tap 8, credits
	input wire [15:0] credits_nph,
	input wire [15:0] credits_ph,
	input wire [15:0] credits_pd,
	// Tap 9, overhead
	input wire [16*ISSUE_LANES-1:0] issue_overhead_bytes,
	input wire [16*WRITE_LANES-1:0] write_overhead_bytes,
	// Tap 10, replays
	input wire [15:0] replay_rx_bytes,
	input wire [15:0] replay_tx_bytes,
	// Tap 11, drops
	input wire [7:0] drops,
	// Tap 12, arrivals
	input wire completion_beat,
	// Tap 13, engine
	input wire engine_full,
	// Tap 14, monitor
	input wire lost_track,			// once is enough: it holds until reset

	input wire [11:0] s_axil_awaddr,
	input wire s_axil_awvalid,
	output wire s_axil_awready,
	input wire [AXI_DATA_BITS-1:0] s_axil_wdata,
	input wire [AXI_DATA_BITS/8-1:0] s_axil_wstrb,
	input wire s_axil_wvalid,
	output wire s_axil_wready,
	output wire [1:0] s_axil_bresp,
	output wire s_axil_bvalid,
	input wire s_axil_bready,
	input wire [11:0] s_axil_araddr,
	input wire s_axil_arvalid,
	output wire s_axil_arready,
	output wire [AXI_DATA_BITS-1:0] s_axil_rdata,
	output wire [1:0] s_axil_rresp,
	output wire s_axil_rvalid,
	input wire s_axil_rready
);
	`include "perf_evidence_map.svh"

	if (!TAPS[TAP_BASIC] || TAPS >> TAP_MONITOR > 1) begin : bad_taps
		$error("TAPS must have bit 0 set, and no bit above 14");
	end
	if (ADDRESS_BITS != 32 && ADDRESS_BITS != 64) begin : bad_address_bits
		$error("ADDRESS_BITS must be 32 or 64");
	end
	if ((INFERRED & ~32'h1ff0) != 0) begin : bad_inferred
		$error("INFERRED must hold only bits 4 to 12 of FLAGS");
	end
	if (CLOCK_HZ == 0) begin : bad_clock
		$error("CLOCK_HZ must be the rate of clk, not 0");
	end

	// Every tap is registered, so that listening costs the engine no timing
	// slack. Reset and commands arrive just as late, and so keep their place.
	logic reset;
	logic [15:0] pool, in_use, usable, nph, ph, pd, replay_rx, replay_tx;
	logic [7:0] arrived, failed, dropped;
	logic no_tag, no_credit, no_work, host, no_buffer, held, beat, full, lost;
	logic wait_nph, wait_ph, wait_pd, write_no_credit, write_no_work, write_host;

	always_ff @(posedge clk) begin
		reset <= !rst_n;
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

	wire snapshot, restart_peaks, clear, counter_read;
	wire [6:0] counter_id;
	wire [63:0] counter_value;

	// What each counter sees in this cycle: a sum's step, or a level's or a peak's value.
	wire [32*NR_COUNTERS-1:0] feed;
	`define PERF_EVIDENCE_FEED(id) feed[32*(id) +: 32]

	wire [31:0] issued, issued_bytes, retired, retired_bytes, written, bytes_in_flight;
	wire timed;

	perf_evidence_lanes #(.LANES(ISSUE_LANES)) issue_lanes (
		.clk, .strobe(issue), .bytes(issue_bytes), .count(issued), .total(issued_bytes));
	perf_evidence_lanes #(.LANES(RETIRE_LANES)) retire_lanes (
		.clk, .strobe(retire), .bytes(retire_bytes), .count(retired), .total(retired_bytes));
	perf_evidence_lanes #(.LANES(WRITE_LANES)) write_lanes (
		.clk, .strobe(write), .bytes(write_bytes), .count(written),
		.total(`PERF_EVIDENCE_FEED(ID_BYTES_WRITTEN)));

	perf_evidence_sizes #(.LANES(ISSUE_LANES), .OVERHEAD(TAPS[TAP_OVERHEAD])) read_sizes (
		.clk, .strobe(issue), .bytes(issue_bytes), .overhead(issue_overhead_bytes),
		.overhead_total(`PERF_EVIDENCE_FEED(ID_READ_OVERHEAD_BYTES)),
		.buckets(feed[32*ID_READ_SIZE_32 +: 32*SIZE_BUCKETS]));
	perf_evidence_sizes #(.LANES(WRITE_LANES), .OVERHEAD(TAPS[TAP_OVERHEAD])) write_sizes (
		.clk, .strobe(TAPS[TAP_WRITES] ? write : '0), .bytes(write_bytes),
		.overhead(write_overhead_bytes),
		.overhead_total(`PERF_EVIDENCE_FEED(ID_WRITE_OVERHEAD_BYTES)),
		.buckets(feed[32*ID_WRITE_SIZE_32 +: 32*SIZE_BUCKETS]));

	perf_evidence_flight flight (
		.clk, .reset, .empty(in_use == 0), .issued_bytes, .retired_bytes, .bytes_in_flight);

	wire [31:0] round_trip;
	wire unloaded;

	perf_evidence_timer #(
		.ISSUE_LANES(ISSUE_LANES), .RETIRE_LANES(RETIRE_LANES), .BITS(RTT_BITS)
	) timer (
		.clk, .reset, .issue, .issue_tag, .retire, .retire_tag,
		.empty(32'(in_use) <= retired), .timed, .unloaded, .round_trip);

	perf_evidence_steady #(
		.CYCLES(STEADY_CYCLES), .TAGS(STEADY_TAGS), .MEAN_SHIFT(MEAN_SHIFT)
	) detector (
		.clk, .reset, .clear, .occupancy(in_use),
		.windows(`PERF_EVIDENCE_FEED(ID_WINDOWS)),
		.previous(`PERF_EVIDENCE_FEED(ID_WINDOW_MEAN_PREVIOUS)),
		.current(`PERF_EVIDENCE_FEED(ID_WINDOW_MEAN_CURRENT)),
		.steady(`PERF_EVIDENCE_FEED(ID_STEADY)));

	wire [2:0] read_stalls =
		3'(no_tag) + 3'(no_credit) + 3'(no_work) + 3'(host) + 3'(no_buffer);
	wire [1:0] write_stalls = 2'(write_no_credit) + 2'(write_no_work) + 2'(write_host);
	// Software that does not know lost_cycles refuses a run for this one.
	wire overlap = read_stalls > 1 || write_stalls > 1 || lost;
	wire stall_while_issuing =
		(issued != 0 && read_stalls != 0) || (written != 0 && write_stalls != 0);

	wire busy = in_use != 0;
	wire waiting = busy || !no_work || (TAPS[TAP_WRITES] && !write_no_work);
	wire moving = issued != 0 || retired != 0 || (TAPS[TAP_WRITES] && written != 0) || beat;
	logic [31:0] stuck_before;
	wire [31:0] stuck = waiting && !moving ? stuck_before + 32'(!(&stuck_before)) : 0;

	always_ff @(posedge clk)
		stuck_before <= reset ? 0 : stuck;

	assign `PERF_EVIDENCE_FEED(ID_CYCLES) = 1;
	assign `PERF_EVIDENCE_FEED(ID_ISSUE_CYCLES) = 32'(issued != 0);
	assign `PERF_EVIDENCE_FEED(ID_OVERFLOW) = 0; // the bank supplies it
	assign `PERF_EVIDENCE_FEED(ID_REQUESTS_ISSUED) = issued;
	assign `PERF_EVIDENCE_FEED(ID_BYTES_ISSUED) = issued_bytes;
	assign `PERF_EVIDENCE_FEED(ID_REQUESTS_RETIRED) = retired;
	assign `PERF_EVIDENCE_FEED(ID_BYTES_RETIRED) = retired_bytes;
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY) = 32'(in_use);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_ACCUM) = 32'(in_use);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_SAMPLES) = 1;
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_MAX) = 32'(in_use);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_TAG) = 32'(no_tag);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_CREDIT) = 32'(no_credit);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_WORK) = 32'(no_work);
	assign `PERF_EVIDENCE_FEED(ID_STALL_HOST) = 32'(host);
	assign `PERF_EVIDENCE_FEED(ID_STALL_OVERLAP) = 32'(overlap);
	assign `PERF_EVIDENCE_FEED(ID_STALL_WHILE_ISSUING) = 32'(stall_while_issuing);
	assign `PERF_EVIDENCE_FEED(ID_OCCUPANCY_OVER_POOL) = 32'(in_use > pool);
	assign `PERF_EVIDENCE_FEED(ID_RTT_SUM) = timed ? round_trip : 0;
	assign `PERF_EVIDENCE_FEED(ID_RTT_COUNT) = 32'(timed);
	assign `PERF_EVIDENCE_FEED(ID_RTT_MIN) = round_trip;
	assign `PERF_EVIDENCE_FEED(ID_RTT_MAX) = round_trip;
	assign `PERF_EVIDENCE_FEED(ID_RTT_UNLOADED_SUM) = timed && unloaded ? round_trip : 0;
	assign `PERF_EVIDENCE_FEED(ID_RTT_UNLOADED_COUNT) = 32'(timed && unloaded);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS) = 32'(arrived);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS_FAILED) = 32'(failed);
	assign `PERF_EVIDENCE_FEED(ID_POOL_FULL) = 32'(in_use >= usable || in_use >= pool);
	assign `PERF_EVIDENCE_FEED(ID_STALL_NO_BUFFER) = 32'(no_buffer);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_NPH) = 32'(wait_nph);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_PH) = 32'(wait_ph);
	assign `PERF_EVIDENCE_FEED(ID_CREDIT_WAIT_PD) = 32'(wait_pd);
	assign `PERF_EVIDENCE_FEED(ID_COMPLETIONS_HELD) = 32'(held);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_CYCLES) = 32'(written != 0);
	assign `PERF_EVIDENCE_FEED(ID_WRITES_ISSUED) = written;
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_NO_CREDIT) = 32'(write_no_credit);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_NO_WORK) = 32'(write_no_work);
	assign `PERF_EVIDENCE_FEED(ID_WRITE_STALL_HOST) = 32'(write_host);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_NPH) = 32'(nph);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_PH) = 32'(ph);
	assign `PERF_EVIDENCE_FEED(ID_CREDITS_PD) = 32'(pd);
	assign `PERF_EVIDENCE_FEED(ID_REPLAY_RX_BYTES) = 32'(replay_rx);
	assign `PERF_EVIDENCE_FEED(ID_REPLAY_TX_BYTES) = 32'(replay_tx);
	assign `PERF_EVIDENCE_FEED(ID_DROPS) = 32'(dropped);
	assign `PERF_EVIDENCE_FEED(ID_READ_BUSY) = 32'(busy);
	assign `PERF_EVIDENCE_FEED(ID_STUCK_MAX) = stuck;
	assign `PERF_EVIDENCE_FEED(ID_COMPLETION_CYCLES) = 32'(beat);
	assign `PERF_EVIDENCE_FEED(ID_ENGINE_FULL) = 32'(full);
	assign `PERF_EVIDENCE_FEED(ID_LOST_CYCLES) = 32'(lost);
	`undef PERF_EVIDENCE_FEED

	perf_evidence_bank #(.TAPS(TAPS), .COUNTERS(NR_COUNTERS)) bank (
		.clk, .reset, .snapshot, .restart_peaks, .clear, .feed, .timed,
		.requests_in_flight(32'(in_use)), .bytes_in_flight,
		.read(counter_read), .read_id(counter_id), .read_value(counter_value));

	wire register_write, register_read;
	wire [8:0] write_word, read_word;
	wire [63:0] write_data, read_data;
	wire [7:0] write_strobes;

	perf_evidence_registers #(
		.CLOCK_HZ(CLOCK_HZ), .BUILD_ID(BUILD_ID), .SIMULATED(SIMULATED), .READ64(READ64),
		.ADDRESS_BITS(ADDRESS_BITS), .TAPS(TAPS), .STEADY_CYCLES(STEADY_CYCLES),
		.STEADY_TAGS(STEADY_TAGS), .INFERRED(INFERRED)
	) registers (.*);

	perf_evidence_axil #(.DATA_BITS(AXI_DATA_BITS)) port (.*);
endmodule
