// SPDX-License-Identifier: GPL-2.0-or-later
//
// The integration guide's example between a small engine and a bridge, put
// through the guide's checks of the wiring.
module example_test;
	`include "bus.svh"

	localparam int LATENCY = 100, BEATS = 4, BYTES = 256;

	// The workload and the obstacles
	int wanted = 0, depth = 8;
	bit slow_bridge = 0, slow_sink = 0;

	int now = 0, sent = 0, received = 0, beat = 0;
	int due[8];

	wire read_pending = sent < wanted && (depth == 8 || sent - received < depth);
	wire out_of_tags = sent - received == 8;
	wire arvalid = read_pending && !out_of_tags;
	wire arready = !slow_bridge || now % 32 == 0;
	wire [2:0] arid = 3'(sent), rid = 3'(received), arsize = 3'($clog2(BYTES / BEATS));
	wire [7:0] arlen = 8'(BEATS - 1);
	wire rvalid = received < sent && now >= due[rid];
	wire rready = !slow_sink || now % 8 == 0;
	wire rlast = beat == BEATS - 1;

	always @(posedge clk) begin
		now <= now + 1;
		if (arvalid && arready) begin
			sent <= sent + 1;
			due[arid] <= now + LATENCY - (BEATS - 1);
		end
		if (rvalid && rready) begin
			beat <= rlast ? 0 : beat + 1;
			received <= received + int'(rlast);
		end
	end

	perf_evidence_axi4_reads #(.SIMULATED(1)) example (.*);

	function automatic bit mostly(logic [63:0] count);
		return count > counter[ID_CYCLES] * 8 / 10;
	endfunction

	// A known load, from an idle engine to an idle engine.
	task automatic run(string name, longint requests);
		command(COMMAND_CLEAR);
		wanted += int'(requests);
		while (received < wanted)
			cycles(1);
		command(COMMAND_SNAPSHOT);
		check({name, ": requests and bytes are exact"},
		      counter[ID_REQUESTS_ISSUED] == requests &&
		      counter[ID_REQUESTS_RETIRED] == requests && counter[ID_OCCUPANCY] == 0 &&
		      counter[ID_BYTES_ISSUED] == requests * BYTES &&
		      counter[ID_BYTES_RETIRED] == requests * BYTES &&
		      counter[ID_READ_SIZE_256] == requests);
		check({name, ": the health counters are 0, and each cycle has one cause"},
		      counter[ID_STALL_OVERLAP] == 0 && counter[ID_STALL_WHILE_ISSUING] == 0 &&
		      counter[ID_OCCUPANCY_OVER_POOL] == 0 &&
		      counter[ID_CYCLES] == counter[ID_ISSUE_CYCLES] + counter[ID_STALL_NO_TAG] +
					    counter[ID_STALL_NO_WORK] + counter[ID_STALL_HOST]);
	endtask

	initial begin
		cycles(1);
		pulse_reset();
		command(COMMAND_SNAPSHOT);
		check("idle: every cycle lacks work", counter[ID_STALL_NO_WORK] == counter[ID_CYCLES]);

		depth = 1;
		run("depth 1", 100);
		check("depth 1: every request is timed, and Little's law agrees",
		      counter[ID_RTT_UNLOADED_COUNT] == 100 &&
		      counter[ID_RTT_UNLOADED_SUM] == 100 * LATENCY &&
		      counter[ID_OCCUPANCY_ACCUM] == 100 * LATENCY);

		depth = 8;
		run("full load", 1000);
		check("full load: the pool is the limit",
		      counter[ID_OCCUPANCY_MAX] == 8 && mostly(counter[ID_STALL_NO_TAG]));

		slow_bridge = 1;
		run("slow bridge", 500);
		check("slow bridge: the host is the limit", mostly(counter[ID_STALL_HOST]));

		{slow_bridge, slow_sink} = 2'b01;
		run("slow sink", 500);
		check("slow sink: completions are held", mostly(counter[ID_COMPLETIONS_HELD]));
		finish_tests();
	end
endmodule
