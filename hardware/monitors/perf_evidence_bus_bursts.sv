// SPDX-License-Identifier: MIT
//
// Matches AXI4 read beats to their bursts, in seven cycles. Bursts of one ID end
// in order, so each ID has a queue, and a burst's tag is its place in that queue.
//
// IDs of over eight bits are folded into eight. Two that fold alike share a
// queue, and track is lost if one then overtakes the other.
module perf_evidence_bus_bursts #(
	parameter integer ID_BITS = 4,
	parameter integer BURSTS = 256
) (
	input wire clk,
	input wire rst_n,

	input wire ar,
	input wire [ID_BITS-1:0] arid,
	input wire [7:0] arlen,
	input wire [2:0] arsize,
	input wire r,
	input wire [ID_BITS-1:0] rid,
	input wire rlast,
	input wire rerror,

	output wire issued,
	output wire [15:0] issued_bytes, issued_tag,
	output logic retired,
	output logic [15:0] retired_bytes, retired_tag,
	output logic failed,
	output logic lost
);
	localparam integer QUEUE_BITS = ID_BITS < 8 ? ID_BITS : 8;
	localparam integer OWNER_BITS = ID_BITS > 8 ? ID_BITS - 8 : 1;
	// A count has one bit more than a place, to tell a full queue from an empty one.
	localparam integer PLACE_BITS = $clog2(BURSTS), COUNT_BITS = PLACE_BITS + 1;
	localparam integer TAG_BITS = QUEUE_BITS + PLACE_BITS;

	function automatic [QUEUE_BITS-1:0] queue_of(input [31:0] id);
		queue_of = QUEUE_BITS'(id[7:0] ^ id[15:8] ^ id[23:16] ^ id[31:24]);
	endfunction

	// The digit in a name is the cycle that it belongs to.
	logic ar1, ar2;
	logic [QUEUE_BITS-1:0] ar_queue1, ar_queue2;
	logic [OWNER_BITS-1:0] ar_owner1, ar_owner2;
	logic [8:0] beats1;
	logic [2:0] size1, size2;
	logic [15:0] bytes2;
	wire [COUNT_BITS-1:0] pushed2, pushed4;
	wire [TAG_BITS-1:0] ar_tag2 = {ar_queue2, pushed2[PLACE_BITS-1:0]};
	wire ar4;
	wire [TAG_BITS-1:0] ar_tag4;
	wire [OWNER_BITS+2:0] entry4;
	logic [OWNER_BITS+2:0] bursts[0:(1<<TAG_BITS)-1];

	always_ff @(posedge clk) begin
		{ar2, ar1} <= rst_n ? {ar1, ar} : '0;
		{ar_queue2, ar_queue1} <= {ar_queue1, queue_of(32'(arid))};
		{ar_owner2, ar_owner1} <= {ar_owner1, OWNER_BITS'(32'(arid) >> 8)};
		{size2, size1} <= {size1, arsize};
		beats1 <= 9'(arlen) + 9'd1;
		bytes2 <= 16'(beats1) << size1;
		if (ar4)
			bursts[ar_tag4] <= entry4;
	end

	// No sooner, or a full queue would lose its head while that is being read.
	perf_evidence_bus_delay #(.CYCLES(2), .BITS(TAG_BITS + OWNER_BITS + 3)) entry_delay (
		.clk, .rst_n, .strobes(ar2), .late_strobes(ar4),
		.values({ar_tag2, ar_owner2, size2}), .late_values({ar_tag4, entry4}));

	perf_evidence_bus_delay #(.CYCLES(5), .BITS(32)) ar_delay (
		.clk, .rst_n, .strobes(ar2), .late_strobes(issued),
		.values({bytes2, 16'(ar_tag2)}), .late_values({issued_bytes, issued_tag}));

	// Beats wait until `tails` holds a burst that began in the cycle before them.
	wire r2, last2, error2;
	wire [ID_BITS-1:0] id2;

	perf_evidence_bus_delay #(.CYCLES(2), .BITS(ID_BITS + 2)) r_delay (
		.clk, .rst_n, .strobes(r), .late_strobes(r2),
		.values({rid, rlast, rerror}), .late_values({id2, last2, error2}));

	logic r3, r4, r5, r6, last3, last4, last5, last6, error3, error4, failed5, failed6, empty5;
	logic [QUEUE_BITS-1:0] queue3, queue4;
	logic [OWNER_BITS-1:0] owner3, owner4, owner5, owner6;
	logic [OWNER_BITS+2:0] burst5, burst6;
	logic [TAG_BITS-1:0] tag5, tag6;
	logic [8:0] good5, good6;
	logic [COUNT_BITS-1:0] in_flight;
	wire [COUNT_BITS-1:0] popped4;
	wire [8:0] good_before4;
	wire failed_before4;
	wire [8:0] good4 = good_before4 + 9'(!error4);
	wire failed4 = failed_before4 || error4;
	wire [TAG_BITS-1:0] tag4 = {queue4, popped4[PLACE_BITS-1:0]};

	perf_evidence_bus_table #(.KEY_BITS(QUEUE_BITS), .BITS(COUNT_BITS)) tails (
		.clk, .rst_n, .open(ar1), .key(ar_queue1), .value(pushed2), .next(pushed2 + 1'b1),
		.peek_key(queue3), .peek_value(pushed4));

	// verilator lint_off PINCONNECTEMPTY
	perf_evidence_bus_table #(.KEY_BITS(QUEUE_BITS), .BITS(COUNT_BITS + 10)) heads (
		.clk, .rst_n, .open(r3), .key(queue3),
		.value({popped4, good_before4, failed_before4}),
		.next(last4 ? {popped4 + 1'b1, 10'd0} : {popped4, good4, failed4}),
		.peek_key(queue3), .peek_value());
	// verilator lint_on PINCONNECTEMPTY

	always_ff @(posedge clk) begin
		{r6, r5, r4, r3} <= {r5, r4, r3, r2};
		{last6, last5, last4, last3} <= {last5, last4, last3, last2};
		{error4, error3} <= {error3, error2};
		{queue4, queue3} <= {queue3, queue_of(32'(id2))};
		{owner6, owner5, owner4, owner3} <= {owner5, owner4, owner3, OWNER_BITS'(32'(id2) >> 8)};
		{failed6, failed5} <= {failed5, failed4};
		{good6, good5} <= {good5, good4};
		{tag6, tag5} <= {tag5, tag4};
		burst5 <= bursts[tag4];
		burst6 <= burst5;
		empty5 <= pushed4 == popped4;

		retired <= r6 && last6;
		failed <= r6 && last6 && failed6;
		retired_bytes <= 16'(good6) << burst6[2:0];
		retired_tag <= 16'(tag6);
		in_flight <= in_flight + COUNT_BITS'(issued) - COUNT_BITS'(retired);
		if ((r5 && empty5) || (r6 && ID_BITS > 8 && burst6[3 +: OWNER_BITS] != owner6) ||
		    in_flight > COUNT_BITS'(BURSTS))
			lost <= 1;
		if (!rst_n)
			{r3, r4, r5, r6, retired, failed, in_flight, lost} <= '0;
	end
endmodule
