// SPDX-License-Identifier: MIT
//
// Steady is true exactly when two whole windows have passed since the last
// clear, neither was idle, and their means agree. At the default parameters.

localparam integer WINDOW = 65536, TOLERANCE = 2 * 256;

logic [16:0] seen;
logic [31:0] tag_cycles, first, second;
logic [1:0] whole;

wire [16:0] seen_next = (clear[1] ? 0 : seen) + 1;
wire [31:0] tag_cycles_next = (clear[1] ? 0 : tag_cycles) + occupancy_1;

always @(posedge clk) begin
	seen <= seen_next;
	tag_cycles <= tag_cycles_next;
	if (clear[1])
		{whole, first, second} <= 0;
	if (seen_next == WINDOW) begin
		{seen, tag_cycles} <= 0;
		whole <= whole + (whole < 2);
		first <= second;
		second <= tag_cycles_next / (WINDOW / 256);
	end
	if (reset[1])
		{seen, tag_cycles, whole, first, second} <= 0;
end

(* hierconn *) wire [15:0] \dut.counters.detector.samples ;
(* hierconn *) wire [31:0] \dut.counters.detector.sum ;
(* hierconn *) wire \dut.counters.detector.ending ;

// The verdict is two stages behind the means.
logic [3:2] verdict;

always @(posedge clk)
	verdict <= {verdict[2], whole == 2 && first != 0 && second != 0 &&
				first <= second + TOLERANCE && second <= first + TOLERANCE};

always @* begin
	assert(stage_of(ID_STEADY) == 3 && stage_of(ID_WINDOWS) == 1);
	assert(stage_of(ID_WINDOW_MEAN_PREVIOUS) == 1 && stage_of(ID_WINDOW_MEAN_CURRENT) == 1);
	if (past[3])
		assert(`FEED(ID_STEADY) == verdict[3]);
	if (past[1]) begin
		assert(`FEED(ID_WINDOWS) == whole);
		assert(`FEED(ID_WINDOW_MEAN_PREVIOUS) == first);
		assert(`FEED(ID_WINDOW_MEAN_CURRENT) == second);
		// For the induction
		assert(whole <= 2 && seen == \dut.counters.detector.samples );
		assert(tag_cycles == \dut.counters.detector.sum );
		assert(\dut.counters.detector.ending == (seen == WINDOW - 1));
	end
end
