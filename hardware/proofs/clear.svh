// SPDX-License-Identifier: MIT
//
// A clear re-bases every sum and peak, and loses nothing of its own cycle.
// Overflow is high while any sum is saturated, and a clear ends that.

(* hierconn *) wire [32*NR_COUNTERS-1:0] \dut.feed ;
(* hierconn *) wire \dut.timed ;

wire [NR_COUNTERS-1:0] saturated;

for (genvar id = 0; id < NR_COUNTERS; id++) begin : each
	localparam integer KIND = counter_row(id) % 4;
	localparam [0:0] PRESENT = TAPS[counter_row(id) / 4];

	wire [31:0] now = \dut.feed [32*id +: 32];

	assign saturated[id] = KIND == KIND_SUM && running[65*id + 64];

	if (KIND == KIND_SUM) begin : sum
		logic [63:0] fresh;

		always @(posedge clk)
			fresh <= PRESENT ? 64'(bases[32*id +: 32]) + 64'(now) : 0;
		always @* begin
			if (settled && clear_2 && !reset_2)
				assert(running[65*id +: 65] == fresh);
		end
	end else if (KIND != KIND_LEVEL && PRESENT) begin : peak
		logic [63:0] fresh;

		always @(posedge clk)
			fresh <= id == ID_OCCUPANCY_MAX || id == ID_STUCK_MAX || \dut.timed ? 64'(now) :
				 KIND == KIND_MIN ? ~64'd0 : 64'd0;
		always @* begin
			if (settled && clear_2 && !reset_2)
				assert(`RUNNING(id) == (id == ID_OCCUPANCY_MAX && now > fresh ? now : fresh));
		end
	end
end

always @* begin
	if (settled) begin
		assert(`RUNNING(ID_OVERFLOW) == (saturated != 0));
		if (clear_2)
			assert(saturated == 0);
	end
end
