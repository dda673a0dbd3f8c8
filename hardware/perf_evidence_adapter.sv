// SPDX-License-Identifier: MIT
//
// Turns an engine's raw handshakes and flags into the block's taps. The flags
// describe the oldest request that waits, and may be high in any combination.
// A cycle that moves a request on any lane has no stall. Any other gets the
// first that applies of: no work, no tag, no buffer, no credit, host.
//
// The outputs have the names of the block's inputs, and go nowhere else. Tie a
// flag that the engine lacks to 0.
module perf_evidence_adapter #(
	parameter integer RETIRE_LANES = 1,
	parameter integer ISSUE_LANES = 1,
	parameter integer WRITE_LANES = 1
) (
	input wire clk,
	input wire rst_n,			// the engine's: no read is in flight after it

	input wire [ISSUE_LANES-1:0] read_valid, // offered to the PCIe core
	input wire read_ready,			// for all lanes
	input wire read_pending,		// wanted, whether or not it can be offered
	input wire out_of_tags,
	input wire out_of_buffer,
	input wire out_of_nph,
	input wire [RETIRE_LANES-1:0] retire,

	input wire [WRITE_LANES-1:0] write_valid,
	input wire write_ready,			// for all lanes
	input wire [WRITE_LANES-1:0] write_last, // the last beat of a TLP
	input wire write_pending,
	input wire out_of_ph,
	input wire out_of_pd,

	output wire [ISSUE_LANES-1:0] issue,
	output logic [15:0] occupancy,
	output wire stall_no_work,
	output wire stall_no_tag,
	output wire stall_no_buffer,
	output wire stall_no_credit,
	output wire stall_host,
	output wire credit_wait_nph,

	output wire [WRITE_LANES-1:0] write,
	output wire write_stall_no_work,
	output wire write_stall_no_credit,
	output wire write_stall_host,
	output wire credit_wait_ph,
	output wire credit_wait_pd
);
	wire read_offered = |read_valid;
	wire write_offered = |write_valid;
	wire read_moves = read_offered && read_ready;

	assign issue = read_ready ? read_valid : '0;
	assign stall_no_work = !read_offered && !read_pending;

	wire read_waits = !read_moves && !stall_no_work;
	wire has_tag = read_waits && !out_of_tags;
	wire has_buffer = has_tag && !out_of_buffer;

	assign stall_no_tag = read_waits && out_of_tags;
	assign stall_no_buffer = has_tag && out_of_buffer;
	assign stall_no_credit = has_buffer && out_of_nph;
	assign stall_host = has_buffer && !out_of_nph && read_offered;
	assign credit_wait_nph = has_tag && out_of_nph;

	wire write_moves = write_offered && write_ready;
	wire write_waits = !write_moves && !write_stall_no_work;

	assign write = write_ready ? write_valid & write_last : '0;
	assign write_stall_no_work = !write_offered && !write_pending;
	assign credit_wait_ph = write_waits && out_of_ph;
	assign credit_wait_pd = write_waits && out_of_pd;
	assign write_stall_no_credit = credit_wait_ph || credit_wait_pd;
	assign write_stall_host = write_waits && !write_stall_no_credit && write_offered;

	// Nothing stops this at 0 or at the pool's size: a retire too many or too
	// few must show as occupancy above the pool.
	always_ff @(posedge clk)
		occupancy <= rst_n ?
			occupancy + 16'($countones(issue)) - 16'($countones(retire)) : 0;
endmodule
