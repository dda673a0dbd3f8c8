// SPDX-License-Identifier: MIT
//
// Steady is true exactly when two whole windows have passed since the last
// clear, neither was idle, and their means agree. At the default parameters.

localparam integer WINDOW = 65536, TOLERANCE = 2 * 256;

logic [16:0] seen;
logic [31:0] tag_cycles, first, second;
logic [1:0] whole;

wire [16:0] seen_next = (clear ? 0 : seen) + 1;
wire [31:0] tag_cycles_next = (clear ? 0 : tag_cycles) + occupancy_1;

always @(posedge clk) begin
	seen <= seen_next;
	tag_cycles <= tag_cycles_next;
	if (clear)
		{whole, first, second} <= 0;
	if (seen_next == WINDOW) begin
		{seen, tag_cycles} <= 0;
		whole <= whole + (whole < 2);
		first <= second;
		second <= tag_cycles_next / (WINDOW / 256);
	end
	if (reset)
		{seen, tag_cycles, whole, first, second} <= 0;
end

(* hierconn *) wire [15:0] \dut.detector.samples ;
(* hierconn *) wire [31:0] \dut.detector.sum ;

always @* begin
	if (settled) begin
		assert(`RUNNING(ID_STEADY) == (whole == 2 && first != 0 && second != 0 &&
					       first <= second + TOLERANCE &&
					       second <= first + TOLERANCE));
		assert(`RUNNING(ID_WINDOWS) == whole);
		assert(`RUNNING(ID_WINDOW_MEAN_PREVIOUS) == first);
		assert(`RUNNING(ID_WINDOW_MEAN_CURRENT) == second);
		// For the induction
		assert(whole <= 2 && seen == \dut.detector.samples );
		assert(tag_cycles == \dut.detector.sum );
	end
end
