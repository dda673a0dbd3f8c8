// SPDX-License-Identifier: MIT
//
// Low bits that obey the harness's rule, with the upper bits in memory, are a 64-bit
// sum that saturates, and a read gives that sum as of the last snapshot. Overflow is
// high exactly if some sum was saturated then.
//
// This stands inside perf_evidence_totals, where the memories can be seen. It follows
// one sum of any slot, width and stage; the others do as they please. What it assumes,
// snapshot.svh and clear.svh prove of the block.
//
// The solver is slow at sums beside arrays, so there are two passes. That with MEMORIES
// shows that two registers mirror my words. The other does the sums on the mirrors.

(* anyconst *) logic [5:0] mine, bits;
(* anyconst *) logic [1:0] lag;			// the stage, less 1
(* anyseq *) logic [38:0] base, step;		// a reset is a clear with neither

wire [63:0] mask = ~(~64'd0 << bits);

logic started = 0;
logic [3:1] earlier_snapshots = 0, earlier_clears = 0;

wire [3:0] snapshots = {earlier_snapshots, snapshot}, clears = {earlier_clears, clear};

// The low bits, their latch, and the sum done the plain way, under a bit for saturation
logic [38:0] low, latched_low;
logic parity, latched_parity, sampled;
logic [64:0] exact, exact_latch;
logic whole = 0;				// no reset has spoilt the last snapshot

wire [39:0] next_low = (clears[lag] ? base : low) + step;
wire [64:0] from = clears[lag] ? base : exact;
wire [64:0] next = from[63:0] + step;

always @(posedge clk) begin
	started <= 1;
	earlier_snapshots <= snapshots;
	earlier_clears <= clears;
	low <= next_low & mask;
	parity <= (parity && !clears[lag]) ^ ((next_low & ~mask) != 0);
	exact <= {from[64] || next[64], next[63:0]};
	if (snapshots[lag])
		{latched_parity, latched_low, exact_latch} <= {parity, low, exact};
	if (sample)
		sampled <= copying ? latched_parity : parity;
	whole <= snapshot || (whole && !(clear && ordered));
end

always @* begin
	assume(mine < SUMS && bits >= 8 && bits <= 39 && low_bits[8*mine +: 8] == bits);
	assume((base & ~mask) == 0 && (step & ~(mask >> 8)) == 0);
	assume(odd[mine] == sampled);
	if (!started)
		assume(clear);
	if (!started || ordered)
		assume(!snapshot);
end

logic [65:8] word, fetched_word;
logic [64:8] latched_word, selected_word;
logic was_fetched = 0, was_selected = 0;
logic [5:0] culprit;

always @(posedge clk) begin
	if (valid[3] && store_slot == mine) begin
		word <= zeroing ? 0 : {added[65], total};
		if (copying)
			latched_word <= total;
	end
	{was_fetched, fetched_word} <= {slot == mine, word};
	{was_selected, selected_word} <= {read && read_slot == mine, latched_word};
	if (valid[3] && copying && total[64])
		culprit <= store_slot;
end

wire mirrored = (!was_fetched || fetched == fetched_word) &&
		(!was_selected || selected == selected_word);

wire [6:0] place = slot - FIRST;		// cycles into the round

// For the induction: the order of a round, and the strobes on their way.
always @* begin
	assert(started || {whole, was_fetched, was_selected, earlier_snapshots, earlier_clears} == 0);
	if (started) begin
		assert(ordered ? place <= LAST + DELAY && (copying || zeroing) : !copying && !zeroing);
		assert(!copying || whole);
		assert(sample == (slot == 7'h7f) || slot == FIRST);
		assert(!valid[3] || store_slot == slot - 7'd3);
		for (int n = 1; n <= 3; n++) begin
			assert(valid[n] == ((slot - n) % 128 < SUMS));
			if (earlier_clears[n])
				assert(zeroing && place < n && (!copying || earlier_snapshots[n]));
			if (earlier_snapshots[n] && copying)
				assert(place == n - 1 && zeroing == earlier_clears[n]);
			if (earlier_snapshots[n] && !copying)
				assert(!whole && (earlier_clears & ~(3'b111 << n - 1)) != 0);
		end
	end
end

`ifdef MEMORIES
wire same = word == running[mine] && latched_word == latched[mine];

always @* begin
	if (!started)
		assume(same);
	assert(same && mirrored);
	// Overflow has a cause.
	if (whole && overflow) begin
		assert(culprit < SUMS && latched[culprit][64]);
		assert(!copying || place > culprit + DELAY + STAGES);
	end
end
`else
// The property
logic was_calm;
logic [64:0] expected;
logic [38:0] expected_low;

always @(posedge clk)
	{was_calm, expected, expected_low} <= {whole && !busy, exact_latch, latched_low};

always @* begin
	assume(mirrored);
	if (was_selected && was_calm)
		assert({saturated, upper | expected_low} == expected);
	if (started && snapshots != 0)
		assert(busy);
	if (whole && !busy)
		assert(overflow || !exact_latch[64]);
end

// For the induction: where the sum is at each point of a round.
function automatic [64:0] joined(input [65:8] word, input odd_now, input [38:0] low_now);
	logic [64:0] sum;

	sum = {word[63:8], 8'd0} + (odd_now != word[65] ? mask + 65'd1 : 65'd0);
	joined = {word[64] || sum[64], sum[63:0] | low_now};
endfunction

wire ahead = place <= mine + DELAY + STAGES;	// my word is yet to be stored
wire [3:1] on_the_way = ~(3'b111 << lag);
wire snapshot_due = (earlier_snapshots & on_the_way) != 0;
wire clear_due = (earlier_clears & on_the_way) != 0;
wire [64:0] visited = joined(word, sampled, 0);
wire [7:0] top = {low, 8'd0} >> bits;		// rises by at most 1 in a cycle

logic [65:8] origin;				// the word that the low bits count from
logic [7:0] age;				// at most so many cycles ago

always @* begin
	origin = word;
	age = place + 1;
	if (snapshot_due)
		age = place + SUMS + 136;
	else if (ahead && zeroing)
		origin = 0;
	else if (ahead && copying)
		origin = {latched_parity, exact_latch[64:8] & ~{1'b0, mask[63:8]}};
	else if (ahead)
		age = place + 129;
end

always @* begin
	if (started) begin
		if (copying || !clear_due) begin
			assert((low & ~mask) == 0 && (origin[63:8] & mask[63:8]) == 0);
			assert(exact == joined(origin, parity, low));
			assert(parity == origin[65] || top < age);
		end
		if (ahead && !ordered && place >= DELAY)
			assert(parity == sampled || (sampled == word[65] && top <= place));
		if (ahead && copying && !snapshot_due) begin
			assert((latched_low & ~mask) == 0 && (word[63:8] & mask[63:8]) == 0);
			assert(exact_latch == joined(word, latched_parity, latched_low));
			assert(place < DELAY || sampled == latched_parity);
		end
		if (whole && !(ahead && copying)) begin
			assert(exact_latch == ({latched_word, 8'd0} | latched_low));
			assert(overflow || !exact_latch[64]);
		end
		// The stages of a visit
		if (slot == mine + 1)
			assert({fetched, is_odd, weight} == {word, sampled, bits - 6'd8});
		if (slot == mine + 2) begin
			assert(compared == {sampled, word[64:8]});
			assert(wrap == (sampled != word[65] ? mask[39:8] + 32'd1 : 32'd0));
		end
		if (slot == mine + 3)
			assert({added[65], total} == {sampled, visited[64:8]});
	end
end
`endif
